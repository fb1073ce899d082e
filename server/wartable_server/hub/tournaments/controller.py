"""Makes a tournament's tables what it says they should be, and brings their results back.

Every server with someone connected runs one, and none is in charge. It looks at the tables, has
the tournament confirmed, and acts on the two (tournament/tables.py), again and again.
"""

from asyncio import TimerHandle
from collections.abc import Collection
from typing import TYPE_CHECKING, Any

from wartable_protocol.errors import ErrorCode, RefusalError
from wartable_protocol.messages import Overview
from wartable_server.hub.entry_limits import CODE_IN_USE
from wartable_server.hub.live_room import LiveRoom
from wartable_server.hub.replica import IN_STEP
from wartable_server.hub.tournaments.table_reader import TableReader
from wartable_server.room.commands import TableSpec
from wartable_server.room.state import Room
from wartable_server.room.tournament_table import is_dealt_from
from wartable_server.tournament import tables
from wartable_server.tournament.state import Tournament
from wartable_server.tournament.tables import Absence, Sighting, Wanted

if TYPE_CHECKING:
    from wartable_server.hub.tournaments.live import LiveTournament

_LOOK_EVERY_S = 1
# With no overview to keep fresh, looking only makes up for endings that nobody else has seen.
_UNWATCHED_LOOK_EVERY_S = 4
_FIRST_LOOK_S = 0.05
# Endings that come close together share a commit, since a commit costs more in a bigger crowd.
_GATHER_FOR_EACH_TABLE_S = 0.004


class Controller:
    def __init__(self, live: "LiveTournament") -> None:
        self._live = live
        self._hub = live.hub
        self._loop = live.hub.clock.loop
        self._wanted: list[Wanted] = []
        self._wanted_of: Tournament | None = None
        # All by a table's code.
        self._seen: dict[str, Sighting] = {}
        self._readers: dict[str, TableReader] = {}
        self._steps: dict[str, tuple[int, float]] = {}  # The open one, and when it was first seen.
        self._reading: set[str] = set()
        self._writing: set[str] = set()
        self._look_timer: TimerHandle | None = None
        self._act_timer: TimerHandle | None = None
        self._is_running = False

    def act(self, tournament: Tournament) -> None:
        """Only on a copy that has just been confirmed, or it might deal an erased table again."""
        self._is_running = True
        self._follow(tournament)
        steps = tables.reconcile(tournament, self._wanted, self._seen, self._hub.new_code)
        for spec in steps.for_tables:
            if spec.code not in self._writing:
                self._writing.add(spec.code)
                self._hub.live(LiveRoom, spec.code).submit(spec, self)
        queued = [job.command for job in self._live.replica.queue if job.is_timed]
        for command in steps.for_tournament:
            if command not in queued:
                self._live.submit_timed(command)
        if self._look_timer is None and self._unfinished():
            self._look_in(_FIRST_LOOK_S)

    def look_soon(self) -> None:
        if self._is_running:
            self._look_in(_FIRST_LOOK_S)

    def hear_of(self, room: Room) -> None:
        """A hint that this table has ended."""
        self._note(room.table.code, room)
        self._act_soon()

    def forget_servers(self, dead: Collection[str]) -> None:
        for code in self._seen:
            self._clear_of(code, dead)

    def stop(self) -> None:
        self._is_running = False
        for timer in filter(None, [self._look_timer, self._act_timer]):
            timer.cancel()
        self._look_timer = self._act_timer = None
        self._steps.clear()

    def answer(self, live: Any, spec: TableSpec, result: Room | RefusalError) -> None:
        """A table's answer to being dealt or brought into line."""
        self._writing.discard(spec.code)
        if isinstance(result, Room):
            self._note(spec.code, result)
        elif result.code == ErrorCode.ROOM_DAMAGED:
            self._note(spec.code, Absence.DAMAGED)
        elif result.reason in CODE_IN_USE:
            self._note(spec.code, Absence.TAKEN)
        else:
            self._seen.pop(spec.code, None)
            return  # The next look tries again.
        if self._writing:
            self._act_soon()
        else:
            self._act_now()

    def _follow(self, tournament: Tournament) -> None:
        before, self._wanted_of = self._wanted_of, tournament
        if before and (before.players, before.rounds) == (tournament.players, tournament.rounds):
            return
        self._wanted = tables.wanted_tables(tournament)
        codes = {table.spec.code for table in self._wanted}
        for by_code in (self._seen, self._readers, self._steps):
            for code in by_code.keys() - codes:
                del by_code[code]
        if before and len(before.open_rounds) != len(tournament.open_rounds):
            self._show_overview()

    def _unfinished(self) -> list[str]:
        """The tables at which there may be something new to see."""
        return [
            spec.code
            for _, pairing, spec in self._wanted
            if (seen := self._seen.get(spec.code)) is None
            or not pairing.result
            or (isinstance(seen, Room) and seen.running)
        ]

    def _look_in(self, seconds: float) -> None:
        if self._look_timer:
            self._look_timer.cancel()
        self._look_timer = self._loop.call_later(seconds, self._look)

    def _look(self) -> None:
        self._look_timer = None
        if self._hub.is_stopping:
            return
        if self._reading:  # Some shard is slow. The other tables do not wait for it.
            self._have_looked()
        if codes := self._unfinished():
            is_watched = self._live.audience.has_overseers
            self._look_in(_LOOK_EVERY_S if is_watched else _UNWATCHED_LOOK_EVERY_S)
        for code in codes:
            if room := self._copy_here(code):
                self._note(code, room)
            elif code not in self._reading and code not in self._writing:
                self._reading.add(code)
                if code not in self._readers:
                    self._readers[code] = TableReader(code, self._on_read)
                self._hub.committer_for(code).add(self._readers[code], is_timed=True)
        if not self._reading:
            self._have_looked()

    def _copy_here(self, code: str) -> Room | None:
        """A room with people on this server is kept up to date anyway."""
        live = self._hub.lives.get((LiveRoom, code))
        is_kept = live and live.has_people and live.replica.state is IN_STEP
        return live.document if live and is_kept else None

    def _on_read(self, code: str, sighting: Sighting | None, dead: Collection[str]) -> None:
        self._reading.discard(code)
        if sighting is not None:
            self._note(code, sighting)
            self._clear_of(code, dead)
        if not self._reading:
            self._have_looked()

    def _have_looked(self) -> None:
        if self._is_running:
            self._show_overview()
            self._act_now()

    def _note(self, code: str, sighting: Sighting) -> None:
        self._seen[code] = sighting
        if isinstance(sighting, Room) and (match := sighting.running):
            if code not in self._steps or self._steps[code][0] != match.step:
                self._steps[code] = match.step, self._loop.time()
        else:
            self._steps.pop(code, None)

    def _clear_of(self, code: str, dead: Collection[str]) -> None:
        """Opening a room is what strikes out a dead server's word on who is there."""
        room = self._seen.get(code)
        if dead and isinstance(room, Room) and any(server in dead for server in room.servers):
            self._hub.live(LiveRoom, code).check()

    def _act_soon(self) -> None:
        if self._is_running and self._act_timer is None:
            wait_s = len(self._wanted) * _GATHER_FOR_EACH_TABLE_S
            self._act_timer = self._loop.call_later(wait_s, self._act_now)

    def _act_now(self) -> None:
        if self._act_timer:
            self._act_timer.cancel()
            self._act_timer = None
        if self._is_running:
            self._live.check()  # Which comes back to `act`.

    def _show_overview(self) -> None:
        audience, now = self._live.audience, self._loop.time()
        shown = len(self._wanted_of.open_rounds) if self._wanted_of else 0
        if not (shown and audience.has_overseers):
            audience.show_overview(None)
            return
        if not self._wanted[-1].round.is_open:  # The figures of the round before still stand.
            return
        figures = []
        for played, pairing, spec in self._wanted:
            room = self._seen.get(spec.code)
            if played.number == shown and isinstance(room, Room) and is_dealt_from(room, spec):
                _, since = self._steps.get(spec.code, (0, now))
                figures.append(tables.figures(pairing, room, round(now - since)))
        audience.show_overview(Overview(shown, figures))
