"""Stays in a room over any number of lines, and decides what may be sent a second time."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from itertools import chain

from websockets import CloseCode

from wartable_client.sdk.address import Address
from wartable_client.sdk.backoff import delays_s
from wartable_client.sdk.errors import ClosedError, RefusedError, UnavailableError, UnreachableError
from wartable_client.sdk.line import Answer, Line, LineLostError
from wartable_client.sdk.options import Options
from wartable_client.sdk.picture import Picture
from wartable_protocol.errors import ErrorCode
from wartable_protocol.messages import Left
from wartable_protocol.requests import Request, Resume, Watch

logger = logging.getLogger(__name__)

# A line must last this long to reset the backoff, or a server that only ever accepts and closes
# would be called in a tight loop.
_STEADY_S = 1.0
# The server sends a welcome when Redis is back. This is in case it never thought it gone.
_WELCOME_PATIENCE_S = 2.0
_GONE: dict[str, str] = {ErrorCode.SEAT_GONE: "removed", ErrorCode.NO_SUCH_ROOM: "expired"}
_UNANSWERED = "The server did not answer, so the request may or may not have taken effect."


class Connection:
    def __init__(self, address: Address, key: str, options: Options) -> None:
        self.address = address
        self.key = key
        self.picture = Picture()
        self._options = options
        self._line: Line | None = None  # Only while it is in the room.

    @asynccontextmanager
    async def entered(self, entry: Request) -> AsyncIterator[None]:
        async with self.deadline():
            line = await self._enter_first(entry)
        staying = asyncio.create_task(self._stay(line))
        # Should it ever fail, those who wait for a line must not wait for ever.
        staying.add_done_callback(lambda _: self.picture.end("This table stopped reconnecting."))
        try:
            yield
        finally:
            self.picture.end("This table is closed.")
            staying.cancel()
            await asyncio.wait([staying])
            if self._line:
                await self._line.close()

    @asynccontextmanager
    async def deadline(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(self._options.timeout_s):
                yield
        except TimeoutError:
            raise UnavailableError(_UNANSWERED) from None

    async def ask_once(self, request: Request) -> Answer:
        """For a request that would do harm, or fail, if it took effect twice."""
        async with self.deadline():
            return await self.attempt(request)

    async def ask(self, request: Request) -> Answer:
        """For a request that is safe to repeat until it is answered."""
        async with self.deadline():
            while True:
                with suppress(UnavailableError):
                    return await self.attempt(request)

    async def attempt(self, request: Request) -> Answer:
        """Sends as soon as there is a line.

        If the outcome is unknown, it waits for a fresh picture and raises UnavailableError.
        """
        while True:
            line = await self._open_line()
            welcomes = self.picture.welcomes
            try:
                return await line.ask(request)
            except LineLostError:
                await self._welcome_after(welcomes)
            except RefusedError as refusal:
                if self._is_worth_waiting_out(refusal):
                    await asyncio.sleep(_wait_s(refusal))
                    continue
                if refusal.code != ErrorCode.UNAVAILABLE:
                    raise
                with suppress(TimeoutError):
                    async with asyncio.timeout(_WELCOME_PATIENCE_S):
                        await self._welcome_after(welcomes)
            raise UnavailableError(_UNANSWERED)

    def _is_worth_waiting_out(self, refusal: RefusedError) -> bool:
        wait_s = _wait_s(refusal)
        return refusal.code == ErrorCode.RATE_LIMITED and 0 < wait_s < self._options.timeout_s / 2

    async def _welcome_after(self, welcomes: int) -> None:
        await self.picture.until(lambda: self.picture.welcomes > welcomes)

    async def _open_line(self) -> Line:
        while not self.picture.ending:
            if self._line and self._line.is_open:
                return self._line
            await self.picture.until(lambda: self._line and self._line.is_open)
        raise ClosedError(self.picture.ending)

    async def _enter_first(self, entry: Request) -> Line:
        """A server that is not there is reported at once. One that falters is tried again."""
        delays = delays_s()
        has_answered = False
        while True:
            try:
                return await self._enter(entry)
            except UnreachableError:
                if not has_answered:
                    raise
            except RefusedError as refusal:
                if self._is_worth_waiting_out(refusal):
                    await asyncio.sleep(_wait_s(refusal))
                elif refusal.code != ErrorCode.UNAVAILABLE:
                    raise
            except LineLostError:
                pass
            has_answered = True
            await asyncio.sleep(next(delays))

    async def _enter(self, entry: Request) -> Line:
        line = await Line.open(self.address, self._options, self.picture.apply)
        try:
            await line.ask(entry)
        except BaseException:
            await line.close()
            raise
        self._line = line
        self.picture.wake()
        return line

    async def _stay(self, line: Line) -> None:
        delays = delays_s()
        while True:
            entered_at = time.monotonic()
            close_code = await line.wait_closed()
            self.picture.go_offline()
            is_steady = time.monotonic() - entered_at >= _STEADY_S
            if is_steady:
                delays = delays_s()
            is_urgent = is_steady and close_code == CloseCode.SERVICE_RESTART
            for delay_s in chain([0.0], delays) if is_urgent else delays:
                await asyncio.sleep(delay_s)
                if self.picture.ending:
                    return
                if new_line := await self._come_back():
                    line = new_line
                    break

    async def _come_back(self) -> Line | None:
        code = self.picture.room.code
        entry = Watch(room=code) if self.picture.seat is None else Resume(room=code, key=self.key)
        try:
            async with self.deadline():
                return await self._enter(entry)
        except RefusedError as refusal:
            logger.info("Room %s did not take us back: %s", code, refusal)
            if refusal.code in _GONE:
                self.picture.apply(Left(_GONE[refusal.code]))
            else:
                await asyncio.sleep(_wait_s(refusal))
        except (UnreachableError, UnavailableError, LineLostError) as error:
            logger.info("Could not get back to room %s: %r", code, error)
        self.picture.go_offline()
        return None


def _wait_s(refusal: RefusedError) -> float:
    return (refusal.retry_after_ms or 0) / 1000
