"""The people whom this server has in one room, and telling them things."""

from asyncio import AbstractEventLoop, Handle, TimerHandle
from typing import Protocol

from wartable_protocol.messages import AnyMessage, Left, Spectators, Update
from wartable_server.hub.feed import Feed, welcome_to
from wartable_server.hub.link import Link, Outgoing
from wartable_server.hub.quota import AddressQuota, RateLimit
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


class Member(Protocol):
    """A session, as its room sees it. A spectator has no key and no seat."""

    key: bytes | None
    seat: int | None
    link: Link
    quota: AddressQuota

    def put_out(self) -> None:
        """It is now in no room."""


class Audience:
    """What goes to everyone is limited by room: the excess waits in the feed, and is merged."""

    __slots__ = (
        "_count",
        "_count_is_news",
        "_count_timer",
        "_loop",
        "_quiet_updates",
        "_round",
        "_writes",
        "askers",
        "everyone",
        "feed",
        "players",
    )

    def __init__(self, loop: AbstractEventLoop) -> None:
        self._loop = loop
        # Dicts as ordered sets, so that a simulation replays exactly.
        self.everyone: dict[Member, None] = {}
        self.players: dict[Member, None] = {}
        self.askers: dict[Member, bytes] = {}  # The key that each last claimed a seat with.
        self.feed: Feed | None = None  # Only while something is held back.
        self._round: Handle | None = None  # The next part of bringing the feed to everyone.
        self._writes = RateLimit(_WRITES_PER_S, _WRITES_PER_S)
        self._quiet_updates = RateLimit(_QUIET_BURST, _QUIET_PER_S)
        self._count = 0
        self._count_is_news = False
        self._count_timer: TimerHandle | None = None

    @property
    def keys(self) -> list[bytes]:
        return [member.key for member in self.players if member.key]

    @property
    def spectators(self) -> int:
        return len(self.everyone) - len(self.players)

    def payer(self) -> AddressQuota | None:
        """Whose share the room's timed steps come out of: the player who has been here longest."""
        first = next(iter(self.players or self.everyone), None)
        return first.quota if first else None

    def add(self, member: Member, room: Room) -> None:
        if self.feed:
            self.feed.skip(member.link)
        self.everyone[member] = None
        if member.key:
            self.players[member] = None
            self.askers.pop(member, None)
        for outgoing in welcome_to(room, member.seat):
            member.link.send(outgoing)

    def discard(self, member: Member) -> None:
        self.everyone.pop(member, None)
        self.players.pop(member, None)
        self.askers.pop(member, None)

    def catch_up(self, member: Member) -> None:
        """Must come before anything that is said to one member, to keep all of it in order."""
        if self.feed:
            self.feed.deliver(member.link, member.seat)

    def tell_update(self, update: Update, room: Room) -> None:
        if update.events or self._quiet_updates.allows(self._loop.time()):
            self.tell(update)
            if self.feed and update.seq == room.seq:
                self.feed.merge_if_long(room)
        else:
            self._held_feed(1 / _QUIET_PER_S).add_quiet(update, room)

    def tell(self, message: AnyMessage) -> None:
        if self.feed is None and len(self.everyone) <= _FEW:
            self._send_to_all(message)
            return
        self._held_feed().add(message)
        if len(self.players) <= _FEW:
            for member in self.players:
                self.catch_up(member)

    def tell_now(self, message: AnyMessage) -> None:
        self._flush()
        self._send_to_all(message)

    def welcome_all(self, room: Room) -> None:
        self._flush()
        welcomes = {seat: welcome_to(room, seat) for seat in {m.seat for m in self.everyone}}
        for member in self.everyone:
            for outgoing in welcomes[member.seat]:
                member.link.send(outgoing)

    def put_out(self, member: Member, reason: str) -> None:
        self.catch_up(member)
        self.discard(member)
        member.put_out()
        member.link.send(Outgoing(Left(reason)))

    def put_out_unseated(self, room: Room) -> None:
        for member in list(self.players):
            seat = room.table.seat_of(member.key or b"")
            if seat is None or seat.number != member.seat:
                self.put_out(member, "left" if member.key in room.table.quitters else "removed")

    def count_spectators(self, count: int) -> None:
        if count != self._count:
            self._count, self._count_is_news = count, True
            if self._count_timer is None:
                self._tell_count()

    def _send_to_all(self, message: AnyMessage) -> None:
        outgoing = Outgoing(message)
        for member in self.everyone:
            member.link.send(outgoing)

    def _held_feed(self, at_least_s: float = 0) -> Feed:
        if self.feed is None:
            self.feed = Feed()
            self._plan_round(self.feed, at_least_s)
        return self.feed

    def _plan_round(self, feed: Feed, at_least_s: float) -> None:
        wait_s = max(at_least_s, self._writes.wait_ms(self._loop.time()) / 1000)
        self._round = self._loop.call_later(wait_s, self._begin_round, feed)

    def _begin_round(self, feed: Feed) -> None:
        self._writes.spend(self._loop.time(), len(self.everyone))
        self._go_round(feed, list(self.everyone), feed.count)

    def _go_round(self, feed: Feed, members: list[Member], count: int) -> None:
        """Brings everyone up to `count`, a slice at a time, so that other rooms get their turns."""
        self._deliver(feed, members[:_SLICE])
        if rest := members[_SLICE:]:
            self._round = self._loop.call_soon(self._go_round, feed, rest, count)
        elif feed.count > count:
            feed.forget(count)
            self._plan_round(feed, 0)
        else:
            self.feed = None

    def _flush(self) -> None:
        feed, self.feed = self.feed, None
        if feed and self._round:
            self._round.cancel()
            self._deliver(feed, list(self.everyone))

    def _deliver(self, feed: Feed, members: list[Member]) -> None:
        for member in members:
            if member in self.everyone:
                feed.deliver(member.link, member.seat)

    def _tell_count(self) -> None:
        self._count_timer = None
        if self._count_is_news and self.everyone:
            self.tell(Spectators(self._count))
            self._count_timer = self._loop.call_later(_COUNT_EVERY_S, self._tell_count)
        self._count_is_news = False
