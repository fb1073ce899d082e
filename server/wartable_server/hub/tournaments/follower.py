"""A session's requests to a tournament: each becomes a command, and gets its answer."""

from asyncio import TimerHandle
from typing import TYPE_CHECKING

from wartable_protocol import requests
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.fields import hash_key, tidy_code
from wartable_server.hub import entry_limits
from wartable_server.hub.replica import UNAVAILABLE
from wartable_server.hub.tournaments import translate
from wartable_server.hub.tournaments.live import LiveTournament
from wartable_server.tournament import commands, view
from wartable_server.tournament.apply import has_taken_effect
from wartable_server.tournament.commands import Command
from wartable_server.tournament.state import Tournament

if TYPE_CHECKING:
    from wartable_server.hub.session import Session

_Visit = requests.JoinTournament | requests.ResumeTournament | requests.WatchTournament

# After this long with a table out of reach, the organiser is told so. The work goes on.
_TABLES_PATIENCE_S = 5
# Less than a room, so that one address can hold the biggest tournaments all day.
_ROOMS_FOR_A_TABLE = 1 / 8


class Follower:
    def __init__(self, session: "Session") -> None:
        self.link = session.link
        self.live: LiveTournament | None = None
        self.key: bytes | None = None
        self._session = session
        self._hub = session.hub
        self._request: requests.TournamentRequest | requests.Leave | None = None
        self._waiting: tuple[LiveTournament, Command, TimerHandle] | None = None

    def begin(self, request: requests.TournamentRequest | requests.Leave) -> None:
        """Raises a refusal, or sees to it that the session's request is finished."""
        self._request = request
        match request:
            case requests.CreateTournament():
                self._create(request)
            case _ if isinstance(request, _Visit):
                self._visit(request)
            case requests.Leave():
                self._leave()
            case requests.RoundTables():
                self._inside().submit(commands.Look(), self)
            case _:
                self._organise(request)

    def answer(
        self, live: LiveTournament, command: Command, result: Tournament | RefusalError
    ) -> None:
        try:
            if isinstance(result, RefusalError):
                self._refuse(command, result)
            else:
                self._succeed(live, command, result)
        except Exception as error:
            self._session.fail(error)

    def answer_if_done(self, tournament: Tournament) -> None:
        if self._waiting and has_taken_effect(tournament, self._waiting[1]):
            self.stop_waiting(None)

    def stop_waiting(self, refusal: RefusalError | None) -> None:
        assert self._waiting is not None
        (live, _, timer), self._waiting = self._waiting, None
        timer.cancel()
        del live.waiting[self]
        self._finish(refusal)

    def put_out(self) -> None:
        self.live = self.key = None

    def go(self) -> None:
        if live := self.live:
            self.put_out()
            live.release(self)

    def _create(self, request: requests.CreateTournament) -> None:
        hub, plan = self._hub, translate.plan_of(request, self._hub.config)
        entry_limits.pay_for_new_room(self._session)
        tournament = Tournament(hub.new_code(), hash_key(request.key), plan, hub.new_secret())
        command = commands.Create(tournament, hub.server_id)
        hub.live(LiveTournament, tournament.code).submit(command, self)

    def _visit(self, request: _Visit) -> None:
        hub, code, key = self._hub, tidy_code(request.tournament), _key_of(request)
        is_here = self.live and self.live.code == code and key and self.key in (None, key)
        if self._session.is_inside and not is_here:
            raise RefusalError(Reason.ALREADY_IN_ROOM)
        if code is None:
            raise RefusalError(Reason.NO_SUCH_TOURNAMENT)
        is_limited = entry_limits.is_limited_to_resuming(self._session, has_key=bool(key))
        command: Command
        if key is None:
            command = commands.Watch(hub.server_id, hub.config.limits.max_spectators)
        elif isinstance(request, requests.JoinTournament) and not is_limited:
            command = commands.Join(key, request.name, request.face, hub.server_id)
        else:
            command = commands.Resume(key, hub.server_id)
        hub.live(LiveTournament, code).submit(command, self)

    def _leave(self) -> None:
        live = self._inside()
        if self.key and not live.audience.members[self].is_overseer:
            live.submit(commands.Leave(self.key), self)
        else:
            live.audience.put_out(self, "left")
            live.release(self)
            self._finish(None)

    def _organise(self, request: translate.OrganiserRequest) -> None:
        if isinstance(request, requests.ConfigureTournament):
            translate.plan_of(request, self._hub.config)
        live = self._inside()
        if self.key is None or not live.audience.members[self].is_overseer:
            raise RefusalError(Reason.NOT_ORGANISER)
        if isinstance(request, requests.NextRound):
            entry_limits.refuse_if_deep_in_debt(self._session)
        live.submit(translate.for_organiser(request, self.key, self._hub), self)

    def _succeed(self, live: LiveTournament, command: Command, tournament: Tournament) -> None:
        request = self._request
        if isinstance(request, requests.CreateTournament | _Visit):
            self._enter(live, tournament, _key_of(request))
        elif isinstance(request, requests.RoundTables):
            live.audience.catch_up(self)
            self._session.say(view.round_report(tournament, request.round))
        elif isinstance(command, commands.NextRound):
            is_repeat = tournament.next_secret != command.next_secret
            tables = 0 if is_repeat else len(tournament.rounds[-1].tables)
            self._session.quota.new_rooms.spend(self._hub.clock.now(), tables * _ROOMS_FOR_A_TABLE)
        if has_taken_effect(tournament, command):
            self._finish(None)
        else:
            timer = self._hub.clock.loop.call_later(_TABLES_PATIENCE_S, self._lose_patience)
            self._waiting, live.waiting[self] = (live, command, timer), None

    def _enter(self, live: LiveTournament, tournament: Tournament, key: bytes | None) -> None:
        if key and key != tournament.organiser and not tournament.player_of(key):
            raise RefusalError(Reason.PLACE_GONE)  # Later in the same commit.
        self._hub.meter.resumes_total += isinstance(self._request, requests.ResumeTournament)
        self.live, self.key = live, key
        live.admit(self)

    def _refuse(self, command: Command, refusal: RefusalError) -> None:
        request = self._request
        if isinstance(request, requests.CreateTournament):
            if entry_limits.needs_another_code(self._session, refusal):
                self._create(request)
                return
        elif isinstance(request, _Visit):
            refusal = entry_limits.turn_away(
                self._session,
                refusal,
                was_resume=isinstance(command, commands.Resume),
                was_join=isinstance(request, requests.JoinTournament),
            )
        self._finish(refusal)

    def _lose_patience(self) -> None:
        live = self.live
        self.stop_waiting(UNAVAILABLE)
        if live:  # After `unavailable`, a client waits for a fresh picture.
            live.audience.send_picture(self)

    def _finish(self, refusal: RefusalError | None) -> None:
        if self.live:
            self.live.audience.catch_up(self)
        self._session.finish(refusal)

    def _inside(self) -> LiveTournament:
        if self.live is None:
            raise RefusalError(Reason.NOT_IN_TOURNAMENT)
        return self.live


def _key_of(request: requests.CreateTournament | _Visit) -> bytes | None:
    return None if isinstance(request, requests.WatchTournament) else hash_key(request.key)
