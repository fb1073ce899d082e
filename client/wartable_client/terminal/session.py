"""Gets into the right room and seat, for the screen and for plain output alike."""

import getpass
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import wartable_client as sdk
from wartable_client.sdk.address import DEFAULT_SERVER, Address
from wartable_client.sdk.entering import Entering
from wartable_client.sdk.options import OptionArguments
from wartable_client.terminal import words
from wartable_client.terminal.catching_up import news_since, visit_to
from wartable_client.terminal.invite import Invite, find_invite
from wartable_client.terminal.narrator import farewell
from wartable_client.terminal.seat_file import SavedSeat, SeatFile, Visit
from wartable_client.terminal.upgrades import ask_patiently, enter_patiently
from wartable_protocol.errors import Reason
from wartable_protocol.fields import MAX_NAME_LENGTH, tidy_name

_GONE = (sdk.ErrorCode.SEAT_GONE, sdk.ErrorCode.NO_SUCH_ROOM)
# Anything less may be a server on an empty store or an older backup, and the key is needed again.
_GONE_FOR_GOOD = (Reason.ROOM_ERASED.word, Reason.ROOM_CLOSED.word)
_LAST_ROOMS_TRIED = 3  # A server counts each room that it does not have as a guess at a code.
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
    key: str | None = None  # From a personal link.


@dataclass(slots=True)
class Session:
    options: SessionOptions
    table: sdk.Table
    name: str
    invite: Invite
    seat_file: SeatFile
    why_watching: str | None  # For one who came to play.
    place: sdk.Queued | None  # In the next game, or at the door.
    news: list[str]  # What to tell on arrival.
    links: list[str] = field(default_factory=list)  # The personal links made here, as sentences.
    _visit: Visit | None = None

    @property
    def command(self) -> str:
        """The one that comes back to this room."""
        is_default = self.options.address.page_url == DEFAULT_SERVER
        room = self.table.room.code if is_default else f"'{self.table.invite_link}'"
        return f"wartable play {room}"

    def remember_seat(self) -> None:
        server, code = self.options.address.page_url, self.table.room.code
        self.seat_file.remember(SavedSeat(server, code, self.name, self.table.key))

    def note_visit(self) -> None:
        if self.table.seat is not None and (visit := visit_to(self.table)) != self._visit:
            self._visit = visit
            self.seat_file.note_visit(self.table.key, visit)

    def part(self, left: sdk.Left, *, is_signing_out: bool = False) -> str:
        """Returns the farewell. The key is kept if it may yet find the seat or its score."""
        is_signed_out = is_signing_out and left.reason == "left"
        if is_signed_out or left.reason == "closed":
            self.seat_file.forget(self.table.key)
        if is_signed_out:
            return "This terminal has left the room. Your other devices keep the seat."
        if left.reason == "left":
            return f"{farewell(left)} To undo that within ten minutes: {self.command}"
        return farewell(left)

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
            options,
            table,
            finder.name,
            invite,
            seat_file,
            finder.why_watching,
            finder.place,
            finder.news,
        )
        if table.seat is not None:
            session.remember_seat()
            session.news += await news_since(seat_file.last_visit(table.key), table)
            session.note_visit()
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
        self._reaching = OptionArguments(server=self._server, on_wait=say)
        self._seat_file = seat_file
        self._stack = stack
        self._say = say
        self._saved = seat_file.seats()
        self.name = options.name or (self._saved[0].name if self._saved else _login_name())
        self.why_watching: str | None = None
        self.place: sdk.Queued | None = None
        self.news: list[str] = []
        self._old_key: str | None = None  # For this room. It holds no seat, but may be waiting.
        self._is_unknown = False  # The room knows of no seat that it ever held.

    async def enter(self) -> sdk.Table:
        code = self._options.code
        if self._options.is_spectator:
            return await (self._watch(code) if code else self._open())
        if code and (key := self._options.key):
            return await self._follow_link(code, key)
        if not self._options.wants_new_seat and (table := await self._resume()):
            return table
        return await (self._join(code) if code else self._create())

    async def _follow_link(self, code: str, key: str) -> sdk.Table:
        table = await self._enter(partial(sdk.resume, code, key, **self._reaching), self._stack)
        self.name = next(each.name for each in table.room.seats if each.seat == table.seat)
        return table

    async def _resume(self) -> sdk.Table | None:
        meant = list(filter(self._is_meant, self._saved))
        for saved in meant if self._options.code else meant[:_LAST_ROOMS_TRIED]:
            async with AsyncExitStack() as trial:
                try:
                    resume = partial(sdk.resume, saved.code, saved.key, **self._reaching)
                    table = await self._enter(resume, trial)
                except sdk.RefusedError as refusal:
                    if refusal.code not in _GONE:
                        raise
                    if self._options.code and refusal.code == sdk.ErrorCode.SEAT_GONE:
                        self._old_key = self._old_key or saved.key
                        self._is_unknown |= refusal.reason == sdk.ErrorCode.SEAT_GONE
                    elif refusal.reason in _GONE_FOR_GOOD:
                        self._seat_file.forget(saved.key)
                    elif refusal.reason in _GONE and not self._options.code:
                        self.news.append(_not_found(saved.code))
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
            self.name, rules=rules, settings=settings, face=face, **self._reaching
        )
        table = await self._stack.enter_async_context(entering)
        for _ in range(self._options.walters):
            await table.add_walter()
        return table

    async def _open(self) -> sdk.Table:
        return await self._stack.enter_async_context(sdk.open_room(**self._reaching))

    async def _join(self, code: str) -> sdk.Table:
        key, face = self._old_key or sdk.new_key(), self._options.face
        # Before it is sent, in case the seat is given and the answer is lost.
        self._seat_file.remember(SavedSeat(self._server, code, self.name, key))
        try:
            join = partial(
                sdk.join, code, self.name, key=key, face=face, undo_leave=True, **self._reaching
            )
            table = await self._enter(join, self._stack)
            if self._is_unknown:
                self.news.append("This room knew of no seat for you, so you have a new one.")
            return table
        except sdk.RefusedError as refusal:
            is_unattended = refusal.reason == Reason.UNATTENDED.word
            if not (self._old_key or is_unattended):
                self._seat_file.forget(key)
            if not is_unattended and (self._options.is_plain or refusal.code not in _NO_SEAT):
                raise
            self.why_watching = refusal.message
        if is_unattended:
            return await self._wait_at_the_door(code, key)
        table = await self._watch(code)
        peek = partial(sdk.peek, code, key, **self._reaching)
        if self._old_key and (found := await enter_patiently(peek, self._say)):
            self.place = sdk.Queued(self.name, found.face)
            is_at_door = any(w.face == found.face and not w.admitted for w in table.room.queue)
            has_place = "You have a place in the next game."
            self.why_watching = words.AT_THE_DOOR if is_at_door else has_place
        return table

    async def _wait_at_the_door(self, code: str, key: str) -> sdk.Table:
        self._old_key = key
        table = await self._watch(code)
        self.place = await table.queue(self.name, face=self._options.face)
        self.why_watching = "Nobody who plays at this table is here just now."
        if self._options.is_plain:
            self._say(words.AT_THE_DOOR)
            await table.wait_for_seat()
        return table

    async def _watch(self, code: str) -> sdk.Table:
        watch = partial(sdk.watch, code, key=self._old_key, **self._reaching)
        return await self._enter(watch, self._stack)

    async def _enter(self, way_in: Callable[[], Entering], stack: AsyncExitStack) -> sdk.Table:
        return await enter_patiently(lambda: stack.enter_async_context(way_in()), self._say)


def _not_found(code: str) -> str:
    return f"This server knows of no seat for you in room {code}. Your key is kept."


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
