"""Under --workers, the players of a room end up in one process, and nothing depends on it."""

import asyncio
import sys

import pytest

from tests.support.launching import until_ended
from tests.support.processes import wait_until
from tests.support.steering import hinted, holders
from tests.support.wire import play_step

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs connections dealt evenly")


@pytest.fixture
def two_workers(command, own_redis):
    return command("--redis-url", own_redis.url, "--workers", 2).start()


def worker_of(wire, server):
    """The worker that passed a socket on may take a moment to close its copy."""
    workers = server.descendants()
    return wait_until(lambda: len(found := holders(wire, workers)) == 1 and found[0])


async def start_game(server, connect, spelt=str):
    host = await (await connect(server)).create()
    guest = await (await connect(hinted(server, spelt(host.code)), "json")).join(host.code)
    await host.do("start")
    await guest.until(lambda: guest.game)
    await play_step(host, guest)
    return host, guest


async def test_a_room_stays_in_the_worker_that_made_it(two_workers, own_redis, connect):
    games = [await start_game(two_workers, connect, spelt) for spelt in (str, str.lower) * 12]
    places = [{worker_of(player, two_workers) for player in game} for game in games]
    assert {len(place) for place in places} == {1}
    assert len(set.union(*places)) == 2
    published = own_redis.client.info("commandstats").get("cmdstat_publish", {"calls": 0})
    assert published["calls"] < 10, "only the workers' checks of their own channels"

    host, guest = games[0]
    for hint in ("", "nonsense", "%ff&room=x", "A" * 9000, *(game[0].code for game in games)):
        spectator = await (await connect(hinted(two_workers, hint))).watch(host.code)
    await play_step(host, guest)
    await spectator.until(lambda: spectator.game == host.game)


async def test_a_game_survives_the_death_of_its_worker(two_workers, connect):
    host, guest = await start_game(two_workers, connect)
    worker = worker_of(host, two_workers)
    worker.kill()
    until_ended(worker)
    room = hinted(two_workers, host.code)
    players = [await (await connect(room)).resume(host.code, p.key) for p in (host, guest)]
    assert players[0].game == host.game
    await play_step(*players)


async def test_sockets_passed_to_a_frozen_worker_are_taken_back(two_workers, connect):
    host, _ = await start_game(two_workers, connect)
    frozen = worker_of(host, two_workers)
    frozen.suspend()
    # The kernel deals half of these to the frozen worker itself, and those have to wait.
    dials = [asyncio.create_task(connect(hinted(two_workers, host.code))) for _ in range(30)]
    first = await next(asyncio.as_completed(dials))
    assert (await first.resume(host.code, host.key)).game == host.game
    frozen.resume()
    for wire in await asyncio.gather(*dials):
        await wire.do("ping")
