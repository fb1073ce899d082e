"""One seed's class: its lessons are taught through a storm, and its report must be right."""

from collections import Counter

from tests.simulation import tournament
from tests.simulation.keyspace import Keyspace
from tests.simulation.store import SimulatedStore
from tests.support.class_people import SHORTEST_LESSON_S, Course
from wartable_server.room import quiz
from wartable_server.room.state import Room
from wartable_server.tournament.state import Tournament


class Referee(tournament.Referee):
    def left_over(self):
        yield from super().left_over()
        for code, document in self._stored.items():
            if isinstance(document, Room) and not self._town.is_redis_forgetful:
                yield f"{code} was not deleted"

    def _is_edge(self, before, after):
        """A lesson starts or ends, or a table is paired, dealt, sealed, counted or deleted."""
        if isinstance(after, Tournament):
            return bool(before) and before.classroom != after.classroom
        if isinstance(before, Room) and isinstance(after, Room):
            return quiz.is_sealed(before) != quiz.is_sealed(after)
        return True

    def _check(self, before, after):
        stored = self._stored.get(self._town.event.code)
        if stored is None:
            return
        games = Counter(
            (table.lesson, player)
            for table in stored.classroom.tables
            if getattr(self._stored.get(table.code), "running", None)
            for player in table.players
            if player not in table.withdrawn
        )
        keys = Counter(
            key
            for room in self._stored.values()
            if isinstance(room, Room) and room.running
            for seat in room.table.seats
            for key in seat.keys
        )
        if max([0, *games.values(), *keys.values()]) > 1:
            self._world.complain("doubled: a child is in two games")


class School(tournament.School):
    referee_class, event_class = Referee, Course

    @property
    def storm_s(self):
        """Long enough for the clock to end a lesson in the thick of it."""
        return super().storm_s + SHORTEST_LESSON_S * bool(self.event.by_the_clock)

    def unfinished(self):
        if not self.event.is_audited:
            yield f"stuck: the class stands still at {self.event.organiser.picture}"


def simulate_class(seed, *, kill_at_edge=None):
    return tournament.see_through(School(seed, Keyspace, SimulatedStore), kill_at_edge)
