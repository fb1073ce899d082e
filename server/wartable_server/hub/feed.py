"""Messages for a whole room that are being held back, and how far each link has got with them."""

from dataclasses import dataclass, field

from wartable_protocol.messages import AnyMessage, Spectators, Update
from wartable_server.hub.link import Link, Outgoing
from wartable_server.room import view
from wartable_server.room.state import Room

# More than Auto play and emotes bring between two rounds of the biggest crowd.
_MOST_HELD = 24


def welcome_to(room: Room, seat: int | None) -> list[Outgoing]:
    count = room.table.spectators
    welcome = Outgoing(view.welcome(room, seat))
    return [welcome, Outgoing(Spectators(count))] if count else [welcome]


@dataclass(slots=True)
class _Entry:
    """Stands for the messages from `first` to `last`, of which only the last is kept."""

    first: int
    last: int
    outgoing: Outgoing
    is_quiet: bool = False
    room: Room | None = None  # For whoever has missed one of the others.
    welcomes: dict[int | None, list[Outgoing]] = field(default_factory=dict)


class Feed:
    """A run of updates with no move in them is merged into one welcome, as is a long backlog."""

    def __init__(self) -> None:
        self._entries: list[_Entry] = []
        self.count = 0  # Of the messages ever added.
        self._forgotten = 0
        self._delivered: dict[Link, int] = {}

    def add(self, message: AnyMessage) -> None:
        self.count += 1
        self._entries.append(_Entry(self.count, self.count, Outgoing(message)))

    def add_quiet(self, update: Update, room: Room) -> None:
        self.count += 1
        entry = _Entry(self.count, self.count, Outgoing(update), is_quiet=True)
        if update.seq == room.seq:  # Else it is one of several from another server.
            entry.room = room
            while self._entries and self._entries[-1].is_quiet:
                entry.first = self._entries.pop().first
        self._entries.append(entry)

    def merge_if_long(self, room: Room) -> None:
        """`room` is as the latest message leaves it."""
        if len(self._entries) > _MOST_HELD:
            latest = self._entries[-1]
            latest.first, latest.room = self._entries[0].first, room
            self._entries = [latest]

    def skip(self, link: Link) -> None:
        self._delivered[link] = self.count

    def forget(self, count: int) -> None:
        """Everyone has had this many."""
        self._forgotten = count
        self._entries = [entry for entry in self._entries if entry.last > count]
        self._delivered = {link: had for link, had in self._delivered.items() if had > count}

    def deliver(self, link: Link, seat: int | None) -> None:
        delivered = self._delivered.get(link, self._forgotten)
        self.skip(link)
        for entry in self._entries:
            if entry.last <= delivered:
                continue
            if entry.room is None or max(delivered + 1, entry.first) == entry.last:
                link.send(entry.outgoing)
                continue
            if seat not in entry.welcomes:
                entry.welcomes[seat] = welcome_to(entry.room, seat)
            for outgoing in entry.welcomes[seat]:
                link.send(outgoing)
