"""A game's past, worked out again from its deal. None of it is stored."""

import wartable_engine as engine
from wartable_engine.record import RevealDigest, record_of
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.messages import GameHistory, GameRecord
from wartable_protocol.views import BiggestWar
from wartable_server.room.state import Deal, Match, PastGame, Room


def latest_match(room: Room) -> Match:
    if room.match is None:
        raise RefusalError(Reason.NOTHING_DEALT)
    return room.match


def finished_game(room: Room, number: int | None) -> PastGame:
    """The one with that number, or else the latest."""
    current = room.match.deal.number if room.match else 0
    for past in room.past:
        if number in (None, past.deal.number) and (past.tally or past.deal.number >= current - 1):
            return past
    raise RefusalError(Reason.NO_RECORD)


def stopped_if_due(game: engine.Game, past: PastGame) -> engine.Game:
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

    @property
    def battles(self) -> int:
        """Those that it has played again, each of which it keeps a count for."""
        return len(self._counts) - 1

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
            game = stopped_if_due(self._game, past)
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
