"""The ways into a room. Each is used as in `async with join(link, "Ada") as table:`."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Any, Unpack, cast

from wartable_client.sdk.address import Address, locate
from wartable_client.sdk.connection import Connection
from wartable_client.sdk.errors import RefusedError, UnavailableError
from wartable_client.sdk.keys import key_in, new_key
from wartable_client.sdk.options import OptionArguments, Options
from wartable_client.sdk.room_state import RoomState
from wartable_client.sdk.socket import Socket, SocketClosedError
from wartable_client.sdk.table import Table
from wartable_protocol.errors import ErrorCode
from wartable_protocol.messages import Peeked
from wartable_protocol.people import checked_face
from wartable_protocol.requests import Create, Join, OpenRoom, Peek, Request, Resume, Watch

Entering = AbstractAsyncContextManager[Table]


def create(
    name: str,
    *,
    rules: Mapping[str, Any] | None = None,
    settings: Mapping[str, Any] | None = None,
    key: str | None = None,
    face: str | None = None,
    **options: Unpack[OptionArguments],
) -> Entering:
    """Opens a room, and sits in it as its host."""
    chosen, key = Options(**options), key or new_key()
    entry = Create(
        name=name,
        key=key,
        rules=dict(rules or {}),
        settings=dict(settings or {}),
        face=checked_face(face),
    )
    return enter_room(Address.parse(chosen.server), None, key, chosen, entry)


def open_room(
    *,
    rules: Mapping[str, Any] | None = None,
    settings: Mapping[str, Any] | None = None,
    **options: Unpack[OptionArguments],
) -> Entering:
    """Opens a room, and only watches it. The first to join is its host."""
    chosen = Options(**options)
    entry = OpenRoom(rules=dict(rules or {}), settings=dict(settings or {}))
    return enter_room(Address.parse(chosen.server), None, new_key(), chosen, entry)


def join(
    room: str,
    name: str,
    *,
    key: str | None = None,
    face: str | None = None,
    undo_leave: bool = False,
    **options: Unpack[OptionArguments],
) -> Entering:
    """Takes a seat in a room, given by its code or its link. A personal link brings its key."""
    chosen, key = Options(**options), key or key_in(room) or new_key()
    address, code = locate(room, chosen.server)
    entry = Join(room=code, name=name, key=key, face=checked_face(face), undo_leave=undo_leave)
    return enter_room(address, code, key, chosen, entry)


def resume(room: str, key: str, **options: Unpack[OptionArguments]) -> Entering:
    """Goes back to the seat that a key holds, at any point of a game."""
    chosen = Options(**options)
    address, code = locate(room, chosen.server)
    return enter_room(address, code, key, chosen, Resume(room=code, key=key))


def watch(room: str, *, key: str | None = None, **options: Unpack[OptionArguments]) -> Entering:
    """Enters as a spectator. The key is for a seat that `sit`, `queue` or `claim` may get later."""
    chosen = Options(**options)
    address, code = locate(room, chosen.server)
    return enter_room(address, code, key or new_key(), chosen, Watch(room=code))


async def peek(room: str, key: str, **options: Unpack[OptionArguments]) -> Peeked | None:
    """Looks at a room without entering it. None if it is gone, or the key has no place there."""
    chosen = Options(**options)
    address, code = locate(room, chosen.server)
    socket = await Socket.open(address, code, chosen, deliver=lambda _: None)
    try:
        async with asyncio.timeout(chosen.timeout_s):
            return cast(Peeked, await socket.ask(Peek(room=code, key=key)))
    except (TimeoutError, SocketClosedError):
        raise UnavailableError("The server did not answer.") from None
    except RefusedError as refusal:
        if refusal.code != ErrorCode.SEAT_GONE:
            raise
        return None
    finally:
        await socket.close()


@asynccontextmanager
async def enter_room(
    address: Address, code: str | None, key: str, options: Options, entry: Request
) -> AsyncIterator[Table]:
    state = RoomState(code)
    connection = Connection(address, key, options, state)
    async with connection.entered(entry):
        yield Table(connection, state)
