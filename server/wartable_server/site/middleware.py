"""What happens around every route."""

import asyncio
from contextlib import suppress
from email.utils import formatdate
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wartable_server import share_link
from wartable_server.config import Config
from wartable_server.net.client import client_of, parse_address
from wartable_server.site.security import security_headers

_DISCARD_S = 1
_REQUESTS_A_TURN = 16


def taking_turns(app: ASGIApp) -> ASGIApp:
    """Starts only a few requests in each turn of the loop, so that a crowd holds up no game."""
    turns = asyncio.Semaphore(_REQUESTS_A_TURN)

    async def handle(scope: Scope, receive: Receive, send: Send) -> None:
        async with turns:
            await asyncio.sleep(0)
        await app(scope, receive, send)

    return handle


def with_client_and_headers(app: ASGIApp, config: Config) -> ASGIApp:
    """Gives routes `request.state.peer` and `.client`, and each response the security headers."""

    async def handle(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["client"] is None:  # It has gone already.
            return
        peer = parse_address(scope["client"][0])
        client = client_of(peer, Headers(scope=scope), config)
        scope["state"] = {"peer": peer, "client": client}

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                public_host = urlsplit(share_link.public_url(config) or "").netloc
                headers = MutableHeaders(scope=message)
                headers.update(security_headers(client.host, public_host))
                headers["Date"] = formatdate(usegmt=True)
            await send(message)

        await app(scope, receive, send_with_headers)

    return handle


def with_body_discarded(app: ASGIApp) -> ASGIApp:
    """Reads what is left of a body before answering. If the connection were closed on a client
    that is still sending, it would get a reset in place of its status.
    """

    async def handle(scope: Scope, receive: Receive, send: Send) -> None:
        has_more = "Expect" not in Headers(scope=scope)  # Such a client waits to be asked.

        async def receive_noting_the_end() -> Message:
            nonlocal has_more
            message = await receive()
            has_more = message.get("more_body", False)
            return message

        async def send_after_the_body(message: Message) -> None:
            if has_more and message["type"] == "http.response.start":
                with suppress(TimeoutError):
                    async with asyncio.timeout(_DISCARD_S):
                        while has_more:
                            await receive_noting_the_end()
            await send(message)

        with suppress(ClientDisconnect):
            await app(scope, receive_noting_the_end, send_after_the_body)

    return handle
