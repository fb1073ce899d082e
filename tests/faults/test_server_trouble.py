"""A server is killed, frozen, replaced, or wrong about the time."""

import asyncio
import time

from tests.faults.seeing import eventually, ever_saw, sees_seat, steps_revealed
from tests.support.rooms import catch_up, goes_away, seats
from tests.support.wire import play_step
from tests.support.wrong_clock import ServerWithWrongClock


async def test_a_frozen_server_that_wakes_with_a_timer_due_plays_nothing(
    game, come_back, start_server, other_server
):
    sleeper = start_server()
    host, guest = await game(sleeper, sleeper, settings={"pace_ms": 300})
    for player in (host, guest):
        await player.do("auto", on=True)
    await host.until(lambda: host.game["step"] > 1)
    sleeper.freeze()

    moved = await come_back(host, other_server)
    await moved.do("auto", on=False)
    await sees_seat(moved, guest.seat, connected=False)
    await moved.flip()
    step = moved.game["step"]
    sleeper.thaw()

    await sees_seat(moved, guest.seat, connected=True)
    await moved.until(lambda: moved.game["step"] > step)
    await host.do("history")
    await catch_up(moved, host, guest)
    assert host.game == guest.game == moved.game
    assert (host.game["step"], host.game["waiting"]) == (step + 1, [0, 1])


async def test_the_players_of_a_dead_server_do_not_stay_connected(
    game, connect, start_server, other_server
):
    doomed = start_server()
    host, guest = await game(doomed, other_server)
    unwatched, _ = await game(doomed, doomed)
    doomed.kill()

    await sees_seat(guest, host.seat, connected=False)
    assert guest.room["host"] == guest.seat
    visitor = await (await connect(other_server)).watch(unwatched.code)
    assert not ever_saw(visitor, unwatched.seat, connected=True)


async def test_the_players_of_a_killed_server_play_on_at_another(
    game, come_back, start_server, other_server
):
    doomed = start_server()
    host, guest = await game(doomed, other_server)
    await play_step(host, guest)
    await host.flip()
    doomed.kill()
    await host.closed()

    host = await come_back(host, other_server)
    assert (host.game["step"], host.game["waiting"]) == (2, [guest.seat])
    await play_step(host, guest)


async def test_after_a_restart_timers_run_again_and_the_downtime_costs_nothing(
    game, come_back, start_server
):
    server = start_server()
    automatic = await game(server, server, settings={"pace_ms": 50})
    host, guest = await game(server, server, rules={"time_limit": 600})
    waiter, absent = await game(server, server, settings={"cover_after_s": 3})
    for player in automatic:
        await player.do("auto", on=True)
    await goes_away(absent, seen_by=waiter)
    await host.flip()
    await waiter.flip()
    await asyncio.to_thread(server.restart)
    restarted_at = time.monotonic()

    guest = await come_back(guest, server)
    await guest.flip()
    assert guest.game["step"] == 2, "the host's flip from before still counts"
    assert 600_000 - guest.game["time_left_ms"] <= (time.monotonic() - restarted_at) * 1000 + 1

    first, _ = [await come_back(player, server) for player in automatic]
    await first.until(lambda: len(steps_revealed(first)) >= 2)

    waiter = await come_back(waiter, server)
    assert seats(waiter)[absent.seat]["name"] == "Guest 1"
    await sees_seat(waiter, absent.seat, covered=True)
    assert time.monotonic() - restarted_at >= 3


async def test_a_deploy_finishes_its_commits_and_sends_players_to_another_server(
    game, come_back, proxy, proxied_server, other_server
):
    host, guest = await game(proxied_server, other_server)
    commit = proxy.hold_request(b"flipped")
    flip = asyncio.create_task(host.flip())
    await eventually(lambda: commit.line)
    exit_code = asyncio.create_task(asyncio.to_thread(proxied_server.terminate))
    await eventually(lambda: proxied_server.health() is None)
    commit.released.set()

    await flip
    assert await host.closed() == 1012
    assert await exit_code == 0
    await play_step(await come_back(host, other_server), guest)


async def test_a_deploy_does_not_wait_for_a_redis_that_says_nothing(game, proxy, proxied_server):
    host, _ = await game(proxied_server, proxied_server)
    proxy.black_hole()
    await host.send("flip", step=1)
    assert await asyncio.to_thread(proxied_server.terminate) == 0
    assert await host.closed() == 1012


async def test_clocks_that_differ_by_minutes_decide_nothing(game, run, tmp_path, redis):
    fast = run(ServerWithWrongClock(tmp_path / "fast", redis.url, ahead_s=600))
    slow = run(ServerWithWrongClock(tmp_path / "slow", redis.url, ahead_s=-600))
    assert fast.measured_ahead_s() > 500 > -500 > slow.measured_ahead_s()
    began_at = time.monotonic()
    settings = {"pace_ms": 200, "cover_after_s": 120}
    host, guest = await game(fast, slow, rules={"time_limit": 300}, settings=settings)

    await play_step(host, guest)
    await play_step(guest, host)
    automatic_at = time.monotonic()
    for player in (host, guest):
        await player.do("auto", on=True)
    await host.until(lambda: host.game["step"] >= 11)

    assert time.monotonic() - automatic_at >= 7 * 0.2
    assert 300_000 - host.game["time_left_ms"] <= (time.monotonic() - began_at) * 1000
    for seat in (host.seat, guest.seat):
        assert not ever_saw(host, seat, connected=False)
        assert not ever_saw(host, seat, covered=True)
