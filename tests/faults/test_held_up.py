"""Nobody is left waiting in silence, for a faster server or for a Redis that has stopped."""

import pytest

from tests.faults.seeing import welcomed_again
from tests.support.cluster import Cluster
from tests.support.processes import RedisProcess
from tests.support.rooms import Rooms, lasts, seats
from wartable_server.store.script import room_key


async def test_a_far_servers_player_wins_over_a_near_servers_timer(
    lobby, server, proxied_server, proxy, connect
):
    host, guest = await lobby(server, proxied_server, settings={"pace_ms": 50})
    await Rooms(server, connect).deal(host, guest, suits=lasts(500))
    for player in (guest, host):
        await player.do("auto", on=True)
    proxy.delay(0.08)
    await guest.until(lambda: guest.game["step"] > 3)
    await guest.do("history")
    await (await connect(proxied_server)).watch(host.code)
    await guest.do("auto", on=False)
    assert not seats(guest)[guest.seat]["auto"]
    assert not guest.game["result"]


@pytest.mark.parametrize(
    ("begin", "end"),
    [(RedisProcess.kill, RedisProcess.start), (RedisProcess.freeze, RedisProcess.thaw)],
    ids=["down", "frozen"],
)
async def test_everyone_hears_of_an_outage_unasked(
    game, connect, start_server, own_redis, begin, end
):
    server = start_server(redis=own_redis)
    everyone = await game(server, server)
    everyone.append(await (await connect(server)).watch(everyone[0].code))
    begin(own_redis)
    for wire in everyone:
        await wire.until(lambda wire=wire: wire.of_type("paused"))
    end(own_redis)
    for wire in everyone:
        await welcomed_again(wire)


async def test_on_a_cluster_only_the_rooms_of_a_frozen_node_are_paused(
    connect, start_server, tmp_path
):
    with Cluster(tmp_path / "cluster") as cluster:
        server, hosts = start_server(redis=cluster), {}
        while len(hosts) < 2:
            host = await (await connect(server)).create()
            hosts[cluster.node_of(room_key(host.code))] = host
        (node, unlucky), (_, lucky) = hosts.items()
        node.freeze()
        try:
            await unlucky.until(lambda: unlucky.of_type("paused"))
            await lucky.do("add_walter")
        finally:
            node.thaw()
        await welcomed_again(unlucky)
        assert lucky.of_type("paused") == []
