"""`python -m wartable_server.admin` is `wartable-admin`."""

from wartable_server.admin.cli import main

main(prog_name="wartable-admin")
