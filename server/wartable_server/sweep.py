"""Brings what nobody visits into line with how long this server keeps things.

A visit stores the time that the policy then gives. After an upgrade or a new `--keep-days`, this
does it for the rest. A document says which time it has, so no repeat can extend it twice.
"""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, aclosing, asynccontextmanager

from msgspec.structs import replace

from wartable_server.config import Config, Retention
from wartable_server.document import DEALT_DAYS, SHARED_DAYS, UNDEALT_DAYS, Context, Kept
from wartable_server.room import ownership
from wartable_server.room.state import Room
from wartable_server.store import open_store
from wartable_server.store.amending import amendment
from wartable_server.store.contract import NO_COMMIT, NO_TTL, Snapshot, StoreError, Sync, Verdict
from wartable_server.store.failure import answered
from wartable_server.store.format import DAY_S
from wartable_server.store.redis_store import RedisStore
from wartable_server.store.scanning import all_codes
from wartable_server.store.script import room_key
from wartable_server.tournament import apply as tournaments
from wartable_server.tournament.state import Tournament

log = logging.getLogger(__name__)

MARKER = "wartable:retention"  # Names the policy that everything stored is known to follow.
LOOK_AGAIN_S = 3 * DAY_S  # Servers with the earlier policy may still have been writing.
GRACE_S = 7 * DAY_S  # To notice a mistyped --keep-days.
_FIRST_RETRY_S = 60
_AT_ONCE = 20
_REST_PER_WORK = 4
_TRIES = 3


@asynccontextmanager
async def sweeping(
    store: RedisStore, config: Config, is_healthy: Callable[[], bool]
) -> AsyncIterator[None]:
    """In the background, and in the first worker alone."""
    if config.worker.index:
        yield
        return
    task = asyncio.create_task(_keep_swept(store, config, is_healthy))
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task], timeout=1)


async def _keep_swept(store: RedisStore, config: Config, is_healthy: Callable[[], bool]) -> None:
    """Returns once a sweep has found nothing to change."""
    retry_s = _FIRST_RETRY_S
    while True:
        while not is_healthy():  # noqa: ASYNC110
            await asyncio.sleep(1)
        try:
            if (wait_s := await sweep_if_due(store, config)) is None:
                return
        except StoreError as error:
            log.warning(
                "Tables that nobody visits may keep their earlier time to live, because Redis "
                "could not be swept: %s. The sweep needs SCAN, TTL, GET, SET and DEL, and is "
                "tried again in %d min.",
                *(error, retry_s // 60),
            )
            wait_s, retry_s = retry_s, min(retry_s * 2, DAY_S)
        except Exception:
            log.exception("The sweep of stored tables failed, and is left for the next start")
            return
        await asyncio.sleep(wait_s + 1)


async def sweep_if_due(store: RedisStore, config: Config) -> int | None:
    """Returns the seconds until it is worth looking again, if it ever is."""
    policy = _name_of(config.retention)
    marked, left_s = await answered(store.run_each([("GET", MARKER), ("TTL", MARKER)]))
    if marked == policy.encode():
        return None if left_s == NO_TTL else max(int(left_s), 0)
    if marked:  # It is untrue from the first write on, even if this sweep is cut short.
        await answered(store.run_each([("DEL", MARKER)]))
    counts = await _sweep(store, config)
    if counts["seen"]:
        log.info(
            "Checked how long %d stored rooms and tournaments are kept: %d now longer, "
            "%d shorter, and %d in use and left for later.",
            *(counts[each] for each in ("seen", "longer", "shorter", "busy")),
        )
    has_found = counts.total() > counts["seen"]
    # NX, because another server may have found something meanwhile.
    terms = ("EX", LOOK_AGAIN_S) if has_found else ("NX",)
    await answered(store.run_each([("SET", MARKER, policy, *terms)]))
    return LOOK_AGAIN_S if has_found else None


def time_left(old: Kept, ttl_s: int, new: Kept, retention: Retention) -> tuple[Kept, int]:
    """What to store in place of `old`, and its time to live. `new` is as of a visit made now."""
    now = new.visited_at
    expires = old.days is not None and ttl_s != NO_TTL
    away_s = max((old.days or 0) * DAY_S - ttl_s if expires else now - old.visited_at, 0)
    kept = Kept(new.days, old.visited_at or (now - away_s if expires else now))
    if new.days is None:
        return kept, NO_TTL
    whole_s = new.days * DAY_S
    if _is_longer(old, new) and expires:
        return kept, whole_s - away_s
    # Only the operator's own limit counts from the past. And a date that says "overdue" may as
    # well come from a wrong clock, which a time to live cannot.
    is_from_now = new.days != retention.most_days or (not expires and away_s >= whole_s)
    left_s = whole_s if is_from_now else max(whole_s - away_s, min(GRACE_S, whole_s))
    return kept, max(min(left_s, ttl_s), 1) if expires else left_s


def _is_longer(old: Kept, new: Kept) -> bool:
    return old.days is not None and (new.days is None or new.days > old.days)


def _name_of(retention: Retention) -> str:
    shared = None if retention.is_private else SHARED_DAYS
    return f"undealt={UNDEALT_DAYS} dealt={DEALT_DAYS} shared={shared} most={retention.most_days}"


async def _sweep(shared: RedisStore, config: Config) -> Counter[str]:
    counts, store = Counter[str](), None
    async with AsyncExitStack() as opened:
        async for codes in await opened.enter_async_context(aclosing(all_codes(shared))):
            if store is None:  # Of its own, since a store makes one commit at a time.
                store = await open_store(config.redis_url)
                opened.push_async_callback(store.close)
            counts["seen"] += len(codes)
            for start in range(0, len(codes), _AT_ONCE):
                began, left = time.monotonic(), codes[start : start + _AT_ONCE]
                for _ in range(_TRIES):
                    left = left and await _bring_into_line(store, left, config.retention, counts)
                counts["busy"] += len(left)
                await asyncio.sleep((time.monotonic() - began) * _REST_PER_WORK)
    return counts


async def _bring_into_line(
    store: RedisStore, codes: Sequence[str], retention: Retention, counts: Counter[str]
) -> list[str]:
    """Returns the codes of those that changed meanwhile."""
    context = Context(date=int(time.time()), retention=retention)
    due = []
    replies = await _synced(store, [Sync(code, NO_COMMIT) for code in codes])
    for code, stored in zip(codes, replies, strict=True):
        if isinstance(stored, Snapshot) and isinstance(found := stored.document, Room | Tournament):
            if isinstance(found, Room):
                old, new = found.table.kept, ownership.kept(found, context)
            else:
                old, new = found.kept, tournaments.kept(found, context)
            if old.days != new.days:
                due.append((code, stored, found, old, new))
    if not due:
        return []
    # Read after the documents: a visit in between fails the compare-and-set.
    ttls = await answered(store.run_each([("TTL", room_key(code)) for code, *_ in due]))
    alive = await store.beating({server for _, _, found, *_ in due for server in found.servers})
    syncs, outcomes = [], []
    for (code, stored, found, old, new), ttl_s in zip(due, ttls, strict=True):
        peers = [server for server in found.servers if server in alive]
        if peers and stored.is_lifted:  # An older server could not go on in today's format.
            counts["busy"] += 1
            continue
        kept, left_s = time_left(old, ttl_s, new, retention)
        write = replace(amendment(stored, _with_kept(found, kept), peers), ttl_s=left_s)
        syncs.append(Sync(code, stored.commit_id, write))
        outcomes.append("longer" if _is_longer(old, new) else "shorter")
    landed = [reply is Verdict.CURRENT for reply in await _synced(store, syncs)]
    counts.update(outcome for outcome, has in zip(outcomes, landed, strict=True) if has)
    return [sync.code for sync, has in zip(syncs, landed, strict=True) if not has]


def _with_kept(document: Room | Tournament, kept: Kept) -> Room | Tournament:
    if isinstance(document, Room):
        return replace(document, table=replace(document.table, kept=kept))
    return replace(document, kept=kept)


async def _synced(store: RedisStore, syncs: Sequence[Sync]) -> Sequence[object]:
    replies = await store.sync(syncs) if syncs else ()
    if Verdict.UNKNOWN in replies:
        raise StoreError("part of it failed, and `wartable-admin doctor` may say why")
    return replies
