"""Who is who at a table: the name and face of each seat, and of those who wait for one."""

from msgspec.structs import replace

from wartable_protocol import requests
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.people import GIVEN_NAME, WALTER_FACE
from wartable_server import naming
from wartable_server.document import Context
from wartable_server.room.state import Outcome, Room, Seat, Table, host, player

WALTER = "Walter"


def profile(room: Room, request: requests.Profile, context: Context) -> Outcome:
    table = room.table
    seat = own = player(room, context)
    if request.seat is not None and request.seat != own.number:
        host(room, context)
        if (other := table.seat_at(request.seat)) is None:
            raise RefusalError(Reason.NO_SUCH_SEAT)
        seat = other
    name, face = seat.name, seat.face
    others = names_at(table)
    others.remove(name)
    if request.face and seat.key and request.face not in faces_at(table):
        face = request.face
        name = naming.numbered(naming.with_face(name, face), others)
    if request.name is not None and not table.settings.given_names:
        animal = face if seat.key else naming.free_face(None, faces_at(table))
        name = naming.name_for(request.name, animal, others, seat.key or own.keys[0])
    return room.with_seat(replace(seat, name=name, face=face)), ()


def newcomer(
    table: Table, typed: str, wish: str | None, key: bytes, number: int
) -> tuple[str, str]:
    """The name and face of someone who is about to take that seat, or to wait for one."""
    face = naming.free_face(wish, faces_at(table), number)
    wanted = None if table.settings.given_names else typed
    return naming.name_for(wanted, face, names_at(table), key), face


def walter(table: Table, number: int) -> Seat:
    return Seat(number, naming.numbered(WALTER, names_at(table)), WALTER_FACE, None)


def with_given_names(table: Table) -> Table:
    """Renames every person who still has a typed name."""
    for seat in table.seats:
        if seat.key and not GIVEN_NAME.fullmatch(seat.name):
            name = naming.given_name(seat.face, names_at(table), seat.key)
            table = table.with_seat(replace(seat, name=name))
    for waiter in table.queue:
        if not GIVEN_NAME.fullmatch(waiter.name):
            name = naming.given_name(waiter.face, names_at(table), waiter.key)
            queue = (replace(w, name=name) if w is waiter else w for w in table.queue)
            table = replace(table, queue=tuple(queue))
    return table


def names_at(table: Table) -> list[str]:
    return [seat.name for seat in table.seats] + [waiter.name for waiter in table.queue]


def faces_at(table: Table) -> list[str]:
    return [seat.face for seat in table.seats] + [waiter.face for waiter in table.queue]
