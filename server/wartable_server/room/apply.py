"""Which handler each request has, and applying the commands that share a commit."""

from collections.abc import Callable, Sequence

from wartable_protocol import requests
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.events import AnyEvent, Flipped
from wartable_protocol.messages import AnyMessage
from wartable_server.document import Change, Command, Context
from wartable_server.presence import RollCall, ServerGone
from wartable_server.room import (
    claims,
    keys,
    leaving,
    ownership,
    party,
    people,
    playing,
    presence,
    queueing,
    quiz,
    score,
    seating,
    tournament_table,
    view,
    waits,
)
from wartable_server.room.state import Outcome, Room
from wartable_server.room.tournament_table import TableSpec


def look(room: Room, request: object, context: Context) -> Outcome:
    """Changes nothing. Its answer is read off the room, once the store has confirmed that."""
    return room, ()


OPENERS: dict[type, Callable[..., Room]] = {
    requests.Create: seating.create,
    requests.OpenRoom: seating.open_room,
    TableSpec: tournament_table.deal,
}

HANDLERS: dict[type, Callable[..., Outcome]] = {
    requests.Join: seating.join,
    requests.Resume: seating.resume,
    requests.Watch: presence.watch,
    requests.Leave: leaving.leave,
    requests.AddWalter: seating.add_walter,
    requests.AddPerson: seating.add_person,
    requests.Remove: leaving.remove,
    requests.RestoreSeat: seating.restore_seat,
    requests.Configure: seating.configure,
    requests.Profile: people.profile,
    requests.Start: playing.start,
    requests.Flip: playing.flip,
    requests.Auto: playing.auto,
    requests.LeaveCards: playing.leave_cards,
    requests.Cover: playing.cover,
    requests.Finish: playing.finish,
    requests.Answer: quiz.answer,
    requests.NextSalt: party.next_salt,
    requests.ResetScore: score.reset_score,
    requests.Queue: queueing.queue,
    requests.Unqueue: queueing.unqueue,
    requests.Admit: queueing.admit,
    requests.Claim: claims.claim,
    requests.AnswerClaim: claims.answer_claim,
    requests.UndoClaim: keys.undo_claim,
    requests.HandBack: keys.hand_back,
    requests.KeepKey: keys.keep_key,
    requests.DropKey: keys.drop_key,
    requests.MakeOwner: ownership.make_owner,
    requests.Erase: ownership.erase,
    requests.Peek: look,
    requests.Results: look,
    requests.History: look,
    requests.Record: look,
    RollCall: presence.roll_call,
    ServerGone: presence.server_gone,
    waits.Wait: waits.end_wait,
}

# What the sender alone is told, ahead of the `ok`: `reply(room, request)`, with the room as stored.
REPLIES: dict[type, Callable[..., AnyMessage]] = {
    requests.Queue: view.queued,
    requests.Results: view.results,
}

_MOVES = {requests.Flip, requests.Answer, waits.Wait}


def apply(room: Room | None, command: Command) -> Outcome:
    """Raises RefusalError."""
    request, context = command.request, command.context
    kind = type(request)
    if room is None:
        if kind not in OPENERS:
            raise RefusalError(Reason.NO_SUCH_ROOM)
        return ownership.visited(None, OPENERS[kind](request, context), context), ()
    table = room.table
    handler = (table.tournament and tournament_table.HANDLERS.get(kind)) or HANDLERS.get(kind)
    if handler is None:
        raise RefusalError(Reason.CODE_TAKEN)  # It would have opened a room here.
    outcome = handler(room if kind in _MOVES else ownership.aged(room, context), request, context)
    if outcome[0].table is table:
        return outcome
    after, events = outcome
    after = party.with_countdown(room, queueing.served(after), context)
    return ownership.visited(room, after, context), events


def draft(room: Room | None, commands: Sequence[Command]) -> list[Change[Room]]:
    """Applies the commands in turn, and works out what to say once they are stored."""
    changes: list[Change[Room]] = []
    before = room
    events: tuple[AnyEvent, ...] = ()
    refusals: list[RefusalError | None] = []
    for done, command in enumerate(commands, 1):
        try:
            room, caused = apply(room, command)
            events += caused
            refusals.append(None)
        except RefusalError as refusal:
            refusals.append(refusal.with_traceback(None))
        # Flips that arrive together leave as one update, up to the reveal.
        if (
            done < len(commands)
            and type(command.request) is type(commands[done].request) is requests.Flip
            and (not events or type(events[-1]) is Flipped)
        ):
            continue
        changes.append(change := _change(before, room, events, refusals))
        while (room := change.document) and room.match and room.match.finishing:
            if room.table.has_people and not room.table.tournament:
                break
            # No timer will run with nobody left, and a tournament's round cannot wait for one.
            after, caused = playing.reveal(room, room.match, Context(date=command.context.date))
            changes.append(change := _change(room, queueing.served(after), caused, []))
        before, events, refusals = room, (), []
    return changes


def _change(
    before: Room | None,
    after: Room | None,
    events: tuple[AnyEvent, ...],
    refusals: list[RefusalError | None],
) -> Change[Room]:
    if before and after and (update := view.update(before, after, events)):
        return Change(
            Room(update.seq, after.table, after.match, after.past, after.quiz), update, refusals
        )
    return Change(after, None, refusals)
