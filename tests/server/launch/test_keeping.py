"""How long things are kept, and that this reaches what nobody visits."""

import asyncio
import re

import pytest

from tests.compatibility import sample as samples
from tests.support.cluster import Cluster
from tests.support.processes import wait_until
from wartable_server.admin.listing import read
from wartable_server.config import Config, Retention
from wartable_server.document import Kept
from wartable_server.store import open_store
from wartable_server.store.format import DAY_S
from wartable_server.sweep import LOOK_AGAIN_S, MARKER, sweep_if_due, time_left

NOW = 2_000_000_000
SAMPLES = {p.stem: samples.read(p) for p in samples.FOLDER.glob("1.2/redis/*.json")}


def stored_ten_days_ago(redis, name):
    samples.copy_in(redis, {"hashes": SAMPLES[name]["hashes"]})
    keys = list(map(samples.room_key, SAMPLES[name]["hashes"]))
    for key in keys:
        redis.client.expire(key, 80 * DAY_S)
    return keys


def days_left(redis, keys):
    return {None if ttl == -1 else round(ttl / DAY_S) for ttl in map(redis.client.ttl, keys)}


async def sweep(redis, **retention):
    store = await open_store(redis.url)
    try:
        return await sweep_if_due(store, Config(redis.url, retention=Retention(**retention)))
    finally:
        await store.close()


async def test_each_change_of_policy_counts_from_the_last_visit_and_only_once(own_redis):
    family = stored_ten_days_ago(own_redis, "over")
    cup = stored_ten_days_ago(own_redis, "tournament_over")
    for retention, expected in [
        ({}, [{720}, {80}]),
        ({"most_days": 30}, [{20}, {20}]),
        ({"is_private": True}, [{None}, {80}]),
        ({"is_private": True, "most_days": 100}, [{90}, {80}]),
        ({"is_private": True}, [{None}, {80}]),
        ({}, [{730}, {80}]),  # A private Redis's backup, moved to another Redis.
    ]:
        assert await sweep(own_redis, **retention) == LOOK_AGAIN_S
        assert 0 < own_redis.client.ttl(MARKER) <= LOOK_AGAIN_S
        own_redis.client.delete(MARKER)
        assert await sweep(own_redis, **retention) is None
        assert [days_left(own_redis, keys) for keys in (family, cup)] == expected
    own_redis.client.config_resetstat()
    assert await sweep(own_redis) is None
    assert "cmdstat_scan" not in own_redis.client.info("commandstats")


async def test_on_a_cluster_every_sample_stays_whole_and_none_expires_sooner(tmp_path):
    hashes = {code: each for s in SAMPLES.values() for code, each in s["hashes"].items()}
    with Cluster(tmp_path / "cluster") as cluster:
        for code, each in hashes.items():
            samples.copy_in(cluster.node_of(samples.room_key(code)), {"hashes": {code: each}})
        store = await open_store(cluster.url)
        before = await read(store, list(hashes))
        await sweep(cluster)
        after = await read(store, list(hashes))
        await store.close()
        for (code, each), old, new in zip(hashes.items(), before, after, strict=True):
            ttl_s = cluster.node_of(samples.room_key(code)).client.ttl(samples.room_key(code))
            assert ttl_s > each["ttl_s"] - 600
            if hasattr(old, "table") and old.table.is_shared and not old.table.tournament:
                assert (new.table.kept.days, ttl_s > 700 * DAY_S) == (730, True)
                assert (new.table.seats, new.match, new.past) == (
                    (old.table.seats, old.match, old.past)
                )
            else:
                assert new == old


@pytest.mark.parametrize(
    ("old", "ttl_s", "days"),
    [
        (Kept(None, 1), -1, 30),  # The clock said 1970 then, or is far ahead now.
        (Kept(None, NOW * 2), -1, 30),
        (Kept(730, 1), 725 * DAY_S, 25),
        (Kept(730, 1), 100 * DAY_S, 7),
        (Kept(730, 1), 2 * DAY_S, 2),
    ],
)
def test_neither_a_wrong_clock_nor_a_lower_limit_deletes_at_once(old, ttl_s, days):
    assert time_left(old, ttl_s, Kept(30, NOW), Retention(most_days=30))[1] == days * DAY_S


def test_a_server_sweeps_by_itself_or_says_what_redis_refused(own_redis, start_server):
    family = stored_ten_days_ago(own_redis, "over")
    own_redis.client.execute_command("ACL SETUSER default -scan")
    server = start_server("--workers", "2", "--keep-days", "200", redis=own_redis)
    wait_until(lambda: re.search("could not be swept.*give the user", server.log))
    own_redis.client.execute_command("ACL SETUSER default +scan")
    server.restart()
    wait_until(lambda: "1 now longer" in server.log)
    assert days_left(own_redis, family) == {190}


@pytest.mark.parametrize(("flags", "days"), [(("--workers", 2), None), (("--keep-days", 40), 40)])
async def test_the_private_redis_keeps_a_shared_table_for_good(command, connect, flags, days):
    server = await asyncio.to_thread(command(*flags).start)
    host = await (await connect(server)).create()
    await (await connect(server)).join(host.code)
    watcher = await (await connect(server)).watch(host.code)
    assert watcher.of_type("welcome")[-1]["room"]["keep_days"] == days
