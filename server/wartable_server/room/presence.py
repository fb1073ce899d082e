"""What follows in a room from who is connected: who is host, and which claims stand."""

from collections.abc import Collection

from msgspec.structs import replace

from wartable_protocol import requests
from wartable_server import presence
from wartable_server.document import Context
from wartable_server.presence import Everyone, RollCall, ServerGone
from wartable_server.room.state import Outcome, Room, Table


def watch(room: Room, request: requests.Watch | requests.OpenRoom, context: Context) -> Outcome:
    everyone = presence.with_watcher(room.table.presence, context.server, context.max_watchers)
    return _with_presence(room, everyone), ()


def roll_call(room: Room, request: RollCall, context: Context) -> Outcome:
    table, keys = room.table, request.keys
    seats = [seat.number for seat in table.seats if seat.key in keys or seat.spare_key in keys]
    everyone = presence.declare(table.presence, context.server, seats, request.watchers)
    return _with_claims_of(_with_presence(room, everyone), context.server, request.askers), ()


def server_gone(room: Room, request: ServerGone, context: Context) -> Outcome:
    """A host who is away through no fault of their own is owed the role."""
    table = room.table
    host = None if table.host in (None, table.creator) else table.seat_at(table.host or 0)
    if (
        host
        and host.key
        and host.number in presence.on_server(table.presence, request.server).people
    ):
        owed = (*table.interrupted_hosts, host.key)
        room = room.with_table(replace(table, interrupted_hosts=owed))
    return roll_call(room, RollCall(), replace(context, server=request.server))


def connect(room: Room, server: str, number: int) -> Room:
    return _with_presence(room, presence.with_person(room.table.presence, server, number))


def disconnect(table: Table, number: int) -> Table:
    everyone = tuple(
        replace(entry, people=tuple(seat for seat in entry.people if seat != number))
        for entry in table.presence
    )
    everyone = tuple(entry for entry in everyone if entry.people or entry.watchers)
    return settled(replace(table, presence=everyone))


def settled(table: Table) -> Table:
    """With the right host, and no claim on a seat whose player is here or gone."""
    people = [seat.number for seat in table.seats if seat.key]
    here = [number for number in people if table.is_connected(number)]
    owed = table.interrupted_hosts
    seats = {seat.key: seat.number for seat in table.seats}
    returned = next((key for key in owed if seats.get(key) in here), None)
    host: int | None
    if table.tournament:
        host = None
    elif table.creator in here:
        host, owed = table.creator, ()
    elif returned:
        host, owed = seats[returned], owed[: owed.index(returned)]
    elif table.host in (here or people):
        host = table.host
    else:
        host = min(here or people, default=None)
    owed = tuple(key for key in owed if key in seats)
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
