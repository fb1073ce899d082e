"""The people whom this server has in one tournament, and when each is sent the picture.

The picture grows with the crowd, and so does the number of changes. So only what concerns someone
goes to them at once, and the rest waits for a time that also grows with the crowd.
"""

from asyncio import TimerHandle
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from msgspec.structs import replace

from wartable_protocol.messages import AnyMessage, Overview, TournamentPicture
from wartable_protocol.tournament_views import TournamentView
from wartable_server.hub.clock import Clock
from wartable_server.hub.link import Member, Outgoing
from wartable_server.hub.shares import Flow
from wartable_server.hub.turns import Turns
from wartable_server.tournament.state import Phase, Tournament
from wartable_server.tournament.view import Role, own_tables, views_of

_WAIT_FOR_EACH_PLAYER_S = 0.02
# During a round, a bigger crowd also has more tables whose endings are news.
_WAIT_FOR_EACH_PLAYER_SQUARED_S = 0.0004
_LONGEST_OVERSEERS_WAIT_S = 0.25
# In all the pictures that go out in one turn of the loop: 32 of the biggest, or all of a class's.
ENTRANTS_A_TURN = 8192
_LEAST_ENTRANTS = 64  # A picture of fewer costs about as much.


@dataclass(slots=True)
class _Told:
    """What one member was last sent."""

    is_overseer: bool  # The organiser or a watcher.
    lesson: int | None = None  # The one whose word they came with.
    view: TournamentView | None = None
    concerns: object = None
    overview: Outgoing | None = None
    awaits_overview: bool = False


class _Picture:
    """One stored tournament's views, and what in them concerns each key."""

    def __init__(self, tournament: Tournament, before: "_Picture | None") -> None:
        self.tournament = tournament
        # The very same view as before, where nothing in it has changed.
        self.views: dict[Role, TournamentView] = {
            role: before.views[role] if before and before.views[role] == view else view
            for role, view in views_of(tournament).items()
        }
        self.view = view = self.views[Role.INSIDER]
        self.lesson = tournament.classroom.lesson if tournament.classroom else None
        self.player_of = {key: player.id for player in tournament.players for key in player.keys}
        self._table_of = {player: table for table in view.tables for player in table.players}
        if tournament.classroom:
            self._table_of = own_tables(tournament.classroom)
        self._shared: dict[Role, tuple[int, Outgoing]] = {}  # Each with its date.
        self._own = {p.id: (p.id, p.name, p.out, self._table_of.get(p.id)) for p in view.players}

    def role_of(self, key: bytes | None, told: _Told) -> Role:
        if key in self.tournament.organiser:
            return Role.ORGANISER
        has_word = self.lesson and told.lesson == self.lesson.number
        return Role.INSIDER if key or has_word or not self.tournament.classroom else Role.STRANGER

    def table_of(self, key: bytes | None) -> str | None:
        table = self._table_of.get(self.player_of[key]) if key in self.player_of else None
        return table.room if table else None

    def concerns(self, key: bytes | None) -> object:
        own = self._own[self.player_of[key]] if key in self.player_of else None
        return self.view.phase, self.view.round, own

    def outgoing_for(self, key: bytes | None, role: Role, date: int) -> Outgoing:
        """Those who do not play see the same, so it is encoded once for them all."""
        if key in self.player_of:
            return Outgoing(self._message_for(key, role, date))
        if role not in self._shared or self._shared[role][0] != date:
            self._shared[role] = date, Outgoing(self._message_for(None, role, date))
        return self._shared[role][1]

    def _message_for(self, key: bytes | None, role: Role, date: int) -> TournamentPicture:
        you, view = self.player_of.get(key or b""), self.views[role]
        if self.lesson and view.lesson:
            time_left_ms = max(self.lesson.ends_at - date, 0) * 1000
            view = replace(view, lesson=replace(view.lesson, time_left_ms=time_left_ms))
            if you in self._table_of:
                view = replace(view, tables=[self._table_of[you]])
        return TournamentPicture(self.tournament.seq, you, role is Role.ORGANISER, view)


class TournamentAudience:
    def __init__(self, clock: Clock, turns: Turns) -> None:
        self.members: dict[Member, _Told] = {}
        self._clock = clock
        self._turns, self._flow = turns, Flow(turns.crowds)
        self._picture: _Picture | None = None
        self._overview: Outgoing | None = None
        self._totals: Outgoing | None = None  # All of a lesson's overview that its children see.
        self._timers: dict[bool, TimerHandle] = {}  # For overseers, and for players.
        self._due: dict[Member, None] = {}  # Those whose picture waits for a later turn.
        self._is_sending = False

    def is_player(self, member: Member) -> bool:
        return not self.members[member].is_overseer

    def has_word(self, member: Member) -> bool:
        lesson = self._picture and self._picture.lesson
        return bool(lesson and self.members[member].lesson == lesson.number)

    @property
    def wants_overview(self) -> bool:
        if self._picture and self._picture.lesson:
            return bool(self.members)
        return any(told.is_overseer for told in self.members.values())

    def follow(self, tournament: Tournament) -> None:
        before = self._picture
        self._picture = picture = _Picture(tournament, before)
        if before and before.view.phase != picture.view.phase:
            self.cancel_timers()
        if before and picture.tournament.classroom and before.view.phase != picture.view.phase:
            self._overview = self._totals = None
        self.send_pictures(
            member
            for member, told in self.members.items()
            if picture.concerns(member.key) != told.concerns
        )
        for is_overseer in (True, False):
            if is_overseer not in self._timers:
                self._flush_all(is_overseer)

    def add(self, member: Member, *, has_word: bool) -> None:
        picture = self._picture
        assert picture is not None
        lesson = picture.lesson.number if picture.lesson and has_word else None
        self.members[member] = _Told(member.key not in picture.player_of, lesson)
        self.send_picture(member)
        self._send_overview(member)

    def discard(self, member: Member) -> None:
        self.members.pop(member, None)
        self._due.pop(member, None)

    def send(self, member: Member, outgoing: Outgoing) -> None:
        member.link.send(outgoing)

    def send_pictures(self, members: Iterable[Member]) -> None:
        self._due.update(dict.fromkeys(members))
        if self._due and not self._is_sending:
            self._is_sending = True
            self._turns.run(self._flow, self._send_due)

    def send_picture(self, member: Member) -> None:
        self._due.pop(member, None)
        if (told := self.members.get(member)) and (picture := self._picture):
            role = picture.role_of(member.key, told)
            told.view, told.concerns = picture.views[role], picture.concerns(member.key)
            member.quota.share.expect(picture.tournament.code)
            if table := picture.table_of(member.key):
                member.quota.share.expect(table)
            member.link.send(picture.outgoing_for(member.key, role, self._clock.date))
            if told.awaits_overview:
                self._send_overview(member)

    def flush(self, member: Member) -> None:
        """Must come before an answer, so that whatever its request caused has been told."""
        told = self.members.get(member)
        if told and (member in self._due or self._is_behind(member, told)):
            self.send_picture(member)

    def show_overview(self, overview: Overview | None) -> None:
        if overview != (self._overview and self._overview.message):
            self._overview = Outgoing(overview) if overview else None
        totals = replace(overview, tables=(), players=None) if overview else None
        if totals != (self._totals and self._totals.message):
            self._totals = Outgoing(totals) if totals else None
        for member in self.members:
            self._send_overview(member)

    def tell_now(self, message: AnyMessage) -> None:
        """A picture would tell a client that all is well again, so none may be left waiting."""
        outgoing = Outgoing(message)
        for member in self.members:
            self.flush(member)
            member.link.send(outgoing)

    def cancel_timers(self) -> None:
        while self._timers:
            self._timers.popitem()[1].cancel()

    def _send_due(self) -> None:
        self._is_sending = False
        entrants = len(self._picture.view.players) if self._picture else 0
        some = list(islice(self._due, ENTRANTS_A_TURN // max(entrants, _LEAST_ENTRANTS)))
        for member in some:
            self.send_picture(member)
        self._turns.spend_on_writes(len(some))
        if self._due:
            self._is_sending = True
            self._turns.queue(self._flow, self._send_due)

    def _send_overview(self, member: Member) -> None:
        told = self.members[member]
        if self._picture and self._picture.tournament.classroom:
            role = self._picture.role_of(member.key, told)
            overview = {Role.ORGANISER: self._overview, Role.INSIDER: self._totals}.get(role)
        else:
            overview = self._overview if told.is_overseer else None
        # It may be of a round that they have yet to hear of. Then it follows their picture.
        told.awaits_overview = member in self._due
        if overview and told.overview is not overview and not told.awaits_overview:
            told.overview = overview
            member.link.send(overview)

    def _is_behind(self, member: Member, told: _Told) -> bool:
        picture = self._picture
        return bool(picture and told.view is not picture.views[picture.role_of(member.key, told)])

    def _flush_all(self, is_overseer: bool) -> None:
        """Tells those of one kind who are behind, and lets no more news through for a while."""
        assert self._picture is not None
        view = self._picture.view
        self._timers.pop(is_overseer, None)
        behind = [
            member
            for member, told in self.members.items()
            if told.is_overseer == is_overseer and self._is_behind(member, told)
        ]
        self.send_pictures(behind)
        if behind:
            wait_s = _quiet_s(view, is_overseer=is_overseer)
            timer = self._clock.loop.call_later(wait_s, self._flush_all, is_overseer)
            self._timers[is_overseer] = timer


def _quiet_s(view: TournamentView, *, is_overseer: bool) -> float:
    """The least time between two pictures that have only other people's news."""
    players = len(view.players)
    wait_s = players * _WAIT_FOR_EACH_PLAYER_S
    if is_overseer:
        return min(wait_s, _LONGEST_OVERSEERS_WAIT_S)
    if view.phase == Phase.PLAYING:
        return max(wait_s, players**2 * _WAIT_FOR_EACH_PLAYER_SQUARED_S)
    return wait_s
