"""One WebSocket, for as long as it lasts: requests go out, and find their answers."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from itertools import count
from typing import Self
from urllib.parse import urlencode

from msgspec.structs import replace
from websockets import ConnectionClosed, InvalidStatus, Subprotocol, WebSocketException
from websockets.asyncio.client import ClientConnection, connect

from wartable_client.sdk.address import Address
from wartable_client.sdk.codec import CODECS, Codec
from wartable_client.sdk.errors import (
    NotListeningError,
    RefusedError,
    SilentError,
    TurnedAwayError,
    UnreachableError,
)
from wartable_client.sdk.options import Options
from wartable_protocol.messages import (
    AnyMessage,
    ClassReport,
    Error,
    GameHistory,
    GameRecord,
    Ok,
    PastResults,
    Peeked,
    Queued,
    RoundReport,
)
from wartable_protocol.requests import Request
from wartable_protocol.steering import REDIAL_HEADER

logger = logging.getLogger(__name__)

# What a request may get before its `ok`.
_Data = ClassReport | GameHistory | GameRecord | PastResults | Peeked | Queued | RoundReport
Answer = _Data | None

_MAX_REQUEST_BYTES = 4096
_MAX_MESSAGE_BYTES = 16 * 1024 * 1024  # The history of a very long game is the largest.
_OPEN_TIMEOUT_S = 5
_CLOSE_TIMEOUT_S = 0.5
_NOT_NOW = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)
# A bad host name is a UnicodeError, and a SOCKS proxy without its library an ImportError.
_CONNECT_ERRORS = (OSError, EOFError, UnicodeError, ImportError, WebSocketException)


class SocketClosedError(Exception):
    """The socket closed before the answer came."""


class Socket:
    def __init__(
        self, websocket: ClientConnection, codec: Codec, deliver: Callable[[AnyMessage], None]
    ) -> None:
        self._websocket = websocket
        self._codec = codec
        self._deliver = deliver
        self._ids = count(1)
        self._asked: dict[int, asyncio.Future[Answer]] = {}
        self._answer: Answer = None
        self._reading = asyncio.create_task(self._read())

    @classmethod
    async def open(
        cls,
        address: Address,
        code: str | None,
        options: Options,
        deliver: Callable[[AnyMessage], None],
    ) -> Self:
        """`deliver` gets all but answers, and raises ValueError to give the socket up."""
        codec = CODECS[options.encoding]
        hint = f"?{urlencode({'room': code})}" if code else ""  # Steers a room to one process.
        try:
            websocket = await connect(
                address.socket_url + hint,
                subprotocols=[Subprotocol(codec.encoding.subprotocol)],
                compression=None,
                # Left alone, websockets would send even this machine's traffic to https_proxy.
                proxy=None if address.is_loopback else True,
                open_timeout=_OPEN_TIMEOUT_S,
                ping_interval=options.silence_s / 3,
                ping_timeout=options.silence_s * 2 / 3,
                close_timeout=_CLOSE_TIMEOUT_S,
                max_size=_MAX_MESSAGE_BYTES,
                **({"ssl": options.ssl} if options.ssl else {}),  # type: ignore[arg-type]
            )
        except _CONNECT_ERRORS as error:
            raise _unreachable(address, error) from error
        if websocket.subprotocol != codec.encoding.subprotocol:
            await websocket.close()
            raise UnreachableError(f"What answers at {address.page_url} is not a wartable server.")
        return cls(websocket, codec, deliver)

    @property
    def is_open(self) -> bool:
        return not self._reading.done()

    @property
    def is_load_balanced(self) -> bool:
        response = self._websocket.response
        return response is not None and REDIAL_HEADER in response.headers

    async def ask(self, request: Request) -> Answer:
        """Raises RefusedError or SocketClosedError."""
        if not self.is_open:
            raise SocketClosedError
        request_id = next(self._ids)
        frame = self._codec.encode(replace(request, id=request_id))
        if len(frame) > _MAX_REQUEST_BYTES:  # The server would hang up without a word.
            raise ValueError(f"A request cannot be over {_MAX_REQUEST_BYTES} bytes long.")
        answer: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._asked[request_id] = answer
        try:
            with suppress(ConnectionClosed):  # The reader notices too, and fails the answer.
                await self._websocket.send(frame, text=self._codec.encoding.is_text)
            return await answer
        finally:
            del self._asked[request_id]
            answer.cancel()

    async def wait_closed(self) -> int | None:
        """Returns the close code."""
        await asyncio.shield(self._reading)
        return self._websocket.close_code

    async def close(self) -> None:
        # close() alone could wait for ever on a peer that has stopped reading.
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(_CLOSE_TIMEOUT_S):
                    await self._websocket.close()
        finally:
            self._websocket.transport.abort()
        await self.wait_closed()

    async def _read(self) -> None:
        try:
            async for frame in self._websocket:
                if message := self._codec.decode(frame):
                    self._receive(message)
        except ConnectionClosed as closed:
            logger.info("The socket closed: %s", closed)
        except (ValueError, TypeError, RecursionError) as error:
            logger.warning("Giving up a socket that broke the protocol: %s", error)
        finally:
            self._websocket.transport.abort()
            for request_id in self._asked:
                self._settle(request_id, SocketClosedError())

    def _receive(self, message: AnyMessage) -> None:
        match message:
            case _ if isinstance(message, _Data):
                # Requests are handled in order, so this belongs to the next `ok`.
                self._answer = message
            case Ok():
                self._settle(message.id, self._answer)
                self._answer = None
            case Error(id=int(request_id)):
                refusal = RefusedError(
                    message.code,
                    message.message,
                    message.retry_after_ms,
                    message.reason,
                    message.ticket,
                )
                self._settle(request_id, refusal)
            case _:
                self._deliver(message)

    def _settle(self, request_id: int, outcome: Answer | Exception) -> None:
        answer = self._asked.get(request_id)
        if answer is None or answer.done():
            return  # Whoever asked has stopped waiting.
        if isinstance(outcome, Exception):
            answer.set_exception(outcome)
        else:
            answer.set_result(outcome)


def _unreachable(address: Address, error: Exception) -> UnreachableError:
    if isinstance(error, InvalidStatus) and (status := error.response.status_code) in _NOT_NOW:
        return TurnedAwayError(
            f"The server at {address.page_url} cannot take another connection just now "
            f"(HTTP {status}). Try again later."
        )
    if isinstance(error, TimeoutError):
        return SilentError(f"The server at {address.page_url} does not answer (timed out).")
    # asyncio reports the refusals of a name with two addresses as one long OSError.
    if "Connect call failed" in str(error) or isinstance(error, ConnectionRefusedError):
        return NotListeningError(f"No server answers at {address.page_url} (could not connect).")
    return UnreachableError(f"No server answers at {address.page_url} ({error}).")
