"""One server's copy of one document, and the compare-and-set that keeps it true. It does no I/O.

`begin` applies the queued commands to the copy, and says what to ask of the store. `settle` takes
the store's reply, and only then says what anyone may be told. One turn is in flight at a time.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Generic, TypeVar

from msgspec import Struct

from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.messages import Update
from wartable_server.change import Change
from wartable_server.hub.effects import (
    Announce,
    Answer,
    Confirm,
    Effect,
    Pause,
    ReportBug,
    RetryLater,
    SetAside,
    Vanish,
)
from wartable_server.store.contract import (
    NO_COMMIT,
    Damaged,
    Document,
    Reply,
    Snapshot,
    Sync,
    Verdict,
    Write,
)

D = TypeVar("D", bound=Document)
C = TypeVar("C")

RETRY_S = 0.4
_RESERVED_RETRY_S = 0.05
MAX_LOST_RACES = 32  # Enough to sit out another server's reservation.

UNAVAILABLE = RefusalError(Reason.STORE_UNAVAILABLE, retry_after_ms=round(RETRY_S * 1000))
_TOO_BUSY = RefusalError(Reason.ROOM_BUSY, retry_after_ms=round(RETRY_S * 1000))
SERVER_ERROR = RefusalError(Reason.SERVER_ERROR)


@dataclass(frozen=True, slots=True)
class Model(Generic[D, C]):
    """All that a replica knows of its kind of document."""

    kind: type[D]
    draft: Callable[[D | None, Sequence[C]], list[Change[D]]]
    write_of: Callable[[D | None, D, bytes, Sequence[str], Sequence[Update]], Write]
    refusal_for: Callable[[Document], RefusalError]  # When the code is another kind's.


class State(Enum):
    IN_STEP = auto()  # As far as we know. Every turn checks.
    OUTCOME_UNKNOWN = auto()  # A commit may have been stored, or may still be on its way.
    DAMAGED = auto()


IN_STEP, OUTCOME_UNKNOWN, DAMAGED = State


class Job(Struct, Generic[C]):
    command: C
    requester: Any = None  # Who is to be answered.
    is_timed: bool = False  # A timer's command, which gives way to people's.


class Turn(Struct, Generic[D, C]):
    sync: Sync
    jobs: list[Job[C]]  # To be queued again, if the race is lost.
    drafted: list[Job[C]]  # The same, after any housekeeping.
    changes: list[Change[D]]
    bugs: Sequence[tuple[Job[C], Exception]]


class Replica(Generic[D, C]):
    def __init__(
        self, code: str, model: Model[D, C], server: str, new_commit_id: Callable[[], bytes]
    ) -> None:
        self.code = code
        self.state = IN_STEP
        self.queue: list[Job[C]] = []
        self.needs_check = False
        # In a row. With any it may hold a reservation, which only its next turn gives up.
        self.lost_races = 0
        # A new copy starts as "no such document", which the first reply confirms or corrects.
        self.document: D | None = None
        self._commit_id = NO_COMMIT
        self._refusal = UNAVAILABLE  # What every job gets, unless the state is IN_STEP.
        self._model = model
        self._server = server
        self._new_commit_id = new_commit_id

    def submit(self, job: Job[C]) -> RefusalError | None:
        if self.state is not IN_STEP:
            return self._refusal
        self.queue.append(job)
        return None

    def begin(self, housekeeping: Sequence[C], peers: Sequence[str]) -> Turn[D, C] | None:
        """None if there is nothing to ask. `housekeeping` is applied first, and never queued."""
        jobs, self.queue = self.queue, []
        contender = self._server if self.lost_races else ""
        must_ask, self.needs_check = self.needs_check or contender, False
        drafted = [*map(Job, housekeeping), *jobs] if housekeeping else jobs
        bugs: Sequence[tuple[Job[C], Exception]] = ()
        try:
            changes, write = self._draft(drafted, peers)
        except Exception:
            drafted, bugs = self._without_bugs(drafted, peers)
            jobs = [job for job in jobs if not any(job is bad for bad, _ in bugs)]
            changes, write = self._draft(drafted, peers)
        # A refusal waits for the store too, because the copy that caused it may be stale.
        if not (write or must_ask or bugs or any(job.requester for job in jobs)):
            return None
        sync = Sync(self.code, self._commit_id, write, contender, self.document)
        return Turn(sync, jobs, drafted, changes, bugs)

    def settle(self, turn: Turn[D, C], reply: Reply) -> list[Effect[D]]:
        effects: list[Effect[D]]
        if reply is Verdict.CURRENT:
            effects = self._commit(turn)
        elif reply is Verdict.RESERVED:
            effects = self._try_again(turn) or [RetryLater(_RESERVED_RETRY_S)]
        elif isinstance(reply, Snapshot):
            effects = self._catch_up(turn, reply)
        elif isinstance(reply, Damaged):
            effects = self._set_aside(turn, reply)
        else:
            effects = self._lose_touch(turn)
        for job, error in turn.bugs:
            effects.append(ReportBug(job.command, error, bool(job.requester)))
            effects += _refuse([job], SERVER_ERROR)
        return effects

    def pause(self) -> list[Effect[D]]:
        """The store is known to be down, so nobody need wait for a turn to find that out."""
        if self.document is None or self.state is not IN_STEP:
            return self._refuse_all([], UNAVAILABLE)
        return self._doubt([])

    def _draft(
        self, jobs: list[Job[C]], peers: Sequence[str]
    ) -> tuple[list[Change[D]], Write | None]:
        before = self.document
        changes = self._model.draft(before, [job.command for job in jobs])
        after = changes[-1].document if changes else before
        # After an unknown outcome we write even with no news. The lost commit may still be on its
        # way, and moving the commit id is what makes sure that it can no longer land.
        if after is None or (after is before and self.state is not OUTCOME_UNKNOWN):
            return changes, None
        updates = [change.update for change in changes if change.update] if peers else ()
        return changes, self._model.write_of(before, after, self._new_commit_id(), peers, updates)

    def _without_bugs(
        self, jobs: list[Job[C]], peers: Sequence[str]
    ) -> tuple[list[Job[C]], list[tuple[Job[C], Exception]]]:
        sound: list[Job[C]] = []
        bugs = []
        for job in jobs:
            try:
                self._draft([*sound, job], peers)
                sound.append(job)
            except Exception as error:
                bugs.append((job, error))
        return sound, bugs

    def _commit(self, turn: Turn[D, C]) -> list[Effect[D]]:
        if turn.sync.write:
            self._commit_id = turn.sync.write.commit_id
        effects: list[Effect[D]] = []
        jobs = iter(turn.drafted)
        for change in turn.changes:
            document = change.document
            if document is not None and document is not self.document:
                self.document = document
                updates = (change.update,) if change.update else ()
                effects.append(Announce(document, updates, is_ours=True))
            for refusal in change.refusals:
                if (job := next(jobs)).requester:
                    result = refusal or document
                    assert result is not None
                    effects.append(Answer(job.requester, job.command, result))
        self.lost_races = 0
        effects.append(self._confirm(is_told=True))
        return effects

    def _catch_up(self, turn: Turn[D, C], snapshot: Snapshot) -> list[Effect[D]]:
        """Someone else got there first. Our jobs will be applied again, to what they stored."""
        stored = snapshot.document
        if stored is None:
            self.document, self._commit_id = None, NO_COMMIT
            return [self._confirm(is_told=False), *self._try_again(turn)]
        if not isinstance(stored, self._model.kind):
            self._forget(IN_STEP)
            return [Vanish(stored), *self._refuse_all(turn.jobs, self._model.refusal_for(stored))]
        self.document, self._commit_id = stored, snapshot.commit_id
        return [
            Announce(stored, snapshot.missed or (), is_ours=False),
            self._confirm(is_told=snapshot.missed is not None),
            *self._try_again(turn),
        ]

    def _confirm(self, *, is_told: bool) -> Confirm | Vanish:
        was_in_step, self.state = self.state is IN_STEP, IN_STEP
        return Vanish(None) if self.document is None else Confirm(is_told and was_in_step)

    def _try_again(self, turn: Turn[D, C]) -> list[Effect[D]]:
        if self.state is not IN_STEP:
            self.needs_check = True
            return self._refuse_all(turn.jobs, self._refusal)
        self.queue[:0] = turn.jobs
        # Only people contend for a turn. So a far server's player beats a near server's timer.
        is_for_people = any(job.requester for job in turn.jobs) or (
            turn.sync.write and not any(job.is_timed for job in turn.jobs)
        )
        if is_for_people or self.lost_races:
            self.lost_races += 1
        if self.lost_races < MAX_LOST_RACES:
            return []
        self.lost_races, self.needs_check = 0, True
        return [*self._refuse_all([], _TOO_BUSY), RetryLater(RETRY_S)]

    def _lose_touch(self, turn: Turn[D, C]) -> list[Effect[D]]:
        """The jobs may have been stored, so they are never applied again."""
        self.lost_races = 0
        if self.document is None and not turn.sync.write and self.state is IN_STEP:
            return self._refuse_all(turn.jobs, UNAVAILABLE)  # There is nothing to put right later.
        return self._doubt(turn.jobs)

    def _doubt(self, in_flight: list[Job[C]]) -> list[Effect[D]]:
        news = [] if self.state is OUTCOME_UNKNOWN else [Pause()]
        self.state, self._refusal, self.needs_check = OUTCOME_UNKNOWN, UNAVAILABLE, True
        return [*news, *self._refuse_all(in_flight, UNAVAILABLE), RetryLater(RETRY_S)]

    def _set_aside(self, turn: Turn[D, C], damaged: Damaged) -> list[Effect[D]]:
        self._refusal = refusal = RefusalError(damaged.reason)
        news = [] if self.state is DAMAGED else [SetAside(refusal)]
        self._forget(DAMAGED)
        return [*news, *self._refuse_all(turn.jobs, refusal)]

    def _forget(self, state: State) -> None:
        self.state, self.document, self._commit_id, self.lost_races = state, None, NO_COMMIT, 0

    def _refuse_all(self, in_flight: list[Job[C]], refusal: RefusalError) -> list[Effect[D]]:
        jobs, self.queue = in_flight + self.queue, []
        return _refuse(jobs, refusal)


def _refuse(jobs: list[Job[C]], refusal: RefusalError) -> list[Effect[D]]:
    return [Answer(job.requester, job.command, refusal) for job in jobs if job.requester]
