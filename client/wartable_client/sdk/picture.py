"""What a client knows of its room, kept up to date from the server's messages."""

import asyncio
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from wartable_client.sdk.errors import ClosedError
from wartable_client.sdk.witness import Witness
from wartable_protocol.messages import AnyMessage, Emoted, Error, Left, Spectators, Update, Welcome
from wartable_protocol.views import GameView, RoomView

MAX_BACKLOG = 1024


@dataclass(frozen=True, slots=True)
class Offline:
    """The room cannot be reached for now. A `Welcome` follows when it can."""


Notice = Welcome | Update | Spectators | Emoted | Offline | Left


class Picture:
    room: RoomView  # From the first welcome on.

    def __init__(self) -> None:
        self.game: GameView | None = None
        self.seat: int | None = None
        self.seq = 0
        self.spectators = 0
        self.welcomes = 0
        self.online = False
        self.ending: str | None = None  # Why nothing more will come, as a sentence.
        self.has_left = False
        self.witness = Witness()
        self._backlog: deque[Notice] = deque()
        self._waiters: dict[asyncio.Future[None], Callable[[], object]] = {}

    def apply(self, message: AnyMessage) -> None:
        """Raises ValueError for an update out of sequence, which only a new welcome can mend."""
        match message:
            case Welcome():
                self.seat, self.seq = message.seat, message.seq
                self.room, self.game = message.room, message.game
                self.spectators = 0
                self.welcomes += 1
                self.online = True
                self.witness.see(self.room, self.game, ())
            case Update():
                if not self.welcomes or message.seq != self.seq + 1:
                    raise ValueError(f"update {message.seq} came after {self.seq}")
                self.seq = message.seq
                self.room, self.game = message.room or self.room, message.game or self.game
                self.witness.see(self.room, self.game, message.events)
            case Spectators():
                self.spectators = message.count
            case Left():
                self.has_left = True
                self._tell(message)
                self.end(f"This table is no longer in its room ({message.reason}).")
                return
            case Emoted():
                pass
            case Error(code="room_damaged"):
                self.go_offline()
                return
            case _:
                return
        self._tell(message)

    def go_offline(self) -> None:
        if self.online:
            self.online = False
            self._tell(Offline())

    def end(self, why: str) -> None:
        self.ending = self.ending or why
        self.online = False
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

    async def next_notice(self) -> Notice | None:
        """None once there will be no more."""
        while not (self._backlog or self.ending):
            await self.until(lambda: self._backlog or self.ending)
        return self._backlog.popleft() if self._backlog else None

    def _tell(self, notice: Notice) -> None:
        if len(self._backlog) >= MAX_BACKLOG:
            self._skip_to_the_present()
            if not isinstance(notice, Welcome | Update | Spectators):  # Those are now told.
                self._backlog.append(notice)
        else:
            self._backlog.append(notice)
        self.wake()

    def _skip_to_the_present(self) -> None:
        """A reader that is far behind gets what one who had been away would: the whole picture."""
        self._backlog.clear()
        self._backlog.append(Welcome(self.seat, self.seq, self.room, self.game))
        if self.spectators:
            self._backlog.append(Spectators(self.spectators))

    def wake(self) -> None:
        """Tries every condition that someone waits for."""
        for waiter, condition in self._waiters.items():
            if not waiter.done():
                self._try(waiter, condition)

    def _try(self, waiter: asyncio.Future[None], condition: Callable[[], object]) -> None:
        try:
            if condition():
                waiter.set_result(None)
            elif self.ending:
                waiter.set_exception(ClosedError(self.ending))
        except Exception as error:
            # It is the waiter's own, and must not reach the socket's reader.
            waiter.set_exception(error)
