"""Stays entered over any number of sockets, and decides what may be sent a second time."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from itertools import chain
from typing import Any

from websockets import CloseCode

from wartable_client.sdk.address import Address
from wartable_client.sdk.backoff import after_making_way_s, delays_s
from wartable_client.sdk.errors import (
    ClosedError,
    RefusedError,
    UnavailableError,
    UnreachableError,
    is_too_new,
)
from wartable_client.sdk.options import Options
from wartable_client.sdk.socket import Answer, Socket, SocketClosedError
from wartable_client.sdk.state import State
from wartable_protocol.errors import ErrorCode, Reason
from wartable_protocol.messages import Left, Paused
from wartable_protocol.requests import (
    SAFE_TO_RESEND,
    Create,
    CreateTournament,
    OpenRoom,
    Ping,
    Request,
)

logger = logging.getLogger(__name__)

# A socket must last this long to reset the backoff, or a server that only ever accepts and closes
# would be called in a tight loop.
_STEADY_S = 1.0
# The server sends a welcome when Redis is back. This is in case it never thought it gone.
_WELCOME_PATIENCE_S = 2.0
_STEERING_PATIENCE_S = 2.0
# The `left.reason` that we missed while away, by the reason or the code that refuses us now.
_MISSED_LEFT: dict[str, str] = {
    Reason.ROOM_CLOSED.word: "closed",
    Reason.ROOM_ERASED.word: "closed",
    ErrorCode.NO_SUCH_ROOM: "expired",
}
_UNANSWERED = "The server did not answer, so the request may or may not have taken effect."
_CANNOT_SAVE = "The server is up, but it cannot save games just now."

Condition = Callable[[], object]


class OutdatedError(Exception):
    """While a request waited, what it was about has passed. It was not sent, or not again."""


class Connection:
    def __init__(self, address: Address, key: str, options: Options, state: State[Any]) -> None:
        self.address = address
        self.key = key
        self._options = options
        self._state = state
        self._socket: Socket | None = None  # Only while it has entered.
        self._is_kept_out = False  # The first entry waits for a server that cannot save.

    @asynccontextmanager
    async def entered(self, entry: Request) -> AsyncIterator[None]:
        socket = await self._enter_first(entry)
        if isinstance(entry, Create | CreateTournament | OpenRoom) and socket.is_load_balanced:
            socket = await self._steered(socket)
        staying = asyncio.create_task(self._stay(socket))
        noun = self._state.noun
        # Should it ever fail, those who wait for a socket must not wait for ever.
        staying.add_done_callback(lambda _: self._state.end(f"This {noun} stopped reconnecting."))
        try:
            yield
        finally:
            self._state.end(f"This {noun} is closed.")
            staying.cancel()
            await asyncio.wait([staying])
            if self._socket:
                await self._socket.close()

    @asynccontextmanager
    async def deadline(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(self._options.timeout_s):
                yield
        except TimeoutError:
            raise UnavailableError(self._why_unanswered()) from None

    def _why_unanswered(self) -> str:
        if self._is_kept_out or (self._state.paused and not self._state.upgrading):
            return f"{_CANNOT_SAVE} The request may or may not have taken effect."
        return _UNANSWERED

    async def ask(self, request: Request, *, unless: Condition | None = None) -> Answer:
        """Sends it until it is answered if the protocol says that is safe, and otherwise once."""
        async with self.deadline():
            while True:
                try:
                    return await self.attempt(request, unless=unless)
                except UnavailableError:
                    if not _is_safe_to_resend(request):
                        raise

    async def attempt(self, request: Request, *, unless: Condition | None = None) -> Answer:
        """Sends as soon as it can, or raises OutdatedError if by then `unless()` is true.

        If the outcome is unknown, it waits for a fresh snapshot and raises UnavailableError.
        """
        while True:
            socket = await self._socket_for(request)
            if unless and unless():
                raise OutdatedError
            snapshots = self._state.snapshots
            try:
                return await socket.ask(request)
            except SocketClosedError:
                await self._snapshot_after(snapshots)
            except RefusedError as refusal:
                if self._is_worth_waiting_out(refusal):
                    await asyncio.sleep(_wait_s(refusal))
                    continue
                if is_too_new(refusal):
                    self._state.await_upgrade()
                elif refusal.code != ErrorCode.UNAVAILABLE:
                    raise
                with suppress(TimeoutError):
                    async with asyncio.timeout(_WELCOME_PATIENCE_S):
                        await self._snapshot_after(snapshots)
                await self._state.until(lambda: not self._state.paused)
            raise UnavailableError(_UNANSWERED)

    def _is_worth_waiting_out(self, refusal: RefusedError) -> bool:
        wait_s = _wait_s(refusal)
        return refusal.code == ErrorCode.RATE_LIMITED and 0 < wait_s < self._options.timeout_s / 2

    async def _snapshot_after(self, snapshots: int) -> None:
        await self._state.until(lambda: self._state.snapshots > snapshots)

    async def _socket_for(self, request: Request) -> Socket:
        def usable() -> Socket | None:
            # In a pause it could only get `unavailable`, and its outcome would be unknown.
            must_wait = self._state.paused and not isinstance(request, Ping)
            return self._socket if self._socket and self._socket.is_open and not must_wait else None

        while not self._state.ending:
            if socket := usable():
                return socket
            await self._state.until(usable)
        raise ClosedError(self._state.ending)

    async def _enter_first(self, entry: Request) -> Socket:
        """A server that is not there is reported at once. One that falters is tried again."""
        delays = delays_s()
        has_answered = False
        async with self.deadline():
            while True:
                try:
                    return await self._enter(entry)
                except UnreachableError:
                    if not has_answered:
                        raise
                    self._is_kept_out = False
                except RefusedError as refusal:
                    if self._is_worth_waiting_out(refusal):
                        await asyncio.sleep(_wait_s(refusal))
                    elif refusal.code != ErrorCode.UNAVAILABLE:
                        raise
                    elif refusal.reason == Reason.STORE_UNAVAILABLE.word:
                        self._tell_of_the_wait()
                except SocketClosedError:
                    pass
                has_answered = True
                await asyncio.sleep(next(delays))

    def _tell_of_the_wait(self) -> None:
        if not self._is_kept_out:
            self._is_kept_out = True
            timeout_s = self._options.timeout_s
            self._options.on_wait(f"{_CANNOT_SAVE} Trying again for up to {timeout_s:g} s...")

    async def _enter(self, entry: Request) -> Socket:
        socket = await Socket.open(self.address, self._state.code, self._options, self._state.apply)
        try:
            await socket.ask(entry)
        except BaseException:
            await socket.close()
            raise
        self._socket, self._is_kept_out = socket, False
        self._state.wake()
        return socket

    async def _steered(self, first: Socket) -> Socket:
        """Moves to the server that the new room's hint leads to, where its guests will be."""
        try:
            async with asyncio.timeout(_STEERING_PATIENCE_S):
                second = await self._enter(self._state.reentry(self.key))
        except (TimeoutError, UnreachableError, RefusedError, SocketClosedError):
            return first  # It costs only speed.
        except BaseException:
            await first.close()
            raise
        await first.close()
        return second

    async def _stay(self, socket: Socket) -> None:
        delays = delays_s()
        while True:
            entered_at = time.monotonic()
            close_code = await self._use(socket)
            self._state.go_offline()
            is_steady = time.monotonic() - entered_at >= _STEADY_S
            if is_steady:
                delays = delays_s()
            is_urgent = is_steady and close_code == CloseCode.SERVICE_RESTART
            if close_code == CloseCode.TRY_AGAIN_LATER:
                await asyncio.sleep(after_making_way_s())
            for delay_s in chain([0.0], delays) if is_urgent else delays:
                await asyncio.sleep(delay_s)
                if self._state.ending:
                    return
                if new_socket := await self._reenter():
                    socket = new_socket
                    break

    async def _use(self, socket: Socket) -> int | None:
        """Returns the close code, once the socket has closed."""

        async def hang_up_for_an_upgrade() -> None:
            # This server will never open the room again, but the next call may reach one that can.
            with suppress(ClosedError):
                await self._state.until(lambda: self._state.upgrading)
                await socket.close()

        async with asyncio.TaskGroup() as group:
            hanging_up = group.create_task(hang_up_for_an_upgrade())
            close_code = await socket.wait_closed()
            hanging_up.cancel()
        return close_code

    async def _reenter(self) -> Socket | None:
        try:
            async with self.deadline():
                return await self._enter(self._state.reentry(self.key))
        except RefusedError as refusal:
            logger.info("%s did not take us back: %s", self._state.code, refusal)
            if reason := self._missed_left(refusal):
                self._state.apply(Left(reason))
            elif is_too_new(refusal):
                self._state.await_upgrade()
            elif refusal.code == ErrorCode.UNAVAILABLE:
                self._state.apply(Paused())  # The server is there, and its Redis is not.
                return None
            else:
                self._state.note_refusal(refusal.reason)
                await asyncio.sleep(_wait_s(refusal))
        except (UnreachableError, UnavailableError, SocketClosedError) as error:
            logger.info("Could not get back to %s: %r", self._state.code, error)
        self._state.go_offline()
        return None

    def _missed_left(self, refusal: RefusedError) -> str | None:
        if refusal.code == ErrorCode.SEAT_GONE:
            return self._state.why_key_is_gone(refusal.reason)
        return _MISSED_LEFT.get(refusal.reason) or _MISSED_LEFT.get(refusal.code)


def _is_safe_to_resend(request: Request) -> bool:
    needed = SAFE_TO_RESEND.get(str(request.__struct_config__.tag))
    return needed is not None and all(getattr(request, name) is not None for name in needed)


def _wait_s(refusal: RefusedError) -> float:
    return (refusal.retry_after_ms or 0) / 1000
