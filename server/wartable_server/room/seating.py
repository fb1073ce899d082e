"""Opening a room, and coming to it: for the first time, or again."""

from msgspec.structs import replace

from wartable_engine import MAX_SEATS, Rules
from wartable_protocol import requests
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.fields import hash_key
from wartable_protocol.settings import Settings
from wartable_server import naming
from wartable_server.document import Context, chosen_options
from wartable_server.room import keys, people, playing, presence
from wartable_server.room.state import (
    Gone,
    Outcome,
    Room,
    Seat,
    Table,
    host,
    owner,
    require_no_game,
    require_not_banned,
)

_UNDO_LEAVE_S = 600


def create(request: requests.Create, context: Context) -> Room:
    room = _empty_room(request, context)
    return presence.connect(room.with_table(_with_newcomer(room.table, request)), context)


def open_room(request: requests.OpenRoom, context: Context) -> Room:
    """For a screen that only watches."""
    room = _empty_room(request, context)
    if room.table.settings.locked:
        raise RefusalError(Reason.BAD_RULES, "A room with nobody in it cannot be locked.")
    return presence.watch(room, request, context)[0]


def join(room: Room, request: requests.Join, context: Context) -> Outcome:
    table, key = room.table, hash_key(request.key)
    if seat := table.seat_of(key):
        return presence.connect(playing.take_back(room, seat), context), ()
    require_not_banned(table, key)
    gone = table.gone_with(key)
    if request.undo_leave and gone and gone.has_left and context.date - gone.at <= _UNDO_LEAVE_S:
        return presence.connect(_brought_back(room, gone, as_owner=gone.was_owner), context), ()
    if table.settings.locked:
        raise RefusalError(Reason.ROOM_LOCKED)
    if must_wait_at_door(room, key):
        raise RefusalError(Reason.UNATTENDED)
    if room.running:
        raise RefusalError(Reason.TOO_LATE_TO_JOIN)
    return presence.connect(room.with_table(_with_newcomer(table, request)), context), ()


def resume(room: Room, request: requests.Resume, context: Context) -> Outcome:
    seat = room.table.seat_of(context.key)
    if seat is None:
        raise RefusalError(room.table.why_unseated(context.key))
    if request.take_back:
        room = playing.take_back(room, seat)
    return presence.connect(room, context), ()


def add_walter(room: Room, request: requests.AddWalter, context: Context) -> Outcome:
    host(room, context)
    require_no_game(room)
    table = replace(room.table, last_id=room.table.last_id + 1)
    walter = people.walter(table, _free_seat(table), table.last_id)
    return room.with_table(table.with_seat(walter)), ()


def add_person(room: Room, request: requests.AddPerson, context: Context) -> Outcome:
    owner(room, context)
    table, key = room.table, hash_key(request.key)
    if table.seat_of(key):
        return room, ()
    require_not_banned(table, key)
    require_no_game(room)
    return room.with_table(_with_newcomer(table, request)), ()


def restore_seat(room: Room, request: requests.RestoreSeat, context: Context) -> Outcome:
    owner(room, context)
    gone = next((each for each in room.table.gone if each.id == request.gone), None)
    if gone is None:
        if not 0 < request.gone <= room.table.last_id:
            raise RefusalError(Reason.NOTHING_TO_UNDO, "Nobody with that id has gone from here.")
        return room, ()  # They are back already.
    banned = tuple(key for key in room.table.banned if key not in gone.seat.keys)
    room = room.with_table(replace(room.table, banned=banned))
    if not gone.is_key_only:
        return _brought_back(room, gone), ()
    table = _forgetting(room.table, gone)
    for seat in table.seats:
        if seat.person == gone.seat.person:
            # A key that was on trial starts its trial again.
            claimed = tuple(
                each if each.trial_since is None else replace(each, trial_since=context.date)
                for each in gone.seat.claimed
            )
            held = replace(seat, claimed=seat.claimed + claimed)
            table = keys.with_key(table, held, gone.seat.keys[0])
    return room.with_table(table), ()


def configure(room: Room, request: requests.Configure, context: Context) -> Outcome:
    host(room, context)
    rules, settings = chosen_options(request, room.table.rules, room.table.settings)
    if settings.given_names != room.table.settings.given_names:
        owner(room, context)
    if rules != room.table.rules:
        require_no_game(room)
    return room.with_table(people.renamed(replace(room.table, rules=rules, settings=settings))), ()


def must_wait_at_door(room: Room, key: bytes) -> bool:
    waiter = room.table.waiter_of(key)
    return room.is_unattended and not (room.table.gone_with(key) or (waiter and waiter.is_admitted))


def seated(table: Table, seat: Seat) -> Table:
    """In the lowest free seat. Someone who has been here before finds their score."""
    if gone := table.gone_with(seat.keys[0]):
        # Whoever was put out comes back as a guest, unless the owner brings them back.
        is_regular = seat.is_regular or (gone.has_left and gone.seat.is_regular)
        typed_name = seat.typed_name
        if table.settings.given_names:
            typed_name = typed_name or gone.seat.typed_name
        names = {"name": seat.name, "face": seat.face, "typed_name": typed_name}
        seat = replace(_with_free_keys(table, gone.seat), is_regular=is_regular, **names)
        table = _forgetting(table, gone)
    return _with_person(table, replace(seat, number=_free_seat(table)))


def _with_newcomer(
    table: Table, request: requests.Create | requests.Join | requests.AddPerson
) -> Table:
    key = hash_key(request.key)
    table = table.without_waiter(key)
    name, face = people.newcomer(table, request.name, request.face, key, _free_seat(table))
    is_regular = isinstance(request, requests.AddPerson)
    return presence.settled(seated(table, Seat(0, name, face, (key,), is_regular=is_regular)))


def _brought_back(room: Room, gone: Gone, *, as_owner: bool = False) -> Room:
    """With their own cards, if Walter is still playing those out."""
    table, match = _forgetting(room.table, gone), room.running
    seat = _with_free_keys(table, gone.seat)
    if gone.seat.keys and not seat.keys:  # Every key of theirs holds another seat by now.
        raise RefusalError(Reason.KEY_IN_USE)
    for key in seat.keys:
        table = table.without_waiter(key)
    if match and match.deal.number == gone.game:
        leavers = tuple(number for number in table.leavers if number != seat.number)
        table = replace(table.without_seat(seat.number), leavers=leavers)
    elif table.seat_at(seat.number) or (match and match.deal.includes(seat.number)):
        seat = replace(seat, number=_free_seat(table))
    face = naming.free_face(seat.face, people.faces_at(table)) if seat.keys else seat.face
    seat = replace(seat, name=naming.numbered(seat.name, people.names_at(table)), face=face)
    table = people.renamed(_with_person(table, seat))
    if as_owner:
        table = _without_heirs(table, gone)
        table = replace(table, owner=seat.number, owner_seen_at=0, acting_owner=None)
    return room.with_table(presence.settled(table))


def _without_heirs(table: Table, left: Gone) -> Table:
    """Nobody keeps what they came into while that owner was gone."""

    def as_before(seat: Seat) -> Seat:
        return seat if seat.person in left.regulars else replace(seat, is_regular=False)

    gone = tuple(
        replace(each, seat=as_before(each.seat), was_owner=False) if each.id > left.id else each
        for each in table.gone
    )
    return replace(table, seats=tuple(map(as_before, table.seats)), gone=gone)


def _with_person(table: Table, seat: Seat) -> Table:
    if not seat.person:
        seat, table = (
            replace(seat, person=table.last_id + 1),
            replace(table, last_id=table.last_id + 1),
        )
    table = table.with_seat(seat).without_partings(*seat.keys)
    for key in seat.keys:  # Each of their devices may have been waiting.
        table = table.without_waiter(key)
    persons = {each.person for each in table.seats + table.gone_seats if each.keys and each.person}
    return replace(table, is_shared=table.is_shared or len(persons) > 1)


def _with_free_keys(table: Table, seat: Seat) -> Seat:
    for key in seat.keys:
        if table.seat_of(key) or key in table.banned:
            seat = seat.without_key(key)
    return seat


def _forgetting(table: Table, gone: Gone) -> Table:
    return replace(table, gone=tuple(each for each in table.gone if each.id != gone.id))


def _free_seat(table: Table) -> int:
    for number in range(MAX_SEATS):
        if table.seat_at(number) is None:
            return number
    raise RefusalError(Reason.NO_FREE_SEAT)


def _empty_room(request: requests.Create | requests.OpenRoom, context: Context) -> Room:
    rules, settings = chosen_options(request, Rules(), Settings())
    return Room(0, Table(context.code, rules, settings, context.dice))
