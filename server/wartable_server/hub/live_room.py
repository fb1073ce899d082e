"""This server's copy of one room, and the commands that wait to be committed to it.

A room has at most one call to the store in flight. `prepare` applies the waiting jobs to the copy
and says what to store; `settle` takes the store's reply, and only then is anyone told anything.
"""

import logging
from collections.abc import Collection
from functools import partial
from typing import Protocol

from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.messages import Error
from wartable_server.hub.audience import Audience, Member
from wartable_server.hub.clock import Clock
from wartable_server.hub.timers import Timers
from wartable_server.meter import Meter
from wartable_server.room import presence
from wartable_server.room.draft import Change, Job, draft, no_such_room
from wartable_server.room.replay import Replays
from wartable_server.room.state import Room
from wartable_server.room.waits import Wait, end_wait
from wartable_server.store.contract import NO_COMMIT, Damaged, Reply, Snapshot, Sync, Verdict
from wartable_server.store.format import write_of

log = logging.getLogger(__name__)

RETRY_MS = 400
UNAVAILABLE = RefusalError(Reason.STORE_UNAVAILABLE, retry_after_ms=RETRY_MS)


class HubServices(Protocol):
    """What a live room needs from the hub."""

    server_id: str
    clock: Clock
    meter: Meter
    is_stopping: bool

    def new_commit_id(self) -> bytes: ...

    def schedule(self, room: "LiveRoom") -> None: ...

    def drop(self, room: "LiveRoom") -> None: ...


class LiveRoom:
    def __init__(self, code: str, hub: HubServices) -> None:
        self.code = code
        self.audience = Audience(hub.clock.loop)
        self.timers = Timers(hub.clock, self._end_wait)
        self.replays = Replays()
        self.peers: list[str] = []  # The other servers with people in this room.
        self._hub = hub
        # A new copy starts as "no such room", which the first reply confirms or corrects.
        self._room: Room | None = None
        self._commit_id = NO_COMMIT
        self._waiting: list[Job] = []
        self._is_scheduled = False  # From when it asks for a turn until that turn is settled.
        self._needs_check = False
        self._needs_roll_call = False
        self._trouble: RefusalError | None = None  # While set, every job is refused with it.
        self._has_retry_timer = False
        # The turn in flight.
        self._jobs: list[Job] = []
        self._changes: list[Change] = []
        self._new_commit_id: bytes | None = None

    def submit(self, job: Job) -> None:
        if self._trouble is None:
            self._waiting.append(job)
            self._ask_for_turn()
        elif job.answer:
            job.answer(self._trouble)

    def check(self) -> None:
        """Has the copy confirmed against the store."""
        self._needs_check = True
        self._ask_for_turn()

    def admit(self, member: Member, room: Room) -> None:
        self.audience.add(member, room)
        self._needs_roll_call = True

    def release(self, member: Member) -> None:
        self.audience.discard(member)
        self._needs_roll_call = True
        if self._trouble is not UNAVAILABLE:  # Else a retry is already on its way.
            self._ask_for_turn()

    def forget_servers(self, dead: Collection[str]) -> None:
        for server in self.peers:
            if server in dead:
                self._waiting.insert(0, Job(partial(presence.forget_server, server=server)))
                self._ask_for_turn()

    def prepare(self) -> Sync | None:
        """Begins a turn. None means that there was nothing to ask, and the turn is over."""
        before = self._room
        jobs = self._jobs = self._waiting
        self._waiting = []
        must_ask = bool(jobs) or self._needs_check
        if self._needs_roll_call or self._trouble:
            jobs = [self._roll_call(), *jobs]
        self._needs_check = self._needs_roll_call = False
        changes = self._changes = draft(before, jobs)
        after = changes[-1].room if changes else before

        # After an unknown outcome we write even with no news. The lost commit may still be on its
        # way, and moving the commit id is what makes sure that it can no longer land.
        if after and (after is not before or self._trouble is UNAVAILABLE):
            commit_id = self._new_commit_id = self._hub.new_commit_id()
            updates = [change.update for change in changes if change.update] if self.peers else ()
            write = write_of(before, after, commit_id, self.peers, updates)
            return Sync(self.code, self._commit_id, write)
        self._new_commit_id = None
        if must_ask:
            return Sync(self.code, self._commit_id)
        self._end_turn()
        return None

    def settle(self, reply: Reply, dead_servers: Collection[str] = ()) -> None:
        if reply is Verdict.CURRENT:
            self._announce()
        elif isinstance(reply, Snapshot):
            self._catch_up(reply)
            self.forget_servers(dead_servers)
        elif isinstance(reply, Damaged):
            self._set_aside(reply)
        else:
            self._lose_touch()
        self._end_turn()

    def _announce(self) -> None:
        """The jobs are stored. Tell everyone, in the order in which things happened."""
        self._commit_id = self._new_commit_id or self._commit_id
        for change in self._changes:
            before, room = self._room, change.room
            if room:
                self._adopt(room)
                if before and before.match and room.match:
                    self._hub.meter.steps_total += room.match.step - before.match.step
            if change.update:
                self.audience.tell(change.update)
            for job, refusal in change.jobs:
                if job.answer:
                    job.answer(refusal or room or no_such_room())
        if self._changes or self._trouble:  # Else it was a mere check, and nothing has changed.
            self._confirmed(is_up_to_date=True)

    def _catch_up(self, snapshot: Snapshot) -> None:
        """Someone else got there first. Our jobs will be applied again, to what they stored."""
        if self._room and self._new_commit_id:
            self._hub.meter.conflicts_total += 1
        self._waiting[:0] = self._jobs
        self._commit_id = snapshot.commit_id
        if snapshot.room:
            self._adopt(snapshot.room)
        else:
            self._room, self.peers = None, []
        for update in snapshot.missed or ():
            self.audience.tell(update)
        self._confirmed(is_up_to_date=snapshot.missed is not None)

    def _adopt(self, room: Room) -> None:
        before, self._room = self._room, room
        if before is None or room.table is not before.table:
            me = self._hub.server_id
            self.peers = [p.server for p in room.table.presence if p.server != me]
            self.audience.put_out_unseated(room)
            self.audience.count_spectators(room.table.spectators)
            self._needs_roll_call = True

    def _confirmed(self, *, is_up_to_date: bool) -> None:
        was_in_trouble, self._trouble = self._trouble, None
        if self._room is None:
            for member in list(self.audience.everyone):
                self.audience.put_out(member, "expired")
            return
        if was_in_trouble or not is_up_to_date:
            self.audience.welcome_all(self._room)
        if self.audience.everyone:
            self.timers.follow(self._room)

    def _lose_touch(self) -> None:
        """The jobs may have been stored, so they are never applied again."""
        # Unless the store may have us down as present, there is nothing to put right later.
        must_retry = self._room or self._new_commit_id or self._trouble or self.audience.everyone
        self._refuse_all(UNAVAILABLE)
        if not must_retry:
            self._trouble = None
        elif not self._has_retry_timer:
            self._has_retry_timer = True
            self._hub.clock.loop.call_later(RETRY_MS / 1000, self._retry)

    def _retry(self) -> None:
        self._has_retry_timer = False
        if self._trouble is UNAVAILABLE:
            self.check()

    def _set_aside(self, damaged: Damaged) -> None:
        refusal = RefusalError(damaged.reason)
        if self._trouble is None or self._trouble is UNAVAILABLE:
            log.warning("Room %s: %s", self.code, refusal.message)
            self.audience.tell(Error.of(refusal))
        self._room, self._commit_id, self.peers = None, NO_COMMIT, []
        self._refuse_all(refusal)

    def _refuse_all(self, trouble: RefusalError) -> None:
        self._trouble = trouble
        self._needs_check = self._needs_roll_call = False
        self.timers.clear()
        jobs, self._waiting = self._jobs + self._waiting, []
        for job in jobs:
            if job.answer:
                job.answer(trouble)

    def _end_turn(self) -> None:
        self._jobs, self._changes = [], []
        self._is_scheduled = False
        if self._waiting or self._needs_check or self._needs_roll_call:
            self._ask_for_turn()
        elif not self.audience.everyone and self._trouble is not UNAVAILABLE:
            self.timers.clear()
            self._hub.drop(self)

    def _ask_for_turn(self) -> None:
        if not self._is_scheduled:
            self._is_scheduled = True
            self._hub.schedule(self)

    def _roll_call(self) -> Job:
        server, here = self._hub.server_id, self.audience
        return Job(lambda room: presence.attend(room, server, here.keys, here.spectators))

    def _end_wait(self, wait: Wait) -> None:
        if not self._hub.is_stopping:
            elapsed_ms = self.timers.elapsed_ms(wait.step)
            self.submit(Job(lambda room: end_wait(room, wait, elapsed_ms)))
