"""Who is who at a table: the name and face of each seat, and of those who wait for one."""

from typing import TypeVar

from msgspec.structs import replace

from wartable_protocol import requests
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.people import GIVEN_NAME, WALTER_FACE
from wartable_server import naming
from wartable_server.document import Context
from wartable_server.room.state import Outcome, Room, Seat, Table, Waiter, host, owner, player

Named = TypeVar("Named", Seat, Waiter)


def profile(room: Room, request: requests.Profile, context: Context) -> Outcome:
    table = room.table
    seat = own = player(room, context)
    if request.seat is not None and request.seat != own.number:
        host(room, context)
        owner(room, context)
        if (other := table.seat_at(request.seat)) is None:
            raise RefusalError(Reason.NO_SUCH_SEAT)
        seat = other
    name, face = seat.name, seat.face
    others = names_at(table)
    others.remove(name)
    if request.face and seat.keys and request.face not in faces_at(table):
        face = request.face
        name = naming.numbered(naming.with_face(name, face), others)
    if request.name is not None and not table.settings.given_names:
        if seat.keys:
            name = naming.name_for(request.name, face, others, seat.keys[0])
        elif not naming.is_invisible(request.name):
            name = naming.numbered(request.name, others)
    return room.with_seat(replace(seat, name=name, face=face)), ()


def newcomer(
    table: Table, typed: str, wish: str | None, key: bytes, number: int
) -> tuple[str, str]:
    """The name and face of someone who is about to take that seat, or to wait for one."""
    face = naming.free_face(wish, faces_at(table), number)
    wanted = None if table.settings.given_names else typed
    return naming.name_for(wanted, face, names_at(table), key), face


def walter(table: Table, number: int, person: int = 0) -> Seat:
    return Seat(number, naming.numbered(naming.WALTER, names_at(table)), WALTER_FACE, person=person)


def renamed(table: Table) -> Table:
    """Under `given_names`, nobody has a typed name. Without, those who had one get it back."""
    for seat in table.seats:
        if seat.keys:
            table = table.with_seat(_renamed(table, seat, seat.keys[0]))
    for waiter in table.queue:
        queue = (_renamed(table, w, w.key) if w is waiter else w for w in table.queue)
        table = replace(table, queue=tuple(queue))
    return table


def _renamed(table: Table, who: Named, dice: bytes) -> Named:
    if table.settings.given_names and not GIVEN_NAME.fullmatch(who.name):
        name = naming.given_name(who.face, names_at(table), dice)
        return replace(who, name=name, typed_name=who.name)
    if who.typed_name and not table.settings.given_names:
        return replace(who, name=naming.numbered(who.typed_name, names_at(table)), typed_name="")
    return who


def names_at(table: Table) -> list[str]:
    return [seat.name for seat in table.seats] + [waiter.name for waiter in table.queue]


def faces_at(table: Table) -> list[str]:
    return [seat.face for seat in table.seats] + [waiter.face for waiter in table.queue]
