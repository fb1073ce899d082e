"""Passes a poll to the worker that holds its session, and the answer back, through their inboxes.

An inbox can lose things, and a worker can die. So whoever waits for answers calls the roll every
second, and a poll that its holder does not own up to is told that its session is gone.
"""

import asyncio
from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import count

import msgspec

from wartable_server.hub.holdings import UNCOUNTED_BYTES
from wartable_server.hub.hub import Hub
from wartable_server.net.polling import wire
from wartable_server.net.polling.wire import Answer, Pending, settle
from wartable_server.store.contract import Parcel, StoreError

_ROLL_CALL_S = 1
_MOST_UNANSWERED_CALLS = 3
# Far below the backlog at which Redis drops a subscriber.
_PARCEL_BYTES = 256 * 1024
# So that polls for workers that never were cannot take all of the connections to Redis.
_PARCELS_AT_ONCE = 8
_LAST_PARCELS_S = 1
# While this much waits for Redis, whoever would add more than a player does is told to try again.
_MOST_UNSENT_BYTES = 8 * 1024 * 1024


class _Note(msgspec.Struct, tag=True, array_like=True, gc=False):
    pass


class _Passed(_Note):
    id: int
    verb: str
    body: bytes


class _Answered(_Note):
    id: int
    status: int
    body: bytes


class _Withdrawn(_Note):
    """Its client has hung up."""

    id: int


class _RollCall(_Note):
    ids: list[int]


class _Present(_Note):
    unknown: list[int]


_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(
    list[_Passed | _Answered | _Withdrawn | _RollCall | _Present]
).decode


@dataclass(slots=True)
class _Holder:
    """Another worker, while we wait for it."""

    polls: dict[int, Pending] = field(default_factory=dict)
    unanswered_calls: int = 0


class Relay:
    def __init__(self, hub: Hub, answer_here: Callable[[str, bytes, Pending], None]) -> None:
        self._hub = hub
        self._loop = hub.clock.loop
        self._answer_here = answer_here
        self._ids = count()
        self._holders: dict[str, _Holder] = {}
        self._held: dict[tuple[str, int], Pending] = {}  # Here, for other workers.
        self._unsent: dict[str, list[bytes]] = {}
        self._unsent_bytes = 0
        self._senders: set[asyncio.Task[None]] = set()
        self._turns = asyncio.Semaphore(_PARCELS_AT_ONCE)
        self._heard_from: set[str] = set()  # These are real, and do not wait behind the others.
        hub.on_parcel = self._hear

    def pass_on(self, server: str, verb: str, body: bytes, pending: Pending) -> None:
        if not self._has_room_for(body):
            settle(pending, wire.TRY_AGAIN)
            return
        if server not in self._holders:
            self._holders[server] = _Holder()
            self._loop.call_later(_ROLL_CALL_S, self._call_roll, server)
        poll_id = next(self._ids)
        self._holders[server].polls[poll_id] = pending
        pending.add_done_callback(partial(self._withdraw, server, poll_id))
        self._post(server, _Passed(poll_id, verb, body))

    async def flush(self) -> None:
        await asyncio.sleep(0)  # For the callbacks of polls that have just been answered.
        if self._senders:
            _, unfinished = await asyncio.wait(self._senders, timeout=_LAST_PARCELS_S)
            for sender in unfinished:
                sender.cancel()

    def _hear(self, parcel: Parcel) -> None:
        self._heard_from.add(server := parcel.sender)
        try:
            notes = _decode(parcel.content)
        except msgspec.DecodeError:  # Another release's. Its roll call will go unanswered.
            return
        for note in notes:
            match note:
                case _Passed():
                    pending = self._held[server, note.id] = self._loop.create_future()
                    pending.add_done_callback(partial(self._pass_back, server, note.id))
                    self._answer_here(note.verb, note.body, pending)
                case _Withdrawn():
                    settle(self._held.get((server, note.id)), wire.TRY_AGAIN)
                case _RollCall():
                    unknown = [each for each in note.ids if (server, each) not in self._held]
                    self._post(server, _Present(unknown))
                case _Answered() if holder := self._holders.get(server):
                    settle(holder.polls.pop(note.id, None), Answer(note.status, note.body))
                case _Present() if holder := self._holders.get(server):
                    holder.unanswered_calls = 0
                    for poll_id in note.unknown:
                        settle(holder.polls.pop(poll_id, None), wire.GONE)

    def _pass_back(self, server: str, poll_id: int, pending: Pending) -> None:
        self._held.pop((server, poll_id), None)
        answer = pending.result() if self._has_room_for(pending.result().body) else wire.TRY_AGAIN
        self._post(server, _Answered(poll_id, *answer))

    def _has_room_for(self, body: bytes) -> bool:
        return len(body) <= UNCOUNTED_BYTES or self._unsent_bytes < _MOST_UNSENT_BYTES

    def _withdraw(self, server: str, poll_id: int, _: Pending) -> None:
        if (holder := self._holders.get(server)) and holder.polls.pop(poll_id, None):
            self._post(server, _Withdrawn(poll_id))

    def _call_roll(self, server: str) -> None:
        holder = self._holders[server]
        if holder.unanswered_calls >= _MOST_UNANSWERED_CALLS:
            self._give_up_on(server)
        if holder.polls:
            holder.unanswered_calls += 1
            self._post(server, _RollCall(list(holder.polls)))
            self._loop.call_later(_ROLL_CALL_S, self._call_roll, server)
        else:
            del self._holders[server]

    def _give_up_on(self, server: str) -> None:
        self._heard_from.discard(server)
        if holder := self._holders.get(server):
            while holder.polls:
                settle(holder.polls.popitem()[1], wire.GONE)

    def _post(self, server: str, note: _Note) -> None:
        """Notes for one worker go in order, and those that wait together share a parcel."""
        if server not in self._unsent:
            self._unsent[server] = []
            self._senders.add(sender := self._loop.create_task(self._send_all(server)))
            sender.add_done_callback(self._senders.discard)
        self._unsent[server].append(encoded := _encode(note))
        self._unsent_bytes += len(encoded)

    async def _send_all(self, server: str) -> None:
        unsent = self._unsent[server]
        try:
            while unsent:
                if not await self._send_parcel(server, unsent):
                    self._give_up_on(server)
                    return
        finally:
            self._unsent_bytes -= sum(map(len, self._unsent.pop(server)))

    async def _send_parcel(self, server: str, unsent: list[bytes]) -> bool:
        async with nullcontext() if server in self._heard_from else self._turns:
            notes, size = [], 0
            for note in unsent:
                notes.append(msgspec.Raw(note))
                if (size := size + len(note)) >= _PARCEL_BYTES:
                    break
            del unsent[: len(notes)]
            self._unsent_bytes -= size
            # The store logs what is wrong with Redis. These words might quote a secret.
            with suppress(StoreError):
                parcel = Parcel(self._hub.server_id, _encode(notes))
                return await self._hub.store.send_parcel(server, parcel)
        return False
