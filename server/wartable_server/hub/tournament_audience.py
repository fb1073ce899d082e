"""The people whom this server has in one tournament, and when each is sent the picture.

The picture grows with the crowd, and so does the number of changes. So only what concerns someone
goes to them at once, and the rest waits for a time that also grows with the crowd.
"""

from asyncio import AbstractEventLoop, TimerHandle
from dataclasses import dataclass

from wartable_protocol.messages import AnyMessage, Overview, TournamentPicture
from wartable_protocol.tournament_views import TournamentView
from wartable_server.hub.link import Member, Outgoing
from wartable_server.tournament.state import Phase, Tournament
from wartable_server.tournament.view import tournament_view

_WAIT_FOR_EACH_PLAYER_S = 0.02
# During a round, a bigger crowd also has more tables whose endings are news.
_WAIT_FOR_EACH_PLAYER_SQUARED_S = 0.0004
_LONGEST_OVERSEERS_WAIT_S = 0.25


@dataclass(slots=True)
class _Told:
    """What one member was last sent."""

    is_overseer: bool  # The organiser or a watcher.
    view: TournamentView | None = None
    concerns: object = None
    overview: Outgoing | None = None


class _Picture:
    """One stored tournament's view, and what in it concerns each key."""

    def __init__(self, tournament: Tournament, before: "_Picture | None") -> None:
        self.tournament = tournament
        view = tournament_view(tournament)
        self.view: TournamentView = before.view if before and before.view == view else view
        self.player_of = {
            key: player.id
            for player in tournament.players
            for key in (player.key, player.spare_key)
            if key
        }
        table_of = {player: table for table in view.tables for player in table.players}
        self._own = {p.id: (p.id, p.name, p.out, table_of.get(p.id)) for p in view.players}

    def concerns(self, key: bytes | None) -> object:
        own = self._own[self.player_of[key]] if key in self.player_of else None
        return self.view.phase, self.view.round, own

    def message_for(self, key: bytes | None) -> Outgoing:
        you, is_organiser = self.player_of.get(key or b""), key in self.tournament.organiser
        return Outgoing(TournamentPicture(self.tournament.seq, you, is_organiser, self.view))


class TournamentAudience:
    def __init__(self, loop: AbstractEventLoop) -> None:
        self.members: dict[Member, _Told] = {}
        self._loop = loop
        self._picture: _Picture | None = None
        self._overview: Outgoing | None = None
        self._timers: dict[bool, TimerHandle] = {}  # For overseers, and for players.

    def is_player(self, member: Member) -> bool:
        return not self.members[member].is_overseer

    @property
    def has_overseers(self) -> bool:
        return any(told.is_overseer for told in self.members.values())

    def follow(self, tournament: Tournament) -> None:
        before = self._picture
        self._picture = picture = _Picture(tournament, before)
        if before and before.view.phase != picture.view.phase:
            self.cancel_timers()
        for member, told in self.members.items():
            if picture.concerns(member.key) != told.concerns:
                self.send_picture(member)
        for is_overseer in (True, False):
            if is_overseer not in self._timers:
                self._flush_all(is_overseer)

    def add(self, member: Member) -> None:
        assert self._picture is not None
        self.members[member] = _Told(is_overseer=member.key not in self._picture.player_of)
        self.send_picture(member)
        self._send_overview(member)

    def discard(self, member: Member) -> None:
        self.members.pop(member, None)

    def say(self, member: Member, message: AnyMessage) -> None:
        member.link.say(message)

    def send_picture(self, member: Member) -> None:
        if (told := self.members.get(member)) and (picture := self._picture):
            told.view, told.concerns = picture.view, picture.concerns(member.key)
            member.link.send(picture.message_for(member.key))

    def flush(self, member: Member) -> None:
        """Must come before an answer, so that whatever its request caused has been told."""
        told = self.members.get(member)
        if told and self._picture and told.view is not self._picture.view:
            self.send_picture(member)

    def show_overview(self, overview: Overview | None) -> None:
        if overview != (self._overview and self._overview.message):
            self._overview = Outgoing(overview) if overview else None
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

    def _send_overview(self, member: Member) -> None:
        told = self.members[member]
        if told.is_overseer and self._overview and told.overview is not self._overview:
            told.overview = self._overview
            member.link.send(self._overview)

    def _flush_all(self, is_overseer: bool) -> None:
        """Tells those of one kind who are behind, and lets no more news through for a while."""
        assert self._picture is not None
        view = self._picture.view
        self._timers.pop(is_overseer, None)
        behind = [
            member
            for member, told in self.members.items()
            if told.is_overseer == is_overseer and told.view is not view
        ]
        for member in behind:
            self.send_picture(member)
        if behind:
            wait_s = _quiet_s(view, is_overseer=is_overseer)
            timer = self._loop.call_later(wait_s, self._flush_all, is_overseer)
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
