"""What happens around every route: the security headers and unread bodies."""

import asyncio
import re
from contextlib import suppress
from email.utils import formatdate
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wartable_server.config import Config
from wartable_server.net.client import client_of, parse_address

_DISCARD_S = 1

# A name, an IPv4 address or a bracketed IPv6 address, and a port: nothing that could end a
# header, a CSP directive or an HTML attribute.
_HOST = re.compile(r"([\w.-]{1,253}|\[[0-9A-Fa-f:.]{2,45}\])(:\d{1,5})?", re.ASCII)

_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self' data:",
    "font-src 'self'",
    "media-src data:",  # the blank video that keeps a screen awake
    "worker-src 'self'",
    "manifest-src 'self'",
    "base-uri 'none'",
    "form-action 'self'",
)


def with_client_and_headers(app: ASGIApp, config: Config, framers: tuple[str, ...]) -> ASGIApp:
    """Gives routes `request.state.peer` and `.client`, and each response the security headers."""

    async def handle(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["client"] is None:  # It has gone already.
            return
        peer = parse_address(scope["client"][0])
        client = client_of(peer, Headers(scope=scope), config)
        scope["state"] = {"peer": peer, "client": client}
        # A long list would not fit a proxy's buffer beside the cookie.
        ancestors = () if scope["path"].startswith("/api/") else framers

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                public_host = urlsplit(config.current_public_url() or "").netloc
                headers = MutableHeaders(scope=message)
                headers.update(_security_headers(ancestors, client.host, public_host))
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


async def body_of(request: Request, most_bytes: int) -> bytes | None:
    """None if it is longer than that."""
    body = bytearray()
    async for chunk in request.stream():
        if len(body) + len(chunk) > most_bytes:
            return None
        body += chunk
    return bytes(body)


def is_plain_host(host: str) -> bool:
    return _HOST.fullmatch(host) is not None


def _security_headers(framers: tuple[str, ...], *hosts: str) -> dict[str, str]:
    """For a page that may have been reached by any of these hosts, which are untrusted text."""
    # Safari does not count a WebSocket as 'self'. Both schemes are named, since a proxy that we
    # were not told about may have added TLS. CSP has no way to write an IPv6 address or a "_".
    sockets = [
        f"{scheme}://{host}"
        for host in dict.fromkeys(hosts)
        if is_plain_host(host) and "[" not in host and "_" not in host
        for scheme in ("ws", "wss")
    ]
    connect_src = " ".join(["connect-src 'self'", *sockets])
    frame_ancestors = " ".join(["frame-ancestors", *(framers or ["'none'"])])
    return {
        "Content-Security-Policy": "; ".join([*_POLICY, frame_ancestors, connect_src]),
        "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
        "Referrer-Policy": "same-origin",  # the page's address holds a room's code
        "X-Content-Type-Options": "nosniff",
        **({} if framers else {"X-Frame-Options": "DENY"}),  # It cannot name a site.
    }
