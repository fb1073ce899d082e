"""From a room and a command to the next room and its events."""

from wartable_protocol.errors import Reason, RefusalError
from wartable_server.room import (
    claims,
    commands,
    playing,
    presence,
    seating,
    tournament_table,
    waits,
)
from wartable_server.room.commands import Command
from wartable_server.room.state import Outcome, Room


def apply(room: Room | None, command: Command) -> Outcome:
    """Raises RefusalError."""
    if room is None:
        match command:
            case commands.Open(code, name, key, server, rules, settings, secret):
                return seating.open_room(code, name, key, server, rules, settings, secret), ()
            case commands.TableSpec():
                return tournament_table.deal(command), ()
        raise RefusalError(Reason.NO_SUCH_ROOM)
    if room.table.tournament and (outcome := tournament_table.apply(room, command)):
        return outcome

    match command:
        case commands.Flip(key, step, elapsed_ms, game):
            return playing.flip(room, key, step, elapsed_ms, game)
        case commands.EndWait(wait, elapsed_ms):
            return waits.end_wait(room, wait, elapsed_ms)
        case commands.Open() | commands.TableSpec():
            raise RefusalError(Reason.CODE_TAKEN)
        case commands.Join(name, key, server):
            return seating.join(room, name, key, server)
        case commands.Resume(key, server, take_back):
            return seating.resume(room, key, server, take_back=take_back)
        case commands.Watch(server, max_spectators):
            return presence.watch(room, server, max_spectators)
        case commands.Attend(server, keys, spectators):
            return presence.attend(room, server, keys, spectators)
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
        case commands.Remove(key, seat):
            return seating.remove(room, key, seat)
        case commands.Configure(key, rule_changes, setting_changes):
            return seating.configure(room, key, rule_changes, setting_changes)
        case commands.Start(key, salt, next_secret):
            return playing.start(room, key, salt, next_secret)
        case commands.Finish(key, game):
            return playing.finish(room, key, game)
        case commands.Claim(seat, name, key):
            return claims.claim(room, seat, name, key)
        case commands.AnswerClaim(key, seat, ticket, allow):
            return claims.answer(room, key, seat, ticket, allow=allow)
