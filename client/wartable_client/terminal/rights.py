"""What the server would allow this table, so that nothing is offered only to be refused."""

import wartable_client as sdk
from wartable_engine import MAX_SEATS

_MAX_KEYS = 8


def may_host(table: sdk.Table) -> bool:
    """An owner who has left her cards is not the host, but may do all that one may."""
    return table.is_host or table.is_owner


def own_seat(table: sdk.Table) -> sdk.SeatView | None:
    return next((each for each in table.room.seats if each.seat == table.seat), None)


def people(table: sdk.Table) -> list[sdk.SeatView]:
    return [each for each in table.room.seats if not each.walter]


def has_free_seat(table: sdk.Table) -> bool:
    return len(table.room.seats) < MAX_SEATS


def has_free_place(table: sdk.Table) -> bool:
    """In the next game, where a Walter would make way."""
    return len(people(table)) + sum(each.admitted for each in table.room.queue) < MAX_SEATS


def caller(table: sdk.Table) -> sdk.ClaimView | sdk.WaiterView | None:
    """The first who asks to be let in, if this table may answer."""
    at_the_door = [each for each in table.room.queue if not each.admitted]
    callers: list[sdk.ClaimView | sdk.WaiterView] = [*table.room.claims, *at_the_door]
    return callers[0] if callers and table.is_regular else None


def can_let_in(table: sdk.Table) -> bool:
    match caller(table):
        case sdk.ClaimView(seat=seat):
            return any(s.seat == seat and len(s.keys) < _MAX_KEYS for s in table.room.seats)
        case sdk.WaiterView():
            return has_free_place(table)
    return False


def renamable(table: sdk.Table) -> list[int]:
    return [each.seat for each in people(table) if table.is_owner or each.seat == table.seat]


def removable(table: sdk.Table) -> list[sdk.SeatView]:
    room = table.room

    def is_allowed(seat: sdk.SeatView) -> bool:
        if not may_host(table) or seat.seat in (table.seat, room.owner, room.absent_owner):
            return False
        is_precious = seat.total > 0 if seat.walter else seat.regular or not seat.connected
        return table.is_owner or not is_precious

    return [each for each in room.seats if is_allowed(each)]


def refusable(table: sdk.Table) -> list[sdk.WaiterView]:
    queue = table.room.queue
    return [each for each in queue if (may_host(table) if each.admitted else table.is_regular)]


def restorable(table: sdk.Table) -> list[sdk.GoneView]:
    return list(reversed(table.room.gone)) if table.is_owner and has_free_seat(table) else []


def can_undo_given_names(table: sdk.Table) -> bool:
    return table.is_owner and bool(table.room.settings.get("given_names"))


def looks_after(table: sdk.Table, seat: sdk.SeatView) -> bool:
    """Whether this table may give that seat a key, or keep one that is on trial."""
    return table.is_owner or (seat.seat == table.seat and not table.is_on_trial)


def linkable(table: sdk.Table) -> list[sdk.SeatView]:
    return [s for s in people(table) if looks_after(table, s) and len(s.keys) < _MAX_KEYS]


def can_add_person(table: sdk.Table) -> bool:
    return table.is_owner and table.room.phase != "playing" and has_free_seat(table)


def can_drop(table: sdk.Table, seat: sdk.SeatView, key: sdk.KeyView) -> bool:
    if len(seat.keys) < 2:
        return False
    is_absent_owners = seat.seat == table.room.absent_owner
    return (key.trial and table.is_regular) or (looks_after(table, seat) and not is_absent_owners)


def other_devices(table: sdk.Table) -> list[tuple[sdk.SeatView, sdk.KeyView]]:
    """Those that this table may put out."""
    return [
        (seat, key)
        for seat in people(table)
        for key in seat.keys
        if key.id != table.key_id and can_drop(table, seat, key)
    ]


def claimed_seats(table: sdk.Table) -> list[int]:
    """Those whose latest claim this table may undo."""
    return [s.seat for s in people(table) if s.claimed and can_drop(table, s, s.keys[-1])]


def heirs(table: sdk.Table) -> list[int]:
    return [each.seat for each in people(table) if table.is_owner and each.seat != table.seat]


def can_restart_party(table: sdk.Table) -> bool:
    room = table.room
    is_counting = bool(room.settings.get("first_to")) and room.played > 0
    return may_host(table) and room.phase != "playing" and is_counting


def can_clear_total(table: sdk.Table) -> bool:
    room = table.room
    has_wins = any(each.total for each in room.seats)
    return table.is_owner and room.phase != "playing" and has_wins
