import asyncio
import re
import socket
import sys

import psutil
import pytest

from tests.support.launching import is_alive, until_ended
from tests.support.processes import PATIENCE_S, wait_until
from tests.support.wire import play_step
from wartable_server.launch import LaunchError
from wartable_server.launch.listeners import listen


def clients_of(worker, server):
    return sum(
        connection.laddr.port == server.port and connection.status == psutil.CONN_ESTABLISHED
        for connection in worker.net_connections()
    )


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux deals connections out evenly")
async def test_connections_spread_and_a_dead_worker_is_replaced(command, redis, connect):
    server = command("--redis-url", redis.url, "--workers", 2).start()
    assert server.log.count("is ready") == 1
    host = await (await connect(server)).create()
    await host.do("add_walter")
    await host.do("start")
    spectators = [await (await connect(server)).watch(host.code) for _ in range(60)]
    workers = server.descendants()
    # A fair deal of 61 gives one of two workers fewer than 10 about once in 100 million times.
    assert len(workers) == 2
    assert all(clients_of(worker, server) >= 10 for worker in workers)

    workers[0].kill()
    until_ended(workers[0])
    # Those whom the kernel gives to the dead worker wait for its replacement.
    spectators = [await (await connect(server)).watch(host.code) for _ in range(30)]
    [replacement] = set(server.descendants()) - set(workers)
    assert clients_of(replacement, server) > 0
    host = await (await connect(server)).resume(host.code, host.key)
    await play_step(host)
    for spectator in spectators:
        await spectator.until(lambda spectator=spectator: spectator.game == host.game)


@pytest.mark.parametrize("how", ["SIGTERM", "Ctrl-C"])
async def test_stopping_drains_every_worker_and_then_the_private_redis(command, connect, how):
    server = command("--workers", 2).start()
    started = server.descendants()
    players = [await (await connect(server)).create() for _ in range(10)]
    server.child.terminate() if how == "SIGTERM" else server.press_ctrl_c()
    assert {await player.closed() for player in players} == {1012}
    assert await asyncio.to_thread(server.child.wait, PATIENCE_S) == 0
    assert len(started) == 3
    assert not any(map(is_alive, started))
    assert "warning" not in server.log


async def test_kill_9_of_the_parent_leaves_no_worker_and_frees_the_port(command, redis, connect):
    server = command("--redis-url", redis.url, "--workers", 2).start()
    workers = server.descendants()
    player = await (await connect(server)).create()
    await asyncio.to_thread(server.restart)
    assert await player.closed() == 1012
    until_ended(*workers)
    await (await connect(server)).resume(player.code, player.key)


def test_a_worker_that_dies_while_redis_is_down_returns_with_it(command, own_redis):
    own_redis.client.config_set("maxmemory", "1gb")
    own_redis.client.config_set("maxmemory-policy", "allkeys-lru")
    server = command("--redis-url", own_redis.url, "--workers", 2).start()
    assert len(re.findall(" warning .*noeviction", server.log)) == 1, "one line for all workers"
    dead, _ = server.descendants()
    own_redis.kill()
    dead.kill()
    server.until_logged("Trying again")
    own_redis.start()
    wait_until(lambda: len(own_redis.client.pubsub_channels()) == 2, "both workers")


def test_workers_never_join_another_servers_port():
    reuse_port = sys.platform == "linux"
    with socket.create_server(("127.0.0.1", 0), reuse_port=reuse_port) as other:
        port = other.getsockname()[1]
        with pytest.raises(LaunchError, match="already in use"):
            listen("127.0.0.1", port, workers=2)
