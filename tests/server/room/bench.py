"""A room with no socket, store or clock, driven as the hub drives it. People go by their names."""

from contextlib import contextmanager
from itertools import count

import pytest

from wartable_engine import Rules, deal, seed_of
from wartable_protocol.errors import RefusalError
from wartable_protocol.fields import claim_ticket, hash_key
from wartable_protocol.settings import SETTING_OPTIONS, Settings
from wartable_server.room import commands, seating, view, waits
from wartable_server.room.draft import draft
from wartable_server.room.state import awaited

SERVER = "here"


def key_of(name):
    return hash_key(f"the key of {name}")


def secret_for(game_number):
    return f"{game_number:x}".rjust(64, "e")


def kinds(update):
    return [event.__struct_config__.tag for event in update.events]


@contextmanager
def refused(code):
    with pytest.raises(RefusalError) as caught:
        yield
    assert caught.value.code == code


def _split(options):
    settings = {o.name: options[o.name] for o in SETTING_OPTIONS if o.name in options}
    return {name: value for name, value in options.items() if name not in settings}, settings


class Bench:
    """Each command returns the update that it caused, or None, and raises its refusal."""

    def __init__(self, creator, *guests, **options):
        rules, settings = _split(options)
        house = Rules().changed(rules), Settings().changed(settings)
        self.room = seating.open_room(
            "BCDFGH", creator, key_of(creator), SERVER, *house, secret_for(1)
        )
        self.updates = []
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

    def commit(self, *batch):
        changes = draft(self.room, batch)
        self.room = changes[-1].document
        self.updates += [change.update for change in changes if change.update]
        return changes

    def do(self, command, *args, **options):
        first, *_ = self.commit(command(*args, **options))
        if refusal := first.refusals[0]:
            raise refusal
        return first.update

    def join(self, name, server=SERVER):
        return self.do(commands.Join, name, key_of(name), server)

    def resume(self, name, server=SERVER, **options):
        return self.do(commands.Resume, key_of(name), server, **options)

    def only_connected(self, *names, server=SERVER, spectators=0, askers=()):
        keys, askers = list(map(key_of, names)), list(map(key_of, askers))
        return self.do(commands.Attend, server, keys, spectators, askers)

    def leave(self, name):
        return self.do(commands.Leave, key_of(name))

    def remove(self, name, seat):
        return self.do(commands.Remove, key_of(name), seat)

    def add_walter(self, name):
        return self.do(commands.AddWalter, key_of(name))

    def configure(self, name, **options):
        return self.do(commands.Configure, key_of(name), *_split(options))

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
        number = self.room.match.deal.number + 1 if self.room.match else 1
        return self.do(commands.Start, key_of(name), salt, secret_for(number + 1))

    def flip_command(self, name, step=None, elapsed_ms=0, game=None):
        step = self.room.match.step if step is None else step
        return commands.Flip(key_of(name), step, elapsed_ms, game)

    def flip(self, name, step=None, elapsed_ms=0, game=None):
        return self.do(self.flip_command, name, step, elapsed_ms, game)

    def auto(self, name, on=True):
        return self.do(commands.SetAuto, key_of(name), on=on)

    def cover(self, name, seat, **seen):
        return self.do(commands.Cover, key_of(name), seat, **seen)

    def finish(self, name, **seen):
        return self.do(commands.Finish, key_of(name), **seen)

    def end_wait(self, wait, elapsed_ms=0):
        return self.do(commands.EndWait, wait, elapsed_ms)

    def claim(self, name, seat, server=SERVER):
        return self.do(commands.Claim, seat, name, key_of(name), server)

    def answer_claim(self, name, seat, asker, allow):
        return self.do(
            commands.AnswerClaim, key_of(name), seat, claim_ticket(key_of(asker)), allow=allow
        )

    def play_step(self, elapsed_ms=0):
        """Everyone who has to flips. If nobody has to, the server's wait ends."""
        slow = awaited(self.room.table, self.room.match)
        if not slow:
            return self.end_wait(*self.waits, elapsed_ms)
        names = [self.room.table.seat_at(seat).name for seat in slow]
        return [self.flip(name, elapsed_ms=elapsed_ms) for name in names][-1]

    def play_out(self):
        while self.room.running:
            self.play_step()
