"""The life of a round: drawn, opened once its tables exist, and ended by their results."""

from msgspec.structs import replace

from wartable_engine import Rules
from wartable_protocol import requests
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.fields import hash_key
from wartable_protocol.settings import Settings
from wartable_server.document import Context, ErasedError, Value, chosen_options, codes_from
from wartable_server.tournament import lessons, roster
from wartable_server.tournament.draw import draw_round
from wartable_server.tournament.state import Classroom, Phase, Plan, Result, Round, Tournament

_USUAL_PLAN = Plan("rounds", 3, 2, Rules(mode="quick"), Settings(cover_after_s=20))
# A child may think for longer over a sum than over a flip.
_USUAL_CLASS = replace(_USUAL_PLAN, format="class", settings=Settings(cover_after_s=60))

# What a controller has seen at the tables. Any number of servers may say the same.


class MoveTable(Value, frozen=True):
    """Something else has the code that this table was to have."""

    round: int
    code: str


class OpenRound(Value, frozen=True):
    """Every table of this round exists."""

    round: int


class RecordResult(Value, frozen=True):
    round: int
    code: str
    result: Result | None  # None writes off a table that cannot be read.


class TablesAreCurrent(Value, frozen=True):
    """They have the names that the tournament had at this `seq`."""

    codes: frozenset[str]
    seq: int


class Reclaim(Value, frozen=True):
    """Erases a tournament that has never had a player, unless somebody is connected to it."""


class TablesErased(Value, frozen=True):
    pass


def create(request: requests.CreateTournament, context: Context) -> Tournament:
    is_class = request.format == "class"
    plan = _chosen_plan(request, _USUAL_CLASS if is_class else _USUAL_PLAN)
    tournament = Tournament(context.code, (hash_key(request.key),), plan, context.dice)
    if is_class:
        tournament = lessons.checked(replace(tournament, classroom=Classroom()))
    return roster.resume(tournament, request, context)


def configure(
    tournament: Tournament, request: requests.ConfigureTournament, context: Context
) -> Tournament:
    before = tournament.plan
    plan = _chosen_plan(request, before)
    if plan == before:
        return tournament
    if tournament.phase is Phase.OVER:
        raise RefusalError(Reason.TOURNAMENT_OVER)
    if (plan.format == "class") != (before.format == "class"):
        raise RefusalError(Reason.NOT_IN_CLASS if tournament.classroom else Reason.TOURNAMENT_BEGUN)
    drawn = len(tournament.rounds)
    if (drawn and plan.format != before.format) or (
        plan.format == "rounds" and plan.rounds < drawn
    ):
        raise RefusalError(Reason.TOURNAMENT_BEGUN)
    tournament = replace(tournament, plan=plan)
    if plan.settings.given_names != before.settings.given_names:
        tournament = roster.renamed(tournament)
    return lessons.checked(tournament) if tournament.classroom else tournament


def next_round(tournament: Tournament, request: requests.NextRound, context: Context) -> Tournament:
    earlier = tournament.rounds
    if request.round <= len(earlier):
        return tournament
    if tournament.is_erasing:
        raise RefusalError(Reason.ROOM_ERASED)
    if earlier and not earlier[-1].has_ended:
        raise RefusalError(Reason.ROUND_RUNNING)
    if tournament.phase is Phase.OVER:
        raise RefusalError(Reason.TOURNAMENT_OVER)
    if request.round > len(earlier) + 1:
        raise RefusalError(Reason.ROUND_NOT_COME)
    if len(tournament.players) < (1 if earlier else 2):
        raise RefusalError(Reason.TOO_FEW_ENTRANTS)
    drawn = draw_round(tournament, request.salt or "", codes_from(context.dice, context.worker))
    # Friendly tables may still be playing, and their people are wanted elsewhere now.
    earlier = tuple(replace(played, is_ending=True) for played in earlier)
    return replace(tournament, rounds=(*earlier, drawn), next_secret=context.dice)


def end_round(tournament: Tournament, request: requests.EndRound, context: Context) -> Tournament:
    if request.round > len(tournament.rounds):
        raise RefusalError(Reason.ROUND_NOT_COME)
    played = tournament.rounds[request.round - 1]
    if played.is_ending or all(table.result for table in played.tables):
        return tournament
    return tournament.with_round(replace(played, is_ending=True))


def end_tournament(
    tournament: Tournament, request: requests.EndTournament, context: Context
) -> Tournament:
    if tournament.is_ended or tournament.phase is Phase.OVER:
        return tournament
    if tournament.rounds:
        tournament = end_round(tournament, requests.EndRound(len(tournament.rounds)), context)
    return replace(tournament, is_ended=True)


def tables_are_current(
    tournament: Tournament, request: TablesAreCurrent, context: Context
) -> Tournament:
    outdated = tuple(
        (code, seq)
        for code, seq in tournament.outdated
        if code not in request.codes or seq >= request.seq
    )
    return tournament if outdated == tournament.outdated else replace(tournament, outdated=outdated)


def erase(tournament: Tournament, request: requests.Erase, context: Context) -> Tournament:
    return tournament if tournament.is_erasing else replace(tournament, is_erasing=True)


def tables_erased(tournament: Tournament, request: TablesErased, context: Context) -> Tournament:
    if tournament.is_erasing:
        raise ErasedError(request)
    return tournament


def reclaim(tournament: Tournament, request: Reclaim, context: Context) -> Tournament:
    if tournament.last_id:
        raise RefusalError(Reason.TOURNAMENT_BEGUN)
    if tournament.presence:
        raise RefusalError(Reason.ROOM_BUSY)
    raise ErasedError(request, is_brief=True)


def move_table(tournament: Tournament, request: MoveTable, context: Context) -> Tournament:
    played = _unfinished_at(tournament, request.round, request.code)
    if played is None or played.is_open:
        return tournament
    new_code = next(codes_from(context.dice, context.worker))
    return tournament.with_round(_with_table(played, request.code, code=new_code))


def open_round(tournament: Tournament, request: OpenRound, context: Context) -> Tournament:
    if request.round != len(tournament.rounds) or tournament.rounds[-1].is_open:
        return tournament
    return tournament.with_round(replace(tournament.rounds[-1], is_open=True))


def record_result(tournament: Tournament, request: RecordResult, context: Context) -> Tournament:
    played = _unfinished_at(tournament, request.round, request.code)
    if played is None or not played.is_open:
        return tournament
    table = next(table for table in played.tables if table.code == request.code)
    result = request.result or Result((), (0,) * len(table.players), written_off=True)
    tournament = tournament.with_round(_with_table(played, table.code, result=result))
    if (
        tournament.plan.format != "knockout"
        or table.friendly
        or result.written_off
        or result.was_unplayed
    ):
        return tournament
    losers = set(table.players) - set(result.winners)
    if losers.issuperset(tournament.still_in):  # Walter cannot take the title.
        return tournament
    players = tuple(
        replace(player, out_in=played.number) if player.id in losers else player
        for player in tournament.players
    )
    return replace(tournament, players=players)


def _chosen_plan(
    request: requests.CreateTournament | requests.ConfigureTournament, before: Plan
) -> Plan:
    return Plan(
        request.format or before.format,
        request.rounds or before.rounds,
        2
        if (request.format or before.format) == "class"
        else request.table_size or before.table_size,
        *chosen_options(request, before.rules, before.settings),
    )


def _unfinished_at(tournament: Tournament, number: int, code: str) -> Round | None:
    """That round, if it has a table of this code with no result yet."""
    for played in tournament.rounds[number - 1 : number]:
        if any(table.code == code and not table.result for table in played.tables):
            return played
    return None


def _with_table(played: Round, old_code: str, /, **changes: object) -> Round:
    tables = tuple(replace(t, **changes) if t.code == old_code else t for t in played.tables)
    return replace(played, tables=tables)
