"""Answers that are read off a stored room, once the store has confirmed it."""

from wartable_protocol.errors import ErrorCode, Reason, RefusalError
from wartable_protocol.fields import hash_key
from wartable_protocol.messages import Peeked, Queued
from wartable_protocol.requests import Peek, Queue
from wartable_server.room import view
from wartable_server.room.members import members_of
from wartable_server.room.state import Room

# These say nothing of whether the room is there, so the client should try again another time.
_INCONCLUSIVE = (
    ErrorCode.UNAVAILABLE,
    ErrorCode.RATE_LIMITED,
    ErrorCode.ROOM_DAMAGED,
    ErrorCode.SERVER_ERROR,
)


def peeked(request: Peek, result: Room | RefusalError) -> Peeked:
    """A wrong code and a wrong key are refused alike, so this is no way to guess codes."""
    if isinstance(result, RefusalError):
        if result.code not in _INCONCLUSIVE:
            raise RefusalError(Reason.SEAT_GONE)
        # A copy, because a shared refusal would collect a traceback each time it was raised.
        raise RefusalError(result.reason, retry_after_ms=result.retry_after_ms)
    seat, _, face = _place_of(result, hash_key(request.key))
    return Peeked(view.room_view(result), seat, face)


def queued(request: Queue, room: Room) -> Queued:
    _, name, face = _place_of(room, hash_key(request.key))
    return Queued(name, face)


def _place_of(room: Room, key: bytes) -> tuple[int | None, str, str]:
    if seat := room.table.seat_of(key):
        return seat.number, seat.name, members_of(room.table)[seat.number].face
    if waiter := room.table.waiter_of(key):
        return None, waiter.name, waiter.face
    raise RefusalError(Reason.KEPT_OUT if key in room.table.extras.banned else Reason.SEAT_GONE)
