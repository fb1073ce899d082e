"""What the tables of a tournament's rounds should be, and what to do about how they are.

Every step is safe to repeat, from any server, so a crash between any two loses nothing.
"""

from collections.abc import Callable, Hashable, Mapping
from enum import Enum, auto
from typing import NamedTuple, Protocol

from wartable_protocol.messages import Overview
from wartable_protocol.tournament_views import SeatFigures, TableFigures
from wartable_server.document import Context
from wartable_server.room import tournament_table
from wartable_server.room.state import ClaimedKey, Room, Seat, TournamentSlot, awaited
from wartable_server.room.tournament_table import TableSpec
from wartable_server.tournament.draw import table_secret
from wartable_server.tournament.roster import AdmitKey
from wartable_server.tournament.rounds import (
    MoveTable,
    OpenRound,
    RecordResult,
    TablesAreCurrent,
    TablesErased,
)
from wartable_server.tournament.state import Pairing, Player, Result, Round, Tournament

# As many as a round can have. Work on the thousands that came before goes a part at a time.
TABLES_AT_ONCE = 128


class Absence(Enum):
    """Why there is no room under a table's code."""

    MISSING = auto()
    TAKEN = auto()  # By something else, or by the mark that it was closed or erased.
    DAMAGED = auto()


Sighting = Room | Absence
Seen = Mapping[str, Sighting]  # By code.
# The seconds for which a controller has been asking about the same thing, pass after pass.
Stopwatch = Callable[[Hashable], float]


class Steps(NamedTuple):
    for_tables: list[TableSpec]  # To be dealt, or brought into line.
    for_tournament: list[object]  # Requests of the server's own.
    again_in_s: list[float]  # When something will be due, though nothing may have changed.


class Tables(Protocol):
    """The tables that a tournament or a class wants, as of one version of it."""

    specs: list[TableSpec]

    def unfinished(self, seen: Seen) -> list[str]:
        """Those at which there may be something new to see."""

    def reconcile(
        self, tournament: Tournament, seen: Seen, waited_s: Stopwatch, date: int
    ) -> Steps: ...

    def overview(
        self, tournament: Tournament, seen: Seen, stalled_s: Callable[[str], int]
    ) -> Overview | None:
        """None while there is nothing new to show."""


class Wanted(NamedTuple):
    round: Round
    pairing: Pairing
    spec: TableSpec


class RoundTables:
    """Those of the latest round, and any from before that are unfinished or outdated."""

    def __init__(self, tournament: Tournament) -> None:
        # A newcomer who is being handed a place gives up their own seat first.
        moving = {player.pending_key for player in tournament.players}
        players = {p.id: p for p in tournament.players if moving.isdisjoint(p.keys)}
        codes = dict(tournament.outdated)
        outdated = set([code for code in tournament.table_codes if code in codes][:TABLES_AT_ONCE])
        self.wanted = [
            Wanted(played, pairing, _spec(tournament, played, number, players))
            for played in tournament.rounds
            for number, pairing in enumerate(played.tables, 1)
            if played is tournament.rounds[-1]
            or not pairing.result
            or pairing.code in outdated
            or tournament.is_erasing
        ]
        self.specs = [table.spec for table in self.wanted]

    def unfinished(self, seen: Seen) -> list[str]:
        return [
            spec.code
            for _, pairing, spec in self.wanted
            if (sighting := seen.get(spec.code)) is None
            or not pairing.result
            or (isinstance(sighting, Room) and sighting.running)
        ]

    def reconcile(
        self, tournament: Tournament, seen: Seen, waited_s: Stopwatch, date: int
    ) -> Steps:
        if tournament.is_erasing:
            return erasing(self.specs, seen)
        steps, outdated = Steps([], [], []), dict(tournament.outdated)
        unsettled: list[Wanted] = []  # Those that are not known to be as they should.
        current: set[str] = set()
        for table in self.wanted:
            sighting = sighting_of(table.spec, seen) or (
                None if table.round.is_open else Absence.MISSING
            )
            is_settled = sighting is not None and _plan_for(table, sighting, steps)
            if not is_settled:
                unsettled.append(table)
            if table.spec.code in outdated and (
                is_settled or sighting in (Absence.TAKEN, Absence.DAMAGED)
            ):
                current.add(table.spec.code)
        if current:
            steps.for_tournament.append(TablesAreCurrent(frozenset(current), tournament.seq))

        latest = tournament.rounds[-1] if tournament.rounds else None
        # Waiting for the earlier round's friendly tables too means that nobody is in two games.
        is_earlier_on = any(t.round.is_open and not t.pairing.result for t in self.wanted)
        if latest and not (latest.is_open or unsettled or is_earlier_on):
            steps.for_tournament.append(OpenRound(latest.number))
        held_up = {player for table in unsettled for player in table.pairing.players}
        steps.for_tournament.extend(
            AdmitKey(len(tournament.rounds), player.id, player.pending_key)
            for player in tournament.players
            if player.pending_key and player.id not in held_up
        )
        return steps

    def overview(
        self, tournament: Tournament, seen: Seen, stalled_s: Callable[[str], int]
    ) -> Overview | None:
        if not (tournament.rounds and tournament.rounds[-1].is_open):
            return None  # The figures of the round before still stand.
        number = len(tournament.rounds)
        return Overview(
            number,
            [
                figures(pairing.players, room, stalled_s(spec.code))
                for played, pairing, spec in self.wanted
                if played.number == number and isinstance(room := sighting_of(spec, seen), Room)
            ],
        )


def sighting_of(spec: TableSpec, seen: Seen) -> Sighting | None:
    sighting = seen.get(spec.code)
    is_another = isinstance(sighting, Room) and not tournament_table.is_dealt_from(sighting, spec)
    return Absence.TAKEN if is_another else sighting


def is_in_line(room: Room, spec: TableSpec) -> bool:
    return tournament_table.conform(room, spec, Context())[0] is room


def erasing(specs: list[TableSpec], seen: Seen) -> Steps:
    left = [spec for spec in specs if seen.get(spec.code) not in (Absence.TAKEN, Absence.DAMAGED)]
    return Steps(left[:TABLES_AT_ONCE], [] if left else [TablesErased()], [])


def figures(players: tuple[int, ...], room: Room, waited_s: int) -> TableFigures:
    table, match = room.table, room.match
    assert match is not None
    waiting = awaited(table, match)
    seats = []
    for hand in match.game.hands:
        seat = table.seat_at(hand.seat)
        player = players[hand.seat] if seat and seat.keys else None
        is_here, is_covered = table.is_connected(hand.seat), bool(seat and seat.covered)
        seats.append(SeatFigures(player, hand.held, is_here, is_covered, hand.seat in waiting))
    is_war, has_ended = bool(room.running and match.game.table), not room.running
    return TableFigures(table.code, match.game.battles, is_war, has_ended, waited_s, seats)


def _plan_for(table: Wanted, sighting: Sighting, steps: Steps) -> bool:
    """Adds the steps that one table needs. False if it has yet to be brought into line."""
    played, pairing, spec = table
    if isinstance(sighting, Room):
        if played.is_open and not (pairing.result or sighting.running):
            result = _result_of(pairing, sighting)
            steps.for_tournament.append(RecordResult(played.number, spec.code, result))
        if is_in_line(sighting, spec):
            return True
        steps.for_tables.append(spec)
    elif pairing.result:
        return True
    elif sighting is Absence.MISSING:
        steps.for_tables.append(spec)
    elif not played.is_open:
        steps.for_tournament.append(MoveTable(played.number, spec.code))
    # Damage may be mended, or be only a newer format, so it is for the organiser to give up.
    elif sighting is Absence.TAKEN or played.is_ending:
        steps.for_tournament.append(RecordResult(played.number, spec.code, None))
    return False


def _result_of(pairing: Pairing, room: Room) -> Result:
    """Cards that Walter played for someone from first to last win nothing."""
    match, people = room.match, range(len(pairing.players))
    assert match is not None
    assert match.game.result is not None
    played = [seat for seat in people if match.was_in_person(seat)]
    cards = tuple(match.game.hands[seat].held if seat in played else 0 for seat in people)
    if not played:
        return Result((), cards, was_unplayed=True)
    places = (
        [s for s in place if s in played or s not in people] for place in match.game.result.places
    )
    best = next(place for place in places if place)
    winners = tuple(pairing.players[seat] for seat in best if seat in people)
    return Result(winners, cards, walter_won=len(winners) < len(best))


def _spec(
    tournament: Tournament, played: Round, number: int, players: Mapping[int, Player]
) -> TableSpec:
    pairing = played.tables[number - 1]
    slot = TournamentSlot(tournament.code, played.number, number, pairing.friendly, tournament.seq)
    seats = tuple(
        _seat(seat, players[player]) if player in players else None
        for seat, player in enumerate(pairing.players)
    )
    deal = played.rules, played.settings, table_secret(played, number), played.salt
    return TableSpec(pairing.code, slot, *deal, seats, played.is_ending, tournament.is_erasing)


def _seat(number: int, player: Player) -> Seat:
    keys = (player.pending_key,) if player.pending_key else player.keys
    handed_back = tuple(ClaimedKey(key, None) for key in keys[1:])  # As a release stored them.
    return Seat(number, player.name, player.face, keys, number + 1, handed_back)
