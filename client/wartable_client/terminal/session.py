"""Gets into the right room and seat, for the screen and for plain output alike."""

import getpass
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import wartable_client as sdk
from wartable_client.sdk.address import Address
from wartable_client.sdk.entering import Entering
from wartable_client.terminal.invite import Invite, find_invite
from wartable_client.terminal.seat_file import SavedSeat, SeatFile
from wartable_client.terminal.upgrades import ask_patiently, enter_patiently
from wartable_protocol.fields import MAX_NAME_LENGTH, tidy_name

_GONE = (sdk.ErrorCode.SEAT_GONE, sdk.ErrorCode.NO_SUCH_ROOM)
_NO_SEAT = (sdk.ErrorCode.GAME_STARTED, sdk.ErrorCode.ROOM_FULL, sdk.ErrorCode.ROOM_LOCKED)


@dataclass(frozen=True, slots=True)
class SessionOptions:
    """What was asked for on the command line."""

    address: Address
    code: str | None
    name: str | None = None
    is_spectator: bool = False
    is_plain: bool = False
    wants_new_seat: bool = False
    rules: Mapping[str, Any] = field(default_factory=dict)
    settings: Mapping[str, Any] = field(default_factory=dict)
    walters: int = 0
    deal_at_players: int | None = None
    auto: bool = False
    record_path: Path | None = None
    face: str | None = None


@dataclass(frozen=True, slots=True)
class Session:
    options: SessionOptions
    table: sdk.Table
    name: str
    invite: Invite
    seat_file: SeatFile
    why_watching: str | None  # For one who came to play.
    has_place: bool = False  # In the next game, from an earlier visit.

    def remember_seat(self) -> None:
        server, code = self.options.address.page_url, self.table.room.code
        self.seat_file.remember(SavedSeat(server, code, self.name, self.table.key))

    def note_leaving(self, left: sdk.Left) -> None:
        """Someone who was removed keeps the key, since a ban goes by it."""
        if left.reason != "removed":
            self.seat_file.forget(self.table.key)

    async def begin(self) -> None:
        """Deals and switches Auto play on, each when its time comes, if they were asked for."""
        table, players = self.table, self.options.deal_at_players

        async def deal() -> None:
            if not table.game:
                await table.start()

        if players:
            await table.until(lambda: table.game or (table.is_host and _seated(table) >= players))
            await ask_patiently(table, deal)
        if self.options.auto:
            await table.until(lambda: table.room.phase == "playing" and table.seat is not None)
            await ask_patiently(table, table.auto)


@asynccontextmanager
async def open_session(
    options: SessionOptions, seat_file: SeatFile, say: Callable[[str], None]
) -> AsyncIterator[Session]:
    """`say` tells why it is taking long."""
    async with AsyncExitStack() as stack:
        finder = _SeatFinder(options, seat_file, stack, say)
        table = await finder.enter()
        invite = await find_invite(options.address, table.room.code)
        session = Session(
            options, table, finder.name, invite, seat_file, finder.why_watching, finder.has_place
        )
        if table.seat is not None:
            session.remember_seat()
        yield session


class _SeatFinder:
    def __init__(
        self,
        options: SessionOptions,
        seat_file: SeatFile,
        stack: AsyncExitStack,
        say: Callable[[str], None],
    ) -> None:
        self._options = options
        self._server = options.address.page_url
        self._seat_file = seat_file
        self._stack = stack
        self._say = say
        self._saved = seat_file.seats()
        self.name = options.name or (self._saved[0].name if self._saved else _login_name())
        self.why_watching: str | None = None
        self.has_place = False
        self._old_key: str | None = None  # For this room. It holds no seat, but may be waiting.

    async def enter(self) -> sdk.Table:
        code = self._options.code
        if self._options.is_spectator:
            return await (self._watch(code) if code else self._open())
        if not self._options.wants_new_seat and (table := await self._resume()):
            return table
        return await (self._join(code) if code else self._create())

    async def _resume(self) -> sdk.Table | None:
        for saved in filter(self._is_meant, self._saved):
            async with AsyncExitStack() as trial:
                try:
                    resume = partial(sdk.resume, saved.code, saved.key, server=self._server)
                    table = await self._enter(resume, trial)
                except sdk.RefusedError as refusal:
                    if refusal.code not in _GONE:
                        raise
                    if self._options.code and refusal.code == sdk.ErrorCode.SEAT_GONE:
                        self._old_key = self._old_key or saved.key
                    elif not await self._is_waiting(saved.code, saved.key):
                        self._seat_file.forget(saved.key)
                    continue
                if self._options.code is None and _is_deserted(table):
                    return None
                self._stack.push_async_exit(trial.pop_all())
            self.name = saved.name
            return table
        return None

    def _is_meant(self, seat: SavedSeat) -> bool:
        return (
            seat.server == self._server
            and self._options.code in (None, seat.code)
            and self._options.name in (None, seat.name)
        )

    async def _create(self) -> sdk.Table:
        rules, settings = self._options.rules, self._options.settings
        face = self._options.face
        entering = sdk.create(
            self.name, rules=rules, settings=settings, face=face, server=self._server
        )
        table = await self._stack.enter_async_context(entering)
        for _ in range(self._options.walters):
            await table.add_walter()
        return table

    async def _open(self) -> sdk.Table:
        return await self._stack.enter_async_context(sdk.open_room(server=self._server))

    async def _join(self, code: str) -> sdk.Table:
        key, face = self._old_key or sdk.new_key(), self._options.face
        # Before it is sent, in case the seat is given and the answer is lost.
        self._seat_file.remember(SavedSeat(self._server, code, self.name, key))
        try:
            join = partial(sdk.join, code, self.name, key=key, face=face, server=self._server)
            return await self._enter(join, self._stack)
        except sdk.RefusedError as refusal:
            if not self._old_key:
                self._seat_file.forget(key)
            if self._options.is_plain or refusal.code not in _NO_SEAT:
                raise
            self.why_watching = refusal.message
        if self._old_key and await self._is_waiting(code, key):
            self.has_place, self.why_watching = True, "You have a place in the next game."
        return await self._watch(code)

    async def _is_waiting(self, code: str, key: str) -> bool:
        peek = partial(sdk.peek, code, key, server=self._server)
        return await enter_patiently(peek, self._say) is not None

    async def _watch(self, code: str) -> sdk.Table:
        watch = partial(sdk.watch, code, key=self._old_key, server=self._server)
        return await self._enter(watch, self._stack)

    async def _enter(self, way_in: Callable[[], Entering], stack: AsyncExitStack) -> sdk.Table:
        return await enter_patiently(lambda: stack.enter_async_context(way_in()), self._say)


def _seated(table: sdk.Table) -> int:
    return len(table.room.seats)


def _is_deserted(table: sdk.Table) -> bool:
    """Whether its game is over and nobody has stayed for a rematch."""
    others = [each for each in table.room.seats if each.seat != table.seat and not each.walter]
    return table.room.phase == "over" and not any(each.connected for each in others)


def _login_name() -> str:
    with suppress(OSError, KeyError, ValueError):
        return tidy_name(getpass.getuser().capitalize()[:MAX_NAME_LENGTH])
    return "Player"
