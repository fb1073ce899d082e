"""A tournament and its tables in memory, with the controller's steps taken one pass at a time."""

from itertools import count

from wartable_protocol import requests
from wartable_protocol.fields import hash_key
from wartable_server.document import Command, Context
from wartable_server.room.apply import draft as draft_room
from wartable_server.tournament import view
from wartable_server.tournament.apply import draft
from wartable_server.tournament.class_tables import ClassTables
from wartable_server.tournament.rounds import RecordResult
from wartable_server.tournament.state import Result
from wartable_server.tournament.tables import Absence, RoundTables

TEACHER = "teacher"


def plain_key(person):
    return f"the key of {person}"


def key_of(person):
    """Of the teacher, or of a player by their id."""
    return hash_key(plain_key(person))


class Hall:
    date = 1_800_000_000
    waited_s = 0  # What every stopwatch of the controller reads.

    def __init__(self, players, kind="rounds", *, rounds=3, table_size=2, **settings):
        self.rooms = {}  # By code. An `Absence` stands for something else there.
        self.tournament, self._rolls = None, count()
        plan = kind, rounds, table_size, {"mode": "quick"}, settings
        self.send(TEACHER, requests.CreateTournament(plain_key(TEACHER), *plan))
        for _ in range(players):
            self.join()

    @property
    def view(self):
        return view.tournament_view(self.tournament)

    def send(self, person, request):
        """With no person, it is the controller's own."""
        dice = f"secret {next(self._rolls)}"
        context = Context(person and key_of(person), "server", self.date, code="CUP", dice=dice)
        (change,) = draft(self.tournament, [Command(request, context)])
        if refusal := change.refusals[0]:
            raise refusal
        self.tournament = change.document

    def at(self, code, request, key=None):
        """Returns the updates."""
        changes = draft_room(self.rooms.get(code), [Command(request, Context(key))])
        self.rooms[code] = changes[-1].document
        return [change.update for change in changes if change.update]

    def join(self, name=None, face=None):
        player = self.tournament.last_id + 1
        self.send(player, requests.JoinTournament("CUP", plain_key(player), name, face))
        return player

    def draw(self, salt="salt"):
        self.send(TEACHER, requests.NextRound(len(self.tournament.rounds) + 1, salt))

    def next_round(self, salt="salt"):
        self.draw(salt)
        self.settle()

    def steps(self):
        wanted = (ClassTables if self.tournament.classroom else RoundTables)(self.tournament)
        seen = {spec.code: self.rooms.get(spec.code, Absence.MISSING) for spec in wanted.specs}
        return wanted.reconcile(self.tournament, seen, lambda _: self.waited_s, self.date)

    def take(self, steps):
        for spec in steps.for_tables:
            self.at(spec.code, spec)
        for request in steps.for_tournament:
            self.send(None, request)

    def settle(self):
        for _ in range(10):
            steps = self.steps()
            if not (steps.for_tables or steps.for_tournament):
                return
            self.take(steps)
        raise AssertionError(f"The controller never comes to rest: {steps}")

    def flip_all(self, code):
        room = self.rooms[code]
        for seat in room.table.seats:
            if seat.keys:
                self.at(code, requests.Flip(room.match.step), seat.keys[0])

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
            self.send(None, RecordResult(played.number, table.code, result))
