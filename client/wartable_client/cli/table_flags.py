"""What `wartable play` and `wartable watch` both take."""

import os
import sys
from pathlib import Path

import click

from wartable_client.sdk.address import DEFAULT_SERVER, Address, locate
from wartable_client.sdk.keys import key_in
from wartable_protocol.fields import tidy_name


def _tidy_name(_context: click.Context, _flag: click.Parameter, typed: str | None) -> str | None:
    try:
        return None if typed is None else tidy_name(typed)
    except ValueError as error:
        raise click.BadParameter(f"{error}.") from None


def _in_a_folder(_context: click.Context, _flag: click.Parameter, path: Path | None) -> Path | None:
    if path and not path.parent.is_dir():  # Better said now than when the game is over.
        raise click.BadParameter(f"There is no folder {path.parent}.")
    return path


def _or_no_terminal(_context: click.Context, _flag: click.Parameter, is_plain: bool) -> bool:
    has_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))
    return is_plain or not has_terminal or os.environ.get("TERM") == "dumb"


server_flag = click.option(
    "--server",
    metavar="URL",
    default=DEFAULT_SERVER,
    envvar="WARTABLE_SERVER",
    show_default=True,
    show_envvar=True,
    help="The server's address. A link names its own.",
)
name_flag = click.option(
    "--name",
    envvar="WARTABLE_NAME",
    show_envvar=True,
    callback=_tidy_name,
    help="What the others call you. Default: the last name you used, or your login.",
)
plain_flag = click.option(
    "--plain",
    is_flag=True,
    callback=_or_no_terminal,
    help="Print one game as plain lines and exit, as happens when there is no terminal.",
)
record_flag = click.option(
    "--record",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    callback=_in_a_folder,
    help="Save the game's record here when it ends, for wartable verify.",
)


def key_of(room: str | None) -> str | None:
    try:
        return key_in(room or "")
    except ValueError as error:
        raise click.UsageError(str(error)) from None


def place_of(room: str | None, server: str) -> tuple[Address, str | None]:
    try:
        return (Address.parse(server), None) if room is None else locate(room, server)
    except ValueError as error:
        raise click.UsageError(str(error)) from None
