"""The one place that decides what leaves the server of a tournament.

Keys never go out, a round not until its tables exist, and its secret not until it has ended. A
class shows its children only to those with the lesson's word, and their levels only to its teacher.
"""

from collections.abc import Collection
from enum import Enum, auto

from msgspec.structs import replace

from wartable_engine import commitment_of
from wartable_protocol import requests
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.fields import public_id
from wartable_protocol.messages import RoundReport
from wartable_protocol.tournament_views import (
    Entrant,
    LessonView,
    PastLesson,
    Removed,
    TournamentTable,
    TournamentView,
)
from wartable_protocol.views import KeyView
from wartable_server.plain_options import as_map
from wartable_server.presence import people_in
from wartable_server.tournament.draw import round_secret
from wartable_server.tournament.lessons import length_of
from wartable_server.tournament.standings import Standing, standings
from wartable_server.tournament.state import (
    Classroom,
    ClassTable,
    Pairing,
    Phase,
    Player,
    Round,
    Tournament,
)


class Role(Enum):
    STRANGER = auto()  # Has a class's code, and no more.
    INSIDER = auto()  # A player, a tournament's watcher, or someone with a lesson's word.
    ORGANISER = auto()


def views_of(tournament: Tournament) -> dict[Role, TournamentView]:
    """A child's own table, and what is left of a lesson, are for whoever sends one to put in."""
    insiders = tournament_view(tournament)
    keys = [KeyView(public_id(key), trial=False) for key in tournament.organiser]
    removed = [
        Removed(g.player.id, g.player.name, g.player.face, g.has_left) for g in tournament.gone
    ]
    organisers = replace(insiders, keys=keys, removed=removed)
    if classroom := tournament.classroom:
        children = zip(insiders.players, tournament.players, strict=True)
        organisers = replace(
            organisers,
            players=[replace(seen, level=dict(p.level), held=bool(p.keys)) for seen, p in children],
            tables=[_class_table(table) for table in _lively(classroom) if not table.pending],
        )
    strangers = replace(insiders, players=(), lesson=None) if classroom else insiders
    return {Role.STRANGER: strangers, Role.INSIDER: insiders, Role.ORGANISER: organisers}


def own_tables(classroom: Classroom) -> dict[int, TournamentTable]:
    """By child: the table where they should be, once it takes their key."""
    return {
        player: _class_table(table)
        for table in _lively(classroom)
        for player in table.players
        if player not in table.free and player not in table.pending
    }


def tournament_view(tournament: Tournament) -> TournamentView:
    plan, phase, played = tournament.plan, tournament.phase, tournament.open_rounds
    connected = people_in(tournament.presence)
    standing = standings(tournament)
    players = [_entrant(p, standing[p.id], p.id in connected) for p in tournament.players]
    lesson = tournament.classroom and tournament.classroom.lesson
    last = tournament.classroom and tournament.classroom.last_lesson
    unopened = tournament.rounds[len(played) :]
    return TournamentView(
        code=tournament.code,
        format=plan.format,
        rounds=plan.rounds if plan.format == "rounds" else None,
        table_size=plan.table_size,
        rules=as_map(plan.rules),
        settings=as_map(plan.settings),
        phase=phase.value,
        round=tournament.classroom.lessons if tournament.classroom else len(played),
        players=players,
        tables=_tables(played[-1], standing) if played else [],
        winners=[p.id for p in players if p.place == 1 and not (p.out or p.late) and played]
        if phase is Phase.OVER
        else None,
        commitment=_commitment(unopened[0].secret if unopened else tournament.next_secret),
        keep_days=tournament.kept.days,
        word_length=length_of(lesson.word) if lesson else None,
        lesson=LessonView(lesson.word, 0, lesson.date, _commitment(lesson.secret), lesson.salt)
        if lesson
        else None,
        last_lesson=PastLesson(_commitment(last.secret), last.salt, round_secret(last.secret))
        if last
        else None,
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
        late=standing.is_late,
    )


def _commitment(stored_secret: str) -> str:
    return commitment_of(round_secret(stored_secret))


def _lively(classroom: Classroom) -> list[ClassTable]:
    return [
        t for t in classroom.tables if not classroom.is_over(t) and len(t.free) < len(t.players)
    ]


def _class_table(table: ClassTable) -> TournamentTable:
    players = table.players
    here = [player for player in players if player not in table.withdrawn]
    return TournamentTable(
        table.code, here, False, None, None, walter=len(players) == 1, gone=len(players) - len(here)
    )


def _tables(played: Round, known: Collection[int]) -> list[TournamentTable]:
    return [_table(table, known) for table in played.tables]


def _table(table: Pairing, known: Collection[int]) -> TournamentTable:
    players = [player for player in table.players if player in known]
    walter, gone = len(table.players) == 1, len(table.players) - len(players)
    if not (result := table.result):
        return TournamentTable(
            table.code, players, table.friendly, None, None, walter=walter, gone=gone
        )
    return TournamentTable(
        room=table.code,
        players=players,
        friendly=table.friendly,
        winners=[player for player in result.winners if player in known],
        cards=[held for p, held in zip(table.players, result.cards, strict=True) if p in known],
        drawn=len(result.winners) + result.walter_won > 1,
        written_off=result.written_off,
        walter=walter,
        gone=gone,
        unplayed=result.was_unplayed,
    )
