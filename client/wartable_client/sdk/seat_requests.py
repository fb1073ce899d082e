"""The two ways in which a spectator waits for a seat: a claim, and a place in the queue."""

from typing import cast

from wartable_client.sdk.connection import Connection, OutdatedError
from wartable_client.sdk.errors import RefusedError, UnavailableError
from wartable_client.sdk.keys import id_of
from wartable_client.sdk.room_state import RoomState
from wartable_protocol.errors import ErrorCode, Reason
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
    was_made = False
    while True:
        try:
            was_made |= await _stand(connection, state, request, owner)
        except RefusedError as refusal:
            if was_made and refusal.reason == Reason.SEAT_NOT_AWAY.word:
                raise RefusedError(ErrorCode.SEAT_GONE, "Someone is in that seat now.") from None
            if refusal.reason != Reason.KEY_IN_USE.word:
                raise
        try:
            await connection.ask(Resume(room=state.room.code, key=connection.key))
            return
        except RefusedError as refusal:
            # A claim also goes with the socket or the server that held it, and that is no answer.
            is_no = was_made and refusal.reason == Reason.TURNED_AWAY.word
            if is_no or refusal.code != ErrorCode.SEAT_GONE:
                raise


async def wait_for_seat(connection: Connection, state: RoomState) -> None:
    code, key = state.room.code, connection.key
    while (place := cast(Peeked, await connection.ask(Peek(room=code, key=key)))).seat is None:
        await state.until(lambda: all(each.face != place.face for each in state.room.queue))
    await connection.ask(Resume(room=code, key=key))


async def _stand(
    connection: Connection, state: RoomState, request: Claim, owner: str | None
) -> bool:
    """Makes the claim, and waits until it has gone or the socket has. False if not made."""
    try:
        await ask_about(connection, state, request.seat, owner, request)
    except UnavailableError:
        if not state.online:
            raise
        return False
    ticket, outages = id_of(request.key), state.outages
    await state.until(
        lambda: (
            state.online
            and (state.outages > outages or all(c.ticket != ticket for c in state.room.claims))
        )
    )
    return True
