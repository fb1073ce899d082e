"""Who is connected, and what follows from it: who is host, and which seats can be claimed."""

from collections.abc import Collection

from msgspec.structs import replace

from wartable_protocol.errors import Reason, RefusalError
from wartable_server.room.state import Outcome, Presence, Room, Table


def attend(
    room: Room, server: str, keys: Collection[bytes], spectators: int, askers: Collection[bytes]
) -> Outcome:
    """A server says who is connected through it now."""
    seats = tuple(s.number for s in room.table.seats if s.key in keys or s.spare_key in keys)
    # Its asker may be redialling. Only a server that the room names is missed if it dies.
    has_claim = any(claim.key in askers for claim in room.table.claims)
    room = _declare(room, Presence(server, seats, spectators), even_if_empty=has_claim)
    return (_with_claims_of(room, server, askers) if room.table.claims else room), ()


def forget_server(room: Room, server: str) -> Outcome:
    """A host who is away through no fault of their own is owed the role."""
    table = room.table
    host = None if table.host in (None, table.creator) else table.seat_at(table.host or 0)
    if host and host.key and host.number in _presence_on(table, server).seats:
        owed = (*table.extras.interrupted_hosts, host.key)
        room = replace(room, table=table.with_extras(interrupted_hosts=owed))
    return attend(room, server, (), 0, ())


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
    return settled(replace(table, presence=presence))


def _presence_on(table: Table, server: str) -> Presence:
    return next((p for p in table.presence if p.server == server), Presence(server))


def _declare(room: Room, presence: Presence, *, even_if_empty: bool = False) -> Room:
    table = room.table
    others = tuple(p for p in table.presence if p.server != presence.server)
    is_kept = presence.seats or presence.spectators or even_if_empty
    declared = (*others, presence) if is_kept else others
    if set(declared) == set(table.presence):
        return room
    return replace(room, table=settled(replace(table, presence=declared)))


def _with_claims_of(room: Room, server: str, askers: Collection[bytes]) -> Room:
    """A claim goes when its asker does. Of the first release's askers we know only a count."""
    table = room.table
    claims = tuple(
        replace(claim, server=claim.server or server) if claim.key in askers else claim
        for claim in table.claims
        if claim.key in askers or (claim.server != server and (claim.server or table.spectators))
    )
    return room if claims == table.claims else replace(room, table=replace(table, claims=claims))


def settled(table: Table) -> Table:
    people = [seat.number for seat in table.seats if seat.key]
    here = [number for number in people if table.is_connected(number)]
    owed = table.extras.interrupted_hosts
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
    if (owed := tuple(key for key in owed if key in seats)) != table.extras.interrupted_hosts:
        table = table.with_extras(interrupted_hosts=owed)
    claims = tuple(c for c in table.claims if c.seat in people and c.seat not in here)
    return replace(table, host=host, claims=claims)
