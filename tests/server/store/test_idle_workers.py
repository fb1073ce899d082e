"""Idle workers take turns at Redis. The heartbeat and the store are real, and time is simulated."""

import asyncio
from functools import partial
from itertools import pairwise

import pytest
from redis.exceptions import ResponseError

from tests.simulation.world import ProcessLoop, World
from wartable_server.config import Config, Worker
from wartable_server.hub.heartbeat import IDLE_BEAT_EVERY_S
from wartable_server.hub.hub import Hub
from wartable_server.meter import Meter
from wartable_server.store.failure import TIMEOUT_S
from wartable_server.store.redis_store import RedisStore
from wartable_server.store.single import SingleStore

TURN_S = IDLE_BEAT_EVERY_S + 0.3


class StoreWithoutRedis(SingleStore):
    def __init__(self, run_each):
        self.run_each = run_each
        RedisStore.__init__(self)


class IdleServer:
    def __init__(self, workers):
        self.world = World(seed=workers)
        self.trouble = None
        self.commands = []  # (when, words)
        self.hubs, self._tasks = [], []
        self._loop = ProcessLoop(self.world, "machine")
        for index in range(workers):
            self._tasks.append(self._loop.create_task(self._work(Worker(index, workers))))
        self.world.run_for(1)

    def health_after(self, seconds):
        self.world.run_for(seconds)
        return {hub.is_healthy for hub in self.hubs}

    def stop(self):
        for task in self._tasks:
            task.cancel()
        self.world.run_for(1)

    async def _work(self, worker):
        hub = Hub(StoreWithoutRedis(self._answer), Config("", worker=worker), Meter())
        self.hubs.append(hub)
        await hub.heartbeat.beat()
        hub.heartbeat.on_change = partial(self._pass_on, hub)
        await hub._beat()

    def _pass_on(self, teller, is_healthy):
        for hub in set(self.hubs) - {teller}:
            self._loop.call_soon(hub.heartbeat.hear_from_other_worker, is_healthy)

    async def _answer(self, commands):
        [words] = commands
        self.commands.append((self.world.now, words))
        await asyncio.sleep(60 if self.trouble == "frozen" else 0.001)
        if self.trouble == "full":
            raise ResponseError("command not allowed when used memory > 'maxmemory'")
        if self.trouble == "no scripts" and words[0].startswith("EVAL"):
            raise ResponseError("no permissions to run the 'eval' command")
        return [1]


@pytest.fixture(params=[1, 2, 7])
def server(request):
    yield (server := IdleServer(request.param))
    server.stop()


@pytest.mark.parametrize("trouble", [None, "full", "no scripts"])
def test_together_they_send_one_command_in_ten_seconds(server, trouble):
    server.trouble = trouble
    server.world.run_for(3 * TURN_S)
    server.commands.clear()
    assert server.health_after(300) == {trouble is None}
    gaps = [later - earlier for (earlier, _), (later, _) in pairwise(server.commands)]
    assert {round(gap) for gap in gaps} == {IDLE_BEAT_EVERY_S}
    if not trouble:
        renewed = {words[1] for _, words in server.commands if words[0] == "SET"}
        assert len(renewed) == len(server.hubs)


@pytest.mark.parametrize(
    ("trouble", "bound_s"),
    [("full", TURN_S), ("frozen", TURN_S + TIMEOUT_S), ("no scripts", 3 * TURN_S)],
)
def test_all_know_of_trouble_and_of_its_end_however_many_they_are(server, trouble, bound_s):
    for pause_s in range(0, 60, 3):  # So that it begins at every point of a round.
        assert server.health_after(pause_s) == {True}
        server.trouble = trouble
        assert server.health_after(bound_s) == {False}
        server.trouble = None
        assert server.health_after(TURN_S) == {True}
