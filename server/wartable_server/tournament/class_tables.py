"""What the tables of a lesson should be, who should be paired next, and what to count.

As with a round's, every step is safe to repeat from any server. A table is deleted only once the
class has stored its count, so no answer is lost, and it is marked as counted in that same commit,
so none counts twice.
"""

import dataclasses
from collections import Counter, defaultdict
from collections.abc import Callable

from msgspec.structs import replace

from wartable_engine import Rules
from wartable_protocol.messages import Overview
from wartable_protocol.tournament_views import ChildFigures
from wartable_server.presence import people_in
from wartable_server.room import quiz
from wartable_server.room.state import Room, Seat, TournamentSlot
from wartable_server.room.tournament_table import TableSpec
from wartable_server.tournament import lessons, progress
from wartable_server.tournament.state import ClassTable, Level, Player, Tournament
from wartable_server.tournament.tables import (
    Absence,
    Seen,
    Steps,
    Stopwatch,
    erasing,
    figures,
    is_in_line,
    sighting_of,
)

PARTNER_PATIENCE_S = 3  # For a new partner, before the last one or Walter will do.
ANSWER_PATIENCE_S = 30
ABSENCE_PATIENCE_S = 60  # For any of a table's children to come back.
_LOOK_AT_THE_DATE_S = 5


class ClassTables:
    def __init__(self, tournament: Tournament) -> None:
        self._classroom = classroom = lessons.classroom_of(tournament)
        players = {player.id: player for player in tournament.players}
        known = players.keys() | {each.player.id for each in tournament.gone}
        settings = dataclasses.replace(
            tournament.plan.settings, practice=True, locked=False, first_to=None, next_game_s=None
        )
        self.specs = [
            TableSpec(
                code=table.code,
                slot=TournamentSlot(
                    tournament.code, table.lesson, table.number, False, tournament.seq
                ),
                rules=table.rules,
                settings=settings,
                secret=table.secret,
                salt=table.salt,
                seats=tuple(
                    None if each in table.withdrawn else _seat(number, players.get(each))
                    for number, each in enumerate(table.players)
                ),
                must_end=classroom.is_over(table),
                must_go=table.is_counted or tournament.is_erasing,
                has_quiz=True,
                must_seal=classroom.is_over(table),
                erased=tuple(
                    number for number, each in enumerate(table.players) if each not in known
                ),
            )
            for table in classroom.tables
        ]

    def unfinished(self, seen: Seen) -> list[str]:
        return [spec.code for spec in self.specs]

    def reconcile(
        self, tournament: Tournament, seen: Seen, waited_s: Stopwatch, date: int
    ) -> Steps:
        if tournament.is_erasing:
            return erasing(self.specs, seen)
        steps, present = Steps([], [], []), people_in(tournament.presence)
        for table, spec in zip(self._classroom.tables, self.specs, strict=True):
            is_empty = not spec.must_end and present.isdisjoint(table.players)
            if is_empty and waited_s(("empty", table.code)) >= ABSENCE_PATIENCE_S:
                steps.for_tournament.append(lessons.TableIsAbandoned(table.code))
            sighting = sighting_of(spec, seen)
            if sighting is Absence.TAKEN or (sighting is Absence.DAMAGED and spec.must_end):
                steps.for_tournament.append(lessons.ForgetTable(table.code))
            elif isinstance(sighting, Room) and not spec.must_go:
                _plan_for(table, spec, sighting, steps, waited_s)
            elif sighting is not Absence.DAMAGED:
                steps.for_tables.append(spec)
        if lesson := self._classroom.lesson:
            if date >= lesson.ends_at:
                steps.for_tournament.append(lessons.TimeIsUp())
            else:
                steps.again_in_s.append(min(lesson.ends_at - date, _LOOK_AT_THE_DATE_S))
                _pair(tournament, steps, waited_s)
        return steps

    def overview(
        self, tournament: Tournament, seen: Seen, stalled_s: Callable[[str], int]
    ) -> Overview | None:
        classroom = self._classroom
        if classroom.lesson is None:
            return None
        sums, tables = [each for each in classroom.sums if each.lesson == classroom.lessons], []
        for table, spec in zip(classroom.tables, self.specs, strict=True):
            room = sighting_of(spec, seen)
            if isinstance(room, Room) and room.quiz and not (spec.must_end or table.is_counted):
                sums += progress.sums_in(tournament, table, room.quiz.sheets)
                tables.append(figures(table.players, room, stalled_s(table.code)))
        by_child = {player.id: ChildFigures(player.id, 0, 0, 0) for player in tournament.players}
        for each in sums:
            if before := by_child.get(each.player):
                in_a_row = each.wrong_in_a_row + (0 if each.right else before.wrong_in_a_row)
                figures_now = before.answered + each.answered, before.right + each.right, in_a_row
                by_child[each.player] = ChildFigures(each.player, *figures_now)
        children = list(by_child.values())
        answered, right = sum(c.answered for c in children), sum(c.right for c in children)
        return Overview(classroom.lessons, tables, answered, right, children)


def _plan_for(
    table: ClassTable, spec: TableSpec, room: Room, steps: Steps, waited_s: Stopwatch
) -> None:
    match, answers = room.match, room.quiz
    assert match is not None
    assert answers is not None
    if quiz.is_sealed(room):
        idle = [
            p
            for seat, p in enumerate(table.players)
            if match.game.steps and not match.was_in_person(seat)
        ]
        steps.for_tournament.append(lessons.CountTable(table.code, answers.sheets, tuple(idle)))
        return
    if not room.running:
        steps.for_tournament.extend(
            lessons.ChildIsDone(table.code, player)
            for seat, player in enumerate(table.players)
            if player not in table.free and not quiz.owes_answer(answers, seat)
        )
        if waited_s(("ended", table.code)) >= ANSWER_PATIENCE_S:
            spec = replace(spec, must_seal=True)
    if not is_in_line(room, spec):
        steps.for_tables.append(spec)
    elif table.pending:
        steps.for_tournament.append(lessons.TableIsReady(table.code, table.version))


def _pair(tournament: Tournament, steps: Steps, waited_s: Stopwatch) -> None:
    free = lessons.free_children(tournament)
    if not free:
        return
    # Each level is known by the first with the same rules, as rules are slow to hash.
    alike: dict[Rules, Level] = {}
    levels = {
        level: alike.setdefault(tournament.rules_for(player), level)
        for level, player in {p.level: p for p in tournament.players}.items()
    }
    present = Counter(levels[p.level] for p in tournament.players if p.keys and not p.is_idle)
    listed = Counter(levels[p.level] for p in tournament.players)
    waiting: dict[Level, list[Player]] = defaultdict(list)
    for child in free:
        if child.is_idle or listed[levels[child.level]] == 1:
            steps.for_tournament.append(lessons.Pair((child.id,)))
        else:
            waiting[levels[child.level]].append(child)
    for level, children in waiting.items():
        waited = {child.id: waited_s(("free", child.id)) for child in children}
        # Whoever has just played Walter goes first, so that he is not always the same child's.
        children.sort(key=lambda child: (child.last_partner is not None, -waited[child.id]))
        while children:
            first, *others = children
            partner = next((other for other in others if other.id != first.last_partner), None)
            longest_s = max(waited[child.id] for child in children)
            if (
                partner is None
                and longest_s < PARTNER_PATIENCE_S
                and not (others and present[level] == 2)
            ):
                steps.again_in_s.append(PARTNER_PATIENCE_S - longest_s)
                break
            pair = [first, partner] if partner else children
            steps.for_tournament.append(lessons.Pair(tuple(child.id for child in pair)))
            children = [child for child in children if child not in pair]


def _seat(number: int, player: Player | None) -> Seat | None:
    if player is None or not player.keys:
        return None
    return Seat(number, player.name, player.face, player.keys, person=player.holding)
