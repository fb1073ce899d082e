"""A room that has people or work on this server: what its stored changes mean for them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.messages import Emoted, Error, Paused
from wartable_server.hub.audience import Audience, Member
from wartable_server.hub.effects import Announce
from wartable_server.hub.held_claims import HeldClaims
from wartable_server.hub.live import Live
from wartable_server.hub.quota import RateLimit
from wartable_server.hub.replica import Model
from wartable_server.hub.timers import Timers
from wartable_server.room.commands import Attend, Command, EndWait, ForgetServer
from wartable_server.room.draft import draft
from wartable_server.room.state import Room
from wartable_server.room.waits import Wait
from wartable_server.store.contract import Closed, Document
from wartable_server.store.room_format import write_of
from wartable_server.tournament.state import Tournament

if TYPE_CHECKING:
    from wartable_server.hub.hub import Hub

_EMOTES_PER_S = 2


def _refusal_for(other: Document) -> RefusalError:
    return RefusalError(Reason.ROOM_CLOSED if isinstance(other, Closed) else Reason.IS_TOURNAMENT)


ROOM: Model[Room, Command] = Model(Room, draft, write_of, _refusal_for)


class LiveRoom(Live[Room, Command]):
    def __init__(self, code: str, hub: "Hub") -> None:
        super().__init__(code, ROOM, hub)
        self.audience = Audience(hub.clock.loop)
        self.timers = Timers(hub.clock, self._end_wait, self.audience.payer)
        self._emotes: dict[int, RateLimit] = {}  # By seat, however many connections it has.
        self._held_claims = HeldClaims(hub.clock.loop, self.call_the_roll)

    @property
    def has_people(self) -> bool:
        return bool(self.audience.everyone or self._held_claims.keys)

    def admit(self, member: Member, room: Room) -> None:
        self.audience.add(member, room)
        self.needs_roll_call = True

    def release(self, member: Member) -> None:
        self.audience.discard(member)
        self.call_the_roll()

    def vouch_for_claim(self, member: Member, key: bytes) -> None:
        """Until that member goes, or claims with another key."""
        if member in self.audience.everyone:
            self.audience.askers[member] = key
        self.call_the_roll()

    def hold_claim_of(self, member: Member) -> None:
        """For a moment after that member is released."""
        key = self.audience.askers.get(member)
        if key and self.document and any(each.key == key for each in self.document.table.claims):
            self._held_claims.hold(key)

    def pass_held_claim_to(self, member: Member) -> None:
        if self._held_claims.keys:
            self.vouch_for_claim(member, self._held_claims.take())

    def emote(self, seat: int, emote: str) -> bool:
        """Tells those on this server, unless that seat has had its share. Says whether it did."""
        if seat not in self._emotes:
            self._emotes[seat] = RateLimit(_EMOTES_PER_S, _EMOTES_PER_S)
        is_allowed = self._emotes[seat].allows(self.hub.clock.now())
        if is_allowed:
            self.audience.tell(Emoted(seat, emote))
        return is_allowed

    def roll_call(self, dead_servers: Sequence[str]) -> Sequence[Command]:
        audience = self.audience
        askers = [*audience.askers.values(), *self._held_claims.keys]
        here = Attend(self.hub.server_id, audience.keys, audience.spectators, askers)
        return [*map(ForgetServer, dead_servers), here]

    def announce(self, before: Room | None, change: Announce[Room]) -> None:
        after = change.document
        if change.is_ours and before and before.match and after.match:
            self.hub.meter.steps_total += after.match.step - before.match.step
        if before is None or after.table is not before.table:
            self.follow_presence(after)
            self.audience.put_out_unseated(after)
            self.audience.count_spectators(after.table.spectators)
        for update in change.updates:
            self.audience.tell_update(update, after)
        if after.table.tournament and before and before.running and not after.running:
            self.hub.hint_to_tournament(after.table.tournament.code, after)

    def confirm(self, document: Room, *, is_told: bool) -> None:
        if not is_told:
            self.audience.welcome_all(document)
        if self.audience.everyone:
            self.timers.follow(document)

    def stand_still(self, refusal: RefusalError | None) -> None:
        self.timers.clear()
        self.audience.tell_now(Error.of(refusal) if refusal else Paused())

    def dismiss(self, successor: Document | None) -> None:
        self.timers.clear()
        for member in list(self.audience.everyone):
            self.audience.put_out(member, "closed" if isinstance(successor, Closed) else "expired")
        if isinstance(successor, Tournament) and self.hub.server_id in successor.servers:
            self.hub.check_tournament(self.code)  # A hint names only the code, not its kind.

    def _end_wait(self, wait: Wait) -> None:
        if not self.hub.is_stopping:
            self.submit_timed(EndWait(wait, self.timers.elapsed_ms(wait.step)))
