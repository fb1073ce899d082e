"""Following a primary through its Sentinels."""

import asyncio
from contextlib import aclosing

import pytest

from tests.server.store.games import deal, play_step_when_possible
from tests.server.store.rooms import Subject, add_walter
from tests.support.processes import free_port, wait_until
from tests.support.sentinel import NAME, Sentinel, Watched
from tests.support.wire import play_step
from wartable_server.store import StoreError, open_store
from wartable_server.store.script import room_key


async def test_a_game_survives_a_failover(tmp_path, start_server, connect):
    with Watched(tmp_path) as watched:
        servers = [start_server(redis=watched) for _ in range(2)]
        players = await deal(connect, servers)
        await play_step(*players)
        watched.until_copied()

        watched.hurry()
        watched.primary.kill()
        await play_step_when_possible(players)

        assert watched.replica.client.exists(room_key(players[0].code))
        assert [player.game["step"] for player in players] == [3, 3]
        wait_until(lambda: len(watched.replica.client.pubsub_channels("wartable:*")) == 2)
        wait_until(lambda: [server.health() for server in servers] == [200, 200])


async def test_a_primary_that_was_replaced_is_left_though_it_still_takes_writes(tmp_path, caplog):
    with Watched(tmp_path, sentinels=2) as watched:
        given, other = watched.sentinels
        store = await open_store(given.url)  # A plain address will do, and the rest are found.
        subject = await Subject(store, watched.primary).opened()
        watched.until_copied()
        async with aclosing(store.listen("me")) as inbox:
            await anext(inbox)
            given.kill()
            other.client.sentinel_failover(NAME)
            while f"{watched.replica.port} the primary" not in caplog.text:
                await store.beat("me", 1000)
                await asyncio.sleep(0.05)
            with pytest.raises(StoreError):
                await anext(inbox)

        other.kill()
        await store.beat("me", 1000)
        assert "No Sentinel answers" in caplog.text
        await subject.commit(add_walter)
        assert watched.replica.client.hget(subject.key, "id") == subject.commit_id
        await store.close()


@pytest.mark.parametrize(
    ("lock", "query"),
    [("", ""), ("requirepass both", ""), ("requirepass own", "?sentinel_password=own")],
)
async def test_the_sentinels_may_have_a_password_or_not(tmp_path, own_redis, lock, query):
    own_redis.client.config_set("requirepass", "both")
    watch = [f"sentinel monitor {name} 127.0.0.1 {own_redis.port} 1" for name in (NAME, "other")]
    with Sentinel(tmp_path / "sentinel", lock, *watch) as sentinel:
        url = f"valkey+sentinel://:both@127.0.0.1:{free_port()},127.0.0.1:{sentinel.port}"
        store = await open_store(f"{url}/{NAME}/2{query}")
        await store.beat("me", 60_000)
        await store.close()
        assert own_redis.client.info("keyspace")["db2"]["keys"] == 1
        for path in ("", "/mistyped"):
            with pytest.raises(StoreError, match=f"watch other, {NAME}: name the primary"):
                await open_store(url + path + query)
