"""A new key for someone who has lost theirs, with nobody left to let them in."""

import asyncio
import secrets
from dataclasses import dataclass

from msgspec.structs import replace

from wartable_protocol.errors import Reason
from wartable_protocol.fields import hash_key
from wartable_server.admin import AdminError
from wartable_server.document import Closed
from wartable_server.room.keys import MAX_KEYS
from wartable_server.room.state import Room
from wartable_server.store.amending import amendment
from wartable_server.store.contract import NO_COMMIT, Damaged, Snapshot, Sync, Verdict
from wartable_server.store.redis_store import RedisStore
from wartable_server.tournament.state import Tournament

_TRIES = 100
_RETRY_S = 0.02
_FULL = f" It had {MAX_KEYS} keys, which is the most, so {{}} has stopped."


@dataclass(frozen=True)
class Rescue:
    link_end: str  # What follows the page's address.
    remark: str


async def hand_back(store: RedisStore, code: str, seat: int | None) -> Rescue | None:
    """None if nothing has this code."""
    key = secrets.token_urlsafe(18)
    [reply] = await store.sync([Sync(code, NO_COMMIT)])
    for _ in range(_TRIES):
        if reply is Verdict.UNKNOWN:
            raise AdminError("Part of Redis did not answer: `wartable-admin doctor` may say why.")
        if isinstance(reply, Damaged):
            raise AdminError(f"{code} is damaged, or was stored by a newer version than this.")
        if not isinstance(reply, Snapshot) or (found := reply.document) is None:
            return None
        after: Room | Tournament
        if isinstance(found, Room):
            kind, (after, remark) = "room", _with_seats_key(found, seat, hash_key(key))
        elif isinstance(found, Tournament):
            kind, (after, remark) = "tournament", _with_organisers_key(found, seat, hash_key(key))
        else:
            how = "erased" if isinstance(found, Closed) and found.is_erased else "closed"
            raise AdminError(f"{code} was {how}, so only a backup has it.")
        write = amendment(reply, after, found.servers)
        # Naming ourselves keeps the next turn for us, in a room that changes all the time.
        [answer] = await store.sync([Sync(code, reply.commit_id, write, "admin")])
        if answer is Verdict.CURRENT:
            return Rescue(f"?{kind}={code}#key={key}", remark)
        if answer is Verdict.RESERVED:
            await asyncio.sleep(_RETRY_S)
        else:
            reply = answer
    raise AdminError(f"{code} is too busy to change just now: try again.")


def _with_seats_key(room: Room, number: int | None, key: bytes) -> tuple[Room, str]:
    table = room.table
    if table.tournament:
        raise AdminError(
            f"{table.code} is a table of the tournament {table.tournament.code}, whose organiser "
            f"hands places back. For her own, run hand-back {table.tournament.code}."
        )
    people = {seat.number: seat for seat in table.seats if seat.keys}
    if not people:
        raise AdminError(f"Nobody has a seat in {table.code}, so its code is enough to sit down.")
    choices = "--seat takes " + ", ".join(f"{n} for {seat.name}" for n, seat in people.items())
    wanted = table.owner if number is None else number
    if wanted is None or wanted not in people:
        raise AdminError(f"No person has that seat in {table.code}: {choices}.")
    seat = people[wanted]
    role = ", who owns the table" if wanted == table.owner else ""
    remark = f"This link opens the seat of {seat.name}{role}."
    if len(seat.keys) >= MAX_KEYS:
        on_trial = next(filter(seat.is_on_trial, seat.keys), None)
        dropped = on_trial or seat.keys[0]
        seat, table = seat.without_key(dropped), table.parting(Reason.KEY_DROPPED, dropped)
        remark += _FULL.format("one that was on trial" if on_trial else "the oldest")
    if number is None and len(people) > 1:
        remark += f" For another, {choices}."
    return room.with_table(table.with_seat(replace(seat, keys=(*seat.keys, key)))), remark


def _with_organisers_key(
    tournament: Tournament, number: int | None, key: bytes
) -> tuple[Tournament, str]:
    if number is not None:
        raise AdminError(
            f"{tournament.code} is a tournament, whose organiser hands places back. "
            "For her own, leave out --seat."
        )
    remark = "This link opens the organiser's place."
    if len(tournament.organiser) >= MAX_KEYS:
        remark += _FULL.format("the oldest")
    return replace(tournament, organiser=(*tournament.organiser, key)[-MAX_KEYS:]), remark
