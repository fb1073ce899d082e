"""The people whom this server has in one room, and telling them things."""

from asyncio import AbstractEventLoop, TimerHandle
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
        "_flush_timer",
        "_loop",
        "_quiet_updates",
        "_writes",
        "everyone",
        "feed",
        "players",
    )

    def __init__(self, loop: AbstractEventLoop) -> None:
        self._loop = loop
        # Dicts as ordered sets, so that a simulation replays exactly.
        self.everyone: dict[Member, None] = {}
        self.players: dict[Member, None] = {}
        self.feed: Feed | None = None  # Only while something is held back.
        self._flush_timer: TimerHandle | None = None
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
        for outgoing in welcome_to(room, member.seat):
            member.link.send(outgoing)

    def discard(self, member: Member) -> None:
        self.everyone.pop(member, None)
        self.players.pop(member, None)

    def catch_up(self, member: Member) -> None:
        """Must come before anything that is said to one member, to keep all of it in order."""
        if self.feed:
            self.feed.deliver(member.link, member.seat)

    def tell_update(self, update: Update, room: Room) -> None:
        if update.events or (self.feed is None and self._quiet_updates.allows(self._loop.time())):
            self.tell(update)
        else:
            self._held_feed(1 / _QUIET_PER_S).add_quiet(update, room)

    def tell(self, message: AnyMessage) -> None:
        is_crowd = len(self.everyone) > _FEW
        wait_ms = self._writes.wait_ms(self._loop.time()) if is_crowd else 0
        if self.feed is None and not wait_ms:
            if is_crowd:
                self._writes.spend(self._loop.time(), len(self.everyone))
            self._send_to_all(message)
            return
        self._held_feed(wait_ms / 1000).add(message)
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

    def _held_feed(self, at_least_s: float) -> Feed:
        if self.feed is None:
            self.feed = Feed()
            wait_s = max(at_least_s, self._writes.wait_ms(self._loop.time()) / 1000)
            self._flush_timer = self._loop.call_later(wait_s, self._flush)
        return self.feed

    def _flush(self) -> None:
        feed, self.feed = self.feed, None
        if feed and self._flush_timer:
            self._flush_timer.cancel()
            now = self._loop.time()
            self._writes.spend(now, len(self.everyone))
            self._quiet_updates.allows(now)
            for member in self.everyone:
                member.link.cork()
                feed.deliver(member.link, member.seat)
                member.link.uncork()

    def _tell_count(self) -> None:
        self._count_timer = None
        if self._count_is_news and self.everyone:
            self.tell(Spectators(self._count))
            self._count_timer = self._loop.call_later(_COUNT_EVERY_S, self._tell_count)
        self._count_is_news = False
