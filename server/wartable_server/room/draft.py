"""Applies the commands that share a commit, and works out what to say once it is stored."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.events import AnyEvent, Flipped
from wartable_protocol.messages import Update
from wartable_server.room import playing, view
from wartable_server.room.state import Command, Outcome, Room


class CodeTakenError(RefusalError):
    def __init__(self) -> None:
        super().__init__(Reason.CODE_TAKEN)


def no_such_room() -> RefusalError:
    return RefusalError(Reason.NO_SUCH_ROOM)


# A job's answer: the room just after it, or why it was refused.
Answer = Room | RefusalError


class Job(Struct):
    """A command for a room, or a whole new room to put under a free code."""

    work: Command | Room
    answer: Callable[[Answer], None] | None = None
    is_flip: bool = False


class Change(Struct):
    """The room after some jobs, the update that tells of it, and each job's refusal, if any."""

    room: Room | None
    update: Update | None
    jobs: list[tuple[Job, RefusalError | None]]


def draft(room: Room | None, jobs: Sequence[Job]) -> list[Change]:
    changes: list[Change] = []
    before = room
    events: tuple[AnyEvent, ...] = ()
    done: list[tuple[Job, RefusalError | None]] = []
    for position, job in enumerate(jobs, 1):
        try:
            room, caused = _apply(room, job)
            events += caused
            done.append((job, None))
        except RefusalError as refusal:
            done.append((job, refusal.with_traceback(None)))
        # Flips that arrive together leave as one update, up to the reveal.
        is_revealed = events and type(events[-1]) is not Flipped
        if job.is_flip and not is_revealed and position < len(jobs) and jobs[position].is_flip:
            continue
        changes.append(_change(before, room, events, done))
        # The last person has left in the middle of a war. No timer will run, so end it here.
        while (room := changes[-1].room) and room.table.host is None and room.running:
            changes.append(_change(room, *playing.reveal(room, room.running, 0), []))
        before, events, done = room, (), []
    return changes


def _apply(room: Room | None, job: Job) -> Outcome:
    if isinstance(job.work, Room):
        if room:
            raise CodeTakenError
        return job.work, ()
    if room is None:
        raise no_such_room()
    return job.work(room)


def _change(
    before: Room | None,
    after: Room | None,
    events: tuple[AnyEvent, ...],
    jobs: list[tuple[Job, RefusalError | None]],
) -> Change:
    if before and after and (update := view.update(before, after, events)):
        return Change(Room(update.seq, after.table, after.match), update, jobs)
    return Change(after, None, jobs)
