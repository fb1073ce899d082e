"""The shell around a replica: it asks for turns at the store, and performs the effects."""

import logging
from abc import ABC, abstractmethod
from asyncio import TimerHandle
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Any, Generic, Protocol

from wartable_protocol.errors import RefusalError
from wartable_server.hub import effects
from wartable_server.hub.committer import Committer
from wartable_server.hub.replica import (
    OUTCOME_UNKNOWN,
    SERVER_ERROR,
    C,
    D,
    Job,
    Model,
    Replica,
    Turn,
)
from wartable_server.store.contract import Document, Reply, Snapshot

if TYPE_CHECKING:
    from wartable_server.hub.hub import Hub

log = logging.getLogger(__name__)


class Requester(Protocol):
    def answer(self, live: Any, command: Any, result: Any) -> None:
        """`result` is the document just after the command, or a RefusalError."""


class Live(ABC, Generic[D, C]):
    """A document that has people or work on this server. A subclass does the telling."""

    def __init__(self, code: str, model: Model[D, C], hub: "Hub") -> None:
        self.code = code
        self.hub = hub
        self.replica = Replica(code, model, hub.server_id, hub.new_commit_id)
        self.document: D | None = None  # As far as it has been announced.
        self.peers: Sequence[str] = ()  # The other servers with people here.
        self.needs_roll_call = False
        self._dead_peers: Sequence[str] = ()
        self._committer: Committer | None = None  # Whose queue it is in.
        self._is_in_flight = False
        self._retry: TimerHandle | None = None

    def submit(self, command: C, requester: Requester) -> None:
        if refusal := self.replica.submit(Job(command, requester)):
            requester.answer(self, command, refusal)
        else:
            self._ask_for_turn()

    def submit_timed(self, command: C) -> None:
        if not self.replica.submit(Job(command, is_timed=True)):
            self._ask_for_turn(is_timed=True)

    def check(self) -> None:
        """Has the copy confirmed against the store, without waiting for any retry."""
        self.replica.needs_check = True
        if self._retry:
            self._retry.cancel()
            self._retry = None
        self._ask_for_turn()

    def call_the_roll(self) -> None:
        """Has the store told who is here, if that has changed."""
        self.needs_roll_call = True
        self._ask_for_turn()

    def forget_servers(self, dead: Collection[str]) -> None:
        if gone := [peer for peer in self.peers if peer in dead]:
            self._dead_peers = sorted({*self._dead_peers, *gone})
            self.call_the_roll()

    def pause(self) -> None:
        self._perform_all(self.replica.pause())

    def begin(self) -> Turn[D, C] | None:
        """Called by the committer, which then owes a `settle` for any turn."""
        self._committer = None
        housekeeping = self.roll_call(self._dead_peers) if self.needs_roll_call else ()
        self.needs_roll_call = False
        turn = self.replica.begin(housekeeping, self.peers)
        if turn:
            self._is_in_flight = True
        else:
            self._end_turn()
        return turn

    def settle(self, turn: Turn[D, C], reply: Reply, dead_servers: Collection[str]) -> None:
        if type(reply) is Snapshot and turn.sync.write and turn.sync.known:
            self.hub.meter.conflicts_total += 1
        try:
            self._perform_all(self.replica.settle(turn, reply))
        finally:
            self._is_in_flight = False
        if dead_servers:
            self.forget_servers(dead_servers)
        self._end_turn()

    @property
    @abstractmethod
    def has_people(self) -> bool: ...

    @abstractmethod
    def roll_call(self, dead_servers: Sequence[str]) -> Sequence[C]:
        """The commands that say who is connected through this server, and nobody through those."""

    @abstractmethod
    def announce(self, before: D | None, change: effects.Announce[D]) -> None: ...

    @abstractmethod
    def confirm(self, document: D, *, is_told: bool) -> None: ...

    @abstractmethod
    def stand_still(self, refusal: RefusalError | None) -> None:
        """Says that nothing goes on for now: for this reason, or else for want of a store."""

    @abstractmethod
    def dismiss(self, successor: Document | None) -> None:
        """Puts everyone out and stops any timers: the document is gone, or has nobody left."""

    def follow_presence(self, document: D) -> None:
        """For `announce` to call whenever who is connected may have changed."""
        self.peers = [server for server in document.servers if server != self.hub.server_id]
        self._dead_peers = [server for server in self._dead_peers if server in self.peers]
        self.needs_roll_call = True

    def _perform_all(self, to_do: list[effects.Effect[D]]) -> None:
        for effect in to_do:
            try:
                if type(effect) is effects.Answer:
                    effect.requester.answer(self, effect.command, effect.result)
                elif type(effect) is effects.Announce:
                    before, self.document = self.document, effect.document
                    self.announce(before, effect)
                elif type(effect) is effects.Confirm and self.document is not None:
                    self.confirm(self.document, is_told=effect.is_told)
                else:
                    self._deal_with_trouble(effect)
            except Exception:
                log.exception("%s in %s failed", type(effect).__name__, self.code)

    def _deal_with_trouble(self, effect: effects.Effect[D]) -> None:
        match effect:
            case effects.RetryLater():
                self.needs_roll_call = True  # The one in this turn was not stored.
                if not self._retry:
                    self._retry = self.hub.clock.loop.call_later(effect.after_s, self.check)
            case effects.Pause():
                self._dead_peers = ()  # They may only have lost the store, as we have.
                self.stand_still(None)
            case effects.Vanish():
                self.document, self.peers = None, ()
                self.dismiss(effect.successor)
            case effects.SetAside():
                log.warning("Room %s: %s", self.code, effect.refusal.message)
                self.document, self.peers = None, ()
                self.stand_still(effect.refusal)
            case effects.ReportBug():
                name = type(effect.command).__name__
                log.error("%s in %s failed", name, self.code, exc_info=effect.error)
                if not effect.has_requester:
                    self.stand_still(SERVER_ERROR)

    def _end_turn(self) -> None:
        replica = self.replica
        if replica.needs_check or replica.lost_races or (self.needs_roll_call and self.document):
            self._ask_for_turn()
        elif replica.queue:
            self._ask_for_turn(is_timed=all(job.is_timed for job in replica.queue))
        elif not (self.has_people or self._retry or replica.state is OUTCOME_UNKNOWN):
            self.dismiss(None)
            self.hub.drop(self)

    def _ask_for_turn(self, *, is_timed: bool = False) -> None:
        if not (self._is_in_flight or self._retry):
            self._committer = self._committer or self.hub.committer_for(self.code)
            self._committer.add(self, is_timed=is_timed)
