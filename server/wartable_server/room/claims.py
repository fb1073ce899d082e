"""Someone whose device has lost its key asks for their seat, and another player vouches."""

from hashlib import sha256
from itertools import count

from msgspec.structs import replace

from wartable_protocol import requests
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.fields import claim_ticket, hash_key
from wartable_protocol.people import FACES
from wartable_server import naming
from wartable_server.document import Context
from wartable_server.room.state import (
    Claim,
    Outcome,
    Room,
    Seat,
    Table,
    host,
    player,
    require_not_banned,
    require_spectator,
)

MAX_CLAIMS = 16
_PICTURES = 3


def claim(room: Room, request: requests.Claim, context: Context) -> Outcome:
    require_spectator(context)
    table, key = room.table, hash_key(request.key)
    require_not_banned(table, key)
    seat = table.seat_at(request.seat)
    if seat is None or seat.key is None or table.is_connected(seat.number):
        raise RefusalError(Reason.SEAT_NOT_AWAY)
    _require_unused(table, key)
    others = tuple(claim for claim in table.claims if claim.key != key)
    if len(others) >= MAX_CLAIMS:
        raise RefusalError(Reason.TOO_MANY_CLAIMS)
    name = naming.name_for(request.name, seat.face, (), key)
    pictures = _unlike(table, key, [other.pictures for other in others])
    asked = Claim(seat.number, name, key, context.server, pictures)
    if asked in table.claims:
        return room, ()
    return room.with_table(replace(table, claims=(*others, asked))), ()


def answer_claim(room: Room, request: requests.AnswerClaim, context: Context) -> Outcome:
    player(room, context)
    table = room.table
    seat = table.seat_at(request.seat)
    rivals = [claim for claim in table.claims if claim.seat == request.seat]
    asked = next((claim for claim in rivals if claim_ticket(claim.key) == request.ticket), None)
    if seat is None or asked is None:
        raise RefusalError(Reason.CLAIM_GONE)
    if request.allow:
        _require_unused(table, asked.key)
        require_not_banned(table, asked.key)
        table = table.with_seat(replace(seat, spare_key=asked.key)).without_waiter(asked.key)
    answered = rivals if request.allow else [asked]
    claims = tuple(claim for claim in table.claims if claim not in answered)
    return room.with_table(replace(table, claims=claims)), ()


def undo_claim(room: Room, request: requests.UndoClaim, context: Context) -> Outcome:
    player(room, context)
    table = room.table
    seat = table.seat_at(request.seat)
    # A stranger who is let into the host's seat is the host, so there any player may undo it.
    if request.seat != table.host and not (seat and seat.key == context.key):
        host(room, context)
    if seat is None or seat.spare_key is None:
        raise RefusalError(Reason.NOTHING_TO_UNDO)
    table = replace(table, quitters=tuple(k for k in table.quitters if k != seat.spare_key))
    table = table.banning(seat.spare_key) if request.ban else table
    return room.with_table(table.with_seat(replace(seat, spare_key=None))), ()


def give_back(room: Room, seat: Seat) -> Room:
    """The claimed key leaves, and the seat stays with its first."""
    is_playing = room.running is not None and room.running.deal.includes(seat.number)
    return room.with_seat(replace(seat, spare_key=None, covered=is_playing, auto=False))


def _unlike(table: Table, key: bytes, taken: list[tuple[str, ...]]) -> tuple[str, ...]:
    """Drawn with the room's secret, so that nobody can pick a key for the pictures that it gets."""
    digests = (sha256(f"pictures:{table.next_secret}:{n}:".encode() + key) for n in count())
    drawn = (tuple(FACES[byte % len(FACES)] for byte in d.digest()[:_PICTURES]) for d in digests)
    return next(pictures for pictures in drawn if pictures not in taken)


def _require_unused(table: Table, key: bytes) -> None:
    if table.seat_of(key):
        raise RefusalError(Reason.KEY_IN_USE)
