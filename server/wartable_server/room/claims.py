"""Someone whose device has lost its key asks for their seat, and another player vouches."""

from hashlib import sha256
from itertools import count

from msgspec.structs import replace

from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.fields import claim_ticket
from wartable_protocol.people import FACES
from wartable_server import naming
from wartable_server.room import bans
from wartable_server.room.members import members_of
from wartable_server.room.state import Claim, Outcome, Room, Seat, Table, host, player

MAX_CLAIMS = 16
_PICTURES = 3


def claim(room: Room, number: int, typed: str, key: bytes, server: str) -> Outcome:
    table = room.table
    bans.require_not_banned(table, key)
    seat = table.seat_at(number)
    if seat is None or seat.key is None or table.is_connected(number):
        raise RefusalError(Reason.SEAT_NOT_AWAY)
    _require_unused(table, key)
    others = tuple(claim for claim in table.claims if claim.key != key)
    if len(others) >= MAX_CLAIMS:
        raise RefusalError(Reason.TOO_MANY_CLAIMS)
    name = naming.name_for(typed, members_of(table)[number].face, (), key)
    pictures = _unlike(table, key, [pictures_of(table, other) for other in others])
    asked = Claim(number, name, key, server, pictures)
    if asked in table.claims:
        return room, ()
    return replace(room, table=replace(table, claims=(*others, asked))), ()


def answer(room: Room, key: bytes, number: int, ticket: str, *, allow: bool) -> Outcome:
    player(room, key)
    table = room.table
    seat = table.seat_at(number)
    rivals = [claim for claim in table.claims if claim.seat == number]
    asked = next((claim for claim in rivals if claim_ticket(claim.key) == ticket), None)
    if seat is None or asked is None:
        raise RefusalError(Reason.CLAIM_GONE)
    if allow:
        _require_unused(table, asked.key)
        bans.require_not_banned(table, asked.key)
        table = table.with_seat(replace(seat, spare_key=asked.key))
    answered = rivals if allow else [asked]
    claims = tuple(claim for claim in table.claims if claim not in answered)
    return replace(room, table=replace(table, claims=claims)), ()


def undo(room: Room, key: bytes, number: int, *, ban: bool) -> Outcome:
    player(room, key)
    table = room.table
    seat = table.seat_at(number)
    # A stranger who is let into the host's seat is the host, so there any player may undo it.
    if number != table.host and not (seat and seat.key == key):
        host(room, key)
    if seat is None or seat.spare_key is None:
        raise RefusalError(Reason.NOTHING_TO_UNDO)
    table = replace(table, quitters=tuple(k for k in table.quitters if k != seat.spare_key))
    table = bans.ban(table, seat.spare_key) if ban else table
    return replace(room, table=table.with_seat(replace(seat, spare_key=None))), ()


def give_back(room: Room, seat: Seat) -> Room:
    """The claimed key leaves, and the seat stays with its first."""
    is_playing = room.running is not None and room.running.deal.includes(seat.number)
    seat = replace(seat, spare_key=None, covered=is_playing, auto=False)
    return replace(room, table=room.table.with_seat(seat))


def pictures_of(table: Table, claim: Claim) -> tuple[str, ...]:
    return claim.pictures or _unlike(table, claim.key, [])


def _unlike(table: Table, key: bytes, taken: list[tuple[str, ...]]) -> tuple[str, ...]:
    """Drawn with the room's secret, so that nobody can pick a key for the pictures that it gets."""
    digests = (sha256(f"pictures:{table.next_secret}:{n}:".encode() + key) for n in count())
    drawn = (tuple(FACES[byte % len(FACES)] for byte in d.digest()[:_PICTURES]) for d in digests)
    return next(pictures for pictures in drawn if pictures not in taken)


def _require_unused(table: Table, key: bytes) -> None:
    if table.seat_of(key):
        raise RefusalError(Reason.KEY_IN_USE)
