"""The keys that hold a seat: one for each device or personal link."""

from msgspec.structs import replace

from wartable_protocol import requests
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.fields import hash_key, public_id
from wartable_server.document import Context
from wartable_server.room import leaving
from wartable_server.room.state import (
    Outcome,
    Room,
    Seat,
    Table,
    is_owner,
    owner,
    person_at,
    player,
    regular,
    require_not_banned,
)

MAX_KEYS = 8


def hand_back(room: Room, request: requests.HandBack, context: Context) -> Outcome:
    if request.seat is None or request.key is None:
        raise RefusalError(Reason.NOT_IN_TOURNAMENT)
    _require_owner_or_holder(room, request.seat, context)
    seat, key = person_at(room.table, request.seat), hash_key(request.key)
    if key in seat.keys:
        return room, ()
    return room.with_table(with_key(room.table, seat, key)), ()


def keep_key(room: Room, request: requests.KeepKey, context: Context) -> Outcome:
    _require_owner_or_holder(room, request.seat, context)
    seat = person_at(room.table, request.seat)
    if (key := _key_with_id(seat, request.key_id)) is None:
        raise RefusalError(Reason.NO_SUCH_KEY)
    return room.with_seat(replace(seat, claimed=tuple(c for c in seat.claimed if c.key != key))), ()


def drop_key(room: Room, request: requests.DropKey, context: Context) -> Outcome:
    seat = room.table.seat_at(request.seat)
    key = _key_with_id(seat, request.key_id) if seat else None
    _require_right_to_drop(room, request.seat, key, context)
    if seat is None or key is None:
        return room, ()
    if len(seat.keys) == 1:
        raise RefusalError(Reason.LAST_KEY)
    reason = Reason.SEAT_LEFT if key == context.key else Reason.KEY_DROPPED
    return room.with_table(room.table.with_seat(seat.without_key(key)).parting(reason, key)), ()


def undo_claim(room: Room, request: requests.UndoClaim, context: Context) -> Outcome:
    """Drops the latest key that was let into the seat."""
    seat = room.table.seat_at(request.seat)
    key = seat.claimed[-1].key if seat and seat.claimed and len(seat.keys) > 1 else None
    _require_right_to_drop(room, request.seat, key, context)
    if request.ban:
        owner(room, context)
    if seat is None or key is None:
        raise RefusalError(Reason.NOTHING_TO_UNDO)
    table = room.table.with_seat(seat.without_key(key)).parting(Reason.KEY_DROPPED, key)
    if request.ban:
        banned = Seat(seat.number, seat.name, seat.face, (key,), seat.person, seat.claimed[-1:])
        table = leaving.remembered(table.banning(key), banned, context, is_key_only=True)
    return room.with_table(table), ()


def with_key(table: Table, seat: Seat, key: bytes) -> Table:
    require_unused(table, key)
    require_not_banned(table, key)
    if len(seat.keys) >= MAX_KEYS:
        raise RefusalError(Reason.TOO_MANY_KEYS)
    return table.with_seat(replace(seat, keys=(*seat.keys, key))).without_waiter(key)


def require_unused(table: Table, key: bytes) -> None:
    if table.seat_of(key):
        raise RefusalError(Reason.KEY_IN_USE)


def _key_with_id(seat: Seat, key_id: str) -> bytes | None:
    return next((key for key in seat.keys if public_id(key) == key_id), None)


def _require_owner_or_holder(room: Room, number: int, context: Context) -> None:
    own = player(room, context)
    if own.number != number or own.is_on_trial(context.key):
        owner(room, context)


def _require_right_to_drop(room: Room, number: int, key: bytes | None, context: Context) -> None:
    own, seat = player(room, context), room.table.seat_at(number)
    if key == context.key or (own.number == number and not own.is_on_trial(context.key)):
        return
    if seat is None or key is None or seat.is_on_trial(key):
        regular(room, context)
    # Whoever acts for an absent owner does so only until she comes again, so she keeps her keys.
    elif not is_owner(room, context) or number == room.table.owner:
        raise RefusalError(Reason.NOT_OWNER)
