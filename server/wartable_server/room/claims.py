"""Someone whose device has lost its key asks for their seat, and a regular vouches."""

from hashlib import sha256
from itertools import count

from msgspec.structs import replace

from wartable_protocol import requests
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.fields import hash_key, public_id
from wartable_protocol.people import FACES
from wartable_server import naming
from wartable_server.document import Context
from wartable_server.room import keys
from wartable_server.room.state import (
    Claim,
    ClaimedKey,
    Outcome,
    Room,
    Table,
    is_owner,
    regular,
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
    if seat is None or not seat.keys or table.is_connected(seat.number):
        raise RefusalError(Reason.SEAT_NOT_AWAY)
    keys.require_unused(table, key)
    others = tuple(claim for claim in table.claims if claim.key != key)
    if len(others) >= MAX_CLAIMS:
        raise RefusalError(Reason.TOO_MANY_CLAIMS)
    name = naming.name_for(request.name, seat.face, (), key)
    pictures = _unlike(table, key, [other.pictures for other in others])
    asked = Claim(seat.number, name, key, context.server, pictures)
    if asked in table.claims:
        return room, ()
    return room.with_table(replace(table.without_partings(key), claims=(*others, asked))), ()


def answer_claim(room: Room, request: requests.AnswerClaim, context: Context) -> Outcome:
    regular(room, context)
    table = room.table
    seat = table.seat_at(request.seat)
    rivals = [claim for claim in table.claims if claim.seat == request.seat]
    asked = next((claim for claim in rivals if public_id(claim.key) == request.ticket), None)
    if seat is None or asked is None:
        raise RefusalError(Reason.CLAIM_GONE)
    if request.allow:
        claimed = ClaimedKey(asked.key, None if is_owner(room, context) else context.date)
        table = keys.with_key(table, replace(seat, claimed=(*seat.claimed, claimed)), asked.key)
    else:
        table = table.parting(Reason.TURNED_AWAY, asked.key)
    answered = rivals if request.allow else [asked]
    claims = tuple(claim for claim in table.claims if claim not in answered)
    return room.with_table(replace(table, claims=claims)), ()


def _unlike(table: Table, key: bytes, taken: list[tuple[str, ...]]) -> tuple[str, ...]:
    """Drawn with the room's secret, so that nobody can pick a key for the pictures that it gets."""
    digests = (sha256(f"pictures:{table.next_secret}:{n}:".encode() + key) for n in count())
    drawn = (tuple(FACES[byte % len(FACES)] for byte in d.digest()[:_PICTURES]) for d in digests)
    return next(pictures for pictures in drawn if pictures not in taken)
