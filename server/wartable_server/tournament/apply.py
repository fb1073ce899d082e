"""Which handler each request has, and applying the commands that share a commit."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from wartable_protocol import requests
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.messages import AnyMessage
from wartable_server.document import (
    DEALT_DAYS,
    UNDEALT_DAYS,
    Change,
    Command,
    Context,
    Kept,
    kept_for,
)
from wartable_server.presence import RollCall, ServerGone, is_visit
from wartable_server.tournament import roster, rounds, view
from wartable_server.tournament.state import Tournament


def look(tournament: Tournament, request: object, context: Context) -> Tournament:
    """Changes nothing. Its answer is read off the tournament, once the store has confirmed that."""
    return tournament


_FOR_THE_ORGANISER: dict[type, Callable[..., Tournament]] = {
    requests.ConfigureTournament: rounds.configure,
    requests.NextRound: rounds.next_round,
    requests.EndRound: rounds.end_round,
    requests.RemovePlayer: roster.remove_player,
    requests.RenamePlayer: roster.rename_player,
    requests.HandBack: roster.hand_back,
    requests.Erase: rounds.erase,
}

HANDLERS: dict[type, Callable[..., Tournament]] = {
    **_FOR_THE_ORGANISER,
    requests.JoinTournament: roster.join,
    requests.ResumeTournament: roster.resume,
    requests.WatchTournament: roster.watch,
    requests.Leave: roster.leave,
    requests.RoundTables: look,
    RollCall: roster.roll_call,
    ServerGone: roster.server_gone,
    roster.AdmitKey: roster.admit_key,
    rounds.MoveTable: rounds.move_table,
    rounds.OpenRound: rounds.open_round,
    rounds.RecordResult: rounds.record_result,
    rounds.TablesErased: rounds.tables_erased,
}

# What the sender alone is told, ahead of the `ok`: `reply(tournament, request)`.
REPLIES: dict[type, Callable[..., AnyMessage]] = {requests.RoundTables: view.round_report}


def apply(tournament: Tournament | None, command: Command) -> Tournament:
    """Returns the very same tournament if the command changes nothing. Raises RefusalError."""
    request, context = command.request, command.context
    if isinstance(request, requests.CreateTournament):
        if tournament:
            raise RefusalError(Reason.CODE_TAKEN)
        return rounds.create(request, context)
    if tournament is None:
        raise RefusalError(Reason.NO_SUCH_TOURNAMENT)
    if type(request) in _FOR_THE_ORGANISER and context.key not in tournament.organiser:
        raise RefusalError(Reason.NOT_ORGANISER)
    return HANDLERS[type(request)](tournament, request, context)


def draft(before: Tournament | None, commands: Sequence[Command]) -> list[Change[Tournament]]:
    """The commands make one change between them, as the picture is sent whole."""
    after = before
    refusals: list[RefusalError | None] = []
    for command in commands:
        try:
            after = apply(after, command)
            refusals.append(None)
        except RefusalError as refusal:
            refusals.append(refusal.with_traceback(None))
    if after and after is not before:
        context = commands[-1].context
        if is_visit(before.presence if before else (), after.presence, context.server):
            after = replace(after, kept=kept(after, context))
        after = replace(after, seq=before.seq + 1 if before else 0)
    return [Change(after, None, refusals)]


def kept(tournament: Tournament, context: Context) -> Kept:
    return kept_for(DEALT_DAYS if tournament.rounds else UNDEALT_DAYS, context)


def has_taken_effect(tournament: Tournament, request: object) -> bool:
    """Whether the tables, too, have done what a stored request asks."""
    match request:
        case requests.NextRound():
            return request.round <= len(tournament.open_rounds)
        case requests.EndRound():
            played = tournament.open_rounds[request.round - 1 : request.round]
            return bool(played) and all(table.result for table in played[0].tables)
        case requests.HandBack():
            return not any(p.pending_key for p in tournament.players if p.id == request.player)
        case requests.Erase():
            return False  # Until the tournament itself is gone.
    return True
