"""A room that has people or work on this server: what its stored changes mean for them."""

from collections.abc import Sequence
from typing import Protocol

from msgspec.structs import replace

from wartable_protocol import requests
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.fields import hash_key
from wartable_protocol.messages import Emoted, Update
from wartable_protocol.requests import AnyRequest
from wartable_server.document import Command, Context, Document
from wartable_server.hub.channel import Channel, Services
from wartable_server.hub.link import Member
from wartable_server.hub.quota import RateLimit
from wartable_server.hub.replays import Replays
from wartable_server.hub.replica import Job, Model
from wartable_server.hub.room_audience import RoomAudience
from wartable_server.hub.timers import Timers
from wartable_server.presence import RollCall
from wartable_server.room import apply
from wartable_server.room.state import Room
from wartable_server.room.waits import Wait
from wartable_server.store.contract import EmoteNotice
from wartable_server.tournament.state import Tournament

_EMOTES_PER_S = 2
_PLACES_FOR_A_CONNECTION = 2
# A room that knows nothing of a key that it had has been put back from a backup.
_LEFT_REASONS = {Reason.SEAT_LEFT: "left", Reason.SEAT_GONE: "lost"}

ROOM = Model(
    Room, apply.draft, apply.HANDLERS, apply.REPLIES, Reason.IS_TOURNAMENT, Reason.NOT_IN_ROOM
)


class Neighbours(Protocol):
    """What a room has to tell beyond its own audience."""

    def relay(self, servers: Sequence[str], notice: EmoteNotice) -> None: ...

    def table_has_ended(self, tournament: str, table: Room) -> None: ...

    def check_tournament(self, code: str) -> None: ...


class RoomChannel(Channel[Room]):
    audience: RoomAudience

    def __init__(
        self, code: str, services: Services, replays: Replays, neighbours: Neighbours
    ) -> None:
        super().__init__(code, ROOM, services)
        self.audience = RoomAudience(services.clock.loop, services.turns)
        self.timers = Timers(services.clock, self._end_wait, self.audience.payer)
        self._replays = replays
        self._neighbours = neighbours
        self._emotes: dict[int, RateLimit] = {}  # By seat, however many connections it has.
        self._queued_by: dict[bytes, Member] = {}

    def handle(self, member: Member, request: AnyRequest) -> None:
        if type(request) is requests.Flip:
            context = self._context_of_move(member.key, request.step)
            self.submit(Job(request, context, member.finish, member.flow))
        elif type(request) is requests.Answer:
            self.submit(Job(request, Context(member.key), member.finish, member.flow))
        elif type(request) is requests.Emote:  # The one request that stores nothing.
            self._send_emote(member, request.emote)
        else:
            if type(request) is requests.Queue:
                self._count_place(member, hash_key(request.key))
            super().handle(member, request)

    def context(self, key: bytes | None, request: object) -> Context:
        if type(request) is Wait and not request.is_countdown:
            return self._context_of_move(key, request.step)
        return replace(super().context(key, request), countdown_ms=self.timers.countdown_ms())

    def conclude(self, member: Member, command: Command, document: Room) -> None:
        request = command.request
        if isinstance(request, requests.History | requests.Record):
            self._replays.answer(member, request, lambda: self.document or document)
        else:
            if isinstance(request, requests.Claim):
                self._vouch_for_claim(member, hash_key(request.key))
            super().conclude(member, command, document)

    def emote(self, seat: int, emote: str) -> bool:
        """Tells those on this server, unless that seat has had its share. Says whether it did."""
        if seat not in self._emotes:
            self._emotes[seat] = RateLimit(_EMOTES_PER_S, _EMOTES_PER_S)
        is_allowed = self._emotes[seat].allows(self.services.clock.now())
        if is_allowed:
            self.audience.tell(Emoted(seat, emote))
        return is_allowed

    def welcome(self, member: Member, document: Room, request: object) -> None:
        self.audience.add(member, document)
        for seat in document.table.seats:
            if seat.emote and member.key and member.key not in seat.keys:
                member.say(Emoted(seat.number, seat.emote))

    def roll_call(self) -> RollCall:
        audience = self.audience
        keys = [member.key for member in audience.players if member.key]
        return RollCall(keys, len(audience.members) - len(keys), list(audience.askers.values()))

    def announce(
        self, before: Room | None, after: Room, updates: Sequence[Update], is_ours: bool
    ) -> None:
        if is_ours and before and before.match and after.match:
            self.services.meter.steps_total += after.match.step - before.match.step
        if before is None or after.table is not before.table:
            self.follow_presence(after)
            self._put_out_unseated(after)
            self.audience.count_spectators(after.table.spectators)
        for update in updates:
            self.audience.tell_update(update, after)
        if (
            after.table.tournament
            and not after.running
            and before
            and (before.running or after.quiz)
        ):
            self._neighbours.table_has_ended(after.table.tournament.code, after)

    def confirm(self, document: Room, is_told: bool) -> None:
        if not is_told:
            self.audience.welcome_all(document)
        if self.audience.members:
            self.timers.follow(document)

    def stop(self, refusal: RefusalError) -> None:
        self.timers.clear()

    def dismiss(self, successor: Document | None) -> None:
        super().dismiss(successor)
        if isinstance(successor, Tournament) and self.services.server_id in successor.servers:
            self._neighbours.check_tournament(self.code)  # A hint names a code, but not its kind.

    def _context_of_move(self, key: bytes | None, step: int) -> Context:
        """With no dice, which cost more than a move can afford."""
        services = self.services
        elapsed_ms = self.timers.elapsed_ms(step) if self.timers.has_time_limit else 0
        return Context(
            key, services.server_id, services.clock.date, elapsed_ms, services.config.retention
        )

    def _send_emote(self, member: Member, emote: str) -> None:
        if (seat := self.audience.players.get(member)) is None:
            raise RefusalError(Reason.NOT_A_PLAYER)
        if self.emote(seat, emote) and self.peers:
            self._neighbours.relay(self.peers, EmoteNotice(self.code, seat, emote))
        member.finish()

    def _count_place(self, member: Member, key: bytes) -> None:
        """One connection cannot fill the queue, or push everyone else from the door."""
        waiting = {waiter.key for waiter in self.document.table.queue} if self.document else set()
        queued = {k: by for k, by in self._queued_by.items() if k in waiting and k != key}
        if sum(by is member for by in queued.values()) >= _PLACES_FOR_A_CONNECTION:
            raise RefusalError(Reason.NO_FREE_SEAT, "You have two places in the queue already.")
        self._queued_by = queued | {key: member}

    def _vouch_for_claim(self, member: Member, key: bytes) -> None:
        """Until that member goes, or claims with another key."""
        if member in self.audience.members:
            self.audience.askers[member] = key
        self.call_the_roll()

    def _put_out_unseated(self, room: Room) -> None:
        for member, number in list(self.audience.players.items()):
            seat = room.table.seat_of(member.key)
            if seat is None or seat.number != number:
                self.put_out(
                    member, _LEFT_REASONS.get(room.table.why_unseated(member.key), "removed")
                )

    def _end_wait(self, wait: Wait) -> None:
        if not self.services.is_stopping:
            self.submit_timed(wait)
