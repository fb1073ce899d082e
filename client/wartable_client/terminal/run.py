"""From a command line to a finished session, with every failure as one sentence."""

import asyncio
import sys
from functools import partial
from io import TextIOWrapper

import click

import wartable_client as sdk
from wartable_client.sdk.address import Address
from wartable_client.sdk.errors import NotListeningError, SilentError, TurnedAwayError
from wartable_client.terminal.plain import run_plain
from wartable_client.terminal.seat_file import SeatFile, default_path
from wartable_client.terminal.session import Session, SessionOptions, open_session
from wartable_client.terminal.words import NEW_LINK, printable

_HOW_TO_START = (
    "Start one by running wartable-server in another terminal, or name one with --server."
)
_FROZEN = "It may be suspended or overloaded. Look at the terminal that runs it, or try again."
_WRONG_PORT = "Another program may have that port. Name the server with --server."


def run(options: SessionOptions) -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every encoding has ♠.
    try:
        asyncio.run(_run_session(options))
    except sdk.WartableError as error:
        message = printable(str(error))
        if isinstance(error, sdk.UnreachableError) and not isinstance(error, TurnedAwayError):
            message += f"\n{_advice(error, options.address)}"
        if isinstance(error, sdk.RefusedError) and error.code == sdk.ErrorCode.IS_TOURNAMENT:
            link = options.address.tournament_link(options.code or "")
            message += f"\nThe terminal cannot enter it. Open {link} in a browser."
        raise click.ClickException(message) from None


def _advice(error: sdk.UnreachableError, address: Address) -> str:
    """A new server helps only where the port is free."""
    if not address.is_loopback:
        return NEW_LINK
    if isinstance(error, NotListeningError):
        return _HOW_TO_START
    return _FROZEN if isinstance(error, SilentError) else _WRONG_PORT


async def _run_session(options: SessionOptions) -> None:
    seat_file = SeatFile(default_path(), warn=partial(click.echo, err=True))
    async with open_session(options, seat_file, _say) as session:
        if options.is_plain:
            await run_plain(session, _say)
        else:
            await _run_screen(session)


async def _run_screen(session: Session) -> None:
    # Textual takes a while to import, which plain output and --help need not wait for.
    from wartable_client.terminal.app import TableApp

    app = TableApp(session)
    parting = await app.run_async(mouse=False)  # With the mouse left alone, links can be selected.
    for line in session.links:  # The screen is gone, and here they can be selected whole.
        _say(line)
    if app.return_code:
        raise click.exceptions.Exit(app.return_code)
    if parting:
        _say(parting)
    elif session.table.seat is not None:
        _say(f"Your seat is kept. To come back: {session.command}")


def _say(line: str) -> None:
    click.echo(printable(line))
