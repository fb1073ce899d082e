"""Makes a tournament's tables what it says they should be, and brings their results back.

Every server with someone connected runs one, and none is in charge. It looks at the tables, has
the tournament confirmed, and acts on the two (tournament/tables.py and class_tables.py),
again and again.
"""

from asyncio import TimerHandle
from collections.abc import Callable, Collection, Hashable, Sequence
from functools import partial

from wartable_protocol.errors import ErrorCode, RefusalError
from wartable_server.hub.channel import Channel, Channels, Services
from wartable_server.hub.replica import IN_STEP, Job, is_code_in_use
from wartable_server.hub.room_channel import RoomChannel
from wartable_server.hub.shares import Flow
from wartable_server.hub.tournament_audience import TournamentAudience
from wartable_server.room.state import Room
from wartable_server.room.tournament_table import TableSpec
from wartable_server.store.contract import NO_COMMIT, Damaged, Reply, Snapshot, Sync, Verdict
from wartable_server.tournament.class_tables import ClassTables
from wartable_server.tournament.state import Tournament
from wartable_server.tournament.tables import Absence, RoundTables, Sighting, Tables

_LOOK_EVERY_S = 1
# With no overview to keep fresh, looking only makes up for endings that nobody else has seen.
_UNWATCHED_LOOK_EVERY_S = 4
_FIRST_LOOK_S = 0.05
# Endings that come close together share a commit, since a commit costs more in a bigger crowd.
_GATHER_FOR_EACH_TABLE_S = 0.004
# A lesson's tables end all the time, and a child who has finished is still being praised.
_GATHER_IN_A_LESSON_S = 0.8


def _bearing_on_tables(tournament: Tournament) -> object:
    return (
        tournament.players,
        tournament.rounds,
        tournament.outdated,
        tournament.classroom,
        tournament.is_erasing,
    )


class TableReader:
    """Reads one table in the committer's batches, without entering it or ever writing."""

    peers: Sequence[str] = ()

    def __init__(
        self,
        code: str,
        payer: Flow,
        on_read: Callable[[str, Sighting | None, Collection[str]], None],
    ) -> None:
        """`on_read` gets the code, what is there or None for no answer, and any dead servers."""
        self.code = code
        self.payer = payer
        self._on_read = on_read
        self._commit_id = NO_COMMIT
        self._sighting: Sighting = Absence.MISSING  # As of that commit.

    def begin(self) -> Sync:
        known = self._sighting if isinstance(self._sighting, Room) else None
        return Sync(self.code, self._commit_id, known=known)

    def settle(self, reply: Reply, dead_servers: Collection[str]) -> None:
        sighting: Sighting | None = self._sighting
        if isinstance(reply, Snapshot):
            absence = Absence.MISSING if reply.document is None else Absence.TAKEN
            sighting = reply.document if isinstance(reply.document, Room) else absence
            self._commit_id = reply.commit_id if isinstance(sighting, Room) else NO_COMMIT
            self._sighting = sighting if isinstance(sighting, Room) else Absence.MISSING
        elif isinstance(reply, Damaged):
            sighting = Absence.DAMAGED
            self._commit_id, self._sighting = NO_COMMIT, Absence.MISSING
        elif reply is not Verdict.CURRENT:
            sighting = None
        self._on_read(self.code, sighting, dead_servers)


class Stopwatches:
    """Times whatever is asked about in one pass after another, and forgets the rest."""

    def __init__(self) -> None:
        self._now = 0.0
        self._since: dict[Hashable, float] = {}
        self._earlier: dict[Hashable, float] = {}

    def begin_pass(self, now: float) -> None:
        self._now, self._earlier, self._since = now, self._since, {}

    def waited_s(self, key: Hashable) -> float:
        return self._now - self._since.setdefault(key, self._earlier.get(key, self._now))


class Controller:
    def __init__(
        self,
        channel: Channel[Tournament],
        audience: TournamentAudience,
        services: Services,
        rooms: Channels[RoomChannel],
    ) -> None:
        self._channel = channel
        self._audience = audience
        self._services = services
        self._rooms = rooms
        self._loop = services.clock.loop
        self._tournament: Tournament | None = None
        self._tables: Tables | None = None
        self._stopwatches = Stopwatches()
        # All by a table's code.
        self._seen: dict[str, Sighting] = {}
        self._readers: dict[str, TableReader] = {}
        self._steps: dict[str, tuple[int, float]] = {}  # The open one, and when it was first seen.
        self._reading: set[str] = set()
        self._writing: set[str] = set()
        self._look_timer: TimerHandle | None = None
        self._act_timer: TimerHandle | None = None
        self._acts_at = 0.0
        self._is_running = False

    def act(self, tournament: Tournament) -> None:
        """Only on a copy that has just been confirmed, or it might deal an erased table again."""
        self._is_running = True
        tables, date = self._follow(tournament), self._services.clock.date
        self._stopwatches.begin_pass(self._loop.time())
        steps = tables.reconcile(tournament, self._seen, self._stopwatches.waited_s, date)
        if tournament.classroom and not tables.specs:  # Then there is no looking to do it.
            self._show_overview()
        if steps.again_in_s:
            self._act_in(min(steps.again_in_s))
        for spec in steps.for_tables:
            if spec.code not in self._writing:
                self._writing.add(spec.code)
                room = self._rooms.open(spec.code)
                on_written = partial(self._on_written, spec)
                room.submit(Job(spec, room.context(None, spec), on_written, self._channel.payer))
        queued = [job.request for job in self._channel.replica.queue if not job.answer]
        for request in steps.for_tournament:
            if request not in queued:
                self._channel.submit_timed(request)
        if self._look_timer is None and tables.unfinished(self._seen):
            self._look_in(_FIRST_LOOK_S)

    def look_soon(self) -> None:
        if self._is_running:
            self._look_in(_FIRST_LOOK_S)

    def hear_of(self, room: Room) -> None:
        """A hint that this table has ended, or that a child has finished at it."""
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
        self._stopwatches = Stopwatches()

    def _on_written(self, spec: TableSpec, result: Room | RefusalError) -> None:
        """A table's answer to being dealt or brought into line."""
        self._writing.discard(spec.code)
        if isinstance(result, Room):
            self._note(spec.code, Absence.TAKEN if spec.must_go else result)
        elif result.code == ErrorCode.ROOM_DAMAGED:
            self._note(spec.code, Absence.DAMAGED)
        elif is_code_in_use(result):
            self._note(spec.code, Absence.TAKEN)
        else:
            self._seen.pop(spec.code, None)
            return  # The next look tries again.
        if self._writing or (spec.must_go and self._is_in_lesson):
            self._act_soon()
        else:
            self._act_now()

    def _follow(self, tournament: Tournament) -> Tables:
        before, self._tournament = self._tournament, tournament
        if before and self._tables and _bearing_on_tables(before) == _bearing_on_tables(tournament):
            return self._tables
        self._tables = tables = (
            ClassTables(tournament) if tournament.classroom else RoundTables(tournament)
        )
        codes = {spec.code for spec in tables.specs}
        for by_code in (self._seen, self._readers, self._steps):
            for code in by_code.keys() - codes:
                del by_code[code]
        if before and (before.phase, len(before.open_rounds)) != (
            tournament.phase,
            len(tournament.open_rounds),
        ):
            self._show_overview()
        return tables

    def _look_in(self, seconds: float) -> None:
        if self._look_timer:
            self._look_timer.cancel()
        self._look_timer = self._loop.call_later(seconds, self._look)

    def _look(self) -> None:
        self._look_timer = None
        if self._services.is_stopping:
            return
        if self._reading:  # Some shard is slow. The other tables do not wait for it.
            self._have_looked()
        if codes := self._tables.unfinished(self._seen) if self._tables else []:
            is_watched = self._audience.wants_overview
            self._look_in(_LOOK_EVERY_S if is_watched else _UNWATCHED_LOOK_EVERY_S)
        for code in codes:
            if room := self._copy_here(code):
                self._note(code, room)
            elif code not in self._reading and code not in self._writing:
                self._reading.add(code)
                if code not in self._readers:
                    self._readers[code] = TableReader(code, self._channel.payer, self._on_read)
                self._services.committers.of(code).add(self._readers[code], is_timed=True)
        if not self._reading:
            self._have_looked()

    def _copy_here(self, code: str) -> Room | None:
        """A room with people on this server is kept up to date anyway."""
        room = self._rooms.get(code)
        is_kept = room and room.audience.members and room.replica.state is IN_STEP
        return room.document if room and is_kept else None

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
            self._rooms.open(code).check()

    def _act_soon(self) -> None:
        gather_s = len(self._tables.specs) * _GATHER_FOR_EACH_TABLE_S if self._tables else 0
        self._act_in(_GATHER_IN_A_LESSON_S if self._is_in_lesson else gather_s)

    @property
    def _is_in_lesson(self) -> bool:
        classroom = self._tournament and self._tournament.classroom
        return bool(classroom and classroom.lesson)

    def _act_in(self, seconds: float) -> None:
        due_at = self._loop.time() + seconds
        if self._is_running and not (self._act_timer and self._acts_at <= due_at):
            if self._act_timer:
                self._act_timer.cancel()
            self._act_timer, self._acts_at = self._loop.call_later(seconds, self._act_now), due_at

    def _act_now(self) -> None:
        if self._act_timer:
            self._act_timer.cancel()
            self._act_timer = None
        if self._is_running:
            self._channel.check()  # Which comes back to `act`.

    def _show_overview(self) -> None:
        if not (self._tournament and self._tables and self._audience.wants_overview):
            self._audience.show_overview(None)
        elif overview := self._tables.overview(self._tournament, self._seen, self._stalled_s):
            self._audience.show_overview(overview)

    def _stalled_s(self, code: str) -> int:
        now = self._loop.time()
        return round(now - self._steps.get(code, (0, now))[1])
