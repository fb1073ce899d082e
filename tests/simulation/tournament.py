"""One seed's tournament: it is played through a storm, and must then reach its end unaided."""

import itertools
import traceback
from collections import Counter
from dataclasses import dataclass

from tests.simulation.cable import Cable
from tests.simulation.keyspace import Keyspace
from tests.simulation.run import (
    AFTERMATH_S,
    STORM_S,
    Town,
    await_none,
    listening_to_logs,
    switch_off,
)
from tests.simulation.store import SimulatedStore
from tests.simulation.storm import Storm
from tests.support.tournament_history import ORGANISERS_OWN
from tests.support.tournament_people import HANG_UP, Event
from wartable_server.room.state import Room
from wartable_server.tournament.state import Tournament

_PATIENCE_S = 6
_OVER_WITHIN_S = 300


@dataclass(frozen=True)
class Outcome:
    problems: list[str]
    faults: Counter
    trace: list
    totals: Counter  # Of what was checked.
    edges: int  # The writes that were part of a start or an end.


class Device:
    """Puts one role on the network."""

    def __init__(self, town, role):
        self.name, self.cable = role.name, None
        self._town, self._world, self._role = town, town.world, role
        self._ids = itertools.count(1)
        self._asked = None  # The request that has yet to be answered, and when it was sent.
        self._tick()

    def hear(self, cable, message):
        if cable is self.cable:
            self._world.note(self.name, "hears", message)
            self._role.heard(message)
            if "id" in message:
                (request, _), self._asked = self._asked, None
                self._role.answered(request, message)

    def lose(self, cable):
        if cable is self.cable:
            self.cable = self._asked = None
            self._role.lost()

    def _tick(self):
        town, world = self._town, self._world
        if not town.is_deserted:
            world.after(world.dice.choice((0.05, 0.2, 0.5)), self._tick)
        if town.is_deserted or not self._role.wants_line:
            self._hang_up()
        elif self._asked:
            if town.is_stormy and world.now - self._asked[1] > _PATIENCE_S:
                self._hang_up()
        elif not self.cable:
            if servers := [server for server in town.servers if server.is_accepting]:
                self.cable = Cable(world, self, world.dice.choice(servers))
        elif (request := self._role.next_request()) == HANG_UP:
            self._hang_up()
        elif request:
            self._asked = {**request, "id": next(self._ids)}, world.now
            world.note(self.name, "asks", self._asked[0])
            self.cable.request(self._asked[0])

    def _hang_up(self):
        if cable := self.cable:
            cable.close_from_client()
            self.lose(cable)


class Referee:
    """Watches the store for what no client can see, and kills servers at the worst moments."""

    def __init__(self, town):
        self.edges = 0
        self.kill_at_edge = None
        self._town, self._world = town, town.world
        self._stored = {}  # By code.

    def watch_write(self, code, _, stored):
        before, after = self._stored.get(code), stored.snapshot().document
        self._stored[code] = after
        if not self._town.is_redis_forgetful:
            self._check(before, after)
        if self._is_edge(before, after):
            self.edges += 1
            self._maybe_kill(self._town.redis.authors[stored.commit_id])

    def left_over(self):
        for server in self._town.servers:
            if server.has_exited:
                continue
            if server.hub.channels:
                yield f"{server.name} still holds {', '.join(c.code for c in server.hub.channels)}"
            for code, document in self._stored.items():
                if server.hub.server_id in document.servers and not self._town.is_redis_forgetful:
                    yield f"{code} is empty, but {server.name} says that someone is there"

    def _is_edge(self, before, after):
        if isinstance(after, Tournament):
            return bool(before) and before.rounds != after.rounds
        return before is None or bool(before.running and not after.running)

    def _check(self, before, after):
        if isinstance(before, Tournament) and len(after.open_rounds) > len(before.open_rounds):
            self._check_seating(after)

    def _check_seating(self, tournament):
        rooms = [room for room in self._stored.values() if isinstance(room, Room) and room.running]
        games = Counter(seat.keys[0] for room in rooms for seat in room.table.seats if seat.keys)
        if games and max(games.values()) > 1:
            self._world.complain("doubled: a round opened with somebody in two games")
        for table in tournament.rounds[-1].tables:
            if table.code not in self._stored:
                self._world.complain(f"lost: {table.code} was named before it existed")

    def _maybe_kill(self, store):
        """The write has landed, and its server never hears so."""
        town = self._town
        server = next(server for server in town.servers if server.store is store)
        if self.edges == self.kill_at_edge:
            self._world.count_fault("killed at an edge", server.name)
        if self.edges == self.kill_at_edge or self._world.strikes("killed at an edge", server.name):
            store.is_cut_off = True
            self._world.after(0, server.kill)
            self._world.after(self._world.dice.uniform(0, 2), town.start_server)


class School(Town):
    referee_class, event_class = Referee, Event
    storm_s = STORM_S

    def populate(self):
        self.event = self.event_class(self.world.dice)
        self.people += [Device(self, role) for role in self.event.roles]

    def unfinished(self):
        event = self.event
        if not event.is_audited:
            yield f"stuck: the tournament stands still at {event.organiser.picture}"
        for pupil in event.pupils:
            if pupil.is_inside and _shared(pupil.picture) != _shared(event.organiser.picture):
                yield f"{pupil.name} does not see what the organiser sees"


def _shared(picture):
    return picture | ORGANISERS_OWN


def simulate_tournament(
    seed, *, kill_at_edge=None, keyspace_class=Keyspace, store_class=SimulatedStore
):
    return see_through(School(seed, keyspace_class, store_class), kill_at_edge)


def see_through(school, kill_at_edge):
    """With `kill_at_edge`, the only fault is the death of whichever server makes that write."""
    world, event = school.world, school.event
    school.referee.kill_at_edge = kill_at_edge
    school.is_redis_forgetful &= kill_at_edge is None
    event.is_redis_forgetful = school.is_redis_forgetful
    with listening_to_logs(world):
        try:
            _live_through(school, has_storm=kill_at_edge is None)
            findings = [] if school.is_redis_forgetful else event.history.audit()
            world.problems[:0] = [f"{kind}: {text}" for kind, text in findings]
        except Exception:
            world.complain(traceback.format_exc())
        switch_off(school)
    totals = event.tally() if event.is_audited and not school.is_redis_forgetful else Counter()
    return Outcome(world.problems, world.faults, world.trace, totals, school.referee.edges)


def _live_through(school, *, has_storm):
    world, event = school.world, school.event
    while not event.code:
        world.run_for(0.1)
    if has_storm:
        school.redis.save()
        Storm(school)
        world.chances["killed at an edge"] = world.dice.choice((0, 0.05, 0.2))
    for _ in range(school.storm_s):
        if not event.is_audited:
            world.run_for(1)

    world.note("referee", "the faults stop")
    school.is_stormy = event.is_stormy = False
    world.chances = {"lost hint": 0.3} if "lost hint" in world.chances else {}
    world.run_for(AFTERMATH_S if has_storm else 0)

    await_none(world, school.unfinished, _OVER_WITHIN_S)
    school.is_deserted = True
    await_none(world, school.referee.left_over, 10, after_s=2)
