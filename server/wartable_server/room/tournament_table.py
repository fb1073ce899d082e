"""A room that is a tournament's table: dealt from outside, and kept as the tournament says."""

from msgspec.structs import replace

from wartable_engine import MIN_SEATS, commitment_of
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.events import AnyEvent
from wartable_server.room import commands, playing, seating
from wartable_server.room.commands import Command, TableSpec
from wartable_server.room.state import Deal, Match, Outcome, Room, Seat, Table, player


def deal(spec: TableSpec) -> Room:
    """The same spec always gives the same room, so it does not matter which server deals it."""
    commitment = commitment_of(spec.secret)
    people = tuple(seat for seat in spec.seats if seat)
    # There is no next deal, so anything will do for its secret.
    table = Table(spec.code, spec.rules, spec.settings, commitment, people, None, None)
    table = replace(table, tournament=spec.slot).with_extras(members=spec.members)
    for number in range(max(len(spec.seats), MIN_SEATS)):
        if table.seat_at(number) is None:
            table = table.with_seat(seating.walter(table, number))
    players = tuple((seat.number, seat.name) for seat in table.seats)
    dealt = Deal(1, spec.rules, players, spec.secret, commitment, spec.salt, first_step=1)
    return Room(0, table, Match(dealt, dealt.dealt(), dealt.first_step))


def is_dealt_from(room: Room, spec: TableSpec) -> bool:
    return bool(room.match and room.match.deal.secret == spec.secret)


def apply(room: Room, command: Command) -> Outcome | None:
    """Where a table differs from other rooms. None for a command that it takes as they do."""
    match command:
        case TableSpec():
            return conform(room, command)
        case commands.Leave(key):  # The seat is the tournament's, and its result still counts.
            number = player(room, key).number
            return (playing.hand_to_walter(room, number) if room.running else room), ()
        case commands.Join() if room.table.seat_of(command.key):
            return None
        case commands.Join() | commands.Claim() | commands.Enqueue():
            raise RefusalError(Reason.TOURNAMENT_TABLE)
        case commands.SetProfile() | commands.UndoClaim():
            raise RefusalError(Reason.NOT_ORGANISER)
    return None


def conform(room: Room, spec: TableSpec) -> Outcome:
    """Returns the very same room if it is as the spec says."""
    slot = room.table.tournament
    if slot is None or not is_dealt_from(room, spec):
        raise RefusalError(Reason.CODE_TAKEN)
    events: tuple[AnyEvent, ...] = ()
    for seat in room.table.seats:
        if seat.key is None:
            continue
        wanted = spec.seats[seat.number]
        if wanted is None:
            room, caused = seating.vacate(room, seat)
            events += caused
        elif spec.slot.revision >= slot.revision and (changed := _as(seat, wanted)) != seat:
            room = replace(room, table=replace(room.table.with_seat(changed), tournament=spec.slot))
    if room.running and (spec.must_end or not room.table.has_people):
        room, caused = playing.cut_short(room)
        events += caused
    return room, events


def _as(seat: Seat, wanted: Seat) -> Seat:
    return replace(seat, name=wanted.name, spare_key=wanted.spare_key)
