"""What follows in a room from who is connected: who is host and owner, and which claims stand."""

from collections.abc import Collection

from msgspec.structs import replace

from wartable_protocol import requests
from wartable_server import presence
from wartable_server.document import Context
from wartable_server.presence import Everyone, RollCall, ServerGone
from wartable_server.room.state import ON_TRIAL, Outcome, Room, Seat, Table


def watch(room: Room, request: requests.Watch | requests.OpenRoom, context: Context) -> Outcome:
    everyone = presence.with_watcher(room.table.presence, context.server, context.max_watchers)
    return _with_presence(room, everyone), ()


def roll_call(room: Room, request: RollCall, context: Context) -> Outcome:
    table = room.table
    seats = [seat.id_of(key) for key in request.keys if (seat := table.seat_of(key))]
    everyone = presence.declare(table.presence, context.server, seats, request.watchers)
    return _with_claims_of(_with_presence(room, everyone), context.server, request.askers), ()


def server_gone(room: Room, request: ServerGone, context: Context) -> Outcome:
    """A host who is away through no fault of their own is owed the role."""
    table = room.table
    host = None if table.host in (None, table.in_charge) else table.seat_at(table.host or 0)
    if host and host.number in presence.on_server(table.presence, request.server).people:
        room = room.with_table(
            replace(table, interrupted_hosts=(*table.interrupted_hosts, host.person))
        )
    return roll_call(room, RollCall(), replace(context, server=request.server))


def connect(room: Room, context: Context) -> Room:
    """The sender comes to their seat, which starts over the trial of its other keys."""
    seat = room.table.seat_of(context.key)
    assert seat is not None
    claimed = tuple(
        each
        if each.trial_since is None or each.key == context.key
        else replace(each, trial_since=context.date)
        for each in seat.claimed
    )
    room = room.with_seat(replace(seat, claimed=claimed))
    everyone = presence.with_person(room.table.presence, context.server, seat.id_of(context.key))
    return _with_presence(room, everyone)


def disconnect(table: Table, number: int) -> Table:
    everyone = tuple(
        replace(entry, people=tuple(each for each in entry.people if each % ON_TRIAL != number))
        for entry in table.presence
    )
    everyone = tuple(entry for entry in everyone if entry.people or entry.watchers)
    return settled(replace(table, presence=everyone))


def longest_seated(seats: Collection[Seat]) -> Seat | None:
    """The regular who has sat longest, or else the guest."""
    people = [seat for seat in seats if seat.keys]
    return min(people, key=lambda seat: (not seat.is_regular, seat.person), default=None)


def settled(table: Table) -> Table:
    """With the right owner and host, and no claim on a seat whose player is here or gone."""
    if table.tournament:
        return table
    if table.owner is None and (heir := longest_seated(table.seats)):
        table = table.with_seat(replace(heir, is_regular=True))
        table = replace(table, owner=heir.number, owner_seen_at=0, acting_owner=None)
    if table.owner is not None and table.is_present(table.owner):
        table = replace(table, acting_owner=None)
    people = [seat.number for seat in table.seats if seat.keys]
    here = [number for number in people if table.is_connected(number)]
    # Someone who has left their cards may well have left their page open, too.
    at_hand = [s.number for s in table.seats if s.number in here and not s.cards_left] or here
    owed = table.interrupted_hosts
    seats = {seat.person: seat.number for seat in table.seats}
    returned = next((person for person in owed if seats.get(person) in at_hand), None)
    host: int | None
    if table.in_charge in at_hand:
        host, owed = table.in_charge, ()
    elif returned:
        host, owed = seats[returned], owed[: owed.index(returned)]
    elif table.host in (at_hand or people):
        host = table.host
    else:
        host = min(at_hand or people, default=None)
    owed = tuple(person for person in owed if person in seats)
    claims = tuple(c for c in table.claims if c.seat in people and c.seat not in here)
    return replace(table, host=host, interrupted_hosts=owed, claims=claims)


def _with_presence(room: Room, everyone: Everyone) -> Room:
    if everyone is room.table.presence:
        return room
    return room.with_table(settled(replace(room.table, presence=everyone)))


def _with_claims_of(room: Room, server: str, askers: Collection[bytes]) -> Room:
    """A claim goes when its asker does."""
    claims = tuple(c for c in room.table.claims if c.server != server or c.key in askers)
    return room.with_table(replace(room.table, claims=claims))
