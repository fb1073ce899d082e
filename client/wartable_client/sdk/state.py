"""What a client knows of what it has entered, and the waiting for that to change."""

import asyncio
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from wartable_client.sdk.errors import ClosedError
from wartable_protocol.errors import ErrorCode, Reason
from wartable_protocol.messages import AnyMessage, Error, Left, Paused
from wartable_protocol.requests import Request

MAX_BACKLOG = 1024


@dataclass(frozen=True, slots=True)
class Offline:
    """The server cannot be reached for now. The whole picture follows when it can."""


class Upgrading(Paused, frozen=True):
    """A pause because a newer server has saved the room. It lasts until we reach such a server."""


News = TypeVar("News")


class State(ABC, Generic[News]):
    """What a room and a tournament share. A subclass holds the views, and names its `News`."""

    noun: ClassVar[str]  # What `ending` calls it.

    def __init__(self, code: str | None) -> None:
        self.code = code  # None until the server has made one.
        self.snapshots = 0  # How many times the whole picture has come.
        self.outages = 0  # How many times it has gone offline.
        self.online = False
        self.paused = False
        self.upgrading = False
        self.ending: str | None = None  # Why nothing more will come, as a sentence.
        self.left: Left | None = None
        self._backlog: deque[News | Offline | Paused | Left] = deque()
        self._waiters: dict[asyncio.Future[None], Callable[[], object]] = {}

    @abstractmethod
    def reentry(self, key: str) -> Request:
        """The request that comes back on a new socket."""

    @abstractmethod
    def why_key_is_gone(self, reason: str) -> str:
        """The `left.reason` that we missed, if coming back gets `seat_gone` for this reason."""

    def note_refusal(self, reason: str) -> None:
        """Coming back was refused, and will be tried again."""

    @abstractmethod
    def _update(self, message: AnyMessage) -> None:
        """Brings the views up to date, and calls `_notify` if the message is news."""

    @abstractmethod
    def _summary(self) -> list[News]:
        """The present, as notices for a reader who is too far behind to hear of the past."""

    def apply(self, message: AnyMessage) -> None:
        """Raises ValueError for a message that only a new snapshot can make sense of."""
        match message:
            case Left():
                self.left = message
                self._notify(message)
                self.end(f"You are no longer at this {self.noun} ({message.reason}).")
            case Paused() if not self.paused:
                self.paused = True
                self._notify(message)
            case Error(reason=Reason.ROOM_TOO_NEW.word):
                self.await_upgrade()
            case Error(code=ErrorCode.ROOM_DAMAGED):
                self.go_offline()
            case _:
                self._update(message)

    def await_upgrade(self) -> None:
        if not self.upgrading:
            self.online, self.paused, self.upgrading = False, True, True
            self.outages += 1
            self._notify(Upgrading())

    def go_offline(self) -> None:
        # Servers come and go during an upgrade, which is no news.
        if (self.online or self.paused) and not self.upgrading:
            self.online = self.paused = False
            self.outages += 1
            self._notify(Offline())

    def end(self, why: str) -> None:
        self.ending = self.ending or why
        self.online = self.paused = self.upgrading = False
        self.wake()

    async def until(self, condition: Callable[[], object]) -> None:
        """The condition is tried after every message, so it need only hold for a moment."""
        waiter: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiters[waiter] = condition
        try:
            self._try(waiter, condition)
            await waiter
        finally:
            del self._waiters[waiter]

    async def next_notice(self) -> News | Offline | Paused | Left:
        """Raises StopAsyncIteration once there will be no more."""
        while not (self._backlog or self.ending):
            await self.until(lambda: self._backlog or self.ending)
        if not self._backlog:
            raise StopAsyncIteration
        return self._backlog.popleft()

    def wake(self) -> None:
        """Tries every condition that someone waits for."""
        for waiter, condition in self._waiters.items():
            if not waiter.done():
                self._try(waiter, condition)

    def _got_snapshot(self, code: str) -> None:
        self.code = code
        self.snapshots += 1
        self.online, self.paused, self.upgrading = True, False, False

    def _notify(self, notice: News | Offline | Paused | Left, *, in_summary: bool = False) -> None:
        """`in_summary` says that `_summary` tells all that this notice does."""
        is_far_behind = len(self._backlog) >= MAX_BACKLOG
        if is_far_behind:
            self._backlog = deque(self._summary())
        if not (is_far_behind and in_summary):
            self._backlog.append(notice)
        self.wake()

    def _try(self, waiter: asyncio.Future[None], condition: Callable[[], object]) -> None:
        try:
            if condition():
                waiter.set_result(None)
            elif self.ending:
                waiter.set_exception(ClosedError(self.ending))
        except Exception as error:
            # It is the waiter's own, and must not reach the socket's reader.
            waiter.set_exception(error)
