"""The two ways in which a spectator waits for a seat: a claim, and a place in the queue."""

from typing import cast

from wartable_client.sdk.connection import Connection, OutdatedError
from wartable_client.sdk.errors import RefusedError, UnavailableError
from wartable_client.sdk.room_state import RoomState
from wartable_protocol.errors import ErrorCode, Reason
from wartable_protocol.fields import hash_key, public_id
from wartable_protocol.messages import Peeked
from wartable_protocol.requests import Claim, Peek, Request, Resume


async def ask_about(
    connection: Connection, state: RoomState, seat: int, name: str | None, request: Request
) -> None:
    """Sends, once, a request that names a seat but is meant for the person who is called `name`."""
    try:
        async with connection.deadline():
            await connection.attempt(request, unless=lambda: state.name_at(seat) != name)
    except OutdatedError:
        raise RefusedError(ErrorCode.BAD_SEAT, "That seat has changed hands.") from None


async def claim(connection: Connection, state: RoomState, seat: int, name: str) -> None:
    request, owner = Claim(seat=seat, name=name, key=connection.key), state.name_at(seat)
    while True:
        # A claim goes with the socket that made it, and that is no answer.
        is_answered = await _was_answered(connection, state, request, owner)
        try:
            await connection.ask(Resume(room=state.room.code, key=connection.key))
            return
        except RefusedError as refusal:
            if is_answered or refusal.code != ErrorCode.SEAT_GONE:
                raise


async def wait_for_seat(connection: Connection, state: RoomState) -> None:
    code, key = state.room.code, connection.key
    while (place := cast(Peeked, await connection.ask(Peek(room=code, key=key)))).seat is None:
        await state.until(lambda: all(each.face != place.face for each in state.room.queue))
    await connection.ask(Resume(room=code, key=key))


async def _was_answered(
    connection: Connection, state: RoomState, request: Claim, owner: str | None
) -> bool:
    """Makes the claim, and waits until it has gone or the socket has."""
    try:
        await ask_about(connection, state, request.seat, owner, request)
    except UnavailableError:
        if not state.online:
            raise
        return False
    except RefusedError as refusal:
        if refusal.reason != Reason.KEY_IN_USE.word:
            raise
        return True
    ticket, outages = public_id(hash_key(request.key)), state.outages
    await state.until(
        lambda: (
            state.online
            and (state.outages > outages or all(c.ticket != ticket for c in state.room.claims))
        )
    )
    return state.outages == outages
