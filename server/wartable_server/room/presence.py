"""Who is connected, and what follows from it: who is host, and which seats can be claimed."""

from collections.abc import Collection

from msgspec.structs import replace

from wartable_protocol.errors import Reason, RefusalError
from wartable_server.room.state import Outcome, Presence, Room, Table


def attend(room: Room, server: str, keys: Collection[bytes], spectators: int) -> Outcome:
    """A server says who is connected through it now."""
    seats = tuple(s.number for s in room.table.seats if s.key in keys or s.spare_key in keys)
    return _declare(room, Presence(server, seats, spectators)), ()


def watch(room: Room, server: str, max_spectators: int) -> Outcome:
    if room.table.spectators >= max_spectators:
        raise RefusalError(Reason.TOO_MANY_SPECTATORS)
    before = _presence_on(room.table, server)
    return _declare(room, replace(before, spectators=before.spectators + 1)), ()


def connect(room: Room, server: str, number: int) -> Room:
    before = _presence_on(room.table, server)
    return _declare(room, replace(before, seats=tuple(sorted({*before.seats, number}))))


def disconnect(table: Table, number: int) -> Table:
    presence = tuple(
        replace(presence, seats=tuple(seat for seat in presence.seats if seat != number))
        for presence in table.presence
    )
    return _settled(replace(table, presence=presence))


def _presence_on(table: Table, server: str) -> Presence:
    return next((p for p in table.presence if p.server == server), Presence(server))


def _declare(room: Room, presence: Presence) -> Room:
    table = room.table
    others = tuple(p for p in table.presence if p.server != presence.server)
    declared = (*others, presence) if presence.seats or presence.spectators else others
    if set(declared) == set(table.presence):
        return room
    return replace(room, table=_settled(replace(table, presence=declared)))


def _settled(table: Table) -> Table:
    people = [seat.number for seat in table.seats if seat.key]
    here = [number for number in people if table.is_connected(number)]
    host: int | None
    if table.tournament:
        host = None
    elif table.creator in here:
        host = table.creator
    elif table.host in (here or people):
        host = table.host
    else:
        host = min(here or people, default=None)
    claims = tuple(c for c in table.claims if c.seat in people and c.seat not in here)
    return replace(table, host=host, claims=claims)
