"""A channel is a document that has people or work on this server.

It hands their requests to its replica, asks for turns at the store, and performs what the replica
makes of the reply. Entering, leaving and presence are the same for every kind, and are here.
"""

import logging
from abc import ABC, abstractmethod
from asyncio import TimerHandle
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, Protocol, TypeVar

from wartable_protocol import requests
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.messages import AnyMessage, Error, Left, Paused, Update
from wartable_protocol.requests import AnyRequest
from wartable_server.config import Config
from wartable_server.document import Closed, Command, Context, D, Document, codes_from
from wartable_server.hub import replica
from wartable_server.hub.clock import Clock
from wartable_server.hub.committer import Committer, Committers
from wartable_server.hub.link import Member, Outgoing
from wartable_server.hub.replica import Commit, Confirm, Job, Model, Replica, Turn
from wartable_server.hub.turns import Turns
from wartable_server.meter import Meter
from wartable_server.presence import RollCall, ServerGone
from wartable_server.store.contract import Reply, Snapshot, Sync

log = logging.getLogger(__name__)

_OpenToSpectators = (
    requests.History
    | requests.Record
    | requests.Results
    | requests.Claim
    | requests.Queue
    | requests.Unqueue
)


@dataclass(slots=True)
class Services:
    """What all the channels of one server share."""

    server_id: str
    config: Config
    meter: Meter
    clock: Clock
    turns: Turns
    committers: Committers
    new_secret: Callable[[], str]
    new_commit_id: Callable[[], bytes]
    is_stopping: bool = False

    def new_code(self) -> str:
        """One that is steered to this worker, where its creator already is."""
        return next(codes_from(self.new_secret(), self.config.worker))


class Audience(Protocol):
    """A channel's people on this server. Each kind paces what it tells them in its own way."""

    @property
    def members(self) -> Collection[Member]: ...

    def is_player(self, member: Member) -> bool: ...

    def discard(self, member: Member) -> None: ...

    def send(self, member: Member, outgoing: Outgoing) -> None:
        """To that member alone."""

    def flush(self, member: Member) -> None:
        """Sends whatever is being held back from that member."""

    def tell_now(self, message: AnyMessage) -> None: ...


class Channel(ABC, Generic[D]):
    audience: Audience

    def __init__(self, code: str, model: Model[D], services: Services) -> None:
        self.code = code
        self.model = model
        self.services = services
        self.replica = Replica(code, model, services.server_id, services.new_commit_id)
        self.document: D | None = None  # As far as it has been announced.
        self.peers: Sequence[str] = ()  # The other servers with people here.
        self.turn: Turn[D] | None = None  # While one is in flight.
        self.payer = services.committers.house  # Who asked last, and is charged for its turns.
        self.on_idle: Callable[[], None] = lambda: None
        self._needs_roll_call = False
        self._dead_peers: Sequence[str] = ()
        self._committer: Committer | None = None  # Whose queue it is in.
        self._is_first_in_line = False  # Among those with people waiting, ahead of timers.
        self._retry: TimerHandle | None = None

    # What each kind of channel does for itself.

    @abstractmethod
    def welcome(self, member: Member, document: D, request: object) -> None:
        """Adds the member to the audience, and sends it the whole picture."""

    @abstractmethod
    def announce(
        self, before: D | None, after: D, updates: Sequence[Update], is_ours: bool
    ) -> None:
        """This server or another has stored a change, so everyone may hear of it."""

    @abstractmethod
    def confirm(self, document: D, is_told: bool) -> None: ...

    @abstractmethod
    def stop(self, refusal: RefusalError) -> None:
        """Stops its timers, and gives this to any request that is waiting for one."""

    def has_chores(self) -> bool:
        """Whether it must stay open although nobody is in it."""
        return False

    # Requests.

    def handle(self, member: Member, request: AnyRequest) -> None:
        """Raises a refusal, or sees to it that the member's request is finished."""
        if type(request) not in self.model.handlers:
            raise RefusalError(outside_reason(request))
        if type(request) is requests.Leave and not self.audience.is_player(member):
            self._step_out(member)
            return
        context = self.context(member.key, request)
        answer = partial(self._answer, member, Command(request, context))
        self.submit(Job(request, context, answer, member.flow))

    def context(self, key: bytes | None, request: object) -> Context:
        services = self.services
        return Context(
            key,
            services.server_id,
            services.clock.date,
            retention=services.config.retention,
            code=self.code,
            dice=services.new_secret(),
            max_watchers=services.config.limits.max_spectators,
            worker=services.config.worker,
        )

    def submit(self, job: Job[D]) -> None:
        """For one that somebody waits for."""
        if refusal := self.replica.submit(job):
            assert job.answer
            job.answer(refusal)
        elif not (self._is_first_in_line and self.payer.is_seated):
            # So that no player waits in a stranger's place in the line.
            self.payer = job.payer or self.payer
            self._ask_for_turn()

    def submit_timed(self, request: object) -> None:
        """For what a timer asks, which gives way to people."""
        if not self.replica.submit(Job(request, self.context(None, request))):
            self._ask_for_turn(is_timed=True)

    def _answer(self, member: Member, command: Command, result: D | RefusalError) -> None:
        try:
            if isinstance(result, RefusalError):
                self.refuse(member, result)
            else:
                self.conclude(member, command, result)
        except Exception as error:
            member.fail(error)

    def conclude(self, member: Member, command: Command, document: D) -> None:
        """The member's request is stored, and everyone has been told of it."""
        request = command.request
        if reply := self.model.replies.get(type(request)):
            member.say(reply(document, request))
        if type(request) is requests.Leave and member in self.audience.members:
            self._step_out(member)  # A tournament's table keeps the seat.
        else:
            member.finish()

    def refuse(self, member: Member, refusal: RefusalError) -> None:
        self.audience.flush(member)
        member.finish(refusal)

    # Entering, leaving and presence.

    def admit(self, member: Member, document: D, request: object) -> None:
        self.welcome(member, document, request)
        self._needs_roll_call = True

    def release(self, member: Member) -> None:
        self.audience.discard(member)
        if not self._is_first_in_line:
            self.payer = member.flow
        self.call_the_roll()

    def put_out(self, member: Member, reason: str) -> None:
        self.audience.send(member, Outgoing(Left(reason)))
        self.audience.discard(member)
        member.put_out()

    def _step_out(self, member: Member) -> None:
        self.put_out(member, "left")
        self.call_the_roll()
        member.finish()

    def call_the_roll(self) -> None:
        """Has the store told who is here, if that has changed."""
        self._needs_roll_call = True
        self._ask_for_turn()

    def roll_call(self) -> RollCall:
        keys = [member.key for member in self.audience.members if member.key]
        return RollCall(keys, len(self.audience.members) - len(keys))

    def follow_presence(self, document: D) -> None:
        """For `announce` to call whenever who is connected may have changed."""
        self.peers = [server for server in document.servers if server != self.services.server_id]
        self._dead_peers = [server for server in self._dead_peers if server in self.peers]
        self._needs_roll_call = True

    def forget_servers(self, dead: Collection[str]) -> None:
        if gone := [peer for peer in self.peers if peer in dead]:
            self._dead_peers = sorted({*self._dead_peers, *gone})
            self.call_the_roll()

    def dismiss(self, successor: Document | None) -> None:
        """Puts everyone out: the document is gone, or has nobody left."""
        for member in list(self.audience.members):
            self.put_out(member, "closed" if isinstance(successor, Closed) else "expired")
        self.stop(RefusalError(self.model.outside))

    # Turns at the store.

    def check(self) -> None:
        """Has the copy confirmed against the store, without waiting for any retry."""
        self.replica.needs_check = True
        if self._retry:
            self._retry.cancel()
            self._retry = None
        self._ask_for_turn()

    def pause(self) -> None:
        self._perform(self.replica.pause())

    def begin(self) -> Sync | None:
        """Called by the committer, which owes a `settle` for any sync."""
        self._committer, self._is_first_in_line = None, False
        housekeeping = self._housekeeping() if self._needs_roll_call else ()
        self.turn = turn = self.replica.begin(housekeeping, self.peers)
        if turn is None:
            self._end_turn()
            return None
        return turn.sync

    def settle(self, reply: Reply, dead_servers: Collection[str]) -> None:
        turn = self.turn
        assert turn is not None
        if type(reply) is Snapshot and turn.sync.write and turn.sync.known:
            self.services.meter.conflicts_total += 1
        try:
            self._perform(self.replica.settle(turn, reply))
        finally:
            self.turn = None
        if dead_servers:
            self.forget_servers(dead_servers)
        self._end_turn()

    def _housekeeping(self) -> list[Job[D]]:
        self._needs_roll_call = False
        call = self.roll_call()
        context = self.context(None, call)
        return [Job(request, context) for request in (*map(ServerGone, self._dead_peers), call)]

    def _perform(self, effects: list[replica.Effect[D]]) -> None:
        for effect in effects:
            try:
                if type(effect) is Commit:
                    self._tell_of(effect)
                elif type(effect) is Confirm and self.document is not None:
                    self.confirm(self.document, effect.is_told)
                else:
                    self._perform_rare(effect)
            except Exception:
                log.exception("%s in %s failed", type(effect).__name__, self.code)

    def _tell_of(self, commit: Commit[D]) -> None:
        """A bug in one announcement or answer leaves nobody else waiting."""
        position = 0
        for change in commit.changes:
            before, after = self.document, change.document
            if after is not before and after is not None:
                self.document = after
                try:
                    self.announce(before, after, (change.update,) if change.update else (), True)
                except Exception:
                    log.exception("An announcement in %s failed", self.code)
            for refusal in change.refusals:
                answer = commit.jobs[position].answer
                position += 1
                try:
                    if answer and (result := refusal or after):
                        answer(result)
                except Exception:
                    log.exception("An answer in %s failed", self.code)

    def _perform_rare(self, effect: replica.Effect[D]) -> None:
        match effect:
            case replica.Adopt():
                before, self.document = self.document, effect.document
                self.announce(before, effect.document, effect.updates, is_ours=False)
            case replica.Answer():
                effect.to(effect.result)
            case replica.RetryLater():
                self._needs_roll_call = True  # The one in this turn was not stored.
                if not self._retry:
                    self._retry = self.services.clock.loop.call_later(effect.after_s, self.check)
            case replica.Pause():
                self._dead_peers = ()  # They may only have lost the store, as we have.
                self._stand_still(Paused(), replica.UNAVAILABLE)
            case replica.Vanish():
                self.document, self.peers = None, ()
                self.dismiss(effect.successor)
            case replica.SetAside():
                log.warning("Room %s: %s", self.code, effect.refusal.message)
                self.document, self.peers = None, ()
                self._stand_still(Error.of(effect.refusal), effect.refusal)
            case replica.ReportBug():
                name = type(effect.job.request).__name__
                log.error("%s in %s failed", name, self.code, exc_info=effect.error)
                if not effect.job.answer:
                    self._stand_still(Error.of(replica.SERVER_ERROR), replica.SERVER_ERROR)

    def _stand_still(self, message: AnyMessage, refusal: RefusalError) -> None:
        self.audience.tell_now(message)
        self.stop(refusal)

    def _end_turn(self) -> None:
        copy = self.replica
        if copy.needs_check or copy.lost_races or (self._needs_roll_call and self.document):
            self._ask_for_turn()
        elif copy.queue:
            self._ask_for_turn(is_timed=not any(job.answer for job in copy.queue))
        elif not (
            self.audience.members
            or self._retry
            or copy.state is replica.OUTCOME_UNKNOWN
            or self.has_chores()
        ):
            self.dismiss(None)
            self.on_idle()

    def _ask_for_turn(self, is_timed: bool = False) -> None:
        if not (self.turn or self._retry):
            self._committer = self._committer or self.services.committers.of(self.code)
            self._committer.add(self, is_timed)
            self._is_first_in_line |= not is_timed


def outside_reason(request: AnyRequest) -> Reason:
    """Why a request is refused when its sender is in no channel that takes it."""
    is_for_seat = isinstance(request, requests.HandBack) and request.seat is not None
    if isinstance(request, requests.TournamentRequest) and not is_for_seat:
        return Reason.NOT_IN_TOURNAMENT
    return Reason.NOT_IN_ROOM if isinstance(request, _OpenToSpectators) else Reason.NOT_A_PLAYER


class _Droppable(Protocol):
    on_idle: Callable[[], None]


C = TypeVar("C", bound=_Droppable)


class Channels(Generic[C]):
    """This server's channels of one kind, by code."""

    def __init__(self, make: Callable[[str], C], on_change: Callable[[], None]) -> None:
        self._make = make
        self._on_change = on_change
        self._open: dict[str, C] = {}

    def __len__(self) -> int:
        return len(self._open)

    def __iter__(self) -> Iterator[C]:
        return iter(list(self._open.values()))

    def get(self, code: str) -> C | None:
        return self._open.get(code)

    def open(self, code: str) -> C:
        """The caller must give it a command or a check. Idle and empty, it is dropped."""
        if code not in self._open:
            self._open[code] = channel = self._make(code)
            channel.on_idle = partial(self._drop, code, channel)
            self._on_change()
        return self._open[code]

    def _drop(self, code: str, channel: C) -> None:
        if self._open.get(code) is channel:
            del self._open[code]
            self._on_change()
