"""Applies the commands that share a commit, and works out what to say once it is stored."""

from collections.abc import Sequence

from wartable_protocol.errors import RefusalError
from wartable_protocol.events import AnyEvent, Flipped
from wartable_server.change import Change
from wartable_server.room import playing, view
from wartable_server.room.apply import apply
from wartable_server.room.commands import Command, Flip
from wartable_server.room.state import Room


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
        is_revealed = events and type(events[-1]) is not Flipped
        is_flip_next = position < len(commands) and type(commands[position]) is Flip
        if type(command) is Flip and is_flip_next and not is_revealed:
            continue
        changes.append(_change(before, room, events, refusals))
        # The last person has left in the middle of a war. No timer will run, so end it here.
        while (room := changes[-1].document) and room.table.host is None and room.running:
            changes.append(_change(room, *playing.reveal(room, room.running, 0), []))
        before, events, refusals = room, (), []
    return changes


def _change(
    before: Room | None,
    after: Room | None,
    events: tuple[AnyEvent, ...],
    refusals: list[RefusalError | None],
) -> Change[Room]:
    if before and after and (update := view.update(before, after, events)):
        return Change(Room(update.seq, after.table, after.match), update, refusals)
    return Change(after, None, refusals)
