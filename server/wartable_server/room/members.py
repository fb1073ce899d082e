"""Who is who at a table: the name and face of each seat, and of those who wait for one."""

from msgspec.structs import replace

from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.people import GIVEN_NAME, WALTER_FACE
from wartable_server import naming
from wartable_server.room.state import Member, Outcome, Room, Table, host, player


def members_of(table: Table) -> dict[int, Member]:
    """By seat. One that has no stored member, like any of the first release's, gets a new one."""
    holders = {seat.number: seat.key for seat in table.seats}
    members = {m.number: m for m in table.extras.members if (m.number, m.key) in holders.items()}
    for number, key in holders.items():
        if number not in members:
            taken = _faces_of(members, table)
            face = naming.free_face(None, taken, number) if key else WALTER_FACE
            members[number] = Member(number, key, face)
    return {number: members[number] for number in holders}


def enrolled(table: Table) -> Table:
    """With one stored member for each seat, and no others."""
    stored = table.extras.members
    if [(m.number, m.key) for m in stored] == [(seat.number, seat.key) for seat in table.seats]:
        return table
    return table.with_extras(members=tuple(members_of(table).values()))


def with_member(table: Table, member: Member) -> Table:
    members = members_of(table) | {member.number: member}
    return table.with_extras(members=tuple(members.values()))


def names_at(table: Table) -> list[str]:
    return [seat.name for seat in table.seats] + [waiter.name for waiter in table.extras.queue]


def faces_at(table: Table) -> list[str]:
    return _faces_of(members_of(table), table)


def newcomer(
    table: Table, typed: str, wish: str | None, key: bytes, number: int
) -> tuple[str, str]:
    """The name and face of someone who is about to take that seat, or to wait for one."""
    face = naming.free_face(wish, faces_at(table), number)
    wanted = None if table.settings.given_names else typed
    return naming.name_for(wanted, face, names_at(table), key), face


def set_profile(
    room: Room, key: bytes, typed: str | None, wish: str | None, number: int | None
) -> Outcome:
    table = room.table
    seat = own = player(room, key)
    if number is not None and number != own.number:
        host(room, key)
        if (other := table.seat_at(number)) is None:
            raise RefusalError(Reason.NO_SUCH_SEAT)
        seat = other
    member, name = members_of(table)[seat.number], seat.name
    others = names_at(table)
    others.remove(name)
    if wish and seat.key and wish not in faces_at(table):
        member = replace(member, face=wish)
        table = with_member(table, member)
        name = naming.numbered(naming.with_face(name, wish), others)
    if typed is not None and not table.settings.given_names:
        face = member.face if seat.key else naming.free_face(None, faces_at(table))
        name = naming.name_for(typed, face, others, seat.key or key)
    if name != seat.name:
        table = table.with_seat(replace(seat, name=name))
    return (room if table is room.table else replace(room, table=table)), ()


def with_given_names(table: Table) -> Table:
    """Renames every person who still has a typed name."""
    for seat in table.seats:
        if seat.key and not GIVEN_NAME.fullmatch(seat.name):
            face = members_of(table)[seat.number].face
            name = naming.given_name(face, names_at(table), seat.key)
            table = table.with_seat(replace(seat, name=name))
    for waiter in table.extras.queue:
        if not GIVEN_NAME.fullmatch(waiter.name):
            name = naming.given_name(waiter.face, names_at(table), waiter.key)
            queue = (replace(w, name=name) if w is waiter else w for w in table.extras.queue)
            table = table.with_extras(queue=tuple(queue))
    return table


def _faces_of(members: dict[int, Member], table: Table) -> list[str]:
    return [each.face for each in members.values()] + [each.face for each in table.extras.queue]
