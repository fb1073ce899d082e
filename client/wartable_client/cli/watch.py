"""`wartable watch`."""

from pathlib import Path

import click

from wartable_client.cli import table_flags
from wartable_client.terminal.run import run
from wartable_client.terminal.session import SessionOptions


@click.command()
@click.argument("room")
@table_flags.server_flag
@table_flags.name_flag
@table_flags.plain_flag
@table_flags.record_flag
def watch(room: str, server: str, name: str | None, plain: bool, record: Path | None) -> None:
    """Watch a game in the terminal.

    ROOM is a room's code or link. Or it is the word "new", to open a room without sitting in it:
    the first to join is then its host.
    """
    address, code = table_flags.place_of(None if room == "new" else room, server)
    run(SessionOptions(address, code, name, is_spectator=True, is_plain=plain, record_path=record))
