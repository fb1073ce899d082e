"""The four ways into a room, and the limits on making rooms and guessing codes."""

from typing import TYPE_CHECKING

from wartable_protocol.errors import ErrorCode, Reason, RefusalError
from wartable_protocol.fields import hash_key, tidy_code
from wartable_protocol.requests import Create, Join, Resume, Watch
from wartable_server.hub.live_room import LiveRoom
from wartable_server.hub.replica import UNAVAILABLE
from wartable_server.hub.translate import house_rules
from wartable_server.room import commands
from wartable_server.room.commands import Command
from wartable_server.room.state import Room

if TYPE_CHECKING:
    from wartable_server.hub.session import Session

WayIn = Create | Join | Resume | Watch

# After these, a `create` has hit on a code that is in use.
_TAKEN = (Reason.CODE_TAKEN, Reason.ROOM_CLOSED, Reason.ROOM_TOO_NEW, Reason.ROOM_UNREADABLE)


def begin(session: "Session", request: WayIn) -> None:
    """Raises a refusal, or submits a command whose result comes to `end`."""
    if not isinstance(request, Create):
        _visit(session, request)
        return
    house_rules(request, session.hub.config)
    if session.room:
        raise RefusalError(Reason.ALREADY_IN_ROOM)
    if not session.hub.is_healthy:  # Each doomed attempt would leave a room here, retrying.
        session.finish(UNAVAILABLE)
        return
    _create(session, request)


def end(
    session: "Session",
    request: WayIn,
    live: LiveRoom,
    command: Command,
    result: Room | RefusalError,
) -> None:
    quota, now = session.quota, session.hub.clock.now()
    if isinstance(result, Room):
        session.hub.meter.resumes_total += isinstance(request, Resume)
        session.enter(live, result, None if isinstance(request, Watch) else hash_key(request.key))
        session.finish()
        return
    if isinstance(request, Create):
        if result is UNAVAILABLE:  # Clients try again and again, which is no fault of theirs.
            quota.new_rooms.spend(now, -1)
        elif result.reason in _TAKEN:
            _create(session, request)
            return
    elif result.code in (ErrorCode.NO_SUCH_ROOM, ErrorCode.SEAT_GONE) and not session.room:
        wait_ms = quota.wrong_codes.wait_ms(now)
        if isinstance(command, commands.Resume) and (wait_ms or isinstance(request, Join)):
            result = RefusalError(Reason.TOO_MANY_WRONG_CODES, retry_after_ms=wait_ms or 1)
        elif result.code == ErrorCode.NO_SUCH_ROOM:
            quota.wrong_codes.spend(now)
    session.finish(result)


def _create(session: "Session", request: Create) -> None:
    hub, new_rooms, now = session.hub, session.quota.new_rooms, session.hub.clock.now()
    if not new_rooms.allows(now):
        raise RefusalError(Reason.TOO_MANY_ROOMS, retry_after_ms=new_rooms.wait_ms(now))
    code, key, secret = hub.new_code(), hash_key(request.key), hub.new_secret()
    rules, settings = house_rules(request, hub.config)
    command = commands.Open(code, request.name, key, hub.server_id, rules, settings, secret)
    hub.live(LiveRoom, code).submit(command, session)


def _visit(session: "Session", request: Join | Resume | Watch) -> None:
    hub, code = session.hub, tidy_code(request.room)
    key = None if isinstance(request, Watch) else hash_key(request.key)
    if session.room and (session.room.code != code or not key or session.key not in (None, key)):
        raise RefusalError(Reason.ALREADY_IN_ROOM)
    if code is None:
        raise RefusalError(Reason.NO_SUCH_ROOM)

    # After too many wrong codes, only a key that holds a seat gets in. Every other answer is the
    # same, so that nothing more is learned about which codes exist.
    wait_ms = 0 if session.room else session.quota.wrong_codes.wait_ms(hub.clock.now())
    command: Command
    if key is None:
        if wait_ms:
            raise RefusalError(Reason.TOO_MANY_WRONG_CODES, retry_after_ms=wait_ms)
        command = commands.Watch(hub.server_id, hub.config.limits.max_spectators)
    elif isinstance(request, Join) and not wait_ms:
        command = commands.Join(request.name, key, hub.server_id)
    else:
        take_back = not isinstance(request, Resume) or request.take_back
        command = commands.Resume(key, hub.server_id, take_back)
    hub.live(LiveRoom, code).submit(command, session)
