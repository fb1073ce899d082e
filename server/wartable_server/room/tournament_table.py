"""A room that is a tournament's table: dealt from outside, and kept as the tournament says."""

from collections.abc import Callable

from msgspec.structs import replace

from wartable_engine import MIN_SEATS, Rules, commitment_of
from wartable_protocol import requests
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.events import AnyEvent
from wartable_protocol.settings import Settings
from wartable_server.document import Context, ErasedError, Value
from wartable_server.room import leaving, people, playing, seating
from wartable_server.room.state import (
    Deal,
    Match,
    Outcome,
    Quiz,
    Room,
    Seat,
    Table,
    TournamentSlot,
    player,
)

GONE = "?"  # In place of the name of someone who is no longer in the tournament.


class TableSpec(Value, frozen=True):
    """What a tournament says that its table should be. It deals the table, if there is none."""

    code: str
    slot: TournamentSlot
    rules: Rules
    settings: Settings
    secret: str
    salt: str
    seats: tuple[Seat | None, ...]  # By number, with None for a player who has gone.
    must_end: bool
    must_go: bool = False
    # At a lesson's table.
    has_quiz: bool = False
    must_seal: bool = False  # Whoever still owes an answer is too late.
    erased: tuple[int, ...] = ()  # The seats whose answers must go.


def deal(spec: TableSpec, context: Context) -> Room:
    """The same spec always gives the same room, so it does not matter which server deals it."""
    if spec.must_go:  # The mark keeps a server that is behind from dealing it after all.
        raise ErasedError(spec, is_brief=spec.has_quiz)
    seats = tuple(seat for seat in spec.seats if seat)
    unused_secret = commitment_of(spec.secret)  # There is no next deal, so anything will do.
    table = Table(spec.code, spec.rules, spec.settings, unused_secret, seats, tournament=spec.slot)
    for number in range(max(len(spec.seats), MIN_SEATS)):
        if table.seat_at(number) is None:
            table = table.with_seat(people.walter(table, number))
    players = tuple((seat.number, seat.name) for seat in table.seats)
    dealt = Deal(1, spec.rules, players, spec.secret, spec.salt)
    return Room(
        0, table, Match(dealt, dealt.dealt(), step=1), quiz=Quiz() if spec.has_quiz else None
    )


def is_dealt_from(room: Room, spec: TableSpec) -> bool:
    return bool(room.match and room.match.deal.secret == spec.secret)


def conform(room: Room, spec: TableSpec, context: Context) -> Outcome:
    """Returns the very same room if it is as the spec says."""
    slot = room.table.tournament
    if slot is None or not is_dealt_from(room, spec):
        raise RefusalError(Reason.CODE_TAKEN)
    if spec.must_go:
        raise ErasedError(spec, is_brief=spec.has_quiz)
    events: tuple[AnyEvent, ...] = ()
    # A lesson that is over has let its children go, but they may see their game out.
    has_seating = spec.slot.revision >= slot.revision and not (spec.must_seal and spec.must_end)
    if has_seating:
        room, events = _with_seats(room, spec, context)
    if room.running and (spec.must_end or not room.table.has_people):
        room, caused = playing.cut_short(room, context)
        events += caused
    if has_seating:
        room = _with_dealt_names(room, spec)
    if quiz := room.quiz:
        sheets = tuple(sheet for sheet in quiz.sheets if sheet.seat not in spec.erased)
        wanted_quiz = replace(quiz, sheets=sheets, is_closed=quiz.is_closed or spec.must_seal)
        room = room if wanted_quiz == quiz else replace(room, quiz=wanted_quiz)
    return room, events


def _with_seats(room: Room, spec: TableSpec, context: Context) -> Outcome:
    """Walter takes over from whoever has gone, and gives the seat up to whoever is back."""
    before = room
    events: tuple[AnyEvent, ...] = ()
    for number, wanted in enumerate(spec.seats):
        table, seat = room.table, room.table.seat_at(number)
        if seat is None or not seat.keys:
            if wanted and wanted.keys:
                leavers = tuple(each for each in table.leavers if each != number)
                table = replace(table.without_seat(number), leavers=leavers)
                room = room.with_table(table.with_seat(wanted))
        elif wanted is None:
            table = table.parting(Reason.SEAT_REMOVED, *seat.keys)
            room, caused = leaving.vacate(room.with_table(table), seat, context)
            events += caused
        elif (changed := _as(seat, wanted)) != seat:
            table = table.parting(Reason.KEY_DROPPED, *set(seat.keys) - set(changed.keys))
            room = room.with_table(table.with_seat(changed))
    if room is before:
        return room, ()
    return room.with_table(replace(room.table, tournament=spec.slot)), events


def _with_dealt_names(room: Room, spec: TableSpec) -> Room:
    """Without the name of anyone who has gone, and with that of anyone who is back."""
    assert room.match is not None
    before = room.match.deal
    players, leavers = dict(before.players), set(room.table.leavers)
    for number, seat in enumerate(spec.seats):
        if seat is None:
            players[number] = GONE
            leavers.add(number)
        elif players[number] == GONE:
            players[number] = seat.name
            leavers.discard(number)
    if tuple(players.items()) == before.players:
        return room
    deal = replace(before, players=tuple(players.items()))
    table = replace(room.table, leavers=tuple(sorted(leavers)), tournament=spec.slot)
    past = tuple(replace(game, deal=deal) for game in room.past)
    return replace(room, table=table, match=replace(room.match, deal=deal), past=past)


def _as(seat: Seat, wanted: Seat) -> Seat:
    return replace(
        seat, name=wanted.name, keys=wanted.keys, person=wanted.person, claimed=wanted.claimed
    )


def _leave(room: Room, request: requests.Leave, context: Context) -> Outcome:
    """The seat is the tournament's, and its result still counts."""
    number = player(room, context).number
    return (playing.hand_to_walter(room, number) if room.running else room), ()


def _cover(room: Room, request: requests.Cover, context: Context) -> Outcome:
    """Walter waits as long as the organiser says, or a pupil could play a rival's game away."""
    covered = playing.cover(room, request, context)
    return covered if room.table.settings.cover_after_s is None else (room, ())


def _join(room: Room, request: requests.Join, context: Context) -> Outcome:
    if room.table.seat_of(context.key):
        return seating.join(room, request, context)
    raise RefusalError(Reason.TOURNAMENT_TABLE)


def _keep_out(room: Room, request: object, context: Context) -> Outcome:
    raise RefusalError(Reason.ALREADY_SEATED if context.key else Reason.TOURNAMENT_TABLE)


def _leave_to_organiser(room: Room, request: object, context: Context) -> Outcome:
    player(room, context)
    raise RefusalError(Reason.NOT_ORGANISER)


# Where a table differs from other rooms.
HANDLERS: dict[type, Callable[..., Outcome]] = {
    TableSpec: conform,
    requests.Leave: _leave,
    requests.Cover: _cover,
    requests.Join: _join,
    requests.Claim: _keep_out,
    requests.Queue: _keep_out,
    requests.Profile: _leave_to_organiser,
    requests.UndoClaim: _leave_to_organiser,
    requests.NextSalt: _leave_to_organiser,
    requests.HandBack: _leave_to_organiser,
    requests.KeepKey: _leave_to_organiser,
    requests.DropKey: _leave_to_organiser,
    requests.LeaveCards: _leave_to_organiser,
}
