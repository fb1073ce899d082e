"""`wartable play`."""

from pathlib import Path
from typing import Any

import click

from wartable_client.cli import table_flags
from wartable_client.cli.rule_flags import rule_flags
from wartable_client.terminal.run import run
from wartable_client.terminal.session import SessionOptions
from wartable_engine import MAX_SEATS, MIN_SEATS, RuleError, Rules
from wartable_engine.rules import needed_by
from wartable_protocol.people import FACES
from wartable_protocol.presets import PRESETS

_PRESETS = {preset.name: preset for preset in PRESETS}


class _ImpossibleMix(click.ClickException):
    exit_code = 2


@click.command()
@click.argument("room", required=False)
@table_flags.server_flag
@table_flags.name_flag
@click.option(
    "--face",
    type=click.Choice(FACES, case_sensitive=False),
    metavar="ANIMAL",
    help=f"One of {', '.join(FACES)}.",
)
@click.option("--new", is_flag=True, help="Take a new seat, not one that is remembered.")
@click.option("--auto", is_flag=True, help="Switch Auto play on when the game begins.")
@table_flags.plain_flag
@table_flags.record_flag
@click.option(
    "--walters",
    type=click.IntRange(1, MAX_SEATS - 1),
    metavar="N",
    help="Seat this many computer players.",
)
@click.option(
    "--players",
    type=click.IntRange(MIN_SEATS, MAX_SEATS),
    metavar="N",
    help=f"Deal as soon as this many are seated, Walters too. Plain lines default to {MIN_SEATS}.",
)
@click.option("--preset", type=click.Choice(_PRESETS), help="Ready-made rules. Flags change them.")
@click.option(
    "--pace-ms", type=int, metavar="N", help="Milliseconds between steps that nobody has to flip."
)
@rule_flags()
def play(
    room: str | None,
    server: str,
    name: str | None,
    face: str | None,
    new: bool,
    auto: bool,
    plain: bool,
    record: Path | None,
    walters: int | None,
    players: int | None,
    preset: str | None,
    pace_ms: int | None,
    rules: dict[str, Any],
) -> None:
    """Play War in the terminal.

    With ROOM, a room's code or link, take a seat there or go back to yours. Without it, go back to
    the game that you were last in, or else open a room. The options from --walters on describe a
    new room, and so always open one. A personal link, which ends in #key=, opens its own seat.

    \b
      wartable play --walters 1
      wartable play --preset bedtime --name Ada
      wartable play --walters 1 --compare sum
      wartable play BCDFGH
    """
    address, code = table_flags.place_of(room, server)
    key = table_flags.key_of(room)
    if key and new:
        raise click.UsageError("A personal link opens its own seat: leave out --new.")
    settings = {} if pace_ms is None else {"pace_ms": pace_ms}
    describes_room = bool(walters or players or preset or settings or rules)
    if code and describes_room:
        raise click.UsageError("Walters, players and rules are for a new room: leave out ROOM.")
    if preset:
        rules, settings = _PRESETS[preset].rules | rules, _PRESETS[preset].settings | settings
    rules = needed_by(rules) | rules
    try:
        Rules().changed(rules)
    except RuleError as error:
        raise _ImpossibleMix(f"These rules do not go together: {error}") from None
    options = SessionOptions(
        address,
        code,
        name,
        is_plain=plain,
        wants_new_seat=new or describes_room,
        rules=rules,
        settings=settings,
        walters=walters or 0,
        # With plain lines there is no key to deal with.
        deal_at_players=players or (MIN_SEATS if plain and not code else None),
        auto=auto,
        record_path=record,
        face=face,
        key=key,
    )
    run(options)
