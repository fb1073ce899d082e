"""`python -m wartable_server` is the `wartable-server` command."""

from wartable_server.cli import main

main(prog_name="wartable-server")
