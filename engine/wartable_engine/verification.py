"""Check a game's record, which may come from anyone, by playing the game again."""

import json
import re
import reprlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from wartable_engine.dealing import check_seats
from wartable_engine.ending import STOP_REASONS
from wartable_engine.record import FORMAT, RevealDigest, Reveals, checksum_of, outcome_of, replay
from wartable_engine.rules import Rules
from wartable_engine.shuffle import commitment_of, seed_of
from wartable_engine.state import Result

T = TypeVar("T")

_KIND_NAMES = {int: "a whole number", str: "text", list: "a list", dict: "an object"}
# Several times what any game needs: a salt has up to 64 characters, and a record about 100 values.
_MAX_TEXT_LENGTH = 256
_MAX_VALUES = 500
_MAX_NUMBER_BITS = 64
_UNSEEN_CHANGE = " Its cards replay as recorded, so look at the names and at the unused rules."


class RecordError(ValueError):
    """This is no record that can be replayed. The message says why, for a person."""


@dataclass(frozen=True, slots=True)
class Verification:
    """What a record says was played, what its replay gave, and where the two disagree."""

    rules: Rules
    players: tuple[tuple[int, str], ...]  # (seat, name)
    commitment: str
    salt: str
    result: Result
    battles: int
    reveals: Reveals  # The face-up cards of each step, from the first.
    differences: tuple[str, ...]  # Sentences. The record holds if there are none.


def verify_record(record: object) -> Verification:
    """Replay a decoded record. Raises RecordError if it is malformed."""
    if not isinstance(record, Mapping) or "format" not in record:
        raise RecordError("This is not the record of a game: it has no format number.")
    _check_sizes(record)
    if (found := _field(record, "format", int)) != FORMAT:
        raise RecordError(f"This record has format {found}, and this version reads only {FORMAT}.")
    try:
        checksum = checksum_of(record)
    except (TypeError, ValueError, RecursionError) as error:
        raise RecordError("This record holds a value that is not plain JSON text.") from error

    rules, players, stopped = _rules(record), _players(record), _stopped(record)
    commitment, secret = _hex(record, "commitment"), _hex(record, "secret")
    salt = _field(record, "salt", str)
    game, reveals = replay(rules, [seat for seat, _ in players], seed_of(secret, salt), stopped)
    assert game.result

    differences = []
    if commitment_of(secret) != commitment:
        differences.append("The secret is not the one that the commitment was made to.")
    if game.result.reason == "time_limit" and rules.time_limit is None:
        differences.append("The game is said to have run out of time, but it had no time limit.")
    differences += _differences(record, outcome_of(game, RevealDigest(reveals)))
    if _hex(record, "checksum") != checksum:
        hint = "" if differences else _UNSEEN_CHANGE
        differences.append(f"The checksum is wrong: the record was changed after the game.{hint}")
    return Verification(
        rules, players, commitment, salt, game.result, game.battles, reveals, tuple(differences)
    )


def _check_sizes(record: Mapping[str, Any]) -> None:
    """Comes before any other work: to normalise text for the checksum takes quadratic time."""
    values: list[tuple[str, object]] = [("", record)]
    for field, value in values:  # The list grows as it is read.
        if isinstance(value, str) and len(value) > _MAX_TEXT_LENGTH:
            raise RecordError(
                f"The record's {field} is too long: {len(value):,} characters, "
                f"where the most is {_MAX_TEXT_LENGTH}."
            )
        if isinstance(value, int) and value.bit_length() > _MAX_NUMBER_BITS:
            raise RecordError(f"The record's {field} is too long a number.")
        if isinstance(value, Mapping | list | tuple):
            if len(values) + len(value) > _MAX_VALUES:
                raise RecordError(f"The record's {field or 'list of fields'} is too long.")
            values += _inside(value, field)


def _inside(
    holder: Mapping[Any, object] | Sequence[object], field: str
) -> Iterator[tuple[str, object]]:
    """Each value, and each name of one, with the field that an error would be about."""
    if not isinstance(holder, Mapping):
        yield from ((field, value) for value in holder)
        return
    for name, value in holder.items():
        is_plain = isinstance(name, str) and re.fullmatch("[a-z_]{1,20}", name)
        shown = name if is_plain else reprlib.repr(name)
        path = f"{field}.{shown}" if field else shown
        yield from ((f"field name {shown}", name), (path[:80], value))


def _differences(
    recorded: Mapping[str, Any], replayed: Mapping[str, Any], path: str = ""
) -> Iterator[str]:
    for name, value in replayed.items():
        if name not in recorded:
            raise RecordError(f"The record has no {path}{name}.")
        if isinstance(value, dict) and isinstance(recorded[name], dict):
            yield from _differences(recorded[name], value, f"{path}{name}.")
        elif (claim := json.dumps(recorded[name])) != (truth := json.dumps(value)):
            yield f"{path}{name}: the record says {claim:.80}, but the replay gives {truth}."


def _rules(record: Mapping[str, Any]) -> Rules:
    changes = _field(record, "rules", dict)
    try:
        return Rules().changed(changes)
    except ValueError as error:
        raise RecordError(f"The record's rules are wrong. {error}") from error


def _players(record: Mapping[str, Any]) -> tuple[tuple[int, str], ...]:
    players = tuple(
        (_field(player, "seat", int, "players."), _field(player, "name", str, "players."))
        for player in _field(record, "players", list)
    )
    try:
        check_seats([seat for seat, _ in players])
    except ValueError as error:
        raise RecordError(f"The record's players are wrong. {error}") from error
    return players


def _stopped(record: Mapping[str, Any]) -> tuple[int, str] | None:
    if (stopped := record.get("stopped")) is None:
        return None
    reason = _field(stopped, "reason", str, "stopped.")
    if reason not in STOP_REASONS:
        raise RecordError(f"No game is stopped for the reason {reprlib.repr(reason)}.")
    return _field(stopped, "battle", int, "stopped."), reason


def _hex(record: Mapping[str, Any], name: str) -> str:
    text = _field(record, name, str)
    if not re.fullmatch("[0-9a-f]{64}", text):
        raise RecordError(f"The record's {name} must be 64 lower-case hexadecimal digits.")
    return text


def _field(holder: object, name: str, kind: type[T], path: str = "") -> T:
    if not isinstance(holder, Mapping) or name not in holder:
        raise RecordError(f"The record has no {path}{name}.")
    value = holder[name]
    if not isinstance(value, kind) or isinstance(value, bool):
        raise RecordError(f"The record's {path}{name} must be {_KIND_NAMES[kind]}.")
    return value
