"""One connection's requests, taken one at a time: each becomes a command, and gets its answer."""

import logging
from collections import deque

from wartable_protocol import requests
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.fields import hash_key, tidy_code
from wartable_protocol.messages import AnyMessage, Error, Ok, Pong
from wartable_protocol.requests import AnyRequest
from wartable_server.hub import entering, look_ups, translate
from wartable_server.hub.hub import Hub
from wartable_server.hub.link import Link, Outgoing
from wartable_server.hub.live_room import LiveRoom
from wartable_server.hub.quota import AddressQuota
from wartable_server.hub.replica import SERVER_ERROR
from wartable_server.hub.tournaments.follower import Follower
from wartable_server.room import commands, view
from wartable_server.room.commands import Command
from wartable_server.room.state import Room

log = logging.getLogger(__name__)

_MAX_BACKLOG = 512


class Rejected:
    """A frame that failed at the edge. Its error waits its turn like any other answer."""

    def __init__(self, refusal: RefusalError, request_id: int | None) -> None:
        self.refusal = refusal.with_traceback(None)
        self.id = request_id


class Session:
    def __init__(self, hub: Hub, link: Link, quota: AddressQuota, *, has_hint: bool = True) -> None:
        self.hub = hub
        self.link = link
        self.quota = quota
        self.room: LiveRoom | None = None
        self.key: bytes | None = None
        self.seat: int | None = None
        self._follower: Follower | None = None  # Once it has asked anything of a tournament.
        self._request: AnyRequest | Rejected | None = None  # The one that has yet to be answered.
        self._backlog: deque[AnyRequest | Rejected] | None = None  # Seldom needed, and large.
        self._is_closed = False
        # Only a client that sends no steering hint can be of version 1.0. See held_claims.py.
        self._needs_claim_held = not has_hint

    @property
    def is_inside(self) -> bool:
        """Whether it is in a room or a tournament."""
        return bool(self.room or (self._follower and self._follower.live))

    def receive(self, request: AnyRequest | Rejected) -> None:
        if self._request is None and self._backlog is None:
            self._begin(request)
            return
        if self._backlog is None:
            self._backlog = deque()
        self._backlog.append(request)
        if len(self._backlog) == _MAX_BACKLOG:
            self.link.pause_reading()

    def _begin(self, request: AnyRequest | Rejected) -> None:
        self._request = request
        try:
            self._dispatch(request)
        except Exception as error:
            self.fail(error)

    def _dispatch(self, request: AnyRequest | Rejected) -> None:
        if isinstance(request, requests.Flip):  # Nearly every request is, and `match` is slower.
            live, key = self._as_player()
            elapsed_ms = live.timers.elapsed_ms(request.step)
            live.submit(commands.Flip(key, request.step, elapsed_ms, request.game), self)
            return
        match request:
            case Rejected():
                self.finish(request.refusal)
            case requests.Ping():
                self.say(Pong())
                self.finish()
            case _ if isinstance(request, entering.WayIn):
                entering.begin(self, request)
            case requests.Leave() if self.room and not self.key:
                self._step_out(self.room)
            case requests.Leave() if self._follower and self._follower.live:
                self._follower.begin(request)
            case requests.Emote():
                live, _ = self._as_player()
                assert self.seat is not None
                self.hub.emote(live, self.seat, request.emote)
                self.finish()
            case requests.History() | requests.Record() | requests.Results():
                self._in_room().submit(commands.Look(), self)
            case requests.Peek():
                if (code := tidy_code(request.room)) is None:
                    raise RefusalError(Reason.SEAT_GONE)
                self.hub.live(LiveRoom, code).submit(commands.Look(), self)
            case requests.Unqueue(key=str(own_key)):
                self._in_room().submit(commands.GiveUpPlace(hash_key(own_key)), self)
            case requests.Claim() | requests.Queue():
                live = self._in_room()
                if self.key:
                    raise RefusalError(Reason.ALREADY_SEATED)
                live.submit(translate.for_spectator(request, self.hub), self)
            case _ if isinstance(request, requests.TournamentRequest):
                self._follower = self._follower or Follower(self)
                self._follower.begin(request)
            case _:
                if isinstance(request, requests.Configure):
                    translate.house_rules(request, self.hub.config)
                live, key = self._as_player()
                live.submit(translate.for_player(request, key, self.hub), self)

    def answer(self, live: LiveRoom, command: Command, result: Room | RefusalError) -> None:
        """The store has spoken on the command for the request in hand."""
        request = self._request
        try:
            if isinstance(request, requests.Flip):
                self.finish(None if isinstance(result, Room) else result)
            elif isinstance(request, entering.WayIn):
                entering.end(self, request, live, command, result)
            elif isinstance(request, requests.Peek):
                self.say(look_ups.peeked(request, result))
                self.finish()
            elif isinstance(result, RefusalError):
                self.finish(result)
            else:
                self._succeed(request, live, result)
        except Exception as error:
            self.fail(error)

    def _succeed(self, request: AnyRequest | Rejected | None, live: LiveRoom, room: Room) -> None:
        match request:
            case requests.History() | requests.Record():
                self.hub.replays.answer(self, request, live, room)
                return
            case requests.Leave() if self.room:
                self._step_out(live)  # A tournament's table keeps the seat.
                return
            case requests.Results():
                self.say(view.results(room))
            case requests.Queue():
                self.say(look_ups.queued(request, room))
            case requests.Claim():
                live.vouch_for_claim(self, hash_key(request.key))
        self.finish()

    def finish(self, refusal: RefusalError | None = None) -> None:
        """Ends the request in hand. The next begins later, never in the middle of some effects."""
        request, self._request = self._request, None
        if request is None:
            return
        if self._backlog:
            self.hub.clock.loop.call_soon(self._begin_next, self._backlog)
        if refusal:
            self.hub.meter.errors_total[refusal.code] += 1
            self.say(Error.of(refusal, request.id))
        elif request.id is not None:
            self.say(Ok(request.id))
        if self._is_closed and not self._backlog:
            self._go()

    def fail(self, error: Exception) -> None:
        """Whatever has gone wrong, it costs this one request."""
        if not isinstance(error, RefusalError):
            log.error("%s failed", type(self._request).__name__, exc_info=error)
            error = SERVER_ERROR
        self.finish(error)

    def say(self, message: AnyMessage) -> None:
        if self.room and self.room.audience.feed:
            self.room.audience.catch_up(self)
        self.link.send(Outgoing(message))

    def enter(self, live: LiveRoom, room: Room, key: bytes | None) -> None:
        if self.room:
            self.room.audience.catch_up(self)
        seat = room.table.seat_of(key) if key else None
        self.room, self.key, self.seat = live, key, seat.number if seat else None
        live.admit(self, room)
        if self._needs_claim_held and key is None:
            live.pass_held_claim_to(self)

    def put_out(self) -> None:
        self.room = self.key = self.seat = None

    def close(self, *, said_goodbye: bool = False) -> None:
        """The line is gone. What was sent before that is still carried out, `leave` above all."""
        self._is_closed = True
        self._needs_claim_held &= not said_goodbye
        if self._request is None and self._backlog is None:
            self._go()

    def _begin_next(self, backlog: deque[AnyRequest | Rejected]) -> None:
        request = backlog.popleft()
        if not backlog:
            self._backlog = None
            self.link.resume_reading()
        self._begin(request)

    def _step_out(self, live: LiveRoom) -> None:
        live.audience.put_out(self, "left")
        live.release(self)
        self.finish()

    def _in_room(self) -> LiveRoom:
        if self.room is None:
            raise RefusalError(Reason.NOT_IN_ROOM)
        return self.room

    def _as_player(self) -> tuple[LiveRoom, bytes]:
        if self.room is None or self.key is None:
            raise RefusalError(Reason.NOT_A_PLAYER)
        return self.room, self.key

    def _go(self) -> None:
        if self._follower:
            self._follower.go()
        if live := self.room:
            if self._needs_claim_held:
                live.hold_claim_of(self)
            self.put_out()
            live.release(self)
