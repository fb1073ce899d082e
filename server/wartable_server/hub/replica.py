"""One server's copy of one document, and the compare-and-set that keeps it true. It does no I/O.

`begin` applies the queued commands to the copy, and says what to ask of the store. `settle` takes
the store's reply, and only then says what anyone may be told. One turn is in flight at a time.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import count
from typing import Generic

from msgspec import Struct

from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.messages import AnyMessage, Update
from wartable_server.document import Change, Closed, Command, D, Document, ErasedError
from wartable_server.hub.shares import Flow
from wartable_server.store.contract import NO_COMMIT, Damaged, Reply, Snapshot, Sync, Verdict, Write
from wartable_server.store.format import write_of

RETRY_S = 0.4
_RESERVED_RETRY_S = 0.05
MAX_LOST_RACES = 32  # Enough to sit out another server's reservation.
MAX_JOBS = 32  # In one turn, which nothing can interrupt. A crowd may ask all at once.

UNAVAILABLE = RefusalError(Reason.STORE_UNAVAILABLE, retry_after_ms=round(RETRY_S * 1000))
_TOO_BUSY = RefusalError(Reason.ROOM_BUSY, retry_after_ms=round(RETRY_S * 1000))
SERVER_ERROR = RefusalError(Reason.SERVER_ERROR)


@dataclass(frozen=True, slots=True)
class Model(Generic[D]):
    """The rules of one kind of document."""

    kind: type[D]
    draft: Callable[[D | None, Sequence[Command]], list[Change[D]]]
    handlers: Mapping[type, object]
    replies: Mapping[type, Callable[..., AnyMessage]]
    other_kind: Reason  # For a code that something else has.
    outside: Reason  # For a request from someone who is not in it.
    is_costly: Callable[[D, Command], bool] | None = None  # A turn takes only one that is.


def is_code_in_use(refusal: RefusalError) -> bool:
    """Whether something new was refused because it had hit on a code that is taken."""
    taken = (
        Reason.CODE_TAKEN,
        Reason.ROOM_CLOSED,
        Reason.ROOM_ERASED,
        Reason.IS_ROOM,
        Reason.IS_TOURNAMENT,
    )
    return refusal.reason in taken


class State(Enum):
    IN_STEP = auto()  # As far as we know. Every turn checks.
    OUTCOME_UNKNOWN = auto()  # A commit may have been stored, or may still be on its way.
    DAMAGED = auto()


IN_STEP, OUTCOME_UNKNOWN, DAMAGED = State
_CURRENT = Verdict.CURRENT  # Python 3.11 is slow to look up an enum's member.


Answerer = Callable[[D | RefusalError], None]


class Job(Command, Generic[D], frozen=True):
    """`answer` gets the document just after the command, once that is stored, or a refusal.

    A timer's job has none, and gives way to people's.
    """

    answer: Answerer[D] | None = None
    payer: Flow | None = None


class Turn(Struct, Generic[D], gc=False):
    sync: Sync
    jobs: list[Job[D]]  # To be queued again, if the race is lost.
    drafted: list[Job[D]]  # The same, after any housekeeping.
    changes: list[Change[D]]
    bugs: Sequence[tuple[Job[D], Exception]]


# Effects: what a replica asks its channel to do, in the order in which it must be done.


class Commit(Struct, Generic[D], gc=False):
    """These changes are stored. Everyone may hear of each, and then its jobs may be answered."""

    changes: list[Change[D]]
    jobs: list[Job[D]]  # One for each of their `refusals`.


class Adopt(Struct, Generic[D], gc=False):
    """Another server has stored this, and has told its own people these updates."""

    document: D
    updates: Sequence[Update]


class Answer(Struct, Generic[D], gc=False):
    """For a job that has made no change to tell of."""

    to: Answerer[D]
    result: D | RefusalError


class Confirm(Struct, gc=False):
    """The copy is what the store holds. Without `is_told`, updates have not said it all."""

    is_told: bool


class Vanish(Struct):
    """The document is no more. It has expired, or something else has its code."""

    successor: Document | None


class Pause(Struct):
    """The store has failed. A `Confirm` will end this."""


class SetAside(Struct):
    """What is stored cannot be read. A `Confirm` will follow if it is mended."""

    refusal: RefusalError


class ReportBug(Struct, Generic[D], gc=False):
    """Applying this command raised something other than a refusal."""

    job: Job[D]
    error: Exception


class RetryLater(Struct):
    after_s: float


_Trouble = Vanish | Pause | SetAside | RetryLater
Effect = Commit[D] | Adopt[D] | Answer[D] | Confirm | ReportBug[D] | _Trouble
_ALL_TOLD = Confirm(is_told=True)


class Replica(Generic[D]):
    def __init__(
        self, code: str, model: Model[D], server: str, new_commit_id: Callable[[], bytes]
    ) -> None:
        self.code = code
        self.state = IN_STEP
        self.queue: list[Job[D]] = []
        self.needs_check = False
        # In a row. With any it may hold a reservation, which only its next turn gives up.
        self.lost_races = 0
        # A new copy starts as "no such document", which the first reply confirms or corrects.
        self.document: D | None = None
        self._commit_id = NO_COMMIT
        self._is_lifted = False
        self._refusal = UNAVAILABLE  # What every job gets, unless the state is IN_STEP.
        self._model = model
        self._server = server
        self._new_commit_id = new_commit_id

    def submit(self, job: Job[D]) -> RefusalError | None:
        if self.state is not IN_STEP:
            return self._refusal
        self.queue.append(job)
        return None

    def begin(self, housekeeping: Sequence[Job[D]], peers: Sequence[str]) -> Turn[D] | None:
        """None if there is nothing to ask. `housekeeping` is applied first, and never queued."""
        jobs, self.queue = self.queue, []
        if len(jobs) > MAX_JOBS:
            jobs = _each_sender_in_turn(jobs)
            jobs, self.queue = jobs[:MAX_JOBS], jobs[MAX_JOBS:]
        if self._model.is_costly:
            jobs = self._with_one_costly(jobs, self._model.is_costly)
        contender = self._server if self.lost_races else ""
        must_ask, self.needs_check = self.needs_check or contender, False
        drafted = [*housekeeping, *jobs] if housekeeping else jobs
        bugs: Sequence[tuple[Job[D], Exception]] = ()
        try:
            changes, write = self._draft(drafted, peers)
        except Exception:
            drafted, bugs = self._without_bugs(drafted, peers)
            jobs = _without(jobs, [job for job, _ in bugs])
            changes, write = self._draft(drafted, peers)
        # A refusal waits for the store too, because the copy that caused it may be stale.
        if not (write or must_ask or bugs or any(job.answer for job in jobs)):
            return None
        sync = Sync(self.code, self._commit_id, write, contender, self.document)
        return Turn(sync, jobs, drafted, changes, bugs)

    def settle(self, turn: Turn[D], reply: Reply) -> list[Effect[D]]:
        effects: list[Effect[D]]
        if reply is _CURRENT:
            effects = self._commit(turn)
        elif reply is Verdict.RESERVED:
            effects = self._try_again(turn) or [RetryLater(_RESERVED_RETRY_S)]
        elif isinstance(reply, Snapshot):
            effects = self._adopt(turn, reply)
        elif isinstance(reply, Damaged):
            effects = self._set_aside(turn, reply)
        else:
            effects = self._lose_touch(turn)
        for job, error in turn.bugs:
            effects.append(ReportBug(job, error))
            effects += _refuse([job], SERVER_ERROR)
        return effects

    def pause(self) -> list[Effect[D]]:
        """The store is known to be down, so nobody need wait for a turn to find that out."""
        if self.document is None or self.state is not IN_STEP:
            return self._refuse_all([], UNAVAILABLE)
        return self._doubt([])

    def _with_one_costly(
        self, jobs: list[Job[D]], is_costly: Callable[[D, Command], bool]
    ) -> list[Job[D]]:
        later = [job for job in jobs if self.document and is_costly(self.document, job)][1:]
        self.queue[:0] = later
        return _without(jobs, later)

    def _draft(
        self, jobs: list[Job[D]], peers: Sequence[str]
    ) -> tuple[list[Change[D]], Write | None]:
        before = self.document
        try:
            changes = self._model.draft(before, jobs)
        except ErasedError as erased:
            write = write_of(None, erased.marker, self._new_commit_id(), peers)
            return [_erasure(before, jobs, erased)], write
        after = changes[-1].document if changes else before
        # After an unknown outcome we write even with no news. The lost commit may still be on its
        # way, and moving the commit id is what makes sure that it can no longer land.
        if after is None or (after is before and self.state is not OUTCOME_UNKNOWN):
            return changes, None
        updates = [change.update for change in changes if change.update] if peers else ()
        commit_id = self._new_commit_id()
        return changes, write_of(before, after, commit_id, peers, updates, self._is_lifted)

    def _without_bugs(
        self, jobs: list[Job[D]], peers: Sequence[str]
    ) -> tuple[list[Job[D]], list[tuple[Job[D], Exception]]]:
        sound: list[Job[D]] = []
        bugs = []
        for job in jobs:
            try:
                self._draft([*sound, job], peers)
                sound.append(job)
            except Exception as error:
                bugs.append((job, error))
        return sound, bugs

    def _commit(self, turn: Turn[D]) -> list[Effect[D]]:
        if write := turn.sync.write:
            self._commit_id, self._is_lifted = write.commit_id, False
        if changes := turn.changes:
            if (last := changes[-1]).erased:
                return self._erase(turn, last)
            self.document = last.document
        self.lost_races = 0
        is_usual = self.state is IN_STEP and self.document is not None
        end = _ALL_TOLD if is_usual else self._confirm(is_told=True)
        return [Commit(changes, turn.drafted), end]

    def _erase(self, turn: Turn[D], change: Change[D]) -> list[Effect[D]]:
        self._forget(IN_STEP)
        effects: list[Effect[D]] = [Vanish(change.erased)]
        for job, refusal in zip(turn.drafted, change.refusals, strict=True):
            if job.answer and (result := refusal or change.document):
                effects.append(Answer(job.answer, result))
        return effects

    def _adopt(self, turn: Turn[D], snapshot: Snapshot) -> list[Effect[D]]:
        """Someone else got there first. Our jobs will be applied again, to what they stored."""
        stored = snapshot.document
        if stored is None:
            self.document, self._commit_id = None, NO_COMMIT
            return [self._confirm(is_told=False), *self._try_again(turn)]
        if not isinstance(stored, self._model.kind):
            self._forget(IN_STEP)
            reason = self._model.other_kind
            if isinstance(stored, Closed):
                reason = Reason.ROOM_ERASED if stored.is_erased else Reason.ROOM_CLOSED
            return [Vanish(stored), *self._refuse_all(turn.jobs, RefusalError(reason))]
        self.document, self._commit_id = stored, snapshot.commit_id
        self._is_lifted = snapshot.is_lifted
        return [
            Adopt(stored, snapshot.missed or ()),
            self._confirm(is_told=snapshot.missed is not None),
            *self._try_again(turn),
        ]

    def _confirm(self, *, is_told: bool) -> Confirm | Vanish:
        was_in_step, self.state = self.state is IN_STEP, IN_STEP
        return Vanish(None) if self.document is None else Confirm(is_told and was_in_step)

    def _try_again(self, turn: Turn[D]) -> list[Effect[D]]:
        if self.state is not IN_STEP:
            self.needs_check = True
            return self._refuse_all(turn.jobs, self._refusal)
        self.queue[:0] = turn.jobs
        # Only people contend for a turn. So a far server's player beats a near server's timer.
        is_roll_call = turn.sync.write and not turn.jobs
        if any(job.answer for job in turn.jobs) or is_roll_call or self.lost_races:
            self.lost_races += 1
        if self.lost_races < MAX_LOST_RACES:
            return []
        self.lost_races, self.needs_check = 0, True
        return [*self._refuse_all([], _TOO_BUSY), RetryLater(RETRY_S)]

    def _lose_touch(self, turn: Turn[D]) -> list[Effect[D]]:
        """The jobs may have been stored, so they are never applied again."""
        self.lost_races = 0
        if self.document is None and not turn.sync.write and self.state is IN_STEP:
            return self._refuse_all(turn.jobs, UNAVAILABLE)  # There is nothing to put right later.
        return self._doubt(turn.jobs)

    def _doubt(self, in_flight: list[Job[D]]) -> list[Effect[D]]:
        news = [] if self.state is OUTCOME_UNKNOWN else [Pause()]
        self.state, self._refusal, self.needs_check = OUTCOME_UNKNOWN, UNAVAILABLE, True
        return [*news, *self._refuse_all(in_flight, UNAVAILABLE), RetryLater(RETRY_S)]

    def _set_aside(self, turn: Turn[D], damaged: Damaged) -> list[Effect[D]]:
        self._refusal = refusal = RefusalError(damaged.reason)
        news = [] if self.state is DAMAGED else [SetAside(refusal)]
        self._forget(DAMAGED)
        return [*news, *self._refuse_all(turn.jobs, refusal)]

    def _forget(self, state: State) -> None:
        self.state, self.document, self._commit_id, self.lost_races = state, None, NO_COMMIT, 0

    def _refuse_all(self, in_flight: list[Job[D]], refusal: RefusalError) -> list[Effect[D]]:
        jobs, self.queue = in_flight + self.queue, []
        return _refuse(jobs, refusal)


def _each_sender_in_turn(jobs: list[Job[D]]) -> list[Job[D]]:
    """So that a stranger's thousand requests do not all go ahead of a player's one."""
    places: dict[object, count[int]] = defaultdict(count)
    return sorted(jobs, key=lambda job: next(places[job.payer and job.payer.party]))


def _erasure(before: D | None, jobs: list[Job[D]], erased: ErasedError) -> Change[D]:
    too_late = RefusalError(Reason.ROOM_ERASED)
    refusals = [None if before and job.request is erased.request else too_late for job in jobs]
    return Change(before, None, refusals, erased.marker)


def _without(jobs: list[Job[D]], others: list[Job[D]]) -> list[Job[D]]:
    return [job for job in jobs if not any(job is other for other in others)]


def _refuse(jobs: list[Job[D]], refusal: RefusalError) -> list[Effect[D]]:
    return [Answer(job.answer, refusal) for job in jobs if job.answer]
