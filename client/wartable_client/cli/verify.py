"""`wartable verify`: replay a game's record, and say whether it holds."""

import json
import reprlib
from collections.abc import Iterator
from typing import Any, BinaryIO

import click

from wartable_client.cli.rule_flags import describe_rules
from wartable_client.terminal.words import printable
from wartable_engine import RecordError, Verification, verify_record

_MAX_FILE_BYTES = 1 << 20


class _Unreadable(click.ClickException):
    exit_code = 2


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--commitment", metavar="HEX", help="The commitment that you saw before the deal.")
@click.option("--salt", metavar="TEXT", help="The salt that you saw at the deal.")
def verify(file: BinaryIO, commitment: str | None, salt: str | None) -> None:
    """Check the record of a game by playing it again.

    Exits with 0 if it holds, 1 if it does not, and 2 if FILE is not a readable record.
    """
    try:
        checked = verify_record(_read(file))
    except RecordError as error:
        raise _Unreadable(str(error)) from error
    differences = list(checked.differences)
    if commitment is not None and commitment.strip().lower() != checked.commitment:
        differences.append(f"commitment: the record's is {checked.commitment}, not yours.")
    if salt is not None and salt != checked.salt:
        differences.append(f"salt: the record's is {checked.salt!r}, not yours.")
    if differences:
        click.echo("\n- ".join(["FAILED. This record does not hold:", *differences]))
        raise SystemExit(1)
    click.echo("\n".join(_account(checked)))
    if commitment is None:
        click.echo("If this is your game, that is the commitment you saw before the deal.")


def _read(file: BinaryIO) -> object:
    content = file.read(_MAX_FILE_BYTES + 1)
    if len(content) > _MAX_FILE_BYTES:
        raise RecordError("This file is too large to be a game's record, which is about 1 KB.")
    if not content:
        raise RecordError("This file is empty.")
    try:
        # Given bytes, this reads UTF-8, UTF-16 and UTF-32, with or without a byte-order mark.
        return json.loads(content, object_pairs_hook=_without_repeats)
    except RecordError:
        raise
    except UnicodeDecodeError as error:
        raise RecordError("This file is not UTF-8 or UTF-16 text, or it is cut short.") from error
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise RecordError(f"This file is cut short, or is not JSON (at {where}).") from error
    except (ValueError, RecursionError) as error:
        raise RecordError("This file has a number or nesting too large for a record.") from error


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Of two fields with one name, a reader could believe the one that was never checked."""
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise RecordError(f"The record gives {reprlib.repr(name)} twice.")
        fields[name] = value
    return fields


def _account(checked: Verification) -> Iterator[str]:
    names = {seat: f"{printable(name)} (seat {seat})" for seat, name in checked.players}
    winners, reason, places = checked.result
    yield "OK. The secret matches the commitment, and the replay gives the recorded game."
    title = "Winner" if len(winners) == 1 else "Draw"
    yield f"{title:<12}" + ", ".join(names[seat] for seat in winners)
    yield "Places      " + "; ".join(" = ".join(names[seat] for seat in place) for place in places)
    yield f"Ended       {reason}, after battle {checked.battles:,}"
    yield f"Rules       {describe_rules(checked.rules)}"
    yield f"Commitment  {checked.commitment}"
    yield f"Salt        {printable(checked.salt) or '(none)'}"
