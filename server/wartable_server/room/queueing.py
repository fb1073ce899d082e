"""Places in the next game, and at the door. They are stored, so they outlast any connection."""

from msgspec.structs import replace

from wartable_engine import MAX_SEATS
from wartable_protocol import requests
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.fields import hash_key
from wartable_server.document import Context
from wartable_server.room import leaving, people, presence, seating
from wartable_server.room.state import (
    Outcome,
    Room,
    Seat,
    Table,
    Waiter,
    host,
    owner,
    player,
    regular,
    require_not_banned,
    require_spectator,
)

_MOST_AT_THE_DOOR = 8


def queue(room: Room, request: requests.Queue, context: Context) -> Outcome:
    require_spectator(context)
    table, key = room.table, hash_key(request.key)
    if table.seat_of(key) or table.waiter_of(key):
        return room, ()
    require_not_banned(table, key)
    if table.settings.locked:
        raise RefusalError(Reason.ROOM_LOCKED)
    places, is_admitted = _places_taken(table), not seating.must_wait_at_door(room, key)
    at_the_door = [waiter for waiter in table.queue if not waiter.is_admitted]
    if is_admitted and places >= MAX_SEATS:
        raise RefusalError(Reason.NO_FREE_SEAT)
    if not is_admitted and len(at_the_door) >= _MOST_AT_THE_DOOR:
        table = table.without_waiter(at_the_door[0].key)
    name, face = people.newcomer(table, request.name, request.face, key, places)
    queue = (*table.queue, Waiter(key, name, face, is_admitted))
    return room.with_table(replace(table.without_partings(key), queue=queue)), ()


def admit(room: Room, request: requests.Admit, context: Context) -> Outcome:
    regular(room, context)
    table = room.table
    waiter = _called(table, request.name)
    if waiter is None or waiter.is_admitted:
        return room, ()
    if _places_taken(table) >= MAX_SEATS:
        raise RefusalError(Reason.NO_FREE_SEAT)
    queue = tuple(replace(w, is_admitted=True) if w is waiter else w for w in table.queue)
    return room.with_table(replace(table, queue=queue)), ()


def unqueue(room: Room, request: requests.Unqueue, context: Context) -> Outcome:
    table = room.table
    if request.key:
        return room.with_table(table.without_waiter(hash_key(request.key))), ()
    waiter = _called(table, request.name)
    # With nobody of that name, it may be a regular's request sent again.
    is_for_host = waiter.is_admitted if waiter else player(room, context).number == table.host
    (host if is_for_host else regular)(room, context)
    if request.ban:
        owner(room, context)
    if waiter is None:
        return room, ()
    table = table.without_waiter(waiter.key).parting(Reason.TURNED_AWAY, waiter.key)
    if request.ban:
        table = table.banning(waiter.key)
        if not table.gone_with(waiter.key):
            seat = Seat(0, waiter.name, waiter.face, (waiter.key,), typed_name=waiter.typed_name)
            table = leaving.remembered(table, seat, context)
    return room.with_table(table), ()


def served(room: Room) -> Room:
    """Between games, a banned key has no seat, and those who wait have theirs at once."""
    if room.running:
        return room
    for seat in room.table.seats:
        if seat.keys and seat.keys[0] in room.table.banned:
            room, _ = leaving.vacate(room, seat, Context())
    table = room.table
    for waiter in table.queue:
        is_due = waiter.is_admitted and waiter in table.queue  # Unless seated by another key.
        if is_due and len((roomy := _with_a_seat_free(table)).seats) < MAX_SEATS:
            seat = Seat(0, waiter.name, waiter.face, (waiter.key,), typed_name=waiter.typed_name)
            table = presence.settled(seating.seated(roomy, seat))
    return room.with_table(table)


def _called(table: Table, name: str | None) -> Waiter | None:
    return next((waiter for waiter in table.queue if waiter.name == name), None)


def _places_taken(table: Table) -> int:
    return sum(bool(seat.keys) for seat in table.seats) + sum(w.is_admitted for w in table.queue)


def _with_a_seat_free(table: Table) -> Table:
    """At a full table, the Walter with the fewest wins makes way."""
    walters = [seat for seat in table.seats if not seat.keys]
    if len(table.seats) < MAX_SEATS or not walters:
        return table
    walter = min(walters, key=lambda each: (each.wins, each.total, -each.number))
    return leaving.remembered(table.without_seat(walter.number), walter, Context())
