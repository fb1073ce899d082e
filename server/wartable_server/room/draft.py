"""Applies the commands that share a commit, and works out what to say once it is stored."""

from collections.abc import Sequence

from wartable_protocol.errors import RefusalError
from wartable_protocol.events import AnyEvent, Flipped
from wartable_server.change import Change
from wartable_server.room import playing, view
from wartable_server.room.apply import apply
from wartable_server.room.catch_up import catch_up
from wartable_server.room.commands import Command, Flip
from wartable_server.room.state import Match, Room


def draft(room: Room | None, commands: Sequence[Command]) -> list[Change[Room]]:
    changes: list[Change[Room]] = []
    before = room
    events: tuple[AnyEvent, ...] = ()
    refusals: list[RefusalError | None] = []
    for position, command in enumerate(commands, 1):
        try:
            room, caused = apply(room, command)
            events += caused
            refusals.append(None)
        except RefusalError as refusal:
            refusals.append(refusal.with_traceback(None))
        # Flips that arrive together leave as one update, up to the reveal.
        is_flip_next = position < len(commands) and type(commands[position]) is Flip
        if is_flip_next and type(command) is Flip and (not events or type(events[-1]) is Flipped):
            continue
        changes.append(_change(before, room, events, refusals))
        while (room := changes[-1].document) and room.match and _must_end_now(room, room.match):
            after, caused = playing.reveal(room, room.match, 0)
            changes.append(_change(room, catch_up(after), caused, []))
        before, events, refusals = room, (), []
    return changes


def _must_end_now(room: Room, match: Match) -> bool:
    """Whether a last war is to be played out at once, with nobody to wait for.

    The last person has left, so that no timer will run, or a tournament's round is being ended.
    """
    table = room.table
    return match.finishing and bool(room.running and (table.tournament or not table.has_people))


def _change(
    before: Room | None,
    after: Room | None,
    events: tuple[AnyEvent, ...],
    refusals: list[RefusalError | None],
) -> Change[Room]:
    if before and after and (update := view.update(before, after, events)):
        return Change(Room(update.seq, after.table, after.match), update, refusals)
    return Change(after, None, refusals)
