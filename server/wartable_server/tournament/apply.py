"""Which handler each request has, and applying the commands that share a commit."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from wartable_protocol import requests
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.messages import AnyMessage
from wartable_server.document import (
    CLASS_DAYS,
    DEALT_DAYS,
    UNDEALT_DAYS,
    Change,
    Command,
    Context,
    Kept,
    kept_for,
)
from wartable_server.presence import RollCall, ServerGone, is_visit, on_server
from wartable_server.tournament import lessons, progress, roster, rounds, view
from wartable_server.tournament.state import ORGANISER, Phase, Tournament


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
    requests.RestorePlayer: roster.restore_player,
    requests.ErasePlayer: roster.erase_player,
    requests.AddOrganiser: roster.add_organiser,
    requests.DropOrganiser: roster.drop_organiser,
    requests.EndTournament: rounds.end_tournament,
    requests.Erase: rounds.erase,
    requests.AddPlayers: roster.add_players,
    requests.SetLevel: lessons.set_level,
    requests.StartLesson: lessons.start_lesson,
    requests.EndLesson: lessons.end_lesson,
    requests.FreePlace: lessons.free_place,
    requests.LetIn: lessons.let_in,
    requests.Report: look,
}

HANDLERS: dict[type, Callable[..., Tournament]] = {
    **_FOR_THE_ORGANISER,
    requests.JoinTournament: roster.join,
    requests.ResumeTournament: roster.resume,
    requests.WatchTournament: roster.watch,
    requests.TakePlace: roster.take_place,
    requests.Leave: roster.leave,
    requests.RoundTables: look,
    RollCall: roster.roll_call,
    ServerGone: roster.server_gone,
    roster.AdmitKey: roster.admit_key,
    rounds.MoveTable: rounds.move_table,
    rounds.OpenRound: rounds.open_round,
    rounds.RecordResult: rounds.record_result,
    rounds.TablesErased: rounds.tables_erased,
    rounds.TablesAreCurrent: rounds.tables_are_current,
    lessons.Pair: lessons.pair,
    lessons.TableIsReady: lessons.table_is_ready,
    lessons.ChildIsDone: lessons.child_is_done,
    lessons.TableIsAbandoned: lessons.table_is_abandoned,
    lessons.CountTable: lessons.count_table,
    lessons.ForgetTable: lessons.forget_table,
    lessons.TimeIsUp: look,
    lessons.WordIsBeingGuessed: lessons.lengthen_word,
    rounds.Reclaim: rounds.reclaim,
}

_NOT_IN_CLASS = {
    *(requests.JoinTournament, requests.HandBack, requests.EndTournament),
    *(requests.NextRound, requests.EndRound, requests.RoundTables),
}

# What the sender alone is told, ahead of the `ok`: `reply(tournament, request)`.
REPLIES: dict[type, Callable[..., AnyMessage]] = {
    requests.RoundTables: view.round_report,
    requests.Report: progress.report,
}


def apply(tournament: Tournament | None, command: Command) -> Tournament:
    """Returns the very same tournament if the command changes nothing. Raises RefusalError."""
    request, context = command.request, command.context
    if isinstance(request, requests.CreateTournament):
        if tournament:
            raise RefusalError(Reason.CODE_TAKEN)
        return rounds.create(request, context)
    if tournament is None:
        raise RefusalError(Reason.NO_SUCH_TOURNAMENT)
    if tournament.classroom:
        if type(request) in _NOT_IN_CLASS:
            raise RefusalError(Reason.NOT_IN_CLASS)
        tournament = lessons.aged(tournament, context)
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
        if _is_visited(before, after, context.server):
            after = replace(after, kept=kept(after, context))
        after = replace(after, seq=before.seq + 1 if before else 0)
    return [Change(after, None, refusals)]


def is_costly(tournament: Tournament, command: Command) -> bool:
    """The organiser's requests may each go through every player."""
    is_hers = command.context.key in tournament.organiser
    return is_hers and type(command.request) in _FOR_THE_ORGANISER


def kept(tournament: Tournament, context: Context) -> Kept:
    if tournament.classroom:
        return kept_for(CLASS_DAYS, context)
    return kept_for(DEALT_DAYS if tournament.rounds else UNDEALT_DAYS, context)


def _is_visited(before: Tournament | None, after: Tournament, server: str) -> bool:
    """A class is kept for its teacher's sake alone."""
    was_here = before.presence if before else ()
    if after.classroom:
        return any(
            ORGANISER in on_server(each, server).people for each in (was_here, after.presence)
        )
    return is_visit(was_here, after.presence, server)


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
        case requests.EndTournament():
            return tournament.phase is Phase.OVER
        case requests.RemovePlayer() | requests.ErasePlayer():
            return not tournament.outdated and lessons.is_rid_of_the_gone(tournament)
        case requests.EndLesson() | requests.Report():
            classroom = tournament.classroom
            return not (classroom and any(map(classroom.is_over, classroom.tables)))
        case requests.Erase():
            return False  # Until the tournament itself is gone.
    return True
