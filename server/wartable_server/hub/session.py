"""One client's requests, taken one at a time and routed to the channel that it has entered."""

import logging
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from wartable_engine import RULE_OPTIONS, RuleError
from wartable_engine.options import check_changes
from wartable_protocol import requests
from wartable_protocol.errors import ErrorCode, Reason, RefusalError
from wartable_protocol.fields import hash_key, tidy_code
from wartable_protocol.messages import AnyMessage, Error, Ok, Pong
from wartable_protocol.requests import AnyRequest
from wartable_protocol.settings import Settings
from wartable_server.document import ChoosesOptions, D
from wartable_server.hub.channel import Channel, Channels, Services, outside_reason
from wartable_server.hub.link import Link, Member, Outgoing
from wartable_server.hub.quota import AddressQuota
from wartable_server.hub.replica import SERVER_ERROR, UNAVAILABLE, Job, is_code_in_use
from wartable_server.hub.reserve import reclaim_some
from wartable_server.hub.room_channel import RoomChannel
from wartable_server.hub.shares import Flow
from wartable_server.hub.tournament_channel import TournamentChannel
from wartable_server.room import view
from wartable_server.room.state import Room
from wartable_server.tournament.state import Tournament

log = logging.getLogger(__name__)

_Creating = requests.Create | requests.OpenRoom | requests.CreateTournament
_Watching = requests.OpenRoom | requests.Watch | requests.WatchTournament
_Resuming = requests.Resume | requests.ResumeTournament
_ToRoom = requests.Join | requests.Resume | requests.Watch
_Visiting = (
    _ToRoom
    | requests.JoinTournament
    | requests.ResumeTournament
    | requests.WatchTournament
    | requests.TakePlace
)
_Entering = _Creating | _Visiting

# A connection that has tried this many is a guesser itself, and is held to the address's limit.
_OWN_WRONG_CODES = 5
_MANY_WATCHERS = 100

# These refusals show whether a code is in use.
_TELLING = (ErrorCode.NO_SUCH_ROOM, ErrorCode.SEAT_GONE, ErrorCode.IS_TOURNAMENT)


@lru_cache(maxsize=1024)
def _ok(request_id: int) -> Outgoing:
    """Clients count their requests from 1, so most answers have been encoded before."""
    return Outgoing(Ok(request_id))


class Directory(NamedTuple):
    """The channels that can be entered."""

    rooms: Channels[RoomChannel]
    tournaments: Channels[TournamentChannel]
    is_healthy: Callable[[], bool]


class Rejected:
    """A frame that failed at the edge. Its error waits its turn like any other answer."""

    def __init__(self, refusal: RefusalError, request_id: int | None) -> None:
        self.refusal = refusal.with_traceback(None)
        self.id = request_id


class Session:
    __slots__ = (
        *("_directory", "_is_closed", "_paid_from", "_request", "_services", "_wrong_codes"),
        *("channel", "flow", "is_busy", "key", "link", "on_free", "quota"),
    )

    def __init__(
        self, link: Link, quota: AddressQuota, services: Services, directory: Directory
    ) -> None:
        self.link = link
        self.quota = quota
        self.flow = Flow(quota.share)
        self.key: bytes | None = None
        self.channel: Channel[Room] | Channel[Tournament] | None = None
        self._services = services
        self._directory = directory
        self._request: AnyRequest | Rejected | None = None  # The one that has yet to be answered.
        self.is_busy = False  # Until then its link gives it no other.
        self.on_free: Callable[[], None] | None = None  # Called once, soon after that.
        self._is_closed = False
        self._wrong_codes = 0
        self._paid_from = quota.new_rooms  # For the latest that it made.

    def receive(self, request: AnyRequest | Rejected) -> None:
        self._request, self.is_busy = request, True
        try:
            if type(request) is requests.Flip and self.channel:  # As nearly every request is.
                self.channel.handle(self, request)
            else:
                self.flow.asked_outside += not self.channel
                self._route(request)
        except Exception as error:
            self.fail(error)

    def close(self) -> None:
        """No more requests will come. The one in hand is still carried out."""
        self._is_closed = True
        if not self.is_busy:
            self._go()

    def say(self, message: AnyMessage) -> None:
        self._send(Outgoing(message))

    def finish(self, outcome: object = None) -> None:
        """Ends the request in hand. The next begins later, never in the middle of some effects."""
        if (request := self._request) is None:
            return
        self._request, self.is_busy = None, False
        if self.on_free:
            self._services.clock.loop.call_soon(self.on_free)
            self.on_free = None
        if isinstance(outcome, RefusalError):
            self._services.meter.errors_total[outcome.code] += 1
            self.say(Error.of(outcome, request.id))
        elif request.id is not None:
            self._send(_ok(request.id))
        if self._is_closed:
            self._go()

    def fail(self, error: Exception) -> None:
        """Whatever has gone wrong, it costs this one request."""
        if not isinstance(error, RefusalError):
            log.error("%s failed", type(self._request).__name__, exc_info=error)
            error = SERVER_ERROR
        self.finish(error)

    def put_out(self) -> None:
        self.channel = self.key = None
        self.flow.is_seated = False

    def _send(self, outgoing: Outgoing) -> None:
        if self.channel:
            self.channel.audience.send(self, outgoing)
        else:
            self.link.send(outgoing)

    def _route(self, request: AnyRequest | Rejected) -> None:
        if isinstance(request, ChoosesOptions):
            _check_options(request, any_pace=self._services.config.any_pace)
        if isinstance(request, Rejected):
            self.finish(request.refusal)
        elif isinstance(request, requests.Ping):
            self.say(Pong())
            self.finish()
        elif isinstance(request, requests.Peek):
            self._peek(request)
        elif isinstance(request, _Creating):
            self._create(request)
        elif isinstance(request, _Visiting):
            self._visit(request)
        elif self.channel:
            self.channel.handle(self, request)
        else:
            raise RefusalError(outside_reason(request))

    def _go(self) -> None:
        if channel := self.channel:
            self.put_out()
            channel.release(self)

    # Entering, which is the same for a room and a tournament.

    def _create(self, request: _Creating) -> None:
        if self.channel:
            raise RefusalError(Reason.ALREADY_IN_ROOM)
        if not self._directory.is_healthy():  # Each doomed attempt would leave a channel, retrying.
            raise RefusalError(UNAVAILABLE.reason, retry_after_ms=UNAVAILABLE.retry_after_ms)
        code, now = self._services.new_code(), self._services.clock.now()
        is_tournament = isinstance(request, requests.CreateTournament)
        if is_tournament:
            reclaim_some(self.quota, self._directory.tournaments, self._services)
        self._paid_from = self.quota.pay_for_room(now, is_tournament=is_tournament)
        if self._paid_from is self.quota.reserve:
            self.quota.from_reserve.append(code)
        self._knock(code, request, request)

    def _visit(self, request: _Visiting) -> None:
        is_room = isinstance(request, _ToRoom)
        code = tidy_code(request.room if isinstance(request, _ToRoom) else request.tournament)
        key, here = _key_of(request), self.channel
        is_same_place = here and here.code == code and isinstance(here, RoomChannel) == is_room
        has_word = (
            isinstance(request, requests.TakePlace | requests.WatchTournament)
            and request.word is not None
        )
        if here and not (is_same_place and (key or has_word) and self.key in (None, key)):
            raise RefusalError(Reason.ALREADY_IN_ROOM)
        if code is None:
            raise RefusalError(Reason.NO_SUCH_ROOM if is_room else Reason.NO_SUCH_TOURNAMENT)
        # After too many wrong codes, only a key that is known there gets in.
        wait_ms = self._wait_to_ask_for(code)
        if not wait_ms or isinstance(request, _Resuming):
            self._knock(code, request, request)
        elif isinstance(request, requests.Join):
            self._knock(code, request, requests.Resume(code, request.key))
        elif isinstance(request, requests.JoinTournament | requests.TakePlace):
            self._knock(code, request, requests.ResumeTournament(code, request.key))
        else:
            self._wrong_codes += 1
            raise RefusalError(Reason.TOO_MANY_WRONG_CODES, retry_after_ms=wait_ms)

    def _wait_to_ask_for(self, code: str) -> int:
        """Other people's wrong guesses never shut a code that someone at this address is in."""
        wait_ms = 0 if self.channel else self.quota.wrong_codes.wait_ms(self._services.clock.now())
        if wait_ms and self._wrong_codes < _OWN_WRONG_CODES:
            for channel in (self._directory.rooms.get(code), self._directory.tournaments.get(code)):
                if channel and any(each.quota is self.quota for each in channel.audience.members):
                    return 0
        return wait_ms

    def _knock(self, code: str, asked: _Entering, request: _Entering) -> None:
        """`request` is what was `asked`, or the less that is allowed."""

        def submit(channel: Channel[D]) -> None:
            context = channel.context(_key_of(request), request)
            enter = partial(self._enter, channel, asked, request)
            channel.submit(Job(request, context, enter, self.flow))

        if isinstance(request, requests.TournamentRequest):
            submit(self._directory.tournaments.open(code))
        else:
            submit(self._directory.rooms.open(code))

    def _enter(
        self, channel: Channel[D], asked: _Entering, request: _Entering, result: D | RefusalError
    ) -> None:
        try:
            if isinstance(result, RefusalError):
                self._turn_away(channel, asked, request, result)
                return
            key = _key_of(request)
            if key and isinstance(result, Tournament) and result.id_of(key) is None:
                raise RefusalError(Reason.PLACE_GONE)  # Later in the same commit.
            self._services.meter.resumes_total += isinstance(asked, _Resuming)
            self.channel, self.key = channel, key  # type: ignore[assignment]
            self.flow.note_entry(has_key=key is not None)
            self.quota.share.expect(channel.code)
            channel.admit(self, result, request)
            self.finish()
        except Exception as error:
            self.fail(error)

    def _turn_away(
        self, channel: Channel[D], asked: _Entering, request: _Entering, refusal: RefusalError
    ) -> None:
        quota, now = self.quota, self._services.clock.now()
        if isinstance(asked, _Creating):
            if refusal is UNAVAILABLE:  # Clients try again and again, which is no fault of theirs.
                self._paid_from.spend(now, -1)
            if is_code_in_use(refusal) or refusal.code == ErrorCode.ROOM_DAMAGED:
                self._create(asked)
                return
        elif refusal.reason is Reason.WRONG_WORD:
            if not quota.allows_wrong_word(channel.code, now):
                assert isinstance(channel, TournamentChannel)
                channel.lengthen_word()
        elif refusal.reason is Reason.TOO_MANY_SPECTATORS:
            if watcher := _one_watcher_too_many(channel, quota):
                watcher.link.make_way()
                self._knock(channel.code, asked, request)
                return
        elif refusal.code in _TELLING and (not self.channel or request is not asked):
            # Past the limit, no answer tells any more about which codes exist.
            wait_ms = self._wait_to_ask_for(channel.code)
            self._wrong_codes += bool(wait_ms) or refusal.code == ErrorCode.NO_SUCH_ROOM
            if isinstance(request, _Resuming) and (wait_ms or request is not asked):
                refusal = RefusalError(Reason.TOO_MANY_WRONG_CODES, retry_after_ms=wait_ms or 1)
            elif refusal.code == ErrorCode.NO_SUCH_ROOM:
                quota.wrong_codes.spend(now)
        self.finish(refusal)

    def _peek(self, request: requests.Peek) -> None:
        """A wrong code and a wrong key are refused alike, so this is no way to guess codes."""

        def answer(result: Room | RefusalError) -> None:
            try:
                if isinstance(result, Room):
                    self.say(view.peeked(result, request))
                    self.finish()
                else:
                    self.finish(
                        RefusalError(Reason.SEAT_GONE) if result.code in _TELLING else result
                    )
            except Exception as error:
                self.fail(error)

        if (code := tidy_code(request.room)) is None:
            raise RefusalError(Reason.SEAT_GONE)
        room = self._directory.rooms.open(code)
        room.submit(Job(request, room.context(None, request), answer, self.flow))


def _one_watcher_too_many(channel: Channel[D], newcomer: AddressQuota) -> Member | None:
    """The oldest from the address with the most, if that has more than its share."""
    watchers = [member for member in channel.audience.members if member.key is None]
    most = _from_the_commonest_address(watchers)
    if not isinstance(channel, TournamentChannel):
        return most[0] if len(most) > _MANY_WATCHERS else None
    if len(most) > _MANY_WATCHERS:
        return min(most, key=channel.audience.has_word)
    # Players come as watchers at first, and without the word, so strangers may not keep them out.
    strangers = [each for each in watchers if not channel.audience.has_word(each)]
    tournament, share = channel.document, 0
    if tournament and not tournament.classroom:
        members = channel.audience.members
        if any(each.quota is newcomer and each.key in tournament.organiser for each in members):
            strangers = [each for each in strangers if each.quota is not newcomer]
        else:
            share = 1 + sum(each.quota is newcomer for each in watchers)
    most = _from_the_commonest_address(strangers)
    return most[0] if len(most) > share else None


def _from_the_commonest_address(members: list[Member]) -> list[Member]:
    by_address: dict[AddressQuota, list[Member]] = defaultdict(list)
    for member in members:
        by_address[member.quota].append(member)
    return max(by_address.values(), key=len, default=[])


def _key_of(request: _Entering) -> bytes | None:
    return None if isinstance(request, _Watching) else hash_key(request.key)


def _check_options(request: ChoosesOptions, *, any_pace: bool) -> None:
    """Each by itself. Whether they go together is for the document to say."""
    try:
        check_changes(RULE_OPTIONS, request.rules or {}, "rule")
        Settings().changed(request.settings or {}, any_pace=any_pace)
    except RuleError as error:
        raise RefusalError(Reason.BAD_RULES, str(error)) from None
