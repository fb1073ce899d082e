"""Whole games on a Cluster that is changing, or is partly down."""

import asyncio
from contextlib import aclosing, suppress
from functools import partial

import pytest

from tests.server.store.games import deal, play_step_when_possible
from tests.server.store.rooms import Subject, add_walter, new_code
from tests.support.processes import wait_until
from tests.support.proxy import Proxy
from tests.support.redis_versions import needs_redis_7
from tests.support.wire import play_step
from wartable_server.store import StoreError, open_store
from wartable_server.store.contract import Changed, Snapshot
from wartable_server.store.inbox import channel_of
from wartable_server.store.script import room_key


@pytest.fixture
def new_game(start_server, connect, own_cluster):
    """Deals a game to two players, who are on different servers."""
    servers = [start_server(redis=own_cluster) for _ in range(2)]

    new_game = partial(deal, connect, servers)
    new_game.servers = servers
    return new_game


async def test_a_game_survives_its_slot_moving(own_cluster, new_game):
    players = await new_game()
    key = room_key(players[0].code)
    old_node = own_cluster.node_of(key)
    await play_step(*players)
    with own_cluster.moving_slot_of(key):
        await play_step(*players)
    await play_step(*players)

    assert own_cluster.node_of(key) is not old_node
    for player in players:
        assert [event["step"] for event in player.events("revealed")] == [1, 2, 3]
        assert len(player.of_type("welcome")) == 1


async def test_a_frozen_node_pauses_only_its_own_rooms(own_cluster, new_game):
    games = {}
    while len(games) < len(own_cluster.nodes):
        players = await new_game()
        games[own_cluster.node_of(room_key(players[0].code))] = players
    frozen = own_cluster.nodes[0]
    paused = games.pop(frozen)

    frozen.freeze()
    assert await paused[0].refused("flip", step=1) == "unavailable"
    for server in new_game.servers:
        wait_until(lambda server=server: "Part of the Redis Cluster" in server.log)
    for _ in range(3):
        for players in games.values():
            await play_step(*players)
    assert [server.health() for server in new_game.servers] == [200, 200]
    assert not any(player.of_type("error") for players in games.values() for player in players)

    frozen.thaw()
    await play_step_when_possible(paused)


async def test_a_heartbeat_outlives_any_one_node(own_cluster):
    store = await open_store(own_cluster.url)
    for node in own_cluster.nodes:
        node.client.config_set("maxmemory", 1)
        await store.beat(server := new_code(), 60_000)
        node.client.config_set("maxmemory", 0)
        assert await store.beating([server]) == [server]
    await store.close()


async def test_a_game_goes_on_when_a_replica_replaces_its_primary(own_cluster, new_game):
    players = await new_game()
    key = room_key(players[0].code)
    primary = own_cluster.node_of(key)
    replica = own_cluster.add_replica_of(primary)
    await play_step(*players)
    wait_until(lambda: replica.client.info()["slave_repl_offset"] >= _offset_of(primary))

    for node in own_cluster.nodes:
        node.client.config_set("cluster-node-timeout", 1000)
    primary.kill()
    await play_step_when_possible(players)

    assert replica.client.exists(key)
    assert [player.game["step"] for player in players] == [3, 3]


def _offset_of(primary):
    return primary.client.info()["master_repl_offset"]


async def test_a_cluster_whose_nodes_all_move_is_found_again_at_the_given_address(own_cluster):
    with Proxy(own_cluster.nodes[0].port) as name:
        store = await open_store(name.url_for(own_cluster.url))
        subject = await Subject(store, own_cluster).opened()
        for node in own_cluster.nodes:
            node.move()
        name.target_port = own_cluster.nodes[0].port
        name.cut()
        found = None
        while not isinstance(found, Snapshot):
            await asyncio.sleep(0.05)
            with suppress(StoreError):
                found = await subject.read()
        assert found.document == subject.room
        await store.close()


def plain_publishes(cluster):
    stats = [node.client.info("commandstats") for node in cluster.nodes]
    return sum(each.get("cmdstat_publish", {"calls": 0})["calls"] for each in stats)


async def test_a_hint_goes_to_one_node_even_after_the_inbox_has_moved(cluster):
    needs_redis_7(cluster.nodes[0].client, "sharded channels")
    store = await open_store(cluster.url)
    subject = await Subject(store, cluster).opened()
    for _ in range(2):
        async with aclosing(store.listen("peer")) as inbox:
            await anext(inbox)
            before = plain_publishes(cluster)
            await subject.commit(add_walter, peers=["peer"])
            assert await anext(inbox) == Changed([subject.code])
            assert plain_publishes(cluster) == before

            with cluster.moving_slot_of("wartable:inbox:peer"):
                pass
            with pytest.raises(StoreError):
                await anext(inbox)
        # The first try still goes to the old node, which is how the store learns of the new one.
        async with aclosing(store.listen("peer")) as inbox:
            await anext(inbox)
            with pytest.raises(StoreError):
                await anext(inbox)
    await store.close()


async def test_a_hint_arrives_though_the_node_of_the_inbox_is_frozen(own_cluster):
    needs_redis_7(own_cluster.nodes[0].client, "sharded channels")
    here, there = [await open_store(own_cluster.url) for _ in range(2)]
    subject = await Subject(here, own_cluster).opened()
    home = own_cluster.node_of(subject.key)
    peer = next(n for n in iter(new_code, 0) if own_cluster.node_of(channel_of(n)) is not home)
    own_cluster.node_of(channel_of(peer)).freeze()
    with pytest.raises(StoreError):
        await anext(there.listen(peer))
    async with aclosing(there.listen(peer)) as inbox:
        await anext(inbox)
        await subject.commit(add_walter, peers=[peer])
        assert await anext(inbox) == Changed([subject.code])
    await asyncio.gather(here.close(), there.close())
