"""Brings a room's extras into line with its seats and games, whoever has changed those.

The first release seats people and finishes games with no word to the extras. So rather than have
each command keep them right, this looks at how the room stands. It is safe to repeat.
"""

from msgspec.structs import replace

from wartable_server.room import members, queueing, score, seating
from wartable_server.room.state import Room, Table


def catch_up(room: Room) -> Room:
    """Returns the very same room if there is nothing to do."""
    if room.table.tournament:  # Its names and its score are the tournament's.
        return room
    # The score comes first: it goes to those who played, not to those who are seated next.
    room = _with(room, score.up_to_date(room))
    room = _with(room, members.enrolled(room.table))
    if room.table.extras.banned and not room.running:
        room = _without_the_banned(room)
    if room.table.extras.queue:
        room = _with(room, queueing.served(room))
    if room.table.settings.given_names:
        room = _with(room, members.with_given_names(room.table))
    return room


def _without_the_banned(room: Room) -> Room:
    """The first release lets them back in."""
    for seat in room.table.seats:
        if seat.key in room.table.extras.banned:
            room, _ = seating.vacate(room, seat)
    return room


def _with(room: Room, table: Table) -> Room:
    return room if table is room.table else replace(room, table=table)
