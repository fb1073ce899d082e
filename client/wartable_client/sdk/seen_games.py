"""Remembers what this client saw of a game, to hold the game's record against it.

A record alone proves only that it agrees with itself: a server could make one up afterwards.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from wartable_client.sdk.errors import MismatchError
from wartable_engine import Play, RecordError, Verification, verify_record
from wartable_protocol.events import AnyEvent, Dealt, Revealed
from wartable_protocol.views import GameView, RoomView

_GAMES_KEPT = 2  # The current one, and the one before.
_SECRETS_KEPT = 1024
_GONE = "?"  # At a tournament's table, the name of whoever is no longer in the tournament.


@dataclass(frozen=True, slots=True)
class Proof:
    """How much of a record this client can vouch for."""

    committed_first: bool  # It saw the commitment before the deal.
    own_salt: bool  # It chose the salt itself, after seeing that commitment.
    steps_seen: int
    steps: int
    went_back: bool = False  # The server went back to an earlier copy, from before this game's end.
    secret_was_known: bool = False  # So whoever gave the salt could have chosen the deal.


def is_same_deal(one: GameView, other: GameView) -> bool:
    return (one.number, one.commitment, one.salt) == (other.number, other.commitment, other.salt)


def went_back(before: GameView | None, after: GameView | None) -> bool:
    """Whether a room that showed one game can only show the other by having lost its past."""
    if before is None or after is None:
        return before is not None
    if is_same_deal(before, after):
        return after.step < before.step or bool(before.result and not after.result)
    return after.number <= before.number


@dataclass(slots=True)
class _Seen:
    first: GameView
    last: GameView
    promised: str | None  # The commitment on show before the deal.
    own_salt: str | None
    is_salt_swapped: bool  # The room showed a salt for this deal, and did not keep to it.
    went_back: bool
    secret_was_known: bool
    rules: Mapping[str, Any] | None = None
    is_in_tournament: bool = False
    first_step: int | None = None
    reveals: list[Revealed] = field(default_factory=list)


@dataclass(slots=True)
class _NextDeal:
    """What is known of a deal before it is made."""

    # The salts that we sent, each with the commitment that was on show at the time.
    sent: dict[str, str] = field(default_factory=dict)
    shown: str | None = None  # The `room.next_salt` that the server is held to.
    is_swapped: bool = False
    is_host: bool = False
    is_deserted: bool = False

    def see(self, room: RoomView, seat: int | None) -> None:
        if self.is_deserted:  # The server drops a salt that has lain long in an empty room.
            self.shown = None
        if room.next_salt is not None:
            self.is_swapped |= self.shown not in (None, room.next_salt)
            self.shown = room.next_salt
        self.is_host = seat is not None and seat == room.host
        self.is_deserted = not any(each.connected and not each.walter for each in room.seats)

    def is_swapped_in(self, game: GameView) -> bool:
        # A host's `start` brings a salt of its own, so only the host can tell that from a swap.
        is_strange = self.shown not in (None, game.salt) and game.salt not in self.sent
        return self.is_swapped or (self.is_host and is_strange)


class SeenGames:
    def __init__(self) -> None:
        self._games: dict[int, _Seen] = {}
        self._latest_number = 0
        self._promised: str | None = None
        self._next = _NextDeal()
        self._undone_until = 0  # The number of the last game that a restore may have touched.
        self._revealed: dict[str, str] = {}  # The salt of each commitment whose secret was shown.

    def go_back(self, game: GameView | None) -> None:
        """The server has lost some of its past, and this is the game that it now shows."""
        number = game.number if game else 0
        self._undone_until = max(self._undone_until, self._latest_number, number)
        self._promised, self._next = None, _NextDeal(sent=self._next.sent)
        self._games = {
            each: seen
            for each, seen in self._games.items()
            if each < number <= self._latest_number or (game and is_same_deal(seen.first, game))
        }
        if game and (seen := self._games.get(number)) and went_back(seen.last, game):
            seen.went_back = True
            if not game.result:
                seen.reveals = [event for event in seen.reveals if event.step < game.step]

    def will_salt(self, salt: str, commitment: str) -> None:
        self._next.sent.setdefault(salt, commitment)

    def note_gap(self) -> None:
        """While we were cut off, the room may have stood empty or had another host."""
        self._next.shown = None

    def was_accepted(self, salt: str, number: int) -> None:
        """The server says that it dealt this game for our `start`, so it must bear our salt."""
        if seen := self._games.get(number):
            seen.own_salt = salt

    def see(
        self, room: RoomView, game: GameView | None, events: Sequence[AnyEvent], seat: int | None
    ) -> None:
        if game:
            seen = self._games.get(game.number) or self._begin(game)
            seen.last, seen.is_in_tournament = game, room.tournament is not None
            if game.result:
                self._revealed.setdefault(game.commitment, game.salt)
                if len(self._revealed) > _SECRETS_KEPT:
                    del self._revealed[next(iter(self._revealed))]
            if seen.rules is None and room.phase == "playing":
                seen.rules = room.rules
            seen.reveals += [event for event in events if isinstance(event, Revealed)]
            if Dealt() in events:
                seen.first_step = seen.reveals[0].step if seen.reveals else game.step
        self._latest_number = game.number if game else 0
        self._promised = None if room.phase == "playing" else room.commitment
        self._next.see(room, seat)

    def check(self, record: Mapping[str, Any], number: int) -> Proof:
        """Raises MismatchError."""
        if number not in self._games:
            raise ValueError(f"This table has not seen game {number}, or has forgotten it.")
        seen = self._games[number]
        try:
            replay = verify_record(record)
        except RecordError as error:
            raise MismatchError(str(error)) from error
        if differences := [*replay.differences, *_differences(seen, replay)]:
            raise MismatchError(" ".join(differences))
        return Proof(
            committed_first=seen.promised is not None and not seen.secret_was_known,
            own_salt=seen.own_salt is not None and not seen.secret_was_known,
            steps_seen=len({event.step for event in seen.reveals}),
            steps=len(replay.reveals),
            went_back=seen.went_back or seen.secret_was_known,
            secret_was_known=seen.secret_was_known,
        )

    def _begin(self, game: GameView) -> _Seen:
        before, self._next = self._next, _NextDeal()
        promised = self._promised if game.number == self._latest_number + 1 else None
        own_salt = game.salt if game.salt in before.sent else None
        if own_salt is not None:
            promised = before.sent[own_salt]
        self._games[game.number] = _Seen(
            game,
            game,
            promised,
            own_salt,
            before.is_swapped_in(game),
            went_back=game.number <= self._undone_until,
            # With the same salt it is the very deal that was made while the secret was one.
            secret_was_known=self._revealed.get(game.commitment, game.salt) != game.salt,
        )
        if len(self._games) > _GAMES_KEPT:
            del self._games[next(iter(self._games))]
        return self._games[game.number]


def _differences(seen: _Seen, replay: Verification) -> Iterator[str]:
    if not {seen.promised, seen.first.commitment} <= {None, replay.commitment}:
        yield "The commitment is not the one that was shown first."
    if not {seen.own_salt, seen.first.salt} <= {None, replay.salt}:
        yield "The salt is not the one that was sent for this deal."
    if seen.is_salt_swapped:
        yield "The salt that the room showed for this deal was replaced."
    if not _has_the_same_players(seen, replay):
        yield "The players are not those who were dealt in."
    shown_rules = seen.rules or {}
    for name, value in asdict(replay.rules).items():
        if shown_rules.get(name, value) != value:
            yield f"The rule {name} is not as it was during the game."
    if not _shows_the_same_cards(seen, replay):
        yield "The cards that were turned up are not those that the record deals."
    if result := seen.last.result:
        shown = (tuple(result.winners), result.reason, tuple(map(tuple, result.places)))
        if shown != replay.result or seen.last.battle != replay.battles:
            yield "The game did not end as the record says."


def _has_the_same_players(seen: _Seen, replay: Verification) -> bool:
    dealt = seen.first.players
    return [seat for seat, _ in replay.players] == [player.seat for player in dealt] and all(
        name == player.name or (seen.is_in_tournament and _GONE in (name, player.name))
        for (_, name), player in zip(replay.players, dealt, strict=True)
    )


def _shows_the_same_cards(seen: _Seen, replay: Verification) -> bool:
    if not seen.reveals:
        return True
    shown = [
        (
            event.step,
            tuple(Play(each.seat, "+".join(each.face_up), each.down) for each in event.cards),
        )
        for event in seen.reveals
    ]

    def fits(first_step: int) -> bool:
        dealt = replay.reveals
        return all(
            0 <= step - first_step < len(dealt) and dealt[step - first_step] == plays
            for step, plays in shown
        )

    if seen.first_step is not None:
        return fits(seen.first_step)
    # Steps are counted through all of a room's games, so a latecomer doesn't know where this began.
    return any(fits(shown[0][0] - before) for before in range(len(replay.reveals)))
