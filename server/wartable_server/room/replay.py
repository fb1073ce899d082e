"""A game's past, worked out again from its deal. None of it is stored, so a room never grows."""

import wartable_engine as engine
from wartable_engine.ending import STOP_REASONS
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.messages import GameHistory, GameRecord
from wartable_protocol.views import BiggestWar
from wartable_server.room.state import Deal, Match, PastGame, Room


def as_past(match: Match) -> PastGame:
    reason = match.game.result.reason if match.game.result else None
    stopped = (match.game.battles, reason) if reason in STOP_REASONS else None
    return PastGame(match.deal, stopped)


class Replays:
    """Answers for one room. It keeps its work, so a crowd of spectators costs one replay."""

    def __init__(self) -> None:
        self._chronicle: _Chronicle | None = None
        self._records: dict[PastGame, GameRecord] = {}

    def history(self, room: Room) -> GameHistory:
        match, chronicle = room.match, self._chronicle
        if match is None:
            raise RefusalError(Reason.NOTHING_DEALT)
        if not chronicle or chronicle.deal != match.deal or chronicle.steps > match.game.steps:
            chronicle = self._chronicle = _Chronicle(match.deal)
        while chronicle.steps < match.game.steps:
            chronicle.advance()
        seats = [hand.seat for hand in match.game.hands]
        counts = tuple(chronicle.counts)
        return GameHistory(match.deal.number, match.step, seats, counts, chronicle.biggest_war)

    def record(self, room: Room, number: int | None) -> GameRecord:
        latest = as_past(room.match) if room.match and not room.running else None
        kept = [past for past in (latest, room.table.previous) if past]
        past = next((past for past in kept if number in (None, past.deal.number)), None)
        if past is None:
            raise RefusalError(Reason.NO_RECORD)
        if past not in self._records:
            deal = past.deal
            record = engine.make_record(
                deal.rules, deal.players, deal.secret, deal.salt, past.stopped
            )
            self._records = {game: made for game, made in self._records.items() if game in kept}
            self._records[past] = GameRecord(deal.number, record)
        return self._records[past]


class _Chronicle:
    def __init__(self, deal: Deal) -> None:
        self.deal = deal
        self.biggest_war: BiggestWar | None = None
        self._game = deal.dealt()
        self._wars = 0
        self.counts = [self._held()]

    @property
    def steps(self) -> int:
        return self._game.steps

    def advance(self) -> None:
        at_war = self._game.fighting
        self._game, events = engine.step(self._game)
        if self._game.table:
            self._wars += 1
            return
        self.counts.append(self._held())
        taken = next((event for event in events if isinstance(event, engine.Taken)), None)
        seat, cards = (taken.seat, len(taken.cards)) if taken else (at_war[0], len(self._game.pot))
        if self._wars and cards > (self.biggest_war.cards if self.biggest_war else 0):
            self.biggest_war = BiggestWar(self._game.battles, seat, cards, self._wars, bool(taken))
        self._wars = 0

    def _held(self) -> tuple[int, ...]:
        return tuple(hand.held for hand in self._game.hands)
