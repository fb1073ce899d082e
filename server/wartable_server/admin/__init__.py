"""The `wartable-admin` command: find, close and erase rooms, and check a set-up."""


class AdminError(Exception):
    """The command cannot do what was asked. The message is for the person who ran it."""
