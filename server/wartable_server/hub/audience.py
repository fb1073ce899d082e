"""The people whom this server has in one room, and telling them things."""

from asyncio import AbstractEventLoop, TimerHandle
from collections.abc import Callable
from typing import Protocol

from wartable_protocol.encoding import Encoding
from wartable_protocol.messages import AnyMessage, Left, Spectators
from wartable_server.room import view
from wartable_server.room.state import Room

# A crowd that arrives one by one must not cost a message to everyone for each arrival.
_COUNT_EVERY_S = 0.5


class Outgoing:
    """A message on its way to any number of links. The first to encode it leaves it here."""

    __slots__ = ("frames", "message")

    def __init__(self, message: AnyMessage) -> None:
        self.message = message
        self.frames: dict[Encoding, bytes] = {}


class Member(Protocol):
    """A session, as its room sees it. A spectator has no key and no seat."""

    key: bytes | None
    seat: int | None
    send: Callable[[Outgoing], None]

    def put_out(self) -> None:
        """It is now in no room."""


class Audience:
    __slots__ = ("_count", "_count_is_news", "_count_timer", "_loop", "everyone", "players")

    def __init__(self, loop: AbstractEventLoop) -> None:
        self._loop = loop
        # Dicts as ordered sets, so that a simulation replays exactly.
        self.everyone: dict[Member, None] = {}
        self.players: dict[Member, None] = {}
        self._count = 0
        self._count_is_news = False
        self._count_timer: TimerHandle | None = None

    @property
    def keys(self) -> list[bytes]:
        return [member.key for member in self.players if member.key]

    @property
    def spectators(self) -> int:
        return len(self.everyone) - len(self.players)

    def add(self, member: Member, room: Room) -> None:
        self.everyone[member] = None
        if member.key:
            self.players[member] = None
        self._welcome([member], room)

    def discard(self, member: Member) -> None:
        self.everyone.pop(member, None)
        self.players.pop(member, None)

    def tell(self, message: AnyMessage) -> None:
        outgoing = Outgoing(message)
        for member in self.everyone:
            member.send(outgoing)

    def welcome_all(self, room: Room) -> None:
        self._welcome(list(self.everyone), room)

    def put_out(self, member: Member, reason: str) -> None:
        self.discard(member)
        member.put_out()
        member.send(Outgoing(Left(reason)))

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

    def _tell_count(self) -> None:
        self._count_timer = None
        if self._count_is_news and self.everyone:
            self.tell(Spectators(self._count))
            self._count_timer = self._loop.call_later(_COUNT_EVERY_S, self._tell_count)
        self._count_is_news = False

    def _welcome(self, members: list[Member], room: Room) -> None:
        welcomes = {seat: Outgoing(view.welcome(room, seat)) for seat in {m.seat for m in members}}
        count = room.table.spectators
        for member in members:
            member.send(welcomes[member.seat])
            if count:
                member.send(Outgoing(Spectators(count)))
