"""Whose table it is, and what the passing of days does to that."""

from collections.abc import Collection

from msgspec.structs import replace

from wartable_protocol import requests
from wartable_server.document import (
    DEALT_DAYS,
    SHARED_DAYS,
    UNDEALT_DAYS,
    Context,
    ErasedError,
    Kept,
    kept_for,
)
from wartable_server.presence import is_visit, on_server
from wartable_server.room import presence
from wartable_server.room.state import (
    ClaimedKey,
    Outcome,
    Room,
    Seat,
    Table,
    owner,
    person_at,
    regular,
)

_DAY_S = 24 * 60 * 60
_OWNER_AWAY_S = 180 * _DAY_S
_TRIAL_S = 30 * _DAY_S


def make_owner(room: Room, request: requests.MakeOwner, context: Context) -> Outcome:
    table = room.table
    if request.seat == table.in_charge:
        regular(room, context)
        return room, ()
    owner(room, context)
    heir = person_at(table, request.seat)
    table = with_regulars(table, [heir.number])
    # Whoever acts for an absent owner can pass on only that.
    if table.acting_owner is None or heir.number == table.owner:
        table = replace(table, owner=heir.number, owner_seen_at=context.date, acting_owner=None)
    else:
        table = replace(table, acting_owner=heir.number)
    return room.with_table(presence.settled(table)), ()


def erase(room: Room, request: requests.Erase, context: Context) -> Outcome:
    owner(room, context)
    raise ErasedError(request)


def with_regulars(table: Table, numbers: Collection[int]) -> Table:
    seats = tuple(
        replace(seat, is_regular=True) if seat.keys and seat.number in numbers else seat
        for seat in table.seats
    )
    return replace(table, seats=seats)


def with_owners_company(room: Room, in_person: int) -> Room:
    """Whoever flips in person in a game where the owner does too is a regular."""
    table = room.table
    if table.in_charge is None or not in_person >> table.in_charge & 1:
        return room
    numbers = [seat.number for seat in table.seats if in_person >> seat.number & 1]
    return room.with_table(with_regulars(table, numbers))


def aged(room: Room, context: Context) -> Room:
    """As the date finds it: with trials ended, and someone acting for an owner who is long away."""
    table, date = room.table, context.date
    for seat in table.seats:
        if seat.claimed:
            claimed = tuple(_tried(table, seat, each, date) for each in seat.claimed)
            table = table.with_seat(replace(seat, claimed=claimed))
    if (number := table.owner) is not None and table.acting_owner is None:
        others = [seat for seat in table.seats if seat.is_regular and seat.number != number]
        is_long_away = date - table.owner_seen_at > _OWNER_AWAY_S
        if not table.owner_seen_at:
            table = replace(table, owner_seen_at=date)
        elif (
            is_long_away
            and not table.is_present(number)
            and (heir := presence.longest_seated(others))
        ):
            table = presence.settled(replace(table, acting_owner=heir.number))
    return room if table is room.table else room.with_table(table)


def visited(before: Room | None, room: Room, context: Context) -> Room:
    """After any change to the table: its people's visit renews it, and a watcher's does not."""
    table, was_here = room.table, before.table.presence if before else ()
    if before and not is_visit(was_here, table.presence, context.server):
        return room
    here = {
        person
        for each in (was_here, table.presence)
        for person in on_server(each, context.server).people
    }
    seen_at = context.date if table.owner in here else table.owner_seen_at
    return replace(room, table=replace(table, kept=kept(room, context), owner_seen_at=seen_at))


def kept(room: Room, context: Context) -> Kept:
    table = room.table
    if table.is_shared and not table.tournament:
        return kept_for(None if context.retention.is_private else SHARED_DAYS, context)
    return kept_for(DEALT_DAYS if room.match and not room.quiz else UNDEALT_DAYS, context)


def _tried(table: Table, seat: Seat, claimed: ClaimedKey, date: int) -> ClaimedKey:
    if claimed.trial_since is None or (
        claimed.trial_since and date - claimed.trial_since <= _TRIAL_S
    ):
        return claimed
    starts_now = claimed.trial_since == 0 or table.is_present(seat.number)
    return replace(claimed, trial_since=date if starts_now else None)
