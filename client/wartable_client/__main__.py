"""`python -m wartable_client` is the `wartable` command."""

from wartable_client.cli import main

if __name__ == "__main__":
    main(prog_name="wartable")
