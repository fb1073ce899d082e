"""Tries a Redis in every way that a server would use it, and says what to change."""

import logging
import secrets
from collections.abc import Iterator
from contextlib import aclosing, contextmanager

from wartable_server.admin import AdminError
from wartable_server.admin.finding import Finding
from wartable_server.admin.node import Node, primaries_of
from wartable_server.admin.target import Target
from wartable_server.launch import LaunchError
from wartable_server.launch.redis_folder import check_space, needs_redis_7
from wartable_server.store import EVICTS, StoreError, may_evict
from wartable_server.store.contract import NO_COMMIT, Sync
from wartable_server.store.failure import TIMEOUT_S, FullError, answered
from wartable_server.store.inbox import changed_text
from wartable_server.store.redis_store import RedisStore


async def check_redis(target: Target) -> list[Finding]:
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
                "servers or workers wait seconds for each other's moves: let pub/sub through."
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
    if info.get("aof_enabled") == 0:
        text = f"If the Redis at {node} restarts, it loses moves: set appendonly to yes."
        findings.append(Finding(True, text, is_note=True))
    return findings


async def _hear_own_hint(store: RedisStore, name: str) -> None:
    async with aclosing(store.listen(name)) as inbox:
        await anext(inbox)
        await store.publish(name, changed_text([]))
        await anext(inbox)
