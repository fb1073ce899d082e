"""A server that nobody is using is nearly silent, and still knows how Redis is."""

import asyncio
import time

from tests.faults.seeing import eventually
from tests.support.http import fetch
from tests.support.processes import RedisProcess, ServerProcess, wait_until
from wartable_server.hub.heartbeat import IDLE_BEAT_EVERY_S

OUR_OWN = ("cmdstat_info", "cmdstat_config")


def commands_run(nodes):
    return sum(
        counts["calls"] + counts["rejected_calls"]
        for node in nodes
        for name, counts in node.client.info("commandstats").items()
        if not name.startswith(OUR_OWN)
    )


async def test_an_idle_server_sends_one_command_in_ten_seconds(
    tmp_path, run, start_server, connect, own_cluster
):
    plain, deaf, scriptless = (run(RedisProcess(tmp_path / name)) for name in "abc")
    deaf.client.execute_command("ACL SETUSER default resetchannels")
    scriptless.client.execute_command("ACL SETUSER default -@scripting")
    refused = run(Unready(tmp_path / "refused", scriptless.url))
    servers = [start_server(redis=each) for each in (own_cluster, deaf)]
    servers.append(start_server("--workers", "2", redis=plain))
    for server in servers:
        player = await (await connect(server)).create()
        await player.drop()
    await eventually(lambda: all(map(is_idle, [plain, deaf, *own_cluster.nodes])))

    backends = [own_cluster.nodes, [deaf], [plain], [scriptless]]
    for nodes in backends:
        for node in nodes:
            node.client.config_resetstat()
    began = time.monotonic()
    while time.monotonic() < began + IDLE_BEAT_EVERY_S + 1 or not all(map(commands_run, backends)):
        assert [server.health() for server in (*servers, refused)] == [200, 200, 200, 503]
        await asyncio.sleep(0.5)
    counts = [commands_run(nodes) for nodes in backends]
    # A turn can be a moment late, and so come nearer to the next.
    assert max(counts) <= 1 + (time.monotonic() + 1 - began) // IDLE_BEAT_EVERY_S, counts

    assert servers[1].log.count("give the user resetchannels &wartable:* +@pubsub") == 1
    assert refused.log.count("give the user +@scripting") == 1
    scriptless.client.execute_command("ACL SETUSER default +@all")
    plain.client.config_set("maxmemory", 1)
    await eventually(lambda: servers[2].health() == 503)
    # The worker whose turn it was tells the other, whose own turn is ten seconds off.
    wait_until(
        lambda: all(servers[2].health() == 503 for _ in range(20)), timeout_s=IDLE_BEAT_EVERY_S - 2
    )
    await eventually(lambda: refused.health() == 200)
    assert servers[2].log.count("it is full") == 1


async def test_an_idle_server_follows_an_outage_and_its_first_player_shortens_its_heartbeat(
    own_redis, start_server, connect
):
    server = start_server(redis=own_redis)
    await eventually(own_redis.client.pubsub_channels)
    own_redis.kill()
    await eventually(lambda: server.health() == 503)
    assert fetch(server, "/")[0] == 200
    own_redis.start()
    await eventually(lambda: server.health() == 200 and own_redis.client.pubsub_channels())

    assert is_idle(own_redis)
    await (await connect(server)).create()
    await eventually(lambda: not is_idle(own_redis))


def is_idle(node):
    return min(map(node.client.ttl, node.client.keys("wartable:server:*"))) > IDLE_BEAT_EVERY_S


class Unready(ServerProcess):
    def is_ready(self):
        return self.health() == 503
