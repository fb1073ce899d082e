"""Takes the way in that a player's browser takes, and says what to change where it fails."""

import asyncio
from collections.abc import Iterator
from http import HTTPStatus
from http.client import HTTPException
from typing import NamedTuple
from urllib.error import HTTPError
from urllib.parse import urljoin, urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import msgspec
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus, WebSocketException

from wartable_protocol.fields import tidy_pasted
from wartable_server.admin.finding import Finding
from wartable_server.launch import values, wsl
from wartable_server.net.proxy_advice import PASS_THE_ADDRESS, PASS_THE_HOST, PASS_THE_UPGRADE
from wartable_server.site.diagnosis import Diagnosis

_TIMEOUT_S = 10
_MAX_BYTES = 1 << 20


class _Reply(NamedTuple):
    url: str  # after any redirect
    status: int
    body: bytes
    is_proxied: bool


async def check(typed_url: str) -> list[Finding]:
    try:
        url = _page_url(typed_url)
    except ValueError:
        return [Finding(False, "Give the page's address, such as https://example.org/war/.")]
    try:
        page = await _get(url)
        if page.status != HTTPStatus.OK:
            return [_no_page(url, f"the answer is {page.status}")]
        url = urljoin(page.url, ".")
        health, diagnosis = await _get(f"{url}healthz"), await _get(f"{url}api/diagnosis")
    except (OSError, HTTPException) as error:
        return [_no_page(url, str(getattr(error, "reason", error)))]
    try:
        seen = msgspec.json.decode(diagnosis.body, type=Diagnosis)
    except msgspec.DecodeError:
        text = (
            f"{url} answers, but not as this version of wartable does: check the address, "
            "have a proxy pass everything under it on, or upgrade the server."
        )
        return [Finding(False, text)]
    return [
        Finding(True, f"The page loads from {url}"),
        *_check_health(health.status),
        await _check_upgrade(url),
        *_check_proxy(seen, diagnosis.is_proxied),
        *_check_invites(seen),
    ]


def _page_url(typed: str) -> str:
    """Takes an invite, the socket's or health check's address, or a host too. Raises ValueError."""
    text = tidy_pasted(typed).strip()
    url = urlsplit(text if "://" in text else f"http://{text}")
    path = url.path.removesuffix("/ws" if url.scheme.startswith("ws") else "/index.html")
    path = path.removesuffix("/healthz")
    return values.PublicUrl().parse(f"{url.scheme.replace('ws', 'http')}://{url.netloc}{path}")


async def _get(url: str) -> _Reply:
    def get() -> _Reply:
        headers = {"Origin": urljoin(url, "/").rstrip("/"), "User-Agent": "wartable-admin"}
        try:
            response = build_opener(ProxyHandler({})).open(
                Request(url, None, headers), None, _TIMEOUT_S
            )
        except HTTPError as error:
            response = error
        with response:
            # Our server sends neither of these.
            is_proxied = "Server" in response.headers or "Via" in response.headers
            return _Reply(response.url, response.status, response.read(_MAX_BYTES), is_proxied)

    return await asyncio.to_thread(get)


def _no_page(url: str, reason: str) -> Finding:
    cure = "check the address, that the server runs, and what stands between you and it"
    if (urlsplit(url).hostname or "").endswith(".trycloudflare.com"):
        cure = "a --share link ends with its tunnel, so use the one that the server printed last"
    return Finding(False, f"The page does not load from {url} ({reason}): {cure}.")


def _check_health(status: int) -> Iterator[Finding]:
    if status != HTTPStatus.OK:
        text = f"healthz answers {status}, so that server cannot store moves: its log says why."
        yield Finding(False, text)


async def _check_upgrade(url: str) -> Finding:
    """With no Origin, so that a wrong Host, which is checked apart, does not hide this."""
    socket_url = f"ws{url.removeprefix('http')}ws"
    try:
        async with asyncio.timeout(_TIMEOUT_S), connect(socket_url, proxy=None) as websocket:
            await (await websocket.ping())
    except InvalidStatus as error:
        status = error.response.status_code
        is_full = status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)
        cure = "raise the server's limits on connections" if is_full else PASS_THE_UPGRADE
        return Finding(False, f"A WebSocket is refused with {status}: {cure}.")
    except (OSError, WebSocketException) as error:
        reason = str(error) or "no answer"
        return Finding(False, f"A WebSocket does not get through ({reason}): {PASS_THE_UPGRADE}.")
    return Finding(True, "A WebSocket gets through.")


def _check_proxy(seen: Diagnosis, is_proxied: bool) -> Iterator[Finding]:
    if not seen.origin_allowed:
        text = f"The server is asked for the host {seen.host}, so it refuses its own page"
        yield Finding(False, f"{text}: {PASS_THE_HOST}.")
    if not (is_proxied or seen.forwarded):
        return
    cures = [
        *([] if seen.trusted else [f"start the server with --trusted-proxy {seen.address}"]),
        *([] if seen.forwarded else [PASS_THE_ADDRESS]),
    ]
    if cures:
        text = f"All players seem to come from {seen.address}, and share that address's limits"
        yield Finding(False, f"{text}: {', and '.join(cures)}.")
    else:
        yield Finding(True, f"The proxy is trusted, and says that you are {seen.address}.")


def _check_invites(seen: Diagnosis) -> Iterator[Finding]:
    if seen.wsl_nat:
        yield Finding(False, wsl.ADVICE)
    if seen.tunnel == "down":
        text = (
            "The tunnel of --share is down, so there is no public link: put the server's machine "
            "online, and it will print a new one."
        )
        yield Finding(False, text)
    elif seen.tunnel == "tcp":
        text = "The tunnel of --share runs over TCP, because the network blocks UDP to port 7844."
        yield Finding(True, text, is_note=True)
    elif seen.tunnel == "udp":
        yield Finding(True, "The tunnel of --share is open.")
