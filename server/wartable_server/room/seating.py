"""Opening a room, and coming to it and leaving it."""

from collections.abc import Mapping
from itertools import count
from typing import Any

from msgspec.structs import replace

from wartable_engine import MAX_SEATS, Rules
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.settings import Settings
from wartable_server.room import playing, presence
from wartable_server.room.state import Outcome, Room, Seat, Table, host, player, require_no_game

WALTER = "Walter"


def open_room(
    code: str, name: str, key: bytes, server: str, rules: Rules, settings: Settings, secret: str
) -> Room:
    table = Table(code, rules, settings, secret, (Seat(0, name, key),), host=0, creator=0)
    return presence.connect(Room(0, table), server, 0)


def join(room: Room, name: str, key: bytes, server: str) -> Outcome:
    if room.table.seat_of(key):
        return resume(room, key, server)
    if room.table.settings.locked:
        raise RefusalError(Reason.ROOM_LOCKED)
    if room.running:
        raise RefusalError(Reason.TOO_LATE_TO_JOIN)
    seat = Seat(_free_seat(room.table), name, key)
    seated = replace(room, table=room.table.with_seat(seat))
    return presence.connect(seated, server, seat.number), ()


def resume(room: Room, key: bytes, server: str, *, take_back: bool = True) -> Outcome:
    seat = room.table.seat_of(key)
    if seat is None:
        raise RefusalError(Reason.SEAT_GONE)
    if take_back:
        room = playing.take_back(room, seat)
    return presence.connect(room, server, seat.number), ()


def add_walter(room: Room, key: bytes) -> Outcome:
    host(room, key)
    require_no_game(room)
    table = room.table
    return replace(room, table=table.with_seat(walter(table, _free_seat(table)))), ()


def leave(room: Room, key: bytes) -> Outcome:
    seat = player(room, key)
    quitters = (*room.table.quitters, *filter(None, [seat.key, seat.spare_key]))[-MAX_SEATS:]
    return vacate(replace(room, table=replace(room.table, quitters=quitters)), seat)


def remove(room: Room, key: bytes, number: int) -> Outcome:
    remover = host(room, key)
    seat = room.table.seat_at(number)
    if seat is None or number in (remover.number, room.table.creator):
        raise RefusalError(Reason.SEAT_NOT_REMOVABLE)
    quitters = tuple(k for k in room.table.quitters if k not in (seat.key, seat.spare_key))
    return vacate(replace(room, table=replace(room.table, quitters=quitters)), seat)


def configure(
    room: Room, key: bytes, rules: Mapping[str, Any], settings: Mapping[str, Any]
) -> Outcome:
    """The values were checked when they arrived."""
    host(room, key)
    table = replace(
        room.table,
        rules=room.table.rules.changed(rules),
        settings=room.table.settings.changed(settings, any_pace=True),
    )
    if table.rules != room.table.rules:
        require_no_game(room)
    return (room if table == room.table else replace(room, table=table)), ()


def vacate(room: Room, seat: Seat) -> Outcome:
    table = replace(room.table, seats=tuple(s for s in room.table.seats if s is not seat))
    if match := room.running:
        stand_in = walter(table, seat.number) if seat.key else seat
        table = table.with_seat(replace(stand_in, vacated=True))
        if seat.key:
            table = _with_leaver(table, match.deal.number, seat.number)
    if table.creator == seat.number:
        table = replace(table, creator=None)
    table = presence.disconnect(table, seat.number)
    if table.has_people:
        return replace(room, table=table), ()
    # Nobody is left who could unlock the room, or who cares how the game ends.
    table = replace(table, settings=table.settings.changed({"locked": False}))
    room = replace(room, table=table)
    return playing.cut_short(room) if room.running else (room, ())


def _with_leaver(table: Table, game: int, number: int) -> Table:
    earlier = tuple(leaver for leaver in table.extras.leavers if leaver[0] == game)
    return replace(table, extras=replace(table.extras, leavers=(*earlier, (game, number))))


def _free_seat(table: Table) -> int:
    for number in range(MAX_SEATS):
        if table.seat_at(number) is None:
            return number
    raise RefusalError(Reason.NO_FREE_SEAT)


def walter(table: Table, number: int) -> Seat:
    taken = {seat.name for seat in table.seats}
    names = (WALTER if n == 1 else f"{WALTER} {n}" for n in count(1))
    return Seat(number, next(name for name in names if name not in taken), None)
