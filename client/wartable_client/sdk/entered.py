"""What a `Table` and a `Tournament` have in common."""

from collections.abc import Callable
from contextlib import suppress
from typing import Generic, Self

from wartable_client.sdk.connection import Condition, Connection, OutdatedError
from wartable_client.sdk.errors import ClosedError
from wartable_client.sdk.keys import id_of
from wartable_client.sdk.state import News, Offline, State
from wartable_protocol.messages import Left, Paused
from wartable_protocol.requests import Erase, Leave, Request


class Entered(Generic[News]):
    def __init__(self, connection: Connection, state: State[News]) -> None:
        self._connection = connection
        self._state = state

    @property
    def key(self) -> str:
        """The secret with which `resume` or `resume_tournament` gets this place back."""
        return self._connection.key

    @property
    def key_id(self) -> str:
        """Which of the seat's `keys`, or of the organiser's, is our own."""
        return id_of(self.key)

    @property
    def online(self) -> bool:
        return self._state.online

    @property
    def paused(self) -> bool:
        """Whether the server has said that it cannot store moves just now."""
        return self._state.paused

    @property
    def upgrading(self) -> bool:
        """Whether this pause is a wait for a server that is new enough to open the room."""
        return self._state.upgrading

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> News | Offline | Paused | Left:
        return await self._state.next_notice()

    async def until(self, condition: Callable[[], object]) -> None:
        """Waits until a condition on the views is true."""
        await self._state.until(condition)

    async def leave(self) -> None:
        """A player gives up their place. Merely closing keeps it."""
        await self._ask_to_go(Leave())

    async def erase(self) -> None:
        """Deletes the room, or the tournament with its tables, for everyone and for good."""
        await self._ask_to_go(Erase(), reason="closed")

    async def _ask_to_go(self, request: Request, reason: str | None = None) -> None:
        """For a request after which we are outside, so that `left` is as good as its answer."""
        try:
            await self._connection.ask(request)
        except ClosedError:
            if (left := self._state.left) is None or reason not in (None, left.reason):
                raise

    async def _ask_unless(self, is_outdated: Condition, request: Request) -> None:
        with suppress(OutdatedError):
            await self._connection.ask(request, unless=is_outdated)
