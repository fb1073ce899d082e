"""A game's past, worked out again from its deal. None of it is stored."""

import wartable_engine as engine
from wartable_engine.ending import STOP_REASONS
from wartable_engine.record import RevealDigest, record_of
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.messages import GameHistory, GameRecord
from wartable_protocol.views import BiggestWar
from wartable_server.room.state import Deal, Match, PastGame, Room

_MAX_STEPS_AT_ONCE = 4000  # Some 50 ms, and ten times a typical classic game.


def as_past(match: Match) -> PastGame:
    reason = match.game.result.reason if match.game.result else None
    stopped = (match.game.battles, reason) if reason in STOP_REASONS else None
    return PastGame(match.deal, stopped)


def latest_match(room: Room) -> Match:
    if room.match is None:
        raise RefusalError(Reason.NOTHING_DEALT)
    return room.match


def finished_game(room: Room, number: int | None) -> PastGame:
    """The one with that number, or else the latest."""
    latest = as_past(room.match) if room.match and not room.running else None
    for past in (latest, room.table.previous, *(each.past for each in room.table.extras.results)):
        if past and number in (None, past.deal.number):
            return past
    raise RefusalError(Reason.NO_RECORD)


def played_out(past: PastGame) -> engine.Game | None:
    """How that game stood at its end. None if it is too long to replay in one go."""
    game = past.deal.dealt()
    for _ in range(_MAX_STEPS_AT_ONCE):
        if (game := _stopped_if_due(game, past)).result:
            return game
        game, _ = engine.step(game)
    return None


def _stopped_if_due(game: engine.Game, past: PastGame) -> engine.Game:
    if past.stopped and not game.result and game.battles == past.stopped[0]:
        game, _ = engine.stop(game, past.stopped[1])
    return game


class Replay:
    """Plays a deal again, a few steps at a call, so that a long game holds nobody up.

    Each call goes on from the last, and returns None until the replay has come far enough.
    """

    def __init__(self, deal: Deal) -> None:
        self.deal = deal
        self._rewind()

    def history(self, match: Match, max_steps: int) -> GameHistory | None:
        if self._game.steps > match.game.steps:  # Redis has lost writes.
            self._rewind()
        for _ in range(min(max_steps, match.game.steps - self._game.steps)):
            self._advance()
        if self._game.steps < match.game.steps:
            return None
        seats = [hand.seat for hand in match.game.hands]
        counts = tuple(self._counts)
        return GameHistory(self.deal.number, match.step, seats, counts, self._biggest_war)

    def record(self, past: PastGame, max_steps: int) -> GameRecord | None:
        deal, stopped = self.deal, past.stopped
        if stopped and (self._game.battles, bool(self._game.table)) > (stopped[0], False):
            self._rewind()
        for _ in range(max_steps):
            game = _stopped_if_due(self._game, past)
            if game.result:
                record = record_of(game, self._digest, deal.players, deal.secret, deal.salt)
                return GameRecord(deal.number, record)
            self._advance()
        return None

    def _rewind(self) -> None:
        self._game = self.deal.dealt()
        self._digest = RevealDigest()
        self._counts = [self._held()]
        self._biggest_war: BiggestWar | None = None
        self._wars = 0

    def _advance(self) -> None:
        at_war = self._game.fighting
        game, events = engine.step(self._game)
        self._game = game
        self._digest.add(next(e.cards for e in events if isinstance(e, engine.Revealed)))
        if game.table:
            self._wars += 1
            return
        self._counts.append(self._held())
        if self._wars:
            taken = next((event for event in events if isinstance(event, engine.Taken)), None)
            seat, cards = (taken.seat, len(taken.cards)) if taken else (at_war[0], len(game.pot))
            if not self._biggest_war or cards > self._biggest_war.cards:
                self._biggest_war = BiggestWar(game.battles, seat, cards, self._wars, bool(taken))
        self._wars = 0

    def _held(self) -> tuple[int, ...]:
        return tuple(hand.held for hand in self._game.hands)
