"""The people whom this server has in one room, and telling them things."""

from asyncio import AbstractEventLoop, TimerHandle
from dataclasses import dataclass, field
from functools import partial

from wartable_protocol.messages import AnyMessage, Spectators, Update
from wartable_server.hub.link import Link, Member, Outgoing
from wartable_server.hub.quota import AddressQuota, RateLimit
from wartable_server.hub.shares import Flow
from wartable_server.hub.turns import Turns
from wartable_server.room import view
from wartable_server.room.state import Room

# A crowd that arrives one by one must not cost a message to everyone for each arrival.
_COUNT_EVERY_S = 0.5
# Up to this many connections always hear of a move at once.
_FEW = 32
_SLICE = 100  # Writes, in about two milliseconds.
# What one room may cost a server: about a tenth of a core.
_WRITES_PER_S = 6000
# Updates with no move in them, which anyone can cause as fast as they can send.
_QUIET_BURST, _QUIET_PER_S = 60, 4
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
    """Messages for the whole room that are being held back, and how far each link has got.

    A run of updates with no move in them is merged into one welcome, as is a long backlog.
    """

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


class RoomAudience:
    """What goes to everyone is limited by room: the excess waits in the feed, and is merged."""

    __slots__ = (
        "_count",
        "_count_is_news",
        "_count_timer",
        "_flow",
        "_loop",
        "_quiet_updates",
        "_round",
        "_turns",
        "_writes",
        "askers",
        "feed",
        "members",
        "players",
    )

    def __init__(self, loop: AbstractEventLoop, turns: Turns) -> None:
        self._loop = loop
        self._turns, self._flow = turns, Flow(turns.crowds)
        # Dicts as ordered sets, so that a simulation replays exactly.
        self.members: dict[Member, None] = {}
        self.players: dict[Member, int] = {}  # With their seats.
        self.askers: dict[Member, bytes] = {}  # The key that each last claimed a seat with.
        self.feed: Feed | None = None  # Only while something is held back.
        self._round: TimerHandle | None = None  # For bringing the feed to everyone.
        self._writes = RateLimit(_WRITES_PER_S, _WRITES_PER_S)
        self._quiet_updates = RateLimit(_QUIET_BURST, _QUIET_PER_S)
        self._count = 0
        self._count_is_news = False
        self._count_timer: TimerHandle | None = None

    def is_player(self, member: Member) -> bool:
        return member in self.players

    def payer(self) -> AddressQuota | None:
        """Whose share the room's timed steps come out of: the player who has been here longest."""
        first = next(iter(self.players or self.members), None)
        return first.quota if first else None

    def add(self, member: Member, room: Room) -> None:
        if member in self.members:
            self.flush(member)
        if self.feed:
            self.feed.skip(member.link)
        self.members[member] = None
        if seat := room.table.seat_of(member.key):
            self.players[member] = seat.number
            self.askers.pop(member, None)
        for outgoing in welcome_to(room, self.players.get(member)):
            member.link.send(outgoing)

    def discard(self, member: Member) -> None:
        self.members.pop(member, None)
        self.players.pop(member, None)
        self.askers.pop(member, None)

    def send(self, member: Member, outgoing: Outgoing) -> None:
        if self.feed:
            self.flush(member)
        member.link.send(outgoing)

    def flush(self, member: Member) -> None:
        if self.feed and member in self.members:
            self.feed.deliver(member.link, self.players.get(member))

    def tell_update(self, update: Update, room: Room) -> None:
        if update.events or self._quiet_updates.allows(self._loop.time()):
            self.tell(update)
            if self.feed and update.seq == room.seq:
                self.feed.merge_if_long(room)
        else:
            self._held_feed(1 / _QUIET_PER_S).add_quiet(update, room)

    def tell(self, message: AnyMessage) -> None:
        if self.feed is None and len(self.members) <= _FEW:
            outgoing = Outgoing(message)
            for member in self.members:
                member.link.send(outgoing)
            return
        self._held_feed().add(message)
        if len(self.players) <= _FEW:
            for member in self.players:
                self.flush(member)

    def tell_now(self, message: AnyMessage) -> None:
        self._flush_all()
        outgoing = Outgoing(message)
        for member in self.members:
            member.link.send(outgoing)

    def welcome_all(self, room: Room) -> None:
        self._flush_all()
        welcomes = {seat: welcome_to(room, seat) for seat in {None, *self.players.values()}}
        for member in self.members:
            for outgoing in welcomes[self.players.get(member)]:
                member.link.send(outgoing)

    def count_spectators(self, count: int) -> None:
        if count != self._count:
            self._count, self._count_is_news = count, True
            if self._count_timer is None:
                self._tell_count()

    def _held_feed(self, at_least_s: float = 0) -> Feed:
        if self.feed is None:
            self.feed = Feed()
            self._plan_round(self.feed, at_least_s)
        return self.feed

    def _plan_round(self, feed: Feed, at_least_s: float) -> None:
        wait_s = max(at_least_s, self._writes.wait_ms(self._loop.time()) / 1000)
        self._round = self._loop.call_later(wait_s, self._begin_round, feed)

    def _begin_round(self, feed: Feed) -> None:
        self._writes.spend(self._loop.time(), len(self.members))
        self._go_round(feed, list(self.members), feed.count)

    def _go_round(self, feed: Feed, members: list[Member], count: int) -> None:
        """Brings everyone up to `count`, a slice at a time, so that other rooms get their turns."""
        if members:
            self._turns.queue(self._flow, partial(self._deliver_slice, feed, members, count))
        elif feed.count > count:
            feed.forget(count)
            self._plan_round(feed, 0)
        else:
            self.feed = None

    def _deliver_slice(self, feed: Feed, members: list[Member], count: int) -> None:
        if feed is self.feed:  # Else everyone has had it meanwhile.
            self._deliver(feed, some := members[:_SLICE])
            self._turns.spend_on_writes(len(some))
            self._go_round(feed, members[_SLICE:], count)

    def _flush_all(self) -> None:
        feed, self.feed = self.feed, None
        if feed and self._round:
            self._round.cancel()
            self._deliver(feed, list(self.members))

    def _deliver(self, feed: Feed, members: list[Member]) -> None:
        for member in members:
            if member in self.members:
                feed.deliver(member.link, self.players.get(member))

    def _tell_count(self) -> None:
        self._count_timer = None
        if self._count_is_news and self.members:
            self.tell(Spectators(self._count))
            self._count_timer = self._loop.call_later(_COUNT_EVERY_S, self._tell_count)
        self._count_is_news = False
