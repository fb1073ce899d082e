"""The one place that decides what leaves the server of a tournament.

Keys never go out, a round not until its tables exist, and its secret not until it has ended.
"""

from collections.abc import Collection
from dataclasses import asdict

from wartable_engine import commitment_of
from wartable_protocol import requests
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.messages import RoundReport
from wartable_protocol.tournament_views import Entrant, TournamentTable, TournamentView
from wartable_server.presence import people_in
from wartable_server.tournament.draw import round_secret
from wartable_server.tournament.standings import Standing, standings
from wartable_server.tournament.state import Pairing, Phase, Player, Round, Tournament


def tournament_view(tournament: Tournament) -> TournamentView:
    plan, phase, played = tournament.plan, tournament.phase, tournament.open_rounds
    connected = people_in(tournament.presence)
    standing = standings(tournament)
    players = [_entrant(p, standing[p.id], p.id in connected) for p in tournament.players]
    unopened = tournament.rounds[len(played) :]
    return TournamentView(
        code=tournament.code,
        format=plan.format,
        rounds=plan.rounds if plan.format == "rounds" else None,
        table_size=plan.table_size,
        rules=asdict(plan.rules),
        settings=asdict(plan.settings),
        phase=phase.value,
        round=len(played),
        players=players,
        tables=_tables(played[-1], standing) if played else [],
        winners=[p.id for p in players if p.place == 1 and not p.out]
        if phase is Phase.OVER
        else None,
        commitment=_commitment(unopened[0].secret if unopened else tournament.next_secret),
    )


def round_report(tournament: Tournament, request: requests.RoundTables) -> RoundReport:
    number = request.round
    if number > len(tournament.open_rounds):
        raise RefusalError(Reason.ROUND_NOT_COME)
    played = tournament.rounds[number - 1]
    tables = _tables(played, {player.id for player in tournament.players})
    secret = round_secret(played.secret) if played.has_ended else None
    return RoundReport(number, tables, _commitment(played.secret), played.salt, secret)


def _entrant(player: Player, standing: Standing, is_connected: bool) -> Entrant:
    return Entrant(
        id=player.id,
        name=player.name,
        face=player.face,
        connected=is_connected,
        wins=standing.wins,
        cards=standing.cards,
        out=player.out_in is not None,
        place=standing.place,
        late=player.out_in == 0,
    )


def _commitment(stored_secret: str) -> str:
    return commitment_of(round_secret(stored_secret))


def _tables(played: Round, known: Collection[int]) -> list[TournamentTable]:
    return [_table(table, known) for table in played.tables]


def _table(table: Pairing, known: Collection[int]) -> TournamentTable:
    players = [player for player in table.players if player in known]
    if not (result := table.result):
        return TournamentTable(table.code, players, table.friendly, None, None)
    return TournamentTable(
        room=table.code,
        players=players,
        friendly=table.friendly,
        winners=[player for player in result.winners if player in known],
        cards=[held for p, held in zip(table.players, result.cards, strict=True) if p in known],
        drawn=len(result.winners) + result.walter_won > 1,
        written_off=result.written_off,
    )
