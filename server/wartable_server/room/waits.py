"""What a room is waiting for, and for how long. The end of a wait is one more command."""

from typing import NamedTuple

from wartable_server.document import Context
from wartable_server.room import party, playing
from wartable_server.room.state import Outcome, Room, awaited

# A lesson's patience is for a child who is working something out, and not for one who has gone.
_AWAY_IN_A_LESSON_S = 5


class Wait(NamedTuple):
    """With a `seat`, Walter covers it after `ms`. Without, the step is played when that old."""

    step: int
    ms: int
    seat: int | None = None
    is_countdown: bool = False  # Then it is the next game that is dealt, after `ms`.

    @property
    def is_pace(self) -> bool:
        return self.seat is None and not self.is_countdown


def never_waits(room: Room) -> bool:
    """Whether only people's flips can move it, for as long as it has this table."""
    table = room.table
    if table.next_deal_ms is not None or table.settings.cover_after_s is not None:
        return False
    by_hand = {
        s.number for s in table.seats if s.keys and not (s.covered or s.cards_left or s.auto)
    }
    return room.match is None or all(number in by_hand for number, _ in room.match.deal.players)


def waits_of(room: Room) -> list[Wait]:
    table, match = room.table, room.match
    if match is None:
        return []
    if table.next_deal_ms is not None:
        return [Wait(match.step, table.next_deal_ms, is_countdown=True)]
    if match.game.result:
        return []
    slow = awaited(table, match)
    if not slow:
        return [Wait(match.step, table.settings.pace_ms)] if table.has_company else []
    if (patience_s := table.settings.cover_after_s) is None:
        return []
    here = [seat for seat in table.seats if table.is_connected(seat.number)]
    if any(seat.number not in slow and not seat.covered for seat in here):
        # One who has not flipped yet may still be on the way from their last table.
        gone = [n for n in slow if match.was_in_person(n) and not table.is_connected(n)]
        gone_s = min(patience_s, _AWAY_IN_A_LESSON_S) if room.quiz else patience_s
        return [Wait(match.step, 1000 * (gone_s if n in gone else patience_s), n) for n in slow]
    return []


def end_wait(room: Room, wait: Wait, context: Context) -> Outcome:
    """Does nothing if the room has moved on, so any number of servers may time the same wait."""
    if room.match is None or wait not in waits_of(room):
        return room, ()
    if wait.is_countdown:
        return party.deal_next(room, context)
    if wait.seat is not None:
        return playing.hand_to_walter(room, wait.seat), ()
    return playing.reveal(room, room.match, context)
