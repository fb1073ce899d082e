"""`doctor`: checks the Redis and the page's address, and says what to change."""

import asyncio
import logging
import secrets
from collections.abc import Iterator
from contextlib import aclosing, contextmanager
from dataclasses import dataclass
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
from wartable_server.admin import AdminError
from wartable_server.admin.target import Target
from wartable_server.launch import LaunchError
from wartable_server.launch.addresses import WSL_ADVICE
from wartable_server.launch.flag_types import public_url
from wartable_server.launch.redis_folder import check_space, needs_redis_7
from wartable_server.net.polling.wire import Opened
from wartable_server.net.proxy_advice import PASS_THE_ADDRESS, PASS_THE_HOST, PASS_THE_UPGRADE
from wartable_server.site.api import Diagnosis
from wartable_server.store import EVICTS, StoreError, may_evict
from wartable_server.store.contract import NO_COMMIT, Sync
from wartable_server.store.durability import Durability, durability_of
from wartable_server.store.failure import CHANNEL_RIGHTS, TIMEOUT_S, FullError, answered
from wartable_server.store.inbox import changed_text
from wartable_server.store.node import Node, primaries_of
from wartable_server.store.redis_store import RedisStore

_TIMEOUT_S = 10
_MAX_BYTES = 1 << 20
_FULL = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)
_FALL_BACK = "so players fall back on polling, which costs more"


@dataclass(frozen=True, slots=True)
class Finding:
    ok: bool
    text: str  # A sentence. Unless all is well, it names the cure.
    is_note: bool = False  # Play works, but the operator should know.


async def check_redis(target: Target) -> list[Finding]:
    """Tries a Redis in every way that a server would use it."""
    findings: list[Finding] = []
    with _warnings_as(findings):
        try:
            if not target.url:
                findings += _check_folder(target)
            if not target.was_never_used:
                async with target.opened() as store:
                    await _check_store(store, findings)
        except (AdminError, LaunchError, StoreError) as error:
            findings.append(Finding(False, str(error)))
    return list(dict.fromkeys(findings))


@contextmanager
def _warnings_as(findings: list[Finding]) -> Iterator[None]:
    """Whatever a server would warn of in its log, the doctor reports in the same words."""

    class Collector(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            is_note = record.levelno < logging.WARNING
            findings.append(Finding(is_note, record.getMessage(), is_note))

    log, collector = logging.getLogger("wartable_server"), Collector(logging.INFO)
    log.addHandler(collector)
    log.propagate = False
    try:
        yield
    finally:
        log.propagate = True
        log.removeHandler(collector)


def _check_folder(target: Target) -> list[Finding]:
    folder, was_never_used = target.folder, target.was_never_used
    if folder.is_dir():
        check_space(folder)
    if was_never_used:
        text = (
            f"No server has kept games in {folder}, so no Redis was checked. "
            "Name one with --redis-url or --data-dir."
        )
        return [Finding(True, text, is_note=True)]
    if needs_redis_7(folder) and (stray := folder / "appendonly.aof").exists():
        text = (
            f"Redis 6 once ran in this folder, and its games are left unused in {stray}: move that "
            "file into an empty folder and give it to --data-dir to play them, or delete it."
        )
        return [Finding(True, text, is_note=True)]
    return []


async def _check_store(store: RedisStore, findings: list[Finding]) -> None:
    async with primaries_of(store) as nodes:
        for node in nodes:
            findings += await _check_node(node)
    if (durability := await durability_of(store)) is not Durability.EVERY_WRITE:
        findings.append(Finding(True, durability.value, is_note=True))
    name = f"doctor-{secrets.token_hex(4)}"
    try:
        await store.beat(name, TIMEOUT_S * 1000)
        # These never exist, and are in different slots.
        await store.sync([Sync("trial-a", NO_COMMIT), Sync("trial-b", NO_COMMIT)])
        await store.retire(name)
        findings.append(Finding(True, "Moves can be stored."))
    except StoreError as error:
        findings.append(Finding(False, f"Redis cannot store moves: {error}."))
    known = len(findings)
    try:
        await answered(_hear_own_hint(store, name), 2 * TIMEOUT_S)
        findings.append(Finding(True, "Servers can tell each other of a move at once."))
    except FullError:
        pass  # Redis 8 takes no subscriber while it is full, which has been said.
    except StoreError as error:
        if len(findings) == known:  # Otherwise the store has just said why.
            text = (
                f"What is published in Redis does not arrive ({error}), so players on different "
                "servers or workers wait seconds for each other's moves, and polling needs one "
                "worker or a sticky proxy: let pub/sub through."
            )
            findings.append(Finding(False, text))


async def _check_node(node: Node) -> list[Finding]:
    try:
        info = await node.info()
    except StoreError as error:
        return [Finding(False, f"The Redis at {node} is not available: {error}.")]
    product = "Valkey" if "valkey_version" in info else "Redis"
    version = info.get("valkey_version") or info.get("redis_version")
    findings = [Finding(True, f"{product} {version} answers at {node}.")]
    if may_evict(info):
        findings.append(Finding(False, EVICTS))
    return findings


async def _hear_own_hint(store: RedisStore, name: str) -> None:
    async with aclosing(store.listen(name)) as inbox:
        await anext(inbox)
        await store.publish(name, changed_text([]))
        await anext(inbox)


class _Reply(NamedTuple):
    url: str  # after any redirect
    status: int
    body: bytes
    is_proxied: bool


async def check_url(typed_url: str) -> list[Finding]:
    """Takes the way in that a player's browser takes."""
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
        *await _check_polls(url),
        await _check_upgrade(url),
        *_check_proxy(seen, diagnosis.is_proxied),
        *_check_invites(seen),
    ]


def _page_url(typed: str) -> str:
    """Takes an invite, the socket's or health check's address, or a host too. Raises ValueError."""
    text = tidy_pasted(typed).strip()
    url = urlsplit(text if "://" in text else f"http://{text}")
    path = url.path.removesuffix("/ws" if url.scheme.startswith("ws") else "/index.html")
    path = path.removesuffix("/healthz").removesuffix("/livez")
    return public_url(f"{url.scheme.replace('ws', 'http')}://{url.netloc}{path}")


async def _get(url: str) -> _Reply:
    return await _fetch(Request(url, headers={"Origin": urljoin(url, "/").rstrip("/")}))


async def _post(url: str, body: object) -> _Reply:
    headers = {"Content-Type": "application/json"}
    return await _fetch(Request(url, msgspec.json.encode(body), headers))


async def _fetch(request: Request) -> _Reply:
    def fetch() -> _Reply:
        request.add_header("User-Agent", "wartable-admin")
        try:
            response = build_opener(ProxyHandler({})).open(request, None, _TIMEOUT_S)
        except HTTPError as error:
            response = error
        with response:
            # Our server sends neither of these.
            is_proxied = "Server" in response.headers or "Via" in response.headers
            return _Reply(response.url, response.status, response.read(_MAX_BYTES), is_proxied)

    return await asyncio.to_thread(fetch)


def _no_page(url: str, reason: str) -> Finding:
    cure = "check the address, that the server runs, and what stands between you and it"
    if (urlsplit(url).hostname or "").endswith(".trycloudflare.com"):
        cure = "a --share link ends with its tunnel, so use the one that the server printed last"
    return Finding(False, f"The page does not load from {url} ({reason}): {cure}.")


def _check_health(status: int) -> Iterator[Finding]:
    if status != HTTPStatus.OK:
        text = f"healthz answers {status}, so that server cannot store moves: its log says why."
        yield Finding(False, text)


async def _check_polls(url: str) -> list[Finding]:
    """Like the upgrade, with no Origin. Each poll has a new connection, and so any worker."""
    try:
        reply = await _post(f"{url}poll/open", {})
        if reply.status in _FULL:
            return []  # A WebSocket is refused alike, which is said next.
        if reply.status == HTTPStatus.OK:
            session = msgspec.json.decode(reply.body, type=Opened).session
            poll = {"session": session, "from": 0, "messages": [{"type": "ping"}]}
            for verb in ("send", "receive", "close"):
                reply = await _post(f"{url}poll/{verb}", poll)
                if reply.status not in (HTTPStatus.OK, HTTPStatus.NO_CONTENT):
                    break
            else:
                return [Finding(True, "Polls get through.")]
    except msgspec.DecodeError:
        return [_no_polls("the answer is not this server's")]
    except (OSError, HTTPException) as error:
        return [_no_polls(str(getattr(error, "reason", error)))]
    if reply.status == HTTPStatus.GONE:
        cure = f"use one worker or a sticky proxy, or give the Redis user {CHANNEL_RIGHTS}"
        return [_no_polls("one worker cannot pass them to another", cure)]
    return [_no_polls(f"the answer is {reply.status}")]


def _no_polls(reason: str, cure: str = "have the proxy pass POST requests to poll/ on") -> Finding:
    text = f"Polls do not get through ({reason}), so nobody can play without a WebSocket: {cure}."
    return Finding(False, text)


async def _check_upgrade(url: str) -> Finding:
    """With no Origin, so that a wrong Host, which is checked apart, does not hide this."""
    socket_url = f"ws{url.removeprefix('http')}ws"
    try:
        async with asyncio.timeout(_TIMEOUT_S), connect(socket_url, proxy=None) as websocket:
            await (await websocket.ping())
    except InvalidStatus as error:
        status = error.response.status_code
        text = f"A WebSocket is refused with {status}"
        if status in _FULL:
            return Finding(False, f"{text}: raise the server's limits on connections.")
    except (OSError, WebSocketException) as error:
        text = f"A WebSocket does not get through ({str(error) or 'no answer'})"
    else:
        return Finding(True, "A WebSocket gets through.")
    return Finding(False, f"{text}, {_FALL_BACK}: {PASS_THE_UPGRADE}.")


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
        yield Finding(False, WSL_ADVICE)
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
