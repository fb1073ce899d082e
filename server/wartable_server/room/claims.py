"""Someone whose device has lost its key asks for their seat, and another player vouches."""

from msgspec.structs import replace

from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.fields import claim_ticket
from wartable_server.room.state import Claim, Outcome, Room, player


def claim(room: Room, number: int, name: str, key: bytes) -> Outcome:
    table = room.table
    seat = table.seat_at(number)
    if seat is None or seat.key is None or table.is_connected(number):
        raise RefusalError(Reason.SEAT_NOT_AWAY)
    _require_unused(room, key)
    others = tuple(claim for claim in table.claims if claim.seat != number and claim.key != key)
    return replace(room, table=replace(table, claims=(*others, Claim(number, name, key)))), ()


def answer(room: Room, key: bytes, number: int, ticket: str, *, allow: bool) -> Outcome:
    player(room, key)
    table = room.table
    seat = table.seat_at(number)
    asked = next((claim for claim in table.claims if claim.seat == number), None)
    if seat is None or asked is None or claim_ticket(asked.key) != ticket:
        raise RefusalError(Reason.CLAIM_GONE)
    if allow:
        _require_unused(room, asked.key)
        table = table.with_seat(replace(seat, spare_key=asked.key))
    claims = tuple(claim for claim in table.claims if claim is not asked)
    return replace(room, table=replace(table, claims=claims)), ()


def _require_unused(room: Room, key: bytes) -> None:
    if room.table.seat_of(key):
        raise RefusalError(Reason.KEY_IN_USE)
