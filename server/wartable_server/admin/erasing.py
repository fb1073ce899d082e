"""Redis's files remember what was deleted until they are written anew."""

import asyncio
import mmap
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from typing import Any

from wartable_server.store import StoreError
from wartable_server.store.contract import RefusedError
from wartable_server.store.node import Node, primaries_of, replicas_of
from wartable_server.store.redis_store import RedisStore

_POLL_S = 0.05
_PATIENCE_S = 600
_REPLICATION_S = 30


async def rewrite_files(store: RedisStore, folder: Path | None, keys: Collection[str]) -> list[str]:
    """Returns a sentence for each place that may still hold what was under these keys.

    `folder` is the private Redis's, where we can see the files for ourselves.
    """
    before = _data_files(folder) if folder else set()
    has_snapshot = (folder / "dump.rdb").exists() if folder else None
    # Every node, since a slot that has moved leaves its past on the node that it came from.
    async with primaries_of(store) as nodes:
        left = await asyncio.gather(*(_rewrite_shard(store, n, keys, has_snapshot) for n in nodes))
    problems = [sentence for sentences in left for sentence in sentences]
    if folder and not problems:
        problems = [
            f"{path} is not a file that Redis uses, and may still hold the names: delete it."
            for path, _ in sorted(before & _data_files(folder))
            if _mentions(path, keys)
        ]
    return problems


async def _rewrite_shard(
    store: RedisStore, primary: Node, keys: Collection[str], has_snapshot: bool | None
) -> list[str]:
    try:
        await _clear_slow_log(primary, keys)
        info = await primary.info()
    except StoreError as error:
        return [_cannot(primary, str(error))]
    written = info.get("master_repl_offset", 0)
    async with replicas_of(store, info) as replicas:
        problems = [await _rewrite(node, written, has_snapshot) for node in (primary, *replicas)]
    return [sentence for sentence in problems if sentence]


async def _clear_slow_log(node: Node, keys: Collection[str]) -> None:
    """It quotes the start of each argument of a commit that was slow."""
    with suppress(RefusedError):
        entries = await node.ask("SLOWLOG", "GET", await node.ask("SLOWLOG", "LEN"))
        if {word for entry in entries for word in entry[3]} & {key.encode() for key in keys}:
            await node.ask("SLOWLOG", "RESET")


async def _rewrite(node: Node, written: int, has_snapshot: bool | None) -> str | None:
    try:
        info = await _until(
            node, lambda now: now.get("slave_repl_offset", written) >= written, _REPLICATION_S
        )
        if "aof_enabled" not in info:
            return _cannot(node, "it does not say what files it keeps")
        if info["aof_enabled"]:
            await _write_anew(node, "BGREWRITEAOF", "aof_last_bgrewrite_status")
        if has_snapshot is None:
            has_snapshot = await _keeps_snapshots(node, info)
        if has_snapshot:
            await _write_anew(node, "BGSAVE", "rdb_last_bgsave_status")
    except RefusedError:
        return _cannot(node, "this user may not have them rewritten")
    except StoreError as error:
        return _cannot(node, str(error))
    return None


async def _keeps_snapshots(node: Node, info: dict[str, Any]) -> bool:
    """If not, a snapshot would only be one more file full of names."""
    # Redis 6 does not count them.
    if info.get("rdb_saves", "perhaps") or info.get("role") == "slave":
        return True
    if not info["aof_enabled"] and info.get("rdb_last_load_keys_loaded"):
        return True
    with suppress(RefusedError):
        return await node.ask("CONFIG", "GET", "save") != [b"save", b""]  # type: ignore[no-any-return]
    return True


async def _write_anew(node: Node, command: str, status: str) -> None:
    while True:
        # One that is under way may have begun before the names went.
        await _until(node, _is_at_rest, _PATIENCE_S)
        try:
            await node.ask(command)
            break
        except RefusedError as refusal:
            if "in progress" not in str(refusal) and "is active" not in str(refusal):
                raise
    if (await _until(node, _is_at_rest, _PATIENCE_S))[status] != "ok":
        raise StoreError(f"{command} failed, perhaps for want of disk space")


def _is_at_rest(info: dict[str, Any]) -> bool:
    busy = ("aof_rewrite_in_progress", "aof_rewrite_scheduled", "rdb_bgsave_in_progress")
    return not any(map(info.get, busy))


async def _until(
    node: Node, condition: Callable[[dict[str, Any]], bool], patience_s: int
) -> dict[str, Any]:
    for _ in range(round(patience_s / _POLL_S)):
        if condition(info := await node.info()):
            return info
        await asyncio.sleep(_POLL_S)
    raise StoreError(f"it was not ready after {patience_s} s")


def _cannot(node: Node, reason: str) -> str:
    return (
        f"The files of the Redis at {node} cannot be cleaned ({reason}), so they may still hold "
        "the names: erase again as a user who may run BGREWRITEAOF and BGSAVE, once it can."
    )


def _data_files(folder: Path) -> set[tuple[Path, int]]:
    """With their inodes, which tell a file that was replaced from one that was not."""
    return {
        (path, path.stat().st_ino)
        for path in folder.rglob("*")
        if {".aof", ".rdb"} & set(path.suffixes) and path.suffix != ".manifest" and path.is_file()
    }


def _mentions(path: Path, keys: Collection[str]) -> bool:
    if not path.stat().st_size:
        return False
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        return any(content.find(key.encode()) >= 0 for key in keys)
