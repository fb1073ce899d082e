"""From a room and a command to the next room and its events."""

from wartable_protocol.errors import Reason, RefusalError
from wartable_server.room import (
    claims,
    commands,
    members,
    playing,
    presence,
    queueing,
    score,
    seating,
    tournament_table,
    waits,
)
from wartable_server.room.catch_up import catch_up
from wartable_server.room.commands import Command, EndWait, Flip, NotAMove
from wartable_server.room.state import Outcome, Room


def apply(room: Room | None, command: Command) -> Outcome:
    """Raises RefusalError."""
    if room is None:
        return _open(command), ()
    if room.table.tournament and (outcome := tournament_table.apply(room, command)):
        return outcome
    # A move has nothing to do with the extras, unless it is the last of a game.
    if isinstance(command, Flip):
        outcome = playing.flip(room, command.key, command.step, command.elapsed_ms, command.game)
    elif isinstance(command, EndWait):
        outcome = waits.end_wait(room, command.wait, command.elapsed_ms)
    else:
        room, events = _carry_out(catch_up(room), command)
        return catch_up(room), events
    room, events = outcome
    return outcome if room.running else (catch_up(room), events)


def _open(command: Command) -> Room:
    match command:
        case commands.Open(code, name, key, server, rules, settings, secret, face):
            return seating.open_room(code, name, key, server, rules, settings, secret, face)
        case commands.OpenEmpty(code, server, rules, settings, secret):
            return seating.open_empty(code, server, rules, settings, secret)
        case commands.TableSpec():
            return tournament_table.deal(command)
    raise RefusalError(Reason.NO_SUCH_ROOM)


def _carry_out(room: Room, command: NotAMove) -> Outcome:
    match command:
        case commands.Open() | commands.OpenEmpty() | commands.TableSpec():
            raise RefusalError(Reason.CODE_TAKEN)
        case commands.Join(name, key, server, face):
            return seating.join(room, name, key, server, face)
        case commands.Resume(key, server, take_back):
            return seating.resume(room, key, server, take_back=take_back)
        case commands.Watch(server, max_spectators):
            return presence.watch(room, server, max_spectators)
        case commands.Attend(server, keys, spectators, askers):
            return presence.attend(room, server, keys, spectators, askers)
        case commands.ForgetServer(server):
            return presence.forget_server(room, server)
        case commands.Look():
            return room, ()
        case commands.SetAuto(key, on):
            return playing.set_auto(room, key, on=on)
        case commands.Cover(key, seat, game, step):
            return playing.cover(room, key, seat, game, step)
        case commands.Leave(key):
            return seating.leave(room, key)
        case commands.AddWalter(key):
            return seating.add_walter(room, key)
        case commands.Remove(key, seat, ban):
            return seating.remove(room, key, seat, ban=ban)
        case commands.Configure(key, rule_changes, setting_changes):
            return seating.configure(room, key, rule_changes, setting_changes)
        case commands.Start(key, salt, next_secret, without):
            return playing.start(room, key, salt, next_secret, without)
        case commands.Finish(key, game):
            return playing.finish(room, key, game)
        case commands.Claim(seat, name, key, server):
            return claims.claim(room, seat, name, key, server)
        case commands.AnswerClaim(key, seat, ticket, allow):
            return claims.answer(room, key, seat, ticket, allow=allow)
        case commands.UndoClaim(key, seat, ban):
            return claims.undo(room, key, seat, ban=ban)
        case commands.SetProfile():
            return members.set_profile(room, command.key, command.name, command.face, command.seat)
        case commands.Enqueue(name, key, face):
            return queueing.enqueue(room, name, face, key)
        case commands.GiveUpPlace(key):
            return queueing.give_up(room, key)
        case commands.TurnAway(key, name, ban):
            return queueing.turn_away(room, key, name, ban=ban)
        case commands.ResetScore(key):
            return score.reset(room, key)
