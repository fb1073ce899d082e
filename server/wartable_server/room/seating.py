"""Opening a room, and coming to it and leaving it."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from wartable_engine import MAX_SEATS, Rules
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.settings import Settings
from wartable_server import naming
from wartable_server.room import bans, claims, members, playing, presence
from wartable_server.room.state import (
    Extras,
    Member,
    Outcome,
    Room,
    Seat,
    Table,
    host,
    player,
    require_no_game,
)

WALTER = "Walter"


def open_room(
    code: str,
    name: str,
    key: bytes,
    server: str,
    rules: Rules,
    settings: Settings,
    secret: str,
    face: str | None = None,
) -> Room:
    table = _empty_table(code, rules, settings, secret)
    table = seated(table, 0, *members.newcomer(table, name, face, key, 0), key)
    return presence.connect(Room(0, table), server, 0)


def open_empty(code: str, server: str, rules: Rules, settings: Settings, secret: str) -> Room:
    """For a screen that only watches."""
    if settings.locked:
        raise RefusalError(Reason.BAD_RULES, "A room with nobody in it cannot be locked.")
    room, _ = presence.watch(Room(0, _empty_table(code, rules, settings, secret)), server, 1)
    return room


def join(room: Room, name: str, key: bytes, server: str, face: str | None = None) -> Outcome:
    table = room.table
    if table.seat_of(key):
        return resume(room, key, server)
    bans.require_not_banned(table, key)
    if table.settings.locked:
        raise RefusalError(Reason.ROOM_LOCKED)
    if room.running:
        raise RefusalError(Reason.TOO_LATE_TO_JOIN)
    number = free_seat(table)
    table = seated(table, number, *members.newcomer(table, name, face, key, number), key)
    return presence.connect(replace(room, table=table), server, number), ()


def seated(table: Table, number: int, name: str, face: str, key: bytes) -> Table:
    table = members.with_member(table.with_seat(Seat(number, name, key)), Member(number, key, face))
    if table.extras.awaits_creator:
        return replace(table.with_extras(awaits_creator=False), creator=number)
    return table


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
    return replace(room, table=table.with_seat(walter(table, free_seat(table)))), ()


def leave(room: Room, key: bytes) -> Outcome:
    seat = player(room, key)
    is_claimed_key = key == seat.spare_key
    quitters = (*room.table.quitters, *([key] if is_claimed_key else seat.keys))[-MAX_SEATS:]
    room = replace(room, table=replace(room.table, quitters=quitters))
    return (claims.give_back(room, seat), ()) if is_claimed_key else vacate(room, seat)


def remove(room: Room, key: bytes, number: int, *, ban: bool = False) -> Outcome:
    remover = host(room, key)
    seat = room.table.seat_at(number)
    if seat is None or number in (remover.number, room.table.creator):
        raise RefusalError(Reason.SEAT_NOT_REMOVABLE)
    quitters = tuple(k for k in room.table.quitters if k not in seat.keys)
    table = replace(room.table, quitters=quitters)
    return vacate(replace(room, table=bans.ban(table, *seat.keys) if ban else table), seat)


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
    table = room.table.without_seat(seat.number)
    if (match := room.running) and match.deal.includes(seat.number):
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
    return table.with_extras(leavers=(*earlier, (game, number)))


def free_seat(table: Table) -> int:
    for number in range(MAX_SEATS):
        if table.seat_at(number) is None:
            return number
    raise RefusalError(Reason.NO_FREE_SEAT)


def walter(table: Table, number: int) -> Seat:
    return Seat(number, naming.numbered(WALTER, members.names_at(table)), None)


def _empty_table(code: str, rules: Rules, settings: Settings, secret: str) -> Table:
    extras = Extras(counted=0, awaits_creator=True)
    return Table(code, rules, settings, secret, (), host=None, creator=None, extras=extras)
