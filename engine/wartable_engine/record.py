"""The record of a finished game: a small JSON object from which anyone can replay it.

Its format is specified in docs/fairness.md.
"""

import json
import unicodedata
from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Any

from wartable_engine.battle import step
from wartable_engine.dealing import deal
from wartable_engine.ending import STOP_REASONS, stop
from wartable_engine.events import Revealed
from wartable_engine.rules import RULE_OPTIONS, Rules
from wartable_engine.shuffle import commitment_of, seed_of
from wartable_engine.state import Game, Play

FORMAT = 1
# The rules that there were when the format was fixed. This never grows.
_ALWAYS_RECORDED = (
    *("mode", "face_down", "won_cards", "short_war", "jokers", "twos_beat_aces", "deal"),
    *("battle_limit", "time_limit"),
)

Reveals = tuple[tuple[Play, ...], ...]


class RevealDigest:
    """A hash of a game's face-up cards, which can grow a step at a time."""

    def __init__(self, reveals: Reveals = ()) -> None:
        self._hash = sha256()
        for plays in reveals:
            self.add(plays)

    def add(self, plays: tuple[Play, ...]) -> None:
        line = " ".join([f"{seat}:{card}:{down}" for seat, card, down in plays])
        self._hash.update(f"{line}\n".encode())

    def hex(self) -> str:
        return self._hash.hexdigest()


def make_record(
    rules: Rules,
    players: Sequence[tuple[int, str]],
    secret: str,
    salt: str,
    stopped: tuple[int, str] | None,
) -> dict[str, Any]:
    """`players` are (seat, name). `stopped` is (battles, reason) if the game was cut short."""
    game, reveals = replay(rules, [seat for seat, _ in players], seed_of(secret, salt), stopped)
    return record_of(game, RevealDigest(reveals), players, secret, salt)


def record_of(
    game: Game, digest: RevealDigest, players: Sequence[tuple[int, str]], secret: str, salt: str
) -> dict[str, Any]:
    """For a caller that has played the game to its end by itself."""
    record = {
        "format": FORMAT,
        "rules": _recorded(game.rules),
        "players": [{"seat": seat, "name": name} for seat, name in sorted(players)],
        "commitment": commitment_of(secret),
        "secret": secret,
        "salt": salt,
        **outcome_of(game, digest),
    }
    return {**record, "checksum": checksum_of(record)}


def _recorded(rules: Rules) -> dict[str, object]:
    """A newer rule is left out at its default, so that adding one changes no game's checksum."""
    return {
        option.name: getattr(rules, option.name)
        for option in RULE_OPTIONS
        if option.name in _ALWAYS_RECORDED or getattr(rules, option.name) != option.default
    }


def replay(
    rules: Rules, seats: Sequence[int], seed: bytes, stopped: tuple[int, str] | None
) -> tuple[Game, Reveals]:
    """Returns the finished game, and the face-up cards of each of its steps."""
    game = deal(rules, seats, seed)
    reveals = []
    while not game.result:
        if stopped and game.battles == stopped[0]:
            game, _ = stop(game, stopped[1])
        else:
            game, events = step(game)
            reveals += [event.cards for event in events if isinstance(event, Revealed)]
    return game, tuple(reveals)


def outcome_of(game: Game, digest: RevealDigest) -> dict[str, Any]:
    """The fields of a record that follow from playing the game."""
    assert game.result
    winners, reason, places = game.result
    return {
        "stopped": {"battle": game.battles, "reason": reason} if reason in STOP_REASONS else None,
        "result": {"winners": list(winners), "reason": reason, "places": list(map(list, places))},
        "battles": game.battles,
        "steps": game.steps,
        "digest": digest.hex(),
    }


def checksum_of(record: Mapping[str, Any]) -> str:
    """Covers what a replay cannot notice, such as a name or a rule that never came into play."""
    content = {name: value for name, value in record.items() if name != "checksum"}
    canonical = json.dumps(content, ensure_ascii=False, sort_keys=True, separators=(",", ":"))
    # Some programs respell accents when they save a file, which changes no name.
    return sha256(unicodedata.normalize("NFC", canonical).encode()).hexdigest()
