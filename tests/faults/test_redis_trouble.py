"""Redis is down, frozen, full or forgetful, or holds a room that cannot be read."""

import shutil

import pytest

from tests.faults.seeing import eventually, ever_saw, names, welcomed_again
from tests.support.processes import RedisProcess
from tests.support.rooms import catch_up
from tests.support.wire import play_step
from wartable_server.store.script import room_key

OUTAGES = {
    "down": (RedisProcess.kill, RedisProcess.start),
    "frozen": (RedisProcess.freeze, RedisProcess.thaw),
    "full": (
        lambda redis: redis.client.config_set("maxmemory", 1),
        lambda redis: redis.client.config_set("maxmemory", 0),
    ),
    "demoted to a replica": (
        lambda redis: redis.client.replicaof("127.0.0.1", redis.port),
        lambda redis: redis.client.replicaof("NO", "ONE"),
    ),
}


@pytest.fixture
def servers(start_server, own_redis):
    return [start_server(redis=own_redis) for _ in range(2)]


@pytest.mark.parametrize(("begin", "end"), OUTAGES.values(), ids=OUTAGES)
async def test_players_keep_their_sockets_through_an_outage_and_then_play_on(
    game, connect, own_redis, servers, begin, end
):
    host, guest = await game(*servers)
    await play_step(host, guest)
    await guest.flip()
    newcomer = await connect(servers[1])

    begin(own_redis)
    await newcomer.send("create", name="New", key=newcomer.key)
    assert await host.refused("flip", step=2) == "unavailable"
    [error] = await newcomer.until(lambda: newcomer.of_type("error"))
    assert error["code"] == "unavailable"
    await eventually(lambda: [server.health() for server in servers] == [503, 503])
    await guest.do("ping")

    end(own_redis)
    await welcomed_again(host)
    await eventually(lambda: [server.health() for server in servers] == [200, 200])
    await host.do("flip", step=2)
    await guest.until(lambda: guest.game["step"] == 3)
    await newcomer.create()
    assert not ever_saw(host, guest.seat, connected=False)


async def test_an_outage_longer_than_a_heartbeat_marks_nobody_away(game, own_redis, servers):
    host, guest = await game(*servers)
    begin, end = OUTAGES["full"]
    begin(own_redis)
    await eventually(lambda: not own_redis.client.keys("wartable:server:*"))
    servers[1].freeze()  # So that it is the last to come back.
    end(own_redis)
    await eventually(lambda: servers[0].health() == 200)
    await host.flip()
    servers[1].thaw()

    await eventually(lambda: servers[1].health() == 200)
    await guest.do("flip", step=1)
    await catch_up(host, guest)
    assert not ever_saw(host, guest.seat, connected=False)


async def test_a_redis_that_is_back_without_its_scripts_and_its_last_writes_is_believed(
    game, own_redis, servers, tmp_path
):
    host, guest = await game(*servers, is_checked=False)
    await play_step(host, guest)
    files, earlier = own_redis.folder, tmp_path / "earlier"
    shutil.copytree(files, earlier)
    await play_step(host, guest)
    first_time = host.events("revealed")[-1]

    own_redis.kill()
    shutil.copytree(earlier, files, dirs_exist_ok=True)
    own_redis.start()

    for player in (host, guest):
        await player.until(lambda player=player: player.game["step"] == 2)
    await play_step(host, guest)
    assert host.events("revealed")[-2:] == [first_time, first_time]


async def test_a_redis_that_reaches_the_same_seq_another_way_fools_no_server(
    lobby, connect, redis, server, other_server
):
    [host] = await lobby(server, is_checked=False)
    key = room_key(host.code)
    earlier = redis.client.dump(key)
    await host.do("add_walter")
    seq = host.seq
    redis.client.restore(key, 60_000, earlier, replace=True)
    guest = await (await connect(other_server, is_checked=False)).join(host.code)
    assert guest.seq == seq

    await host.do("start")
    assert names(host) == ["Host", "Guest"]


async def test_a_room_that_redis_has_lost_is_said_to_have_expired(lobby, redis, server):
    [host] = await lobby(server)
    redis.client.delete(room_key(host.code))
    assert await host.refused("add_walter") == "no_such_room"
    assert host.of_type("left") == [{"type": "left", "reason": "expired"}]


@pytest.mark.parametrize(
    ("damage", "says"),
    [({"id": "8 bytes.", "play": "garbled"}, "damaged"), ({"format": 999}, "newer")],
    ids=["garbled", "newer format"],
)
async def test_a_damaged_room_harms_no_other_and_goes_on_once_mended(
    game, connect, redis, server, damage, says
):
    host, guest = await game(server, server)
    neighbours = await game(server, server)
    key = room_key(host.code)
    sound = redis.client.hgetall(key)
    redis.client.hset(key, mapping=damage)
    damaged = redis.client.hgetall(key)

    answer = await host.ask("flip", step=1)
    assert answer["code"] == "room_damaged"
    assert says in answer["message"]
    assert await (await connect(server)).refused("watch", room=host.code) == "room_damaged"
    await play_step(*neighbours)
    assert server.health() == 200
    assert redis.client.hgetall(key) == damaged

    redis.client.hset(key, mapping=sound)
    await welcomed_again(host, guest)
    await play_step(host, guest)


async def test_trying_to_make_a_room_during_an_outage_uses_up_no_allowance(
    connect, own_redis, start_server
):
    server = start_server("--max-rooms-per-hour", "1", redis=own_redis)
    child = await connect(server)
    own_redis.kill()
    for _ in range(3):
        assert await child.refused("create", name="Child", key=child.key) == "unavailable"
    own_redis.start()
    await eventually(lambda: server.health() == 200)
    await child.create()
