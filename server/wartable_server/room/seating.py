"""Opening a room, and coming to it and leaving it."""

from msgspec.structs import replace

from wartable_engine import MAX_SEATS, Rules
from wartable_protocol import requests
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.fields import hash_key
from wartable_protocol.settings import Settings
from wartable_server.document import Context, chosen_options
from wartable_server.room import claims, people, playing, presence
from wartable_server.room.state import (
    Outcome,
    Room,
    Seat,
    Table,
    host,
    player,
    require_no_game,
    require_not_banned,
)


def create(request: requests.Create, context: Context) -> Room:
    return _sit_down(_empty_room(request, context), request, context)


def open_room(request: requests.OpenRoom, context: Context) -> Room:
    """For a screen that only watches."""
    room = _empty_room(request, context)
    if room.table.settings.locked:
        raise RefusalError(Reason.BAD_RULES, "A room with nobody in it cannot be locked.")
    return presence.watch(room, request, context)[0]


def join(room: Room, request: requests.Join, context: Context) -> Outcome:
    table = room.table
    if seat := table.seat_of(context.key):
        return presence.connect(playing.take_back(room, seat), context.server, seat.number), ()
    require_not_banned(table, hash_key(request.key))
    if table.settings.locked:
        raise RefusalError(Reason.ROOM_LOCKED)
    if room.running:
        raise RefusalError(Reason.TOO_LATE_TO_JOIN)
    return _sit_down(room, request, context), ()


def resume(room: Room, request: requests.Resume, context: Context) -> Outcome:
    seat = room.table.seat_of(context.key)
    if seat is None:
        raise RefusalError(Reason.SEAT_GONE)
    if request.take_back:
        room = playing.take_back(room, seat)
    return presence.connect(room, context.server, seat.number), ()


def add_walter(room: Room, request: requests.AddWalter, context: Context) -> Outcome:
    host(room, context)
    require_no_game(room)
    return room.with_seat(people.walter(room.table, free_seat(room.table))), ()


def leave(room: Room, request: requests.Leave, context: Context) -> Outcome:
    seat = player(room, context)
    is_claimed_key = context.key == seat.spare_key
    quitters = (*room.table.quitters, *seat.keys[is_claimed_key:])[-MAX_SEATS:]
    room = room.with_table(replace(room.table, quitters=quitters))
    return (claims.give_back(room, seat), ()) if is_claimed_key else vacate(room, seat, context)


def remove(room: Room, request: requests.Remove, context: Context) -> Outcome:
    remover = host(room, context)
    seat = room.table.seat_at(request.seat)
    if seat is None or seat.number in (remover.number, room.table.creator):
        raise RefusalError(Reason.SEAT_NOT_REMOVABLE)
    quitters = tuple(k for k in room.table.quitters if k not in seat.keys)
    table = replace(room.table, quitters=quitters)
    room = room.with_table(table.banning(*seat.keys) if request.ban else table)
    return vacate(room, seat, context)


def configure(room: Room, request: requests.Configure, context: Context) -> Outcome:
    host(room, context)
    rules, settings = chosen_options(request, room.table.rules, room.table.settings)
    if rules != room.table.rules:
        require_no_game(room)
    table = replace(room.table, rules=rules, settings=settings)
    return room.with_table(people.with_given_names(table) if settings.given_names else table), ()


def seated(table: Table, name: str, face: str, key: bytes) -> Table:
    """In the lowest free seat."""
    number = free_seat(table)
    table = table.with_seat(Seat(number, name, face, key))
    return replace(table, awaits_creator=False, creator=number) if table.awaits_creator else table


def vacate(room: Room, seat: Seat, context: Context) -> Outcome:
    table = room.table.without_seat(seat.number)
    if (match := room.running) and match.deal.includes(seat.number):
        stand_in = people.walter(table, seat.number) if seat.key else seat
        table = table.with_seat(replace(stand_in, vacated=True))
        if seat.key:
            table = replace(table, leavers=(*table.leavers, seat.number))
    if table.creator == seat.number:
        table = replace(table, creator=None)
    table = presence.disconnect(table, seat.number)
    if table.has_people:
        return room.with_table(table), ()
    # Nobody is left who could unlock the room, or who cares how the game ends.
    settings = table.settings.changed({"locked": False})
    room = room.with_table(replace(table, settings=settings))
    return playing.cut_short(room, context) if room.running else (room, ())


def free_seat(table: Table) -> int:
    for number in range(MAX_SEATS):
        if table.seat_at(number) is None:
            return number
    raise RefusalError(Reason.NO_FREE_SEAT)


def _empty_room(request: requests.Create | requests.OpenRoom, context: Context) -> Room:
    rules, settings = chosen_options(request, Rules(), Settings())
    return Room(0, Table(context.code, rules, settings, context.dice, awaits_creator=True))


def _sit_down(room: Room, request: requests.Create | requests.Join, context: Context) -> Room:
    table, key = room.table, hash_key(request.key)
    number = free_seat(table)
    name, face = people.newcomer(table, request.name, request.face, key, number)
    return presence.connect(room.with_table(seated(table, name, face, key)), context.server, number)
