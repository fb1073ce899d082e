"""The life of a round: drawn, opened once its tables exist, and ended by their results."""

from typing import Any

from msgspec.structs import replace

from wartable_protocol.errors import Reason, RefusalError
from wartable_server.tournament import roster
from wartable_server.tournament.commands import Configure, MoveTable, NextRound, RecordResult
from wartable_server.tournament.draw import draw_round
from wartable_server.tournament.state import Phase, Plan, Result, Round, Tournament


def configure(tournament: Tournament, command: Configure) -> Tournament:
    before = tournament.plan
    plan = Plan(
        command.format or before.format,
        command.rounds or before.rounds,
        command.table_size or before.table_size,
        before.rules.changed(command.rules),
        before.settings.changed(command.settings, any_pace=True),
    )
    if plan == before:
        return tournament
    if tournament.phase is Phase.OVER:
        raise RefusalError(Reason.TOURNAMENT_OVER)
    drawn = len(tournament.rounds)
    if (drawn and plan.format != before.format) or (
        plan.format == "rounds" and plan.rounds < drawn
    ):
        raise RefusalError(Reason.TOURNAMENT_BEGUN)
    if plan.settings.given_names and not before.settings.given_names:
        tournament = roster.with_given_names(tournament)
    return replace(tournament, plan=plan)


def begin(tournament: Tournament, command: NextRound) -> Tournament:
    earlier = tournament.rounds
    if command.round <= len(earlier):
        return tournament
    if earlier and not earlier[-1].has_ended:
        raise RefusalError(Reason.ROUND_RUNNING)
    if tournament.phase is Phase.OVER:
        raise RefusalError(Reason.TOURNAMENT_OVER)
    if command.round > len(earlier) + 1:
        raise RefusalError(Reason.ROUND_NOT_COME)
    if len(tournament.players) < (1 if earlier else 2):
        raise RefusalError(Reason.TOO_FEW_ENTRANTS)
    drawn = draw_round(tournament, command.salt, command.codes)
    # Friendly tables may still be playing, and their people are wanted elsewhere now.
    earlier = tuple(replace(played, is_ending=True) for played in earlier)
    return replace(tournament, rounds=(*earlier, drawn), next_secret=command.next_secret)


def end(tournament: Tournament, number: int) -> Tournament:
    if number > len(tournament.rounds):
        raise RefusalError(Reason.ROUND_NOT_COME)
    played = tournament.rounds[number - 1]
    if played.is_ending or all(table.result for table in played.tables):
        return tournament
    return tournament.with_round(replace(played, is_ending=True))


def move_table(tournament: Tournament, command: MoveTable) -> Tournament:
    played = _unfinished_at(tournament, command.round, command.code)
    if played is None or played.is_open:
        return tournament
    return tournament.with_round(_with_table(played, command.code, code=command.new_code))


def open_round(tournament: Tournament, number: int) -> Tournament:
    if number != len(tournament.rounds) or tournament.rounds[-1].is_open:
        return tournament
    return tournament.with_round(replace(tournament.rounds[-1], is_open=True))


def record_result(tournament: Tournament, command: RecordResult) -> Tournament:
    played = _unfinished_at(tournament, command.round, command.code)
    if played is None or not played.is_open:
        return tournament
    table = next(table for table in played.tables if table.code == command.code)
    result = command.result or Result((), (0,) * len(table.players), written_off=True)
    tournament = tournament.with_round(_with_table(played, table.code, result=result))
    if tournament.plan.format != "knockout" or table.friendly or command.result is None:
        return tournament
    losers = set(table.players) - set(result.winners)
    if losers.issuperset(tournament.still_in):  # Walter cannot take the title.
        return tournament
    players = tuple(
        replace(player, out_in=played.number) if player.id in losers else player
        for player in tournament.players
    )
    return replace(tournament, players=players)


def _unfinished_at(tournament: Tournament, number: int, code: str) -> Round | None:
    """That round, if it has a table of this code with no result yet."""
    for played in tournament.rounds[number - 1 : number]:
        if any(table.code == code and not table.result for table in played.tables):
            return played
    return None


def _with_table(played: Round, old_code: str, /, **changes: Any) -> Round:
    tables = tuple(replace(t, **changes) if t.code == old_code else t for t in played.tables)
    return replace(played, tables=tables)
