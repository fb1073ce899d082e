"""A tournament that has people or work on this server: what its stored changes mean for them."""

import math
import time
from asyncio import TimerHandle
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from wartable_protocol import requests
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.messages import Update
from wartable_protocol.requests import AnyRequest
from wartable_server.document import Closed, Command, Context, Document
from wartable_server.hub.channel import Channel, Channels, Services
from wartable_server.hub.controller import Controller
from wartable_server.hub.link import Member
from wartable_server.hub.quota import AddressQuota, RateLimit
from wartable_server.hub.replica import UNAVAILABLE, Job, Model
from wartable_server.hub.room_channel import RoomChannel
from wartable_server.hub.tournament_audience import TournamentAudience
from wartable_server.presence import people_in
from wartable_server.tournament import apply, lessons
from wartable_server.tournament.state import ORGANISER, Tournament

# After this long with a table out of reach, the organiser is told so. The work goes on.
_TABLES_PATIENCE_S = 5
# The pace of a tournament whose address has used up its tables.
_ROUNDS_AT_ONCE, _SHORTEST_ROUND_S = 3, 20

TOURNAMENT = Model(
    Tournament,
    apply.draft,
    apply.HANDLERS,
    apply.REPLIES,
    Reason.IS_ROOM,
    Reason.NOT_IN_TOURNAMENT,
    apply.is_costly,
)


def _why_out(tournament: Tournament, key: bytes) -> str:
    removed = [each.player for each in tournament.gone if not each.has_left]
    if key in tournament.banned or any(key in player.keys for player in removed):
        return "removed"
    return dict(tournament.partings).get(key, "lesson_ended" if tournament.classroom else "left")


class TournamentChannel(Channel[Tournament]):
    audience: TournamentAudience

    def __init__(self, code: str, services: Services, rooms: Channels[RoomChannel]) -> None:
        super().__init__(code, TOURNAMENT, services)
        self.audience = TournamentAudience(services.clock, services.turns)
        self.controller = Controller(self, self.audience, services, rooms)
        self._rounds = RateLimit(_ROUNDS_AT_ONCE, 1 / _SHORTEST_ROUND_S)
        # Those whose request is stored, and is answered once the tables have followed suit.
        self._waiting: dict[Member, tuple[Command, TimerHandle]] = {}

    def handle(self, member: Member, request: AnyRequest) -> None:
        is_organiser = self.document and member.key in self.document.organiser
        if is_organiser and isinstance(request, requests.NextRound):
            self._require_tables(member.quota, request)
        super().handle(member, request)

    def lengthen_word(self) -> None:
        classroom = self.document and self.document.classroom
        lesson = classroom and classroom.lesson
        if lesson and not lessons.is_long(lesson.word):
            request = lessons.WordIsBeingGuessed(lesson.number)
            self.submit(Job(request, self.context(None, request), lambda _: None, self.payer))

    def context(self, key: bytes | None, request: object) -> Context:
        context = super().context(key, request)
        return replace(context, today=time.strftime("%Y-%m-%d", time.gmtime(context.date)))

    def conclude(self, member: Member, command: Command, document: Tournament) -> None:
        request, clock = command.request, self.services.clock
        if isinstance(request, requests.NextRound) and document.next_secret == command.context.dice:
            member.quota.pay_for_tables(len(document.rounds[-1].tables), clock.now())
        if apply.has_taken_effect(document, request):
            self.audience.flush(member)
            super().conclude(member, command, document)
        else:
            timer = clock.loop.call_later(_TABLES_PATIENCE_S, self._lose_patience, member)
            self._waiting[member] = command, timer

    def welcome(self, member: Member, document: Tournament, request: object) -> None:
        was_watched = self.audience.wants_overview
        if not was_watched:
            self.audience.show_overview(None)  # Nobody has been keeping it fresh.
        has_word = isinstance(request, requests.WatchTournament) and request.word is not None
        self.audience.add(member, has_word=has_word)
        if self.audience.wants_overview and not was_watched:
            self.controller.look_soon()

    def forget_servers(self, dead: Collection[str]) -> None:
        super().forget_servers(dead)
        self.controller.forget_servers(dead)

    def announce(
        self, before: Tournament | None, after: Tournament, updates: Sequence[Update], is_ours: bool
    ) -> None:
        self.follow_presence(after)
        keys = {*after.organiser, *(key for player in after.players for key in player.keys)}
        for member in list(self.audience.members):
            if member.key and member.key not in keys:
                self.put_out(member, _why_out(after, member.key))
        self.audience.follow(after)
        for member, (command, timer) in list(self._waiting.items()):
            if apply.has_taken_effect(after, command.request):
                timer.cancel()
                del self._waiting[member]
                self.audience.flush(member)
                try:
                    super().conclude(member, command, after)
                except Exception as error:
                    member.fail(error)

    def confirm(self, document: Tournament, is_told: bool) -> None:
        if not is_told:
            self.audience.send_pictures(self.audience.members)
        if self.audience.members or self.has_chores():
            self.controller.act(document)

    def has_chores(self) -> bool:
        """The last server that a class was on stays to count its tables, and to delete them."""
        classroom = self.document and self.document.classroom
        return bool(classroom and classroom.tables and not self.peers)

    def stop(self, refusal: RefusalError) -> None:
        self.controller.stop()
        self.audience.cancel_timers()
        for member in list(self._waiting):
            self._stop_waiting(member, refusal)

    def dismiss(self, successor: Document | None) -> None:
        erasers = [
            m
            for m, (command, _) in self._waiting.items()
            if type(command.request) is requests.Erase
        ]
        for member in erasers if isinstance(successor, Closed) else ():
            self.put_out(member, "closed")
            self._stop_waiting(member, None)
        super().dismiss(successor)

    def _require_tables(self, quota: AddressQuota, request: requests.NextRound) -> None:
        """When the address has used up its tables, those who are really there still get theirs."""
        tournament, now = self.document, self.services.clock.now()
        if tournament is None or request.round != len(tournament.rounds) + 1:
            return
        tables = math.ceil(len(tournament.players) / tournament.plan.table_size)
        wait_ms = quota.new_tables.wait_ms(now, min(tables, quota.new_tables.size))
        if wait_ms and len(people_in(tournament.presence) - {ORGANISER}) >= tables:
            wait_ms = 0 if self._rounds.allows(now) else self._rounds.wait_ms(now)
        if wait_ms:
            raise RefusalError(Reason.TOO_MANY_ROOMS, retry_after_ms=wait_ms)

    def _lose_patience(self, member: Member) -> None:
        self._stop_waiting(member, UNAVAILABLE)
        self.audience.send_picture(member)  # After `unavailable`, a client waits for a fresh one.

    def _stop_waiting(self, member: Member, refusal: RefusalError | None) -> None:
        self._waiting.pop(member)[1].cancel()
        self.audience.flush(member)
        member.finish(refusal)
