"""A Redis that is not set up as wartable would like."""

import asyncio
import logging
import time
from contextlib import aclosing
from functools import partial

import pytest
from msgspec.structs import replace

from tests.server.store.rooms import Subject, add_walter
from tests.support.redis_versions import is_redis_6
from tests.support.sharded import sharded_redis
from wartable_server.store import open_store
from wartable_server.store.contract import Changed, RefusedError, Verdict

REFUSALS = {
    "ACL SETUSER default -@scripting": r"may not run scripts: give the user \+@scripting",
    "ACL SETUSER default -evalsha": "may not run scripts",
    "ACL SETUSER default -hset": "lacks a right.*give the user",
    "ACL SETUSER default -expire": "lacks a right.*give the user",
    "ACL SETUSER default resetkeys ~wartable:server:*": "lacks a right.*give the user",
    "CONFIG SET maxmemory 1": "full: raise its maxmemory",
    "REPLICAOF 127.0.0.1 {port}": "replica: point --redis-url at the primary",
}


@pytest.fixture
async def own_store(own_redis):
    store = await open_store(own_redis.url)
    yield store
    await store.close()


@pytest.mark.parametrize(("harm", "cure"), REFUSALS.items(), ids=list(REFUSALS))
async def test_the_heartbeat_fails_with_the_cure_wherever_a_commit_does(
    own_store, own_redis, harm, cure
):
    await own_store.beat("me", 1000)
    own_redis.client.execute_command(*harm.format(port=own_redis.port).split())
    with pytest.raises(RefusedError, match=cure):
        await Subject(own_store, own_redis).opened()
    newcomer = await open_store(own_redis.url)
    idly = partial(own_store.beat_idly, turn=1)
    for beat in (own_store.beat, own_store.beat, idly, newcomer.beat):
        with pytest.raises(RefusedError, match=cure):
            await beat("me", 1000)
    await newcomer.close()


@pytest.mark.parametrize("harm", ["ACL SETUSER default -@scripting", "CONFIG SET maxmemory 1"])
async def test_one_idle_heartbeat_can_tell(own_store, own_redis, harm):
    await own_store.beat("me", 1000)
    own_redis.client.execute_command(harm)
    # Redis 6 runs a script even when it is full, so there it takes the turn that writes.
    turn = 1 if "maxmemory" in harm and is_redis_6(own_redis.client) else 0
    with pytest.raises(RefusedError, match=REFUSALS[harm]):
        await own_store.beat_idly("me", 1000, turn)


async def test_a_store_that_doubts_finds_what_a_plain_heartbeat_would_miss(own_store, own_redis):
    await own_store.beat("me", 1000)
    own_redis.client.execute_command("ACL SETUSER default -@scripting")
    own_store.doubt()
    with pytest.raises(RefusedError, match="may not run scripts"):
        await own_store.beat_idly("me", 1000, turn=1)


async def test_a_full_redis_is_not_called_mended_for_a_few_free_bytes(own_store, own_redis):
    def leave_free(count):
        own_redis.client.config_set("maxmemory", own_redis.client.info()["used_memory"] + count)

    for free in (-500_000, 50_000):
        leave_free(free)
        with pytest.raises(RefusedError, match="full"):
            await own_store.beat("me", 1000)
    leave_free(2_000_000)
    await own_store.beat("me", 1000)


@pytest.mark.parametrize("rule", ["resetchannels", "-@pubsub", "-publish"])
async def test_a_user_without_channels_is_advised_once(own_store, own_redis, caplog, rule):
    own_redis.client.execute_command("ACL SETUSER default", rule)
    for _ in range(3):
        async with aclosing(own_store.listen("me")) as inbox:
            await asyncio.gather(anext(inbox), return_exceptions=True)
    [line] = caplog.messages
    assert "give the user resetchannels &wartable:* +@pubsub" in line
    await own_store.beat("me", 1000)


async def test_a_sharded_redis_behind_one_address_takes_whole_batches(tmp_path, caplog):
    caplog.set_level(logging.INFO)
    with sharded_redis(tmp_path) as sharded:
        store = await open_store(sharded.url)
        subjects = [await Subject(store, sharded).opened() for _ in range(10)]
        async with aclosing(store.listen("peer")) as inbox:
            await anext(inbox)
            sharded.client.script_flush()
            syncs = [subject.proposal(add_walter, ["peer"])[0] for subject in subjects]
            assert await store.sync(syncs) == [Verdict.CURRENT] * 10
            for subject, sync in zip(subjects, syncs, strict=True):
                assert await anext(inbox) == Changed([subject.code])
                assert (await subject.read()).commit_id == sync.write.commit_id
        await store.sync(syncs)
        await store.beat("me", 1000)
        await store.close()
        assert sharded.client.info("errorstats")["errorstat_CROSSSLOT"] == {"count": 1}
    assert ["sharded" in line for line in caplog.messages] == [True]


@pytest.mark.parametrize("expires_at", [-1, 4_000_000_000])
async def test_a_room_is_reserved_without_time_and_keeps_its_expiry(
    own_store, own_redis, expires_at
):
    client, subject = own_redis.client, await Subject(own_store, own_redis).opened()
    stale, _ = subject.proposal(add_walter)
    await subject.commit(add_walter)
    client.persist(subject.key) if expires_at < 0 else client.expireat(subject.key, expires_at)
    client.execute_command("ACL SETUSER default -time")
    await own_store.beat("me", 1000)

    before_ms = time.time() * 1000
    await subject.send(replace(stale, reserve_for="far"))
    until_ms, server = client.hget(subject.key, "reserved").split()
    assert server == b"far"
    assert before_ms - 1 <= int(until_ms) - 1000 <= time.time() * 1000
    left_s = -1 if expires_at < 0 else pytest.approx(expires_at - time.time(), abs=60)
    assert client.ttl(subject.key) == left_s
    sync, _ = subject.proposal(add_walter)
    while await subject.send(sync) is Verdict.RESERVED:  # noqa: ASYNC110
        await asyncio.sleep(0.05)
    assert time.time() * 1000 >= int(until_ms)
    assert (await subject.read()).commit_id == sync.write.commit_id
