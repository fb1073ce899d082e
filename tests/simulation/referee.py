"""Checks what no client can see: the timing of each commit, and how things stand at the end."""

from msgspec import msgpack

from tests.simulation.whims import PARTY_SALT, SHORTEST_COUNTDOWN_S
from wartable_engine import MAX_SEATS
from wartable_protocol.encoding import MSGPACK
from wartable_server.document import Closed
from wartable_server.room import view
from wartable_server.room.state import ON_TRIAL, Room

_ROUNDING_S = 0.002
_STALL_S = 2  # A server that was frozen for this long must have noticed.


class Referee:
    def __init__(self, town):
        self.secrets = {}
        self.flips_asked = set()  # (code, step)
        self._town = town
        self._world = town.world
        self._rooms = {}  # By commit id.
        self._reached_at = {}  # When each step, deal and countdown of a room was first stored.

    def watch_write(self, code, before, after):
        room = self._room_in(after)
        if room is None:
            self._world.complain(f"{code} was stored in a form that cannot be read")
            return
        author = self._town.redis.authors[after.commit_id]
        # A client that is welcomed after `unavailable` takes it that what is missing never will be.
        is_overdue = after.commit_id not in author.writes_since_welcome[code]
        if is_overdue and not self._town.is_redis_forgetful:
            self._world.complain(f"{code} took a write that {author.name} had put behind it")
        if isinstance(room, Closed):
            return
        self.secrets[room.table.next_secret] = None
        if match := room.match:
            self._reached_at.setdefault((code, "step", match.step), self._world.now)
            self._reached_at.setdefault((code, "deal", match.deal.number), self._world.now)
            self._check_countdown(code, room)
        was = self._room_in(before)
        if isinstance(was, Room) and was.running and match and match.deal == was.match.deal:
            self._check_timing(code, was, room, author.loop.freezes)

    def unsettled(self):
        """Yields whatever is not yet as it must be, once the faults have stopped."""
        people = self._town.people
        for person in people:
            if person.unanswered or not person.line or (person.way_in and not person.is_in_room):
                yield f"{person.name} is still waiting for the server"
        for code in self._town.codes:
            here = [person for person in people if person.is_in_room and person.line.code == code]
            if room := self._stored(code):
                yield from self._unsettled_in(room, here) if here else self._ghosts_in(room)
            elif here:
                yield f"{code} is gone, but has people in it"

    def left_over(self):
        """Yields whatever is still held, once everyone has gone."""
        for server in self._town.servers:
            if server.hub.channels and not server.has_exited:
                yield f"{server.name} still holds {', '.join(c.code for c in server.hub.channels)}"
        for code in self._town.codes:
            if room := self._stored(code):
                yield from self._ghosts_in(room)

    def _check_countdown(self, code, room):
        deal, now = room.match.deal, self._world.now
        if room.table.next_deal_ms is not None:
            self._reached_at.setdefault((code, "countdown", deal.number + 1), now)
        if deal.salt.startswith(PARTY_SALT):
            counted_s = now - self._reached_at.get((code, "countdown", deal.number), now)
            if counted_s + _ROUNDING_S < SHORTEST_COUNTDOWN_S:
                self._world.complain(
                    f"{code} dealt game {deal.number} after only {counted_s:.3f} s"
                )

    def _check_timing(self, code, was, room, freezes):
        before, after = was.match, room.match
        step, steps_played = before.step, after.step - before.step
        step_age_ms = self._age_ms(self._reached_at[code, "step", step], freezes)
        deal_age_ms = self._age_ms(self._reached_at[code, "deal", before.deal.number], freezes)
        if after.played_ms - before.played_ms > step_age_ms * steps_played:
            self._world.complain(f"{code} was charged more time than step {step} took")
        anyone_stays = any(room.table.seat_of(key) for seat in was.table.seats for key in seat.keys)
        is_paced = (
            (code, step) not in self.flips_asked and room.table.host is not None and anyone_stays
        )
        open_ms = min(step_age_ms, deal_age_ms)
        pace_ms = min(was.table.settings.pace_ms, room.table.settings.pace_ms)
        if steps_played and is_paced and open_ms < pace_ms:
            self._world.complain(f"{code} played step {step} after only {open_ms:.0f} ms")

    def _age_ms(self, since, freezes):
        """The most that a server can have counted, since it starts over after each stall."""
        longest_s = 0
        for frozen_at, thawed_at in freezes:
            if thawed_at > since and thawed_at - frozen_at > _STALL_S:
                longest_s, since = max(longest_s, frozen_at - since), thawed_at
        return (max(longest_s, self._world.now - since) + _ROUNDING_S) * 1000

    def _unsettled_in(self, room, here):
        code = room.table.code
        seats = {person.line.seat for person in here} - {None}
        spectators = sum(person.line.seat is None for person in here)
        if room.running and seats:
            yield f"{code} is stuck at step {room.match.step}"
        if room.table.next_deal_ms is not None:
            yield f"{code} is stuck in its countdown"
        connected = {
            each % ON_TRIAL for presence in room.table.presence for each in presence.people
        }
        if connected != seats:
            yield f"{code} has seats {sorted(connected)} connected, not {sorted(seats)}"
        if seats and room.table.host not in seats:
            yield f"{code} has no host among those who are there"
        if len(room.table.claims) > spectators:
            yield f"{code} has {len(room.table.claims)} claims, and {spectators} spectators"
        # Someone who comes back to their seat goes before the queue, and may fill the table.
        has_space = sum(bool(seat.keys) for seat in room.table.seats) < MAX_SEATS
        if has_space and not room.running and any(w.is_admitted for w in room.table.queue):
            yield f"{code} keeps people waiting between games"
        stored = msgpack.decode(MSGPACK.encode(view.welcome(room, None)))
        for person in here:
            line = person.line
            if (line.seq, line.room, line.game) != (stored["seq"], stored["room"], stored["game"]):
                yield f"{person.name} does not see {code} as it is stored"
            if person.spectators != spectators:
                yield f"{person.name} counts {person.spectators} spectators, not {spectators}"

    def _ghosts_in(self, room):
        """A dead server's word stands until someone comes to see, but a live one's must be true."""
        # Not by heartbeats: a server may die before its first player has shortened the idle one.
        living = {s.hub.server_id for s in self._town.servers if s.hub and not s.has_exited}
        for word in (*room.table.presence, *room.table.claims):
            if word.server in living:
                yield f"{room.table.code} is empty, but has {word}"

    def _stored(self, code):
        room = self._room_in(self._town.redis.keyspace.rooms.get(code))
        return None if isinstance(room, Closed) else room

    def _room_in(self, stored):
        if stored and stored.commit_id not in self._rooms:
            self._rooms[stored.commit_id] = getattr(stored.snapshot(), "document", None)
        return stored and self._rooms[stored.commit_id]
