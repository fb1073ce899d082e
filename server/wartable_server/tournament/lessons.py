"""A class's lessons: who holds which place, and the life of a table from pairing to counting."""

import dataclasses
import hmac
from collections.abc import Sequence
from hashlib import sha256

from msgspec.structs import replace

from wartable_engine import RuleError
from wartable_protocol import requests
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.fields import hash_key, tidy_pasted
from wartable_protocol.people import FACES
from wartable_server.document import Context, Value, codes_from
from wartable_server.presence import people_in
from wartable_server.room.state import Sheet
from wartable_server.tournament import progress
from wartable_server.tournament.draw import lesson_table_secret
from wartable_server.tournament.state import Classroom, ClassTable, Lesson, Player, Tournament

_FACES_IN_A_WORD = 4
_FACES_IN_A_LONG_WORD = 8
_KEPT_DISCARDED = 256
_KEPT_PUT_OUT = 4

# What a controller has seen. Any number of servers may say the same.


class Pair(Value, frozen=True):
    """These children are free and at one level. One alone plays Walter."""

    players: tuple[int, ...]


class TableIsReady(Value, frozen=True):
    """It exists, and is as this version of it should be."""

    code: str
    version: int


class ChildIsDone(Value, frozen=True):
    """They have given their last answer there."""

    code: str
    player: int


class CountTable(Value, frozen=True):
    """It is sealed, with these answers."""

    code: str
    sheets: tuple[Sheet, ...]
    idle: tuple[int, ...]  # The children who never flipped, in a game that went on without them.


class ForgetTable(Value, frozen=True):
    """It has been deleted, or can never be read."""

    code: str


class TableIsAbandoned(Value, frozen=True):
    code: str


class TimeIsUp(Value, frozen=True):
    """Any command ends a lesson that is overdue. This is one for when there is no other."""


class WordIsBeingGuessed(Value, frozen=True):
    """A guesser cannot be told from the children beside them, so nobody is locked out. The word
    becomes too long to guess instead.
    """

    lesson: int


def set_level(tournament: Tournament, request: requests.SetLevel, context: Context) -> Tournament:
    classroom_of(tournament)
    chosen = set(request.players)
    if not chosen <= {player.id for player in tournament.players}:
        raise RefusalError(Reason.NO_SUCH_PLAYER)
    _require_playable(tournament, request.rules)
    level = tuple(sorted(request.rules.items()))
    players = tuple(replace(p, level=level) if p.id in chosen else p for p in tournament.players)
    return tournament if players == tournament.players else replace(tournament, players=players)


def checked(tournament: Tournament) -> Tournament:
    """Refuses a class's own rules if they would spoil any level, even a removed child's."""
    everyone = (*tournament.players, *(each.player for each in tournament.gone))
    for level in {(), *(player.level for player in everyone)}:
        _require_playable(tournament, dict(level))
    return tournament


def start_lesson(
    tournament: Tournament, request: requests.StartLesson, context: Context
) -> Tournament:
    classroom = classroom_of(tournament)
    if classroom.lesson or tournament.is_erasing:
        return tournament
    lesson = Lesson(
        number=classroom.lessons + 1,
        word=_drawn_word(_FACES_IN_A_WORD, context),
        date=request.date or context.today,
        ends_at=context.date + request.minutes * 60,
        secret=tournament.next_secret,
        salt=request.salt or "",
    )
    classroom = replace(classroom, lessons=lesson.number, lesson=lesson)
    return replace(_unlocked(tournament), classroom=classroom, next_secret=context.dice)


def end_lesson(tournament: Tournament, request: object, context: Context) -> Tournament:
    """Every place is free at once. The controller then stops the tables, and counts them."""
    classroom = classroom_of(tournament)
    if classroom.lesson is None:
        return tournament
    players = tuple(map(_at_rest, tournament.players))
    gone = tuple(replace(each, player=_at_rest(each.player)) for each in tournament.gone)
    classroom = replace(classroom, lesson=None, last_lesson=classroom.lesson)
    return progress.filed(
        replace(_unlocked(tournament), players=players, gone=gone, classroom=classroom, partings=())
    )


def aged(tournament: Tournament, context: Context) -> Tournament:
    lesson = classroom_of(tournament).lesson
    return (
        end_lesson(tournament, None, context)
        if lesson and context.date >= lesson.ends_at
        else tournament
    )


def require_word(tournament: Tournament, word: str) -> Lesson:
    lesson = classroom_of(tournament).lesson
    if (
        lesson is None
        or "-".join(tidy_pasted(word).lower().replace("-", " ").split()) != lesson.word
    ):
        raise RefusalError(Reason.WRONG_WORD)
    return lesson


def length_of(word: str) -> int:
    return word.count("-") + 1


def is_long(word: str) -> bool:
    return length_of(word) >= _FACES_IN_A_LONG_WORD


def lengthen_word(
    tournament: Tournament, request: WordIsBeingGuessed, context: Context
) -> Tournament:
    classroom, lesson = classroom_of(tournament), classroom_of(tournament).lesson
    if lesson is None or lesson.number != request.lesson or is_long(lesson.word):
        return tournament
    lesson = replace(lesson, word=_drawn_word(_FACES_IN_A_LONG_WORD, context))
    return replace(tournament, classroom=replace(classroom, lesson=lesson))


def with_place_taken(tournament: Tournament, request: requests.TakePlace) -> Tournament:
    lesson = require_word(tournament, request.word)
    player, key = tournament.player_with(request.player), hash_key(request.key)
    if key in player.keys:
        return tournament
    if tournament.id_of(key) is not None:
        raise RefusalError(Reason.KEY_IN_USE)
    if (ticket := _ticket(lesson, player, key)) != player.ticket:
        if tournament.plan.settings.locked:
            sentence = "This lesson is locked. Ask the teacher to let you in."
            raise RefusalError(Reason.TOURNAMENT_LOCKED, sentence, ticket=ticket)
        if key in player.put_out:
            raise RefusalError(Reason.PLACE_FREED)
        if player.keys and player.id in people_in(tournament.presence):
            raise RefusalError(Reason.PLACE_TAKEN)
    classroom = classroom_of(tournament)
    holding = classroom.last_holding + 1
    tournament = replace(
        tournament.parting("replaced", *player.keys),
        classroom=replace(classroom, last_holding=holding),
    )
    player = replace(player, keys=(key,), holding=holding, is_idle=False, ticket="")
    return with_tables_told(tournament.with_player(player), {player.id})


def let_in(tournament: Tournament, request: requests.LetIn, context: Context) -> Tournament:
    lesson, player = classroom_of(tournament).lesson, tournament.player_with(request.player)
    if lesson is None:
        raise RefusalError(Reason.NO_GAME_RUNNING, "No lesson is on.")
    if request.ticket in (player.ticket, *(_ticket(lesson, player, key) for key in player.keys)):
        return tournament
    return tournament.with_player(replace(player, ticket=request.ticket))


def free_place(tournament: Tournament, request: requests.FreePlace, context: Context) -> Tournament:
    classroom = classroom_of(tournament)
    players = list(map(tournament.player_with, request.players or (request.player,)))
    holdings = {player.holding for player in players}.difference(classroom.discarded)
    if request.discard and classroom.lesson and holdings:
        sums = tuple(
            each
            for each in classroom.sums
            if each.lesson != classroom.lessons or each.holding not in holdings
        )
        discarded = (*classroom.discarded, *sorted(holdings))[-_KEPT_DISCARDED:]
        tournament = replace(
            tournament, classroom=replace(classroom, sums=sums, discarded=discarded)
        )
    if held := {player.id for player in players if player.keys}:
        everyone = tuple(
            replace(p, put_out=(*p.put_out, *p.keys)[-_KEPT_PUT_OUT:]) if p.id in held else p
            for p in tournament.players
        )
        tournament = replace(tournament, players=everyone)
    return with_places_freed(tournament, players, "freed")


def with_places_freed(tournament: Tournament, players: Sequence[Player], why: str) -> Tournament:
    """Walter plays out any cards of theirs. What they have answered still counts."""
    ids = {player.id for player in players if player.keys}
    if not ids:
        return tournament

    def withdrawn_from(table: ClassTable) -> ClassTable:
        for each in table.players:
            if each in ids and each not in table.withdrawn:
                table = _with_done(replace(table, withdrawn=(*table.withdrawn, each)), each)
        return table

    classroom = classroom_of(tournament)
    tournament = replace(
        tournament.parting(why, *(key for player in players for key in player.keys)),
        players=tuple(replace(p, keys=()) if p.id in ids else p for p in tournament.players),
        classroom=replace(classroom, tables=tuple(map(withdrawn_from, classroom.tables))),
    )
    return with_tables_told(tournament, ids)


def with_tables_told(tournament: Tournament, ids: set[int]) -> Tournament:
    """Notes that these children's tables have a change to take in."""
    if (classroom := tournament.classroom) is None:
        return tournament
    tables = tuple(
        replace(table, pending=tuple({*table.pending, *theirs}), version=table.version + 1)
        if (theirs := ids.intersection(table.players))
        else table
        for table in classroom.tables
    )
    return replace(tournament, classroom=replace(classroom, tables=tables))


def is_rid_of_the_gone(tournament: Tournament) -> bool:
    """Whether no table still has anything of a child who is no longer in the class."""
    classroom, known = tournament.classroom, {player.id for player in tournament.players}
    return not classroom or all(
        known.issuperset(
            table.players if classroom.is_over(table) or table.is_counted else table.pending
        )
        for table in classroom.tables
    )


def pair(tournament: Tournament, request: Pair, context: Context) -> Tournament:
    classroom, lesson = classroom_of(tournament), classroom_of(tournament).lesson
    children = [each for each in free_children(tournament) if each.id in request.players]
    levels = {tournament.rules_for(child) for child in children}
    if lesson is None or len(children) != len(request.players) or len(levels) != 1:
        return tournament
    number = lesson.tables_dealt + 1
    table = ClassTable(
        code=next(codes_from(context.dice, context.worker)),
        lesson=lesson.number,
        number=number,
        date=lesson.date,
        players=request.players,
        rules=levels.pop(),
        secret=lesson_table_secret(lesson, number),
        salt=lesson.salt,
        pending=request.players,
    )
    for child in children:
        partner = next((other for other in request.players if other != child.id), None)
        tournament = tournament.with_player(replace(child, last_partner=partner))
    lesson = replace(lesson, tables_dealt=number)
    return replace(
        tournament, classroom=replace(classroom, lesson=lesson, tables=(*classroom.tables, table))
    )


def free_children(tournament: Tournament) -> list[Player]:
    """Those who are connected, and have no table to be at."""
    classroom = classroom_of(tournament)
    tables = [table for table in classroom.tables if not classroom.is_over(table)]
    busy = {player for table in tables for player in table.players if player not in table.free}
    # A key that has left and come back is still seated until its old table has taken that in.
    if leaving := {p for table in tables for p in table.withdrawn if p in table.pending}:
        parted = {key for key, _ in tournament.partings}
        busy |= {p.id for p in tournament.players if p.id in leaving and parted & {*p.keys}}
    free = people_in(tournament.presence) - busy
    return (
        [] if tournament.is_erasing else [p for p in tournament.players if p.keys and p.id in free]
    )


def table_is_ready(tournament: Tournament, request: TableIsReady, context: Context) -> Tournament:
    table = _table(tournament, request.code)
    if table is None or table.version != request.version or not table.pending:
        return tournament
    return _with_table(tournament, replace(table, pending=()))


def child_is_done(tournament: Tournament, request: ChildIsDone, context: Context) -> Tournament:
    table = _table(tournament, request.code)
    if table is None or request.player in table.free:
        return tournament
    return _with_idleness(
        _with_table(tournament, _with_done(table, request.player)), [request.player], ()
    )


def table_is_abandoned(
    tournament: Tournament, request: TableIsAbandoned, context: Context
) -> Tournament:
    table = _table(tournament, request.code)
    if table is None or table.is_abandoned or people_in(tournament.presence) & {*table.players}:
        return tournament
    return _with_table(tournament, replace(table, is_abandoned=True))


def count_table(tournament: Tournament, request: CountTable, context: Context) -> Tournament:
    table = _table(tournament, request.code)
    if table is None or table.is_counted:
        return tournament
    if not classroom_of(tournament).is_over(table):
        still_there = [player for player in table.players if player not in table.free]
        tournament = _with_idleness(tournament, still_there, request.idle)
    tournament = progress.with_sheets(tournament, table, request.sheets)
    return progress.filed(
        _with_table(tournament, replace(table, is_counted=True, free=table.players))
    )


def forget_table(tournament: Tournament, request: ForgetTable, context: Context) -> Tournament:
    classroom = classroom_of(tournament)
    tables = tuple(table for table in classroom.tables if table.code != request.code)
    if len(tables) == len(classroom.tables):
        return tournament
    return progress.filed(replace(tournament, classroom=replace(classroom, tables=tables)))


def classroom_of(tournament: Tournament) -> Classroom:
    if tournament.classroom is None:
        raise RefusalError(Reason.ONLY_IN_CLASS)
    return tournament.classroom


def _require_playable(tournament: Tournament, level: dict[str, object]) -> None:
    try:
        rules = tournament.plan.rules.changed(level)
    except RuleError as error:
        raise RefusalError(Reason.BAD_RULES, str(error)) from None
    if rules.mode != "quick":
        raise RefusalError(Reason.BAD_RULES, "A class plays quick games, so mode must be quick.")


def _drawn_word(length: int, context: Context) -> str:
    """From the dice, and not from the lesson's secret, which is shown afterwards."""
    dice = sha256(f"word:{context.dice}".encode()).digest()[:length]
    return "-".join(FACES[byte % len(FACES)] for byte in dice)


def _at_rest(player: Player) -> Player:
    return replace(
        player, keys=(), holding=0, last_partner=None, is_idle=False, put_out=(), ticket=""
    )


def _unlocked(tournament: Tournament) -> Tournament:
    """A lock is for one lesson, so that none is forgotten and shuts out the next."""
    settings = dataclasses.replace(tournament.plan.settings, locked=False)
    return replace(tournament, plan=replace(tournament.plan, settings=settings))


def _ticket(lesson: Lesson, player: Player, key: bytes) -> str:
    """It may be seen on the wall. Without the secret, nobody can work out a key that has it."""
    digest = hmac.digest(lesson.secret.encode(), f"ticket:{player.id}:".encode() + key, "sha256")
    return f"{int.from_bytes(digest) % 10**6:06}"


def _table(tournament: Tournament, code: str) -> ClassTable | None:
    return next((table for table in classroom_of(tournament).tables if table.code == code), None)


def _with_table(tournament: Tournament, changed: ClassTable) -> Tournament:
    classroom = classroom_of(tournament)
    tables = tuple(changed if table.code == changed.code else table for table in classroom.tables)
    return replace(tournament, classroom=replace(classroom, tables=tables))


def _with_done(table: ClassTable, player_id: int) -> ClassTable:
    return table if player_id in table.free else replace(table, free=(*table.free, player_id))


def _with_idleness(
    tournament: Tournament, finishing: list[int], idle: tuple[int, ...]
) -> Tournament:
    for player in tournament.players:
        if player.id in finishing and player.is_idle != (player.id in idle):
            tournament = tournament.with_player(replace(player, is_idle=player.id in idle))
    return tournament
