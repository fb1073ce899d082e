"""What a class's children have answered: by lesson while it lasts, and then by day."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from operator import itemgetter

from msgspec.structs import replace

from wartable_protocol import requests
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.messages import ClassReport
from wartable_protocol.tournament_views import ChildReport, DayReport, MissedFact
from wartable_server.room.state import Sheet
from wartable_server.tournament.state import ClassTable, Fact, Player, Progress, Sum, Tournament

_KEPT_DAYS = 600  # Rows, for one child: three school years, and a report that fits in a message.
_KEPT_FACTS = 300
_REPORTED_FACTS = 20
_REPORTED_CHILDREN = 10
# Only a place's latest holder can be discarded, so however many came before share their sums.
_EARLIER_HOLDERS = -1


def sums_in(tournament: Tournament, table: ClassTable, sheets: Iterable[Sheet]) -> Iterator[Sum]:
    """Those of a table's answers that count: not an erased child's, nor discarded ones."""
    assert tournament.classroom is not None
    for sheet in sheets:
        if sheet.person not in tournament.classroom.discarded:
            whose = table.lesson, table.date, table.players[sheet.seat], sheet.person
            figures = sheet.answered, sheet.right, sheet.wrong_in_a_row
            yield Sum(*whose, table.rules.compare, *figures, tuple(Counter(sheet.missed).items()))


def with_sheets(tournament: Tournament, table: ClassTable, sheets: Iterable[Sheet]) -> Tournament:
    assert tournament.classroom is not None
    everyone = (*tournament.players, *(each.player for each in tournament.gone))
    holdings = {player.id: player.holding for player in everyone}
    sums: dict[tuple[int, int, int, str], Sum] = {}
    for each in (*tournament.classroom.sums, *sums_in(tournament, table, sheets)):
        if each.player in holdings:
            is_latest = each.holding == holdings[each.player]
            new = each if is_latest else replace(each, holding=_EARLIER_HOLDERS)
            old = sums.pop(_whose(new), None)
            sums[_whose(new)] = _added(old, new) if old else new
    return replace(tournament, classroom=replace(tournament.classroom, sums=tuple(sums.values())))


def _added(earlier: Sum, later: Sum) -> Sum:
    return replace(
        later,
        answered=earlier.answered + later.answered,
        right=earlier.right + later.right,
        wrong_in_a_row=later.wrong_in_a_row + (0 if later.right else earlier.wrong_in_a_row),
        missed=tuple((Counter(dict(earlier.missed)) + Counter(dict(later.missed))).items()),
    )


def filed(tournament: Tournament) -> Tournament:
    """Moves the sums of lessons that are over and counted into the part that is seldom written."""
    classroom = tournament.classroom
    assert classroom is not None
    unfinished = {table.lesson for table in classroom.tables if not table.is_counted}
    unfinished |= {classroom.lesson.number} if classroom.lesson else set()
    done = [each for each in classroom.sums if each.lesson not in unfinished]
    if not done:
        return tournament
    by_player = {each.player: each for each in tournament.progress}
    theirs: dict[int, list[Sum]] = {}
    for each in done:
        theirs.setdefault(each.player, []).append(each)
    for player, new in theirs.items():
        by_player[player] = _with_sums(by_player.get(player, Progress(player)), new)
    sums = tuple(each for each in classroom.sums if each.lesson in unfinished)
    return replace(
        tournament, classroom=replace(classroom, sums=sums), progress=tuple(by_player.values())
    )


def without(tournament: Tournament, ids: set[int]) -> Tournament:
    if (classroom := tournament.classroom) is None or ids.isdisjoint(answerers(tournament)):
        return tournament
    sums = tuple(each for each in classroom.sums if each.player not in ids)
    progress = tuple(each for each in tournament.progress if each.player not in ids)
    return replace(tournament, classroom=replace(classroom, sums=sums), progress=progress)


def answerers(tournament: Tournament) -> set[int]:
    sums = tournament.classroom.sums if tournament.classroom else ()
    return {each.player for each in sums} | {each.player for each in tournament.progress}


def report(tournament: Tournament, request: requests.Report) -> ClassReport:
    if tournament.classroom is None:
        raise RefusalError(Reason.ONLY_IN_CLASS)
    children = tournament.players[:_REPORTED_CHILDREN]
    if request.players is not None:
        children = tuple(map(tournament.player_with, request.players))
    return ClassReport(
        [_report_on(tournament, child, tournament.classroom.sums) for child in children]
    )


def _report_on(tournament: Tournament, child: Player, sums: Iterable[Sum]) -> ChildReport:
    past = next(
        (each for each in tournament.progress if each.player == child.id), Progress(child.id)
    )
    progress = _with_sums(past, sums)
    return ChildReport(
        player=child.id,
        name=child.name,
        rules=asdict(tournament.rules_for(child)),
        days=[DayReport(*day) for day in progress.days],
        missed=[MissedFact(*fact, times) for fact, times in progress.missed[:_REPORTED_FACTS]],
    )


def _with_sums(progress: Progress, sums: Iterable[Sum]) -> Progress:
    """Rows that do not change are not made again, since a lesson's end files every child's."""
    days, new = list(progress.days), Counter[Fact]()
    for each in sums:
        if each.player == progress.player:
            day = each.date, each.compare
            at = bisect_left(days, day)
            is_known = at < len(days) and days[at][:2] == day
            answered, right = days.pop(at)[2:] if is_known else (0, 0)
            days.insert(at, (*day, answered + each.answered, right + each.right))
            new.update({(each.compare, cards): times for cards, times in each.missed})
    missed = progress.missed
    if new:
        again = [(r[0], r[1] + new.pop(r[0])) if r[0] in new else r for r in missed]
        ranked = sorted([*again, *new.items()], key=itemgetter(1), reverse=True)
        missed = tuple(ranked[:_KEPT_FACTS])
    return Progress(progress.player, tuple(days[-_KEPT_DAYS:]), missed)


def _whose(each: Sum) -> tuple[int, int, int, str]:
    return each.lesson, each.player, each.holding, each.compare
