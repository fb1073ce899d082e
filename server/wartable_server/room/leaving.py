"""Leaving a room, or being removed from it. The room remembers enough to take either back."""

from msgspec.structs import replace

from wartable_protocol import requests
from wartable_protocol.errors import Reason, RefusalError
from wartable_server.document import Context
from wartable_server.room import people, playing, presence
from wartable_server.room.state import Gone, Outcome, Room, Seat, Table, host, owner, player

_KEPT_GONE = 16


def leave(room: Room, request: requests.Leave, context: Context) -> Outcome:
    seat, table = player(room, context), room.table
    is_playing = room.running is not None and room.running.deal.includes(seat.number)
    if context.key and seat.is_on_trial(context.key) and len(seat.keys) > 1:
        seat = replace(seat.without_key(context.key), covered=is_playing, auto=False)
        return room.with_table(table.with_seat(seat).parting(Reason.SEAT_LEFT, context.key)), ()
    is_owner, everyone = seat.number == table.owner, table.seats + table.gone_seats
    table = remembered(
        table.parting(Reason.SEAT_LEFT, *seat.keys),
        seat,
        context,
        has_left=True,
        was_owner=is_owner,
        regulars=tuple(each.person for each in everyone if is_owner and each.is_regular),
        game=_game_of(room, seat),
    )
    return vacate(room.with_table(table), seat, context)


def remove(room: Room, request: requests.Remove, context: Context) -> Outcome:
    remover, table = host(room, context), room.table
    seat = table.seat_at(request.seat)
    if seat is None or seat.number in (remover.number, table.owner, table.acting_owner):
        raise RefusalError(Reason.SEAT_NOT_REMOVABLE)
    # A stand-in may clear away a guest who is here to see it, or a Walter who has never won.
    is_precious = room.is_regular(seat) or not table.is_connected(seat.number)
    if request.ban or (is_precious if seat.keys else seat.total):
        owner(room, context)
    if not seat.vacated:
        table = table.parting(Reason.SEAT_REMOVED, *seat.keys)
        table = table.banning(*seat.keys) if request.ban else table
        table = remembered(table, seat, context, game=_game_of(room, seat))
    return vacate(room.with_table(table), seat, context)


def vacate(room: Room, seat: Seat, context: Context) -> Outcome:
    table = room.table.without_seat(seat.number)
    if _game_of(room, seat):
        stand_in = people.walter(table, seat.number) if seat.keys else seat
        table = table.with_seat(replace(stand_in, vacated=True))
        if seat.keys:
            table = replace(table, leavers=(*table.leavers, seat.number))
    if seat.number in (table.owner, table.acting_owner):
        table = replace(
            table, owner=None if seat.number == table.owner else table.owner, acting_owner=None
        )
    table = presence.disconnect(table, seat.number)
    if table.has_people:
        return room.with_table(table), ()
    # Nobody is left who could unlock the room, or who cares how the game ends.
    settings = table.settings.changed({"locked": False})
    room = room.with_table(replace(table, settings=settings))
    return playing.cut_short(room, context) if room.running else (room, ())


def remembered(table: Table, seat: Seat, context: Context, **how: object) -> Table:
    """With that seat among the `gone`. A Walter who never won is not missed."""
    if not (seat.keys or seat.total):
        return table
    at_rest = replace(seat, covered=False, auto=False, cards_left=False, emote=None)
    gone = [*table.gone, replace(Gone(table.last_id + 1, at_rest, context.date), **how)]
    if len(gone) > _KEPT_GONE:
        gone.remove(min(gone[:-1], key=lambda each: _worth(table, each.seat)))
    return replace(table, gone=tuple(gone), last_id=table.last_id + 1)


def _worth(table: Table, seat: Seat) -> tuple[bool, int, bool]:
    """Passers-by make way first, so that they push out no score, and no ban to be lifted."""
    return seat.is_regular, seat.total, any(key in table.banned for key in seat.keys)


def _game_of(room: Room, seat: Seat) -> int | None:
    """The running game's number, if that seat has cards in it."""
    match = room.running
    return match.deal.number if match and match.deal.includes(seat.number) else None
