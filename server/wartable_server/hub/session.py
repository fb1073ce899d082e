"""One connection's requests, taken one at a time: each becomes a job, and gets its answer."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Protocol

from wartable_protocol import requests
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.messages import AnyMessage, Error, Ok, Pong
from wartable_protocol.requests import AnyRequest
from wartable_server.hub import commands, entering
from wartable_server.hub.audience import Outgoing
from wartable_server.hub.hub import Hub
from wartable_server.hub.live_room import LiveRoom
from wartable_server.hub.quota import AddressQuota, RateLimit
from wartable_server.room import playing
from wartable_server.room.draft import Answer, Job
from wartable_server.room.state import Room

_MAX_BACKLOG = 512
_EMOTES_PER_S = 2


class Link(Protocol):
    """The line to a client. None of these calls back into the session before it returns."""

    def send(self, outgoing: Outgoing) -> None: ...

    def pause_reading(self) -> None: ...

    def resume_reading(self) -> None: ...


class Rejected:
    """A frame that failed at the edge. Its error waits its turn like any other answer."""

    def __init__(self, refusal: RefusalError, request_id: int | None) -> None:
        self.refusal = refusal.with_traceback(None)
        self.id = request_id


class Session:
    def __init__(self, hub: Hub, link: Link, allowance: AddressQuota) -> None:
        self.hub = hub
        self.allowance = allowance
        self.send: Callable[[Outgoing], None] = link.send
        self.room: LiveRoom | None = None
        self.key: bytes | None = None
        self.seat: int | None = None
        self._link = link
        self._request: AnyRequest | Rejected | None = None  # The one that has yet to be answered.
        self._backlog: deque[AnyRequest | Rejected] | None = None  # Seldom needed, and large.
        self._is_working_off = False
        self._is_closed = False
        self._emotes = RateLimit(_EMOTES_PER_S, _EMOTES_PER_S)

    def receive(self, request: AnyRequest | Rejected) -> None:
        if self._request is None:
            self._begin(request)
            return
        if self._backlog is None:
            self._backlog = deque()
        self._backlog.append(request)
        if len(self._backlog) == _MAX_BACKLOG:
            self._link.pause_reading()

    def close(self) -> None:
        """The line is gone. What was sent before that is still carried out, `leave` above all."""
        self._is_closed = True
        if self._request is None:
            self._go()

    def enter(self, live: LiveRoom, room: Room, key: bytes | None) -> None:
        seat = room.table.seat_of(key) if key else None
        self.room, self.key, self.seat = live, key, seat.number if seat else None
        live.admit(self, room)

    def put_out(self) -> None:
        self.room = self.key = self.seat = None

    def answer(self, answer: Answer | None = None) -> None:
        """Ends the request in hand, and goes on to the next."""
        request, self._request = self._request, None
        request_id = request.id if request else None
        if isinstance(answer, RefusalError):
            self.hub.meter.errors_total[answer.code] += 1
            self._say(Error.of(answer, request_id))
        elif request_id is not None:
            self._say(Ok(request_id))
        if self._backlog is not None:
            self._work_off(self._backlog)
        if self._is_closed and self._request is None and not self._backlog:
            self._go()

    def _work_off(self, backlog: deque[AnyRequest | Rejected]) -> None:
        if self._is_working_off:  # A request that is answered at once must not recurse.
            return
        self._is_working_off = True
        while backlog and self._request is None:
            self._begin(backlog.popleft())
        self._is_working_off = False
        if not backlog:
            self._backlog = None
            self._link.resume_reading()

    def _begin(self, request: AnyRequest | Rejected) -> None:
        self._request = request
        try:
            self._dispatch(request)
        except RefusalError as refusal:
            self.answer(refusal)

    def _dispatch(self, request: AnyRequest | Rejected) -> None:
        match request:
            case requests.Flip():
                live, key = self._as_player()
                step = request.step
                elapsed_ms = live.timers.elapsed_ms(step)
                flip = lambda room: playing.flip(room, key, step, elapsed_ms, request.game)  # noqa: E731
                live.submit(Job(flip, self.answer, is_flip=True))
            case Rejected():
                self.answer(request.refusal)
            case requests.Ping():
                self._say(Pong())
                self.answer()
            case requests.Create() | requests.Join() | requests.Resume() | requests.Watch():
                entering.begin(self, request)
            case requests.Leave() if self.room and not self.key:
                live = self.room
                live.audience.put_out(self, "left")
                live.release(self)
                self.answer()
            case requests.Emote():
                self._emote(request.emote)
            case requests.History():
                self._look_up(self._in_room().replays.history)
            case requests.Record():
                self._look_up(partial(self._in_room().replays.record, number=request.game))
            case requests.Claim():
                live = self._in_room()
                if self.key:
                    raise RefusalError(Reason.ALREADY_SEATED)
                live.submit(Job(commands.for_claim(request), self.answer))
            case _:
                if isinstance(request, requests.Configure):
                    commands.house_rules(request, self.hub.config)
                live, key = self._as_player()
                live.submit(Job(commands.for_player(request, key, self.hub), self.answer))

    def _emote(self, emote: str) -> None:
        live, _ = self._as_player()
        now = self.hub.clock.now()
        if self.seat is not None and not self._emotes.wait_ms(now):
            self._emotes.spend(now)
            self.hub.emote(live, self.seat, emote)
        self.answer()

    def _look_up(self, find: Callable[[Room], AnyMessage]) -> None:
        """Takes a turn like a command, so the answer is confirmed, and in order with updates."""

        def reply(answer: Answer) -> None:
            try:
                if isinstance(answer, Room):
                    self._say(find(answer))
            except RefusalError as refusal:
                answer = refusal
            self.answer(answer)

        self._in_room().submit(Job(lambda room: (room, ()), reply))

    def _in_room(self) -> LiveRoom:
        if self.room is None:
            raise RefusalError(Reason.NOT_IN_ROOM)
        return self.room

    def _as_player(self) -> tuple[LiveRoom, bytes]:
        if self.room is None or self.key is None:
            raise RefusalError(Reason.NOT_A_PLAYER)
        return self.room, self.key

    def _go(self) -> None:
        if live := self.room:
            self.put_out()
            live.release(self)

    def _say(self, message: AnyMessage) -> None:
        self.send(Outgoing(message))
