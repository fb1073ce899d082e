"""The story of one seed: a storm, a calm in which everything must come right, and going home."""

import logging
import traceback
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass

from tests.simulation.cable import SILENCE_NOTICED_S
from tests.simulation.keyspace import Keyspace
from tests.simulation.person import Person
from tests.simulation.referee import Referee
from tests.simulation.server import Server
from tests.simulation.store import LATEST_S, Redis, SimulatedStore
from tests.simulation.storm import LONGEST_FAULT_S, Storm
from tests.simulation.world import World
from tests.support.histories import Histories, Report
from tests.support.room_history import BROKEN

STORM_S = 20
AFTERMATH_S = max(LATEST_S, LONGEST_FAULT_S, SILENCE_NOTICED_S)
_SETTLED_WITHIN_S = 300
_EMPTY_WITHIN_S = 10
_NAMES = ("Ada", "Ben", "Cy", "Dee", "Eli", "Flo", "Gus", "Hal", "Ivy", "Jo")


@dataclass(frozen=True)
class Outcome:
    seed: int
    problems: list[str]
    report: Report
    faults: Counter
    trace: list


class Town:
    """Everyone and everything in one run."""

    referee_class = Referee

    def __init__(self, seed, keyspace_class, store_class):
        self.world = World(seed)
        dice = self.world.dice
        self.is_stormy = True
        self.is_deserted = False
        # A Redis that loses writes breaks the promise by itself, but all must still come right.
        self.is_redis_forgetful = dice.random() < 0.1
        self.busy_rooms = dice.randint(1, 3)
        self.codes = {}  # Of the rooms that anyone has been in, oldest first.
        self.histories = Histories()
        self.referee = self.referee_class(self)
        keyspace = keyspace_class(self.referee.watch_write, lambda: self.world.now)
        self.redis = Redis(self.world, keyspace, shards=dice.choice((1, 1, 3)))
        self.servers = []
        self._store_class = store_class
        for _ in range(dice.choice((1, 2, 2, 3, 3))):
            self.start_server()
        self.people = []
        self.populate()

    def populate(self):
        count = self.world.dice.randint(3, len(_NAMES))
        self.people += [Person(self, name) for name in _NAMES[:count]]

    def start_server(self):
        name = f"server{len(self.servers)}"
        self.servers.append(Server(self.world, self.redis, name, self._store_class))


def simulate(seed, *, keyspace_class=Keyspace, store_class=SimulatedStore):
    town = Town(seed, keyspace_class, store_class)
    world = town.world
    with listening_to_logs(world):
        try:
            _live_through(town)
        except Exception:
            world.complain(traceback.format_exc())
        report = town.histories.check(town.referee.secrets)
        switch_off(town)
    findings = [f for f in report.findings if f.kind == BROKEN or not town.is_redis_forgetful]
    problems = [*map(str, findings), *world.problems]
    return Outcome(seed, problems, report, world.faults, world.trace)


def _live_through(town):
    world = town.world
    Storm(town)
    world.run_for(STORM_S)

    world.note("referee", "the faults stop")
    town.is_stormy = False
    # A hint is only a hint, so all must come right even while some are still being lost.
    loses_hints = "lost hint" in world.chances and not town.is_redis_forgetful
    world.chances = {"lost hint": 0.3} if loses_hints else {}
    world.run_for(AFTERMATH_S)
    if town.is_redis_forgetful:
        # It may have brought back a server's old word on who is there. A change puts that right.
        for code in town.codes:
            town.people.append(Person(town, "Visitor", way_in={"kind": "watch", "room": code}))
    await_none(world, town.referee.unsettled, _SETTLED_WITHIN_S)
    for person in town.people:
        if person.line:
            person.line.demand_answers()

    world.note("referee", "everyone goes home")
    town.is_deserted = True
    await_none(world, town.referee.left_over, _EMPTY_WITHIN_S, after_s=2)


def await_none(world, complaints, within_s, after_s=0):
    world.run_for(after_s)
    for _ in range(within_s):
        if not any(complaints()):
            return
        world.run_for(1)
    for complaint in complaints():
        world.complain(complaint)


def switch_off(town):
    town.is_stormy, town.is_deserted = False, True
    while running := [server for server in town.servers if not server.has_exited]:
        for server in running:
            server.kill()
        town.world.run_for(LONGEST_FAULT_S)


@contextmanager
def listening_to_logs(world):
    """A server contains a room's failure and logs it. Here that is a failure all the same."""

    class Listener(logging.Handler):
        def emit(self, record):
            if record.levelno >= logging.ERROR:
                world.complain(self.format(record))

    logger, listener = logging.getLogger("wartable_server"), Listener()
    logger.addHandler(listener)
    try:
        yield
    finally:
        logger.removeHandler(listener)
