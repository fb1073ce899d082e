"""The ways into a room."""

from typing import TYPE_CHECKING

from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.fields import hash_key, tidy_code
from wartable_protocol.requests import Create, Join, OpenRoom, Resume, Watch
from wartable_server.hub import entry_limits
from wartable_server.hub.live_room import LiveRoom
from wartable_server.hub.translate import house_rules
from wartable_server.room import commands
from wartable_server.room.commands import Command
from wartable_server.room.state import Room

if TYPE_CHECKING:
    from wartable_server.hub.session import Session

WayIn = Create | OpenRoom | Join | Resume | Watch


def begin(session: "Session", request: WayIn) -> None:
    """Raises a refusal, or submits a command whose result comes to `end`."""
    if isinstance(request, Create | OpenRoom):
        _create(session, request)
    else:
        _visit(session, request)


def end(
    session: "Session",
    request: WayIn,
    live: LiveRoom,
    command: Command,
    result: Room | RefusalError,
) -> None:
    if isinstance(result, Room):
        session.hub.meter.resumes_total += isinstance(request, Resume)
        key = None if isinstance(request, Watch | OpenRoom) else hash_key(request.key)
        session.enter(live, result, key)
        session.finish()
        return
    if isinstance(request, Create | OpenRoom):
        if entry_limits.needs_another_code(session, result):
            _create(session, request)
            return
    else:
        was_resume, was_join = isinstance(command, commands.Resume), isinstance(request, Join)
        result = entry_limits.turn_away(session, result, was_resume=was_resume, was_join=was_join)
    session.finish(result)


def _create(session: "Session", request: Create | OpenRoom) -> None:
    hub = session.hub
    rules, settings = house_rules(request, hub.config)
    entry_limits.pay_for_new_room(session)
    code, secret, server = hub.new_code(), hub.new_secret(), hub.server_id
    command: Command = commands.OpenEmpty(code, server, rules, settings, secret)
    if isinstance(request, Create):
        name, key = request.name, hash_key(request.key)
        command = commands.Open(code, name, key, server, rules, settings, secret, request.face)
    hub.live(LiveRoom, code).submit(command, session)


def _visit(session: "Session", request: Join | Resume | Watch) -> None:
    hub, code = session.hub, tidy_code(request.room)
    key = None if isinstance(request, Watch) else hash_key(request.key)
    is_here = session.room and session.room.code == code and key and session.key in (None, key)
    if session.is_inside and not is_here:
        raise RefusalError(Reason.ALREADY_IN_ROOM)
    if code is None:
        raise RefusalError(Reason.NO_SUCH_ROOM)
    is_limited = entry_limits.is_limited_to_resuming(session, has_key=bool(key))
    command: Command
    if key is None:
        command = commands.Watch(hub.server_id, hub.config.limits.max_spectators)
    elif isinstance(request, Join) and not is_limited:
        command = commands.Join(request.name, key, hub.server_id, request.face)
    else:
        take_back = not isinstance(request, Resume) or request.take_back
        command = commands.Resume(key, hub.server_id, take_back)
    hub.live(LiveRoom, code).submit(command, session)
