"""Places in the next game. They are stored, so they hold whether or not anyone stays connected."""

from msgspec.structs import replace

from wartable_engine import MAX_SEATS
from wartable_protocol.errors import Reason, RefusalError
from wartable_server import naming
from wartable_server.room import bans, members, presence, seating
from wartable_server.room.state import Outcome, Room, Table, Waiter, host


def enqueue(room: Room, typed: str, wish: str | None, key: bytes) -> Outcome:
    table, queue = room.table, room.table.extras.queue
    if table.seat_of(key) or table.waiter_of(key):
        return room, ()
    bans.require_not_banned(table, key)
    if table.settings.locked:
        raise RefusalError(Reason.ROOM_LOCKED)
    people = sum(1 for seat in table.seats if seat.key) + len(queue)
    if people >= MAX_SEATS:
        raise RefusalError(Reason.NO_FREE_SEAT)
    waiter = Waiter(key, *members.newcomer(table, typed, wish, key, people))
    return replace(room, table=table.with_extras(queue=(*queue, waiter))), ()


def give_up(room: Room, key: bytes) -> Outcome:
    waiter = room.table.waiter_of(key)
    return (replace(room, table=_without(room.table, waiter)) if waiter else room), ()


def turn_away(room: Room, key: bytes, name: str, *, ban: bool) -> Outcome:
    host(room, key)
    waiter = next((each for each in room.table.extras.queue if each.name == name), None)
    if waiter is None:
        return room, ()
    table = _without(room.table, waiter)
    return replace(room, table=bans.ban(table, waiter.key) if ban else table), ()


def served(room: Room) -> Table:
    """The room's table, with those who wait seated, unless a game is running."""
    table = room.table
    for waiter in table.extras.queue:
        if table.seat_of(waiter.key):
            table = _without(table, waiter)
        elif not room.running and len(roomy := _with_room_made(table).seats) < MAX_SEATS:
            table = _without(replace(table, seats=roomy), waiter)
            # The first release may have seated someone of that name.
            name = naming.numbered(waiter.name, members.names_at(table))
            number = seating.free_seat(table)
            table = presence.settled(seating.seated(table, number, name, waiter.face, waiter.key))
    return table


def _with_room_made(table: Table) -> Table:
    """At a full table, the Walter with the fewest wins makes way."""
    walters = [m for m in members.members_of(table).values() if m.key is None]
    if len(table.seats) < MAX_SEATS or not walters:
        return table
    return table.without_seat(min(walters, key=lambda each: (each.wins, -each.number)).number)


def _without(table: Table, waiter: Waiter) -> Table:
    return table.with_extras(queue=tuple(w for w in table.extras.queue if w is not waiter))
