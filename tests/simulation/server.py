"""One life of one server process: a real hub and real sessions, started as app.py starts them."""

import asyncio
import itertools
import random
from dataclasses import replace

from tests.simulation.cable import CableLink
from tests.simulation.store import SimulatedStore
from tests.simulation.world import ProcessLoop
from wartable_server.config import Config, Limits
from wartable_server.hub.committer import WINDOW_S, BatchWindow
from wartable_server.hub.hub import Hub
from wartable_server.hub.quota import AddressQuota
from wartable_server.meter import Meter

_CONFIG = Config("redis://simulated", limits=replace(Limits().lifted(), max_turn_ms=5))
_EPOCH = 1_800_000_000


class _EagerWindow(BatchWindow):
    """Takes one room for a rush, since a simulation has too few for the real thing."""

    def __init__(self, world, name):
        super().__init__(busy_rooms=1)
        self._world, self._name = world, name

    def opens_after(self, *args):
        if opens := super().opens_after(*args):
            self._world.note(self._name, "waits for a batch to fill")
        return opens

    async def doze(self):
        await asyncio.sleep(WINDOW_S)  # In the simulation's time.


class Server:
    def __init__(self, world, redis, name, store_class=SimulatedStore):
        self.name = name
        self.loop = ProcessLoop(world, name)
        self.store = store_class(world, redis, self.loop, name)
        self.hub = None
        self.is_accepting = False
        self.links = {}  # By cable.
        self._world = world
        self._stop = asyncio.Event()
        self._task = self.loop.create_task(self._serve())

    @property
    def has_exited(self):
        return self._task.done()

    def accept(self, cable):
        if self.is_accepting:
            self.links[cable] = CableLink(self.hub, AddressQuota(_CONFIG.limits), cable)
        else:
            cable.close_from_server()

    def receive(self, cable, payload):
        if cable in self.links:
            self.links[cable].take(payload)

    def lose(self, cable):
        if link := self.links.pop(cable, None):
            link.abort()

    def terminate(self):
        self.loop.deliver(self._stop.set)

    def kill(self, *, silently=False):
        """Nothing more of it reaches the world. It is left to unwind only so as to free memory."""
        self.is_accepting = False
        self.store.is_cut_off = True
        links, self.links = self.links, {}
        for cable in links:
            if silently:
                cable.go_silent()
            else:
                cable.close_from_server()
        self._task.cancel()
        self.loop.thaw()

    async def _serve(self):
        random_bytes = random.Random(self._world.dice.random()).randbytes
        epoch = _EPOCH + self._world.dice.uniform(-30, 30)  # No two machines quite agree.
        # Work takes no virtual time. On a slow machine, some of it has to wait for its turn.
        readings = itertools.count(step=self._world.dice.choice((0, 0.001, 0.02)))
        self.hub = Hub(
            *(self.store, _CONFIG, Meter(), random_bytes),
            calendar=lambda: epoch + self._world.now,
            stopwatch=lambda: next(readings),
        )
        if self._world.dice.random() < 0.5:
            self.hub.committers.window = _EagerWindow(self._world, self.name)
        self._world.note(self.name, f"starts as {self.hub.server_id}")
        try:
            async with self.hub.running():
                self.is_accepting = True
                await self._stop.wait()
                self.is_accepting = False
                await self.hub.drain()
                for cable in list(self.links):
                    cable.close_from_server()
                    self.lose(cable)
        except Exception as error:
            self._world.complain(f"{self.name} died of {error!r}")
