"""A place in a tournament: what can be seen from it, and what can be done there."""

import asyncio
import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, Self, cast

from wartable_client.sdk.backoff import delays_s
from wartable_client.sdk.connection import Connection, OutdatedError
from wartable_client.sdk.entering import Entering, enter_room
from wartable_client.sdk.errors import ClosedError, RefusedError, UnavailableError, UnreachableError
from wartable_client.sdk.options import Options
from wartable_client.sdk.tournament_state import TournamentNotice, TournamentState
from wartable_protocol import requests
from wartable_protocol.errors import ErrorCode
from wartable_protocol.messages import Overview, RoundReport
from wartable_protocol.tournament_views import TournamentTable, TournamentView

# The picture of the tournament can be a moment behind what has happened at a table.
_PASSING = (ErrorCode.SEAT_GONE, ErrorCode.NO_SUCH_ROOM, ErrorCode.NOT_SEATED)


class Tournament:
    """Comes from `create_tournament` and its three siblings. `async for` gives what happens.

    The views are always the newest, and when a request returns they show its effect.
    """

    def __init__(self, connection: Connection, state: TournamentState, options: Options) -> None:
        self._connection = connection
        self._state = state
        self._options = options

    @property
    def view(self) -> TournamentView:
        return self._state.picture.tournament

    @property
    def overview(self) -> Overview | None:
        """The latest figures of this round's tables. A player gets none."""
        return self._state.overview

    @property
    def you(self) -> int | None:
        """This player's id. It changes if the organiser hands them another place."""
        return self._state.picture.you

    @property
    def key(self) -> str:
        """The secret with which `resume_tournament` gets this place back."""
        return self._connection.key

    @property
    def is_organiser(self) -> bool:
        return self._state.picture.organiser

    @property
    def own_table(self) -> TournamentTable | None:
        """Where this player sits in the latest round, whether or not that game has ended."""
        return next((table for table in self.view.tables if self.you in table.players), None)

    @property
    def online(self) -> bool:
        return self._state.online

    @property
    def paused(self) -> bool:
        return self._state.paused

    @property
    def invite_link(self) -> str:
        return f"{self._connection.address.page_url}?tournament={self.view.code}"

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> TournamentNotice:
        return await self._state.next_notice()

    async def until(self, condition: Callable[[], object]) -> None:
        """Waits until a condition on the views is true."""
        await self._state.until(condition)

    def enter(self, table: TournamentTable) -> Entering:
        """Goes to a table, with `async with`: to this player's seat, or else to watch."""
        entry: requests.Request = requests.Watch(room=table.room)
        if self.you in table.players:
            entry = requests.Resume(room=table.room, key=self.key)
        return enter_room(self._connection.address, table.room, self.key, self._options, entry)

    async def play_out(self) -> TournamentView:
        """Plays at each of this player's tables, through any outage, until the tournament ends."""
        while self.view.phase != "over":
            await self.until(lambda: self._table_to_play() or self.view.phase == "over")
            if table := self._table_to_play():
                await self._stay_at(table)
        return self.view

    async def leave(self) -> None:
        """A player gives up their place for good. Merely closing keeps it."""
        try:
            await self._connection.ask(requests.Leave())
        except ClosedError:
            if not self._state.has_left:
                raise

    async def round_tables(self, round: int) -> RoundReport:  # noqa: A002
        return cast(RoundReport, await self._connection.ask(requests.RoundTables(round=round)))

    async def next_round(self, salt: str | None = None) -> None:
        """Deals the round after the latest, with a random salt unless one is given."""
        number = self.view.round + 1
        while self.view.round < number:
            # A server that has seen a salt could pick a secret to suit it, so each gets its own.
            commitment = self.view.commitment
            sent = secrets.token_hex(16) if salt is None else salt
            with suppress(OutdatedError):
                await self._connection.ask(
                    requests.NextRound(round=number, salt=sent),
                    unless=lambda seen=commitment: self.view.commitment != seen,  # type: ignore[misc]
                )

    async def end_round(self) -> None:
        """Stops every table of the latest round, and waits for the results."""
        await self._connection.ask(requests.EndRound(round=max(self.view.round, 1)))

    async def remove_player(self, player: int) -> None:
        await self._connection.ask(requests.RemovePlayer(player=player))

    async def rename_player(self, player: int, name: str | None = None) -> None:
        """Without a name, the server gives a new one."""
        await self._connection.ask(requests.RenamePlayer(player=player, name=name))

    async def hand_back(
        self, player: int, *, newcomer: int | None = None, key: str | None = None
    ) -> None:
        """Gives a player's place to the newcomer whom they came back as, or to a fresh key."""
        await self._connection.ask(requests.HandBack(player=player, newcomer=newcomer, key=key))

    async def configure(
        self,
        *,
        format: requests.Format | None = None,  # noqa: A002
        rounds: int | None = None,
        table_size: int | None = None,
        rules: Mapping[str, Any] | None = None,
        settings: Mapping[str, Any] | None = None,
    ) -> None:
        """Changes what is named, for the rounds to come."""
        request = requests.ConfigureTournament(
            format, rounds, table_size, dict(rules or {}), dict(settings or {})
        )
        await self._connection.ask(request)

    def _table_to_play(self) -> TournamentTable | None:
        table = self.own_table
        return table if table and table.winners is None and self.view.phase != "over" else None

    async def _stay_at(self, table: TournamentTable) -> None:
        """Until the tournament has its result, or wants this player elsewhere."""
        you = self.you

        def is_done() -> bool:
            now = self._table_to_play()
            return now is None or now.room != table.room or self.you != you

        playing = asyncio.create_task(self._play_at(table))
        waiting = asyncio.create_task(self.until(is_done))
        try:
            for first in asyncio.as_completed([playing, waiting]):
                await first
                if waiting.done():
                    return waiting.result()
        finally:
            for task in (playing, waiting):
                task.cancel()
            await asyncio.gather(playing, waiting, return_exceptions=True)

    async def _play_at(self, table: TournamentTable) -> None:
        for delay_s in delays_s():
            try:
                async with self.enter(table) as seated:
                    await seated.play_out()
                    return
            except (UnreachableError, UnavailableError, ClosedError):
                pass
            except RefusedError as refusal:
                if refusal.code not in _PASSING:
                    raise
            await asyncio.sleep(delay_s)
