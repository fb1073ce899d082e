"""A room with no socket, store or clock, driven as the hub drives it. People go by their names."""

from contextlib import contextmanager
from itertools import count

import pytest

from tests.support.deals import is_won_by
from wartable_engine import deal, seed_of
from wartable_protocol import requests
from wartable_protocol.errors import RefusalError
from wartable_protocol.fields import hash_key, public_id
from wartable_protocol.settings import SETTING_OPTIONS
from wartable_server.document import Command, Context
from wartable_server.presence import RollCall
from wartable_server.room import view, waits
from wartable_server.room.apply import draft
from wartable_server.room.state import awaited

CODE, SERVER = "BCDFGH", "here"
DAY_S = 24 * 60 * 60


def plain_key(name):
    return f"the key of {name}"


def key_of(name):
    return hash_key(plain_key(name))


def id_of(name):
    return public_id(key_of(name))


def kinds(update):
    return [event.__struct_config__.tag for event in update.events]


@contextmanager
def refused(why):
    """`why` is a code, or an exact reason."""
    with pytest.raises(RefusalError) as caught:
        yield
    assert why in (caught.value.code, caught.value.reason.word)


def _split(options):
    settings = {o.name: options[o.name] for o in SETTING_OPTIONS if o.name in options}
    return {name: value for name, value in options.items() if name not in settings}, settings


class Bench:
    def __init__(self, creator, *guests, **options):
        self.room, self.date, self.updates = None, 1_800_000_000, []
        self.send(creator, requests.Create(creator, plain_key(creator), *_split(options)))
        for guest in guests:
            self.join(guest)

    @property
    def seen(self):
        return view.welcome(self.room, None).room

    @property
    def game(self):
        return view.welcome(self.room, None).game

    @property
    def names(self):
        return {seat.seat: seat.name for seat in self.seen.seats}

    @property
    def waits(self):
        return waits.waits_of(self.room)

    def seat(self, number):
        return next(seat for seat in self.seen.seats if seat.seat == number)

    @property
    def results(self):
        return view.results(self.room, requests.Results()).results

    def why_unseated(self, name):
        with pytest.raises(RefusalError) as caught:
            self.resume(name)
        return caught.value.reason.word

    def command(self, name, request, server=SERVER, **context):
        """With no name, it is a watcher's or the server's own."""
        dice = f"{self.room.seq + 1 if self.room else 0:x}".rjust(64, "e")
        key = name and key_of(name)
        return Command(request, Context(key, server, self.date, code=CODE, dice=dice, **context))

    def commit(self, *batch):
        changes = draft(self.room, batch)
        self.room = changes[-1].document
        self.updates += [change.update for change in changes if change.update]
        return changes

    def send(self, name, request, server=SERVER, **context):
        """Returns the update that it caused, or None, and raises its refusal."""
        first, *_ = self.commit(self.command(name, request, server, **context))
        if refusal := first.refusals[0]:
            raise refusal
        return first.update

    # Short forms of `send`, for requests whose fields follow from a name or from the room.

    def join(self, name, server=SERVER, face=None, **fields):
        return self.send(name, requests.Join(name, plain_key(name), CODE, face, **fields), server)

    def resume(self, name, server=SERVER, **fields):
        return self.send(name, requests.Resume(CODE, plain_key(name), **fields), server)

    def queue(self, name, face=None):
        return self.send(None, requests.Queue(name, plain_key(name), face))

    def claim(self, name, seat, server=SERVER):
        return self.send(None, requests.Claim(name, plain_key(name), seat), server)

    def answer_claim(self, name, seat, asker, allow):
        return self.send(name, requests.AnswerClaim(seat, id_of(asker), allow))

    def let_in(self, name, seat, asker):
        """The seat's people go away, and the asker comes to it by leave of `name`."""
        self.only_connected(name)
        self.claim(asker, seat)
        self.answer_claim(name, seat, asker, allow=True)
        self.resume(asker)

    def hand_back(self, name, seat, device):
        return self.send(name, requests.HandBack(seat=seat, key=plain_key(device)))

    def days_pass(self, days):
        """Then a watcher looks in."""
        self.date += days * DAY_S
        self.send(None, requests.Watch(CODE), max_watchers=1000)

    def only_connected(self, *names, server=SERVER, spectators=0, askers=()):
        keys, askers = list(map(key_of, names)), list(map(key_of, askers))
        return self.send(None, RollCall(keys, spectators, askers), server)

    def configure(self, name, **options):
        return self.send(name, requests.Configure(*_split(options)))

    def start(self, name, where=lambda game: True):
        """Deals with the first salt whose game suits `where`."""
        table = self.room.table
        seats = [seat.number for seat in table.seats]
        salts = (f"salt-{number}" for number in count())
        salt = next(salts)
        while len(seats) > 1 and not where(
            deal(table.rules, seats, seed_of(table.next_secret, salt))
        ):
            salt = next(salts)
        return self.send(name, requests.Start(salt))

    def flip(self, name, step=None, elapsed_ms=0, game=None):
        step = self.room.match.step if step is None else step
        return self.send(name, requests.Flip(step, game), elapsed_ms=elapsed_ms)

    def play_step(self, elapsed_ms=0):
        """Everyone who has to flips. If nobody has to, the server's wait ends."""
        slow = awaited(self.room.table, self.room.match)
        if not slow:
            return self.send(None, *self.waits, elapsed_ms=elapsed_ms)
        names = [self.room.table.seat_at(seat).name for seat in slow]
        return [self.flip(name, elapsed_ms=elapsed_ms) for name in names][-1]

    def win(self, host, *winners):
        self.start(host, where=is_won_by(*winners))
        self.play_out()

    def play_out(self):
        while self.room.running:
            self.play_step()
