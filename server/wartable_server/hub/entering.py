"""The four ways into a room, and the limits on making rooms and guessing codes."""

from functools import partial
from typing import Protocol

from wartable_protocol.errors import ErrorCode, Reason, RefusalError
from wartable_protocol.fields import hash_key, tidy_code
from wartable_protocol.requests import Create, Join, Resume, Watch
from wartable_server.hub.commands import house_rules
from wartable_server.hub.hub import Hub
from wartable_server.hub.live_room import UNAVAILABLE, LiveRoom
from wartable_server.hub.quota import AddressQuota
from wartable_server.room import presence, seating
from wartable_server.room.draft import Answer, CodeTakenError, Job, no_such_room
from wartable_server.room.state import Command, Room


class Visitor(Protocol):
    """A session, as far as entering needs one."""

    hub: Hub
    allowance: AddressQuota
    room: LiveRoom | None
    key: bytes | None

    def enter(self, live: LiveRoom, room: Room, key: bytes | None) -> None: ...

    def answer(self, answer: Answer) -> None: ...


def begin(visitor: Visitor, request: Create | Join | Resume | Watch) -> None:
    """Raises a refusal now, or calls `visitor.answer` later."""
    if isinstance(request, Create):
        _create(visitor, request)
    else:
        _visit(visitor, request)


def _create(visitor: Visitor, request: Create) -> None:
    hub, key = visitor.hub, hash_key(request.key)
    rules, settings = house_rules(request, hub.config)
    if visitor.room:
        raise _already_in_room()
    if not hub.is_healthy:  # Each doomed attempt would leave a room here, retrying.
        visitor.answer(UNAVAILABLE)
        return
    now, new_rooms = hub.clock.now(), visitor.allowance.new_rooms
    if wait_ms := new_rooms.wait_ms(now):
        raise RefusalError(Reason.TOO_MANY_ROOMS, retry_after_ms=wait_ms)
    new_rooms.spend(now)

    def try_a_code() -> None:
        live = hub.room(hub.new_code())
        room = seating.open_room(
            live.code, request.name, key, hub.server_id, rules, settings, hub.new_secret()
        )
        live.submit(Job(room, partial(arrive, live)))

    def arrive(live: LiveRoom, answer: Answer) -> None:
        if isinstance(answer, CodeTakenError):
            try_a_code()
            return
        if answer is UNAVAILABLE:  # Clients try again and again, which is no fault of theirs.
            new_rooms.spend(hub.clock.now(), -1)
        _arrive(visitor, live, key, answer)

    try_a_code()


def _visit(visitor: Visitor, request: Join | Resume | Watch) -> None:
    hub, code = visitor.hub, tidy_code(request.room)
    key = None if isinstance(request, Watch) else hash_key(request.key)
    if visitor.room and (visitor.room.code != code or not key or visitor.key not in (None, key)):
        raise _already_in_room()
    if code is None:
        raise no_such_room()

    # After too many wrong codes, only a key that holds a seat gets in. Every other answer is the
    # same, so that nothing more is learned about which codes exist.
    wrong_codes = visitor.allowance.wrong_codes
    wait_ms = 0 if visitor.room else wrong_codes.wait_ms(hub.clock.now())
    command: Command
    if key is None:
        if wait_ms:
            raise _too_many_wrong_codes(wait_ms)
        most = hub.config.limits.max_spectators
        command = partial(presence.watch, server=hub.server_id, max_spectators=most)
    elif isinstance(request, Join) and not wait_ms:
        command = partial(seating.join, name=request.name, key=key, server=hub.server_id)
    else:
        take_back = not isinstance(request, Resume) or request.take_back
        command = partial(seating.resume, key=key, server=hub.server_id, take_back=take_back)

    def arrive(answer: Answer) -> None:
        if isinstance(answer, Room):
            hub.meter.resumes_total += isinstance(request, Resume)
        elif wait_ms and answer.code in (ErrorCode.NO_SUCH_ROOM, ErrorCode.SEAT_GONE):
            answer = _too_many_wrong_codes(wait_ms)
        elif answer.code == ErrorCode.NO_SUCH_ROOM:
            wrong_codes.spend(hub.clock.now())
        _arrive(visitor, live, key, answer)

    live = hub.room(code)
    live.submit(Job(command, arrive))


def _arrive(visitor: Visitor, live: LiveRoom, key: bytes | None, answer: Answer) -> None:
    if isinstance(answer, Room):
        visitor.enter(live, answer, key)
    visitor.answer(answer)


def _already_in_room() -> RefusalError:
    return RefusalError(Reason.ALREADY_IN_ROOM)


def _too_many_wrong_codes(wait_ms: int) -> RefusalError:
    return RefusalError(Reason.TOO_MANY_WRONG_CODES, retry_after_ms=wait_ms)
