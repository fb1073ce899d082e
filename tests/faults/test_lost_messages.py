"""The line between a server and Redis loses things."""

import asyncio

from tests.faults.seeing import eventually, names, steps_revealed, welcomed_again
from tests.support.rooms import catch_up
from tests.support.wire import play_step


async def test_a_commit_whose_reply_is_lost_is_not_made_again(
    lobby, connect, proxy, proxied_server, other_server
):
    [host] = await lobby(proxied_server)
    commit = proxy.swallow_reply_to(b"Walter")
    refusal = asyncio.create_task(host.refused("add_walter"))
    await eventually(commit.answered.is_set)
    guest = await (await connect(other_server)).join(host.code)
    commit.line.cut()

    assert await refusal == "unavailable"
    await welcomed_again(host)
    await host.do("start")
    await catch_up(host, guest)
    assert names(host) == names(guest) == ["Host", "Walter", "Guest"]


async def test_a_commit_that_arrives_after_the_players_were_told_otherwise_does_not_land(
    lobby, come_back, proxy, proxied_server, other_server
):
    [host] = await lobby(proxied_server)
    commit = proxy.hold_request(b"Walter")
    assert await host.refused("add_walter") == "unavailable"
    await welcomed_again(host)

    commit.released.set()
    await eventually(commit.answered.is_set)
    assert names(host) == names(await come_back(host, other_server)) == ["Host"]


async def test_a_server_that_misses_every_hint_welcomes_nobody_to_the_past_and_catches_up(
    game, connect, come_back, own_redis, start_server
):
    here, there = start_server(redis=own_redis), start_server(redis=own_redis)
    host, guest = await game(here, here)
    spectator = await (await connect(there)).watch(host.code)
    own_redis.client.execute_command("ACL SETUSER default -publish")

    await play_step(host, guest)
    guest = await come_back(guest, there)
    assert guest.game["step"] == 2

    await guest.flip()
    await host.flip()
    await catch_up(host, spectator)
    assert steps_revealed(spectator) == [1, 2]


async def test_a_subscription_that_dies_silently_is_replaced(
    game, come_back, proxy, proxied_server, other_server
):
    host, guest, stayer = await game(other_server, other_server, proxied_server)
    proxy.black_hole(opened_with=b"SUBSCRIBE")

    await host.flip()
    await guest.flip()
    guest = await come_back(guest, proxied_server)
    assert guest.game["waiting"] == [stayer.seat]

    # An emote is never stored, so only a live subscription can bring it.
    async with asyncio.timeout(30):
        while not stayer.of_type("emote"):
            await host.do("emote", emote="wave")
            await asyncio.sleep(0.5)


async def test_a_slow_line_to_redis_loses_nothing(game, proxy, proxied_server, other_server):
    players = await game(proxied_server, other_server)
    proxy.delay(0.05)
    for _ in range(3):
        await play_step(*players)
    assert [steps_revealed(player) for player in players] == [[1, 2, 3]] * 2
