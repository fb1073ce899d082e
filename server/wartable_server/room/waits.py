"""What a room is waiting for, and for how long. The end of a wait is one more command."""

from typing import NamedTuple

from wartable_server.room import playing
from wartable_server.room.state import Outcome, Room, awaited, running


class Wait(NamedTuple):
    """With a `seat`, Walter covers it after `ms`. Without, the step is played when that old."""

    step: int
    ms: int
    seat: int | None = None


def waits_of(room: Room) -> list[Wait]:
    table, match = room.table, room.running
    if match is None:
        return []
    slow = awaited(table, match)
    if slow and table.settings.cover_after_s is None:
        return []
    here = [seat for seat in table.seats if table.is_connected(seat.number)]
    if not slow:
        return [Wait(match.step, table.settings.pace_ms)] if here else []
    if any(seat.number not in slow and not seat.covered for seat in here):
        patience_ms = (table.settings.cover_after_s or 0) * 1000
        return [Wait(match.step, patience_ms, number) for number in slow]
    return []


def end_wait(room: Room, wait: Wait, elapsed_ms: int) -> Outcome:
    """Does nothing if the room has moved on, so any number of servers may time the same wait."""
    if wait not in waits_of(room):
        return room, ()
    if wait.seat is not None:
        return playing.hand_to_walter(room, wait.seat), ()
    return playing.reveal(room, running(room), elapsed_ms)
