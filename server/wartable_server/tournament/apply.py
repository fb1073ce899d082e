"""The one way in which a tournament changes."""

from typing import assert_never

from wartable_protocol.errors import Reason, RefusalError
from wartable_server.tournament import commands, presence, roster, rounds
from wartable_server.tournament.commands import Command
from wartable_server.tournament.state import Tournament


def apply(tournament: Tournament | None, command: Command) -> Tournament:
    """Returns the very same tournament if the command changes nothing."""
    if isinstance(command, commands.Create):
        if tournament:
            raise RefusalError(Reason.CODE_TAKEN)
        return presence.resume(command.tournament, command.tournament.organiser, command.server)
    if tournament is None:
        raise RefusalError(Reason.NO_SUCH_TOURNAMENT)
    if isinstance(command, commands.ByOrganiser) and command.by != tournament.organiser:
        raise RefusalError(Reason.NOT_ORGANISER)

    match command:
        case commands.Join():
            return roster.join(tournament, command)
        case commands.Resume(key, server):
            return presence.resume(tournament, key, server)
        case commands.Watch(server, most_watchers):
            return presence.watch(tournament, server, most_watchers)
        case commands.Attend(server, keys, watchers):
            return presence.attend(tournament, server, keys, watchers)
        case commands.Leave(key):
            return roster.leave(tournament, key)
        case commands.Look():
            return tournament
        case commands.RemovePlayer():
            return roster.remove(tournament, command.player)
        case commands.RenamePlayer():
            return roster.rename(tournament, command.player, command.name)
        case commands.HandBack():
            return roster.hand_back(tournament, command.player, command.to)
        case commands.AdmitKey():
            return roster.admit_key(tournament, command)
        case commands.Configure():
            return rounds.configure(tournament, command)
        case commands.NextRound():
            return rounds.begin(tournament, command)
        case commands.EndRound():
            return rounds.end(tournament, command.round)
        case commands.MoveTable():
            return rounds.move_table(tournament, command)
        case commands.OpenRound():
            return rounds.open_round(tournament, command.round)
        case commands.RecordResult():
            return rounds.record_result(tournament, command)
        case _:
            assert_never(command)


def has_taken_effect(tournament: Tournament, command: Command) -> bool:
    """Whether the tables, too, have done what a stored command asks."""
    match command:
        case commands.NextRound():
            return command.round <= len(tournament.open_rounds)
        case commands.EndRound():
            played = tournament.open_rounds[command.round - 1 : command.round]
            return bool(played) and all(table.result for table in played[0].tables)
        case commands.HandBack():
            return not any(p.pending_key for p in tournament.players if p.id == command.player)
    return True
