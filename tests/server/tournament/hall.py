"""A tournament and its tables in memory, with the controller's steps taken one pass at a time."""

from itertools import count

from wartable_engine import Rules
from wartable_protocol.fields import hash_key
from wartable_protocol.settings import Settings
from wartable_server.room import commands as room_commands
from wartable_server.room.draft import draft as draft_room
from wartable_server.tournament import commands, tables, view
from wartable_server.tournament.draft import draft
from wartable_server.tournament.draw import MAX_TABLES
from wartable_server.tournament.state import Plan, Result, Tournament
from wartable_server.tournament.tables import Absence

TEACHER = hash_key("teacher")


def key_of(player):
    return hash_key(f"pupil {player}")


class Hall:
    def __init__(self, players, kind="rounds", *, rounds=3, table_size=2, **settings):
        self.rooms = {}  # By code. An `Absence` stands for something else there.
        self._codes = (f"CODE{number}" for number in count())
        plan = Plan(kind, rounds, table_size, Rules(mode="quick"), Settings(**settings))
        self.tournament = Tournament("CUP", TEACHER, plan, "the first secret")
        for _ in range(players):
            self.join()

    @property
    def view(self):
        return view.tournament_view(self.tournament)

    def do(self, command):
        (change,) = draft(self.tournament, [command])
        if refusal := change.refusals[0]:
            raise refusal
        self.tournament = change.document

    def at(self, code, command):
        """Returns the updates."""
        changes = draft_room(self.rooms.get(code), [command])
        self.rooms[code] = changes[-1].document
        return [change.update for change in changes if change.update]

    def join(self, name=None, face=None):
        self.do(commands.Join(key_of(self.tournament.last_id + 1), name, face, "server"))
        return self.tournament.last_id

    def draw(self, salt="salt"):
        number = len(self.tournament.rounds) + 1
        codes = tuple(next(self._codes) for _ in range(MAX_TABLES))
        self.do(commands.NextRound(TEACHER, number, salt, codes, f"the secret after {number}"))

    def next_round(self, salt="salt"):
        self.draw(salt)
        self.settle()

    def steps(self):
        wanted = tables.wanted_tables(self.tournament)
        seen = {w.spec.code: self.rooms.get(w.spec.code, Absence.MISSING) for w in wanted}
        return tables.reconcile(self.tournament, wanted, seen, lambda: next(self._codes))

    def take(self, steps):
        for spec in steps.for_tables:
            self.at(spec.code, spec)
        for command in steps.for_tournament:
            self.do(command)

    def settle(self):
        for _ in range(10):
            if not any(steps := self.steps()):
                return
            self.take(steps)
        raise AssertionError(f"The controller never comes to rest: {steps}")

    def flip_all(self, code):
        room = self.rooms[code]
        for seat in room.table.seats:
            if seat.key:
                self.at(code, room_commands.Flip(seat.key, room.match.step, 0))

    def play_round(self):
        for table in self.view.tables:
            while self.rooms[table.room].running and not table.friendly:
                self.flip_all(table.room)
        self.settle()

    def decide(self, *winners, cards=None):
        """Records results with no games played: these win, wherever they sit."""
        played = self.tournament.rounds[-1]
        for table in played.tables:
            held = tuple((cards or {}).get(player, 0) for player in table.players)
            result = Result(tuple(p for p in table.players if p in winners), held)
            self.do(commands.RecordResult(played.number, table.code, result))
