"""What a tournament's tables should be, and what to do about how they are.

Every step is safe to repeat, from any server, so a crash between any two loses nothing.
"""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from wartable_protocol.tournament_views import SeatFigures, TableFigures
from wartable_server.document import Context
from wartable_server.room import tournament_table
from wartable_server.room.state import ClaimedKey, Room, Seat, TournamentSlot, awaited
from wartable_server.room.tournament_table import TableSpec
from wartable_server.tournament.draw import table_secret
from wartable_server.tournament.roster import AdmitKey
from wartable_server.tournament.rounds import MoveTable, OpenRound, RecordResult, TablesErased
from wartable_server.tournament.state import Pairing, Player, Result, Round, Tournament


class Absence(Enum):
    """Why there is no room under a table's code."""

    MISSING = auto()
    TAKEN = auto()  # By something else, or by the mark that the operator has closed it.
    DAMAGED = auto()


Sighting = Room | Absence


class Wanted(NamedTuple):
    round: Round
    pairing: Pairing
    spec: TableSpec


class Steps(NamedTuple):
    for_tables: list[TableSpec]  # To be dealt, or brought into line.
    for_tournament: list[MoveTable | OpenRound | RecordResult | AdmitKey | TablesErased]


def wanted_tables(tournament: Tournament) -> list[Wanted]:
    """Those of the latest round, and any friendly ones from before that have yet to end."""
    # A newcomer who is being handed a place gives up their own seat first.
    moving = {player.pending_key for player in tournament.players}
    players = {player.id: player for player in tournament.players if player.key not in moving}
    return [
        Wanted(played, pairing, _spec(tournament, played, number, players))
        for played in tournament.rounds[0 if tournament.is_erasing else -2 :]
        for number, pairing in enumerate(played.tables, 1)
        if played is tournament.rounds[-1] or not pairing.result or tournament.is_erasing
    ]


def reconcile(tournament: Tournament, wanted: list[Wanted], seen: Mapping[str, Sighting]) -> Steps:
    if tournament.is_erasing:
        return _erasing(wanted, seen)
    steps = Steps([], [])
    unsettled: list[Wanted] = []  # Those that are not known to be as they should.
    for table in wanted:
        sighting = seen.get(table.spec.code, None if table.round.is_open else Absence.MISSING)
        if isinstance(sighting, Room) and not tournament_table.is_dealt_from(sighting, table.spec):
            sighting = Absence.TAKEN
        if sighting is None or not _plan_for(table, sighting, steps):
            unsettled.append(table)

    latest = tournament.rounds[-1] if tournament.rounds else None
    # Waiting for the earlier round's friendly tables too means that nobody is in two games.
    if latest and not (latest.is_open or unsettled or any(t.round.is_open for t in wanted)):
        steps.for_tournament.append(OpenRound(latest.number))
    held_up = {player for table in unsettled for player in table.pairing.players}
    steps.for_tournament.extend(
        AdmitKey(len(tournament.rounds), player.id, player.pending_key)
        for player in tournament.players
        if player.pending_key and player.id not in held_up
    )
    return steps


def figures(pairing: Pairing, room: Room, waited_s: int) -> TableFigures:
    table, match = room.table, room.match
    assert match is not None
    waiting = awaited(table, match)
    seats = []
    for hand in match.game.hands:
        seat = table.seat_at(hand.seat)
        player = pairing.players[hand.seat] if seat and seat.keys else None
        is_here, is_covered = table.is_connected(hand.seat), bool(seat and seat.covered)
        seats.append(SeatFigures(player, hand.held, is_here, is_covered, hand.seat in waiting))
    is_war, has_ended = bool(room.running and match.game.table), not room.running
    return TableFigures(pairing.code, match.game.battles, is_war, has_ended, waited_s, seats)


def _erasing(wanted: list[Wanted], seen: Mapping[str, Sighting]) -> Steps:
    gone = (Absence.TAKEN, Absence.DAMAGED)
    left = [table.spec for table in wanted if seen.get(table.spec.code) not in gone]
    return Steps(left, [] if left else [TablesErased()])


def _plan_for(table: Wanted, sighting: Sighting, steps: Steps) -> bool:
    """Adds the steps that one table needs. False if it has yet to be brought into line."""
    played, pairing, spec = table
    if isinstance(sighting, Room):
        if played.is_open and not (pairing.result or sighting.running):
            result = _result_of(pairing, sighting)
            steps.for_tournament.append(RecordResult(played.number, spec.code, result))
        if tournament_table.conform(sighting, spec, Context())[0] is sighting:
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
    assert room.match is not None
    game = room.match.game
    assert game.result is not None
    winners = tuple(p for seat, p in enumerate(pairing.players) if seat in game.result.winners)
    cards = tuple(hand.held for hand in game.hands[: len(pairing.players)])
    return Result(winners, cards, walter_won=len(winners) < len(game.result.winners))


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
    spare = tuple(filter(None, [player.pending_key or player.spare_key]))
    claimed = tuple(ClaimedKey(key, None) for key in spare)
    return Seat(number, player.name, player.face, (player.key, *spare), number + 1, claimed)
