"""What is stored, as an operator sees it."""

import unicodedata
from collections.abc import Iterable, Sequence

from msgspec import Struct

from wartable_server.admin import AdminError
from wartable_server.document import Closed, Document
from wartable_server.naming import WALTER
from wartable_server.room.state import Deal, Room
from wartable_server.store.contract import (
    NO_COMMIT,
    TOO_NEW,
    Damaged,
    Snapshot,
    Sync,
    Verdict,
)
from wartable_server.store.redis_store import RedisStore
from wartable_server.store.scanning import all_codes
from wartable_server.tournament.state import Tournament

Stored = Document | Damaged


class Entry(Struct, frozen=True, gc=False):
    code: str
    kind: str
    phase: str
    names: list[str]


async def list_entries(store: RedisStore, name: str = "") -> list[Entry]:
    """By code. Given a name, only those that have a name with it in."""
    wanted = _searchable(name)
    found = {}  # A scan may give a key twice.
    async for codes in all_codes(store):
        for code, stored in zip(codes, await read(store, codes), strict=True):
            if stored is not None and not isinstance(stored, Closed):
                entry = entry_of(code, stored)
                if not name or any(wanted in _searchable(each) for each in entry.names):
                    found[code] = entry
    return [found[code] for code in sorted(found)]


async def read(store: RedisStore, codes: Sequence[str]) -> list[Stored | None]:
    replies = await store.sync([Sync(code, NO_COMMIT) for code in codes])
    if Verdict.UNKNOWN in replies:
        raise AdminError("Part of Redis did not answer: `wartable-admin doctor` may say why.")
    return [
        r.document if isinstance(r, Snapshot) else r if isinstance(r, Damaged) else None
        for r in replies
    ]


def entry_of(code: str, stored: Stored) -> Entry:
    if isinstance(stored, Room):
        return Entry(code, "room", stored.phase, _distinct(_names_in_room(stored)))
    if isinstance(stored, Tournament):
        return Entry(code, "tournament", stored.phase, _distinct(_names_in_tournament(stored)))
    return Entry(code, "room", "too_new" if stored == TOO_NEW else "damaged", [])


def _names_in_room(room: Room) -> Iterable[str]:
    """Everyone whom it still names: in a seat, waiting, gone, or in a game that it keeps."""
    table = room.table
    yield from (seat.name for seat in table.seats if seat.keys)
    yield from (claim.name for claim in table.claims)
    yield from (waiter.name for waiter in table.queue)
    seats = (*table.seats, *(each.seat for each in table.gone))
    yield from (seat.name for seat in seats if seat.keys or not _is_walter(seat.name))
    yield from filter(None, (seat.typed_name for seat in seats))
    yield from filter(None, (waiter.typed_name for waiter in table.queue))
    for game in (room.match, *room.past):
        if game:
            yield from _people_in(game.deal)


def _names_in_tournament(tournament: Tournament) -> Iterable[str]:
    for player in (*tournament.players, *(each.player for each in tournament.gone)):
        yield from filter(None, (player.name, player.typed_name))


def _people_in(deal: Deal) -> Iterable[str]:
    return (name for _, name in deal.players if not _is_walter(name))


def _is_walter(name: str) -> bool:
    return name.rstrip("0123456789 ") == WALTER


def _distinct(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(names))


def _searchable(text: str) -> str:
    """Without case, accents, spaces or invisible characters, which a name can hide behind."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(c for c in letters if unicodedata.category(c) not in {"Mn", "Cf", "Cc", "Zs"})
