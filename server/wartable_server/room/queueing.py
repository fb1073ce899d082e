"""Places in the next game. They are stored, so they hold whether or not anyone stays connected."""

from msgspec.structs import replace

from wartable_engine import MAX_SEATS
from wartable_protocol import requests
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.fields import hash_key
from wartable_server.document import Context
from wartable_server.room import people, presence, seating
from wartable_server.room.state import (
    Outcome,
    Room,
    Table,
    Waiter,
    host,
    require_not_banned,
    require_spectator,
)


def queue(room: Room, request: requests.Queue, context: Context) -> Outcome:
    require_spectator(context)
    table, key = room.table, hash_key(request.key)
    if table.seat_of(key) or table.waiter_of(key):
        return room, ()
    require_not_banned(table, key)
    if table.settings.locked:
        raise RefusalError(Reason.ROOM_LOCKED)
    places = sum(1 for seat in table.seats if seat.key) + len(table.queue)
    if places >= MAX_SEATS:
        raise RefusalError(Reason.NO_FREE_SEAT)
    waiter = Waiter(key, *people.newcomer(table, request.name, request.face, key, places))
    return room.with_table(replace(table, queue=(*table.queue, waiter))), ()


def unqueue(room: Room, request: requests.Unqueue, context: Context) -> Outcome:
    table = room.table
    if request.key:
        return room.with_table(table.without_waiter(hash_key(request.key))), ()
    host(room, context)
    waiter = next((each for each in table.queue if each.name == request.name), None)
    if waiter is None:
        return room, ()
    table = table.without_waiter(waiter.key)
    return room.with_table(table.banning(waiter.key) if request.ban else table), ()


def served(room: Room) -> Room:
    """Between games, a banned key has no seat, and those who wait have theirs at once."""
    if room.running:
        return room
    for seat in room.table.seats:
        if seat.key in room.table.banned:
            room, _ = seating.vacate(room, seat, Context())
    table = room.table
    if not table.queue:
        return room
    for waiter in table.queue:
        if len((roomy := _with_a_seat_free(table)).seats) < MAX_SEATS:
            table = roomy.without_waiter(waiter.key)
            table = seating.seated(table, waiter.name, waiter.face, waiter.key)
    return room.with_table(presence.settled(table))


def _with_a_seat_free(table: Table) -> Table:
    """At a full table, the Walter with the fewest wins makes way."""
    walters = [seat for seat in table.seats if seat.key is None]
    if len(table.seats) < MAX_SEATS or not walters:
        return table
    return table.without_seat(min(walters, key=lambda each: (each.wins, -each.number)).number)
