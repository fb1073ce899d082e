"""A place in a tournament: what can be seen from it, and what can be done there."""

import asyncio
import secrets
from collections.abc import Mapping
from typing import Any, cast

from wartable_client.sdk.backoff import delays_s
from wartable_client.sdk.connection import Connection
from wartable_client.sdk.entered import Entered
from wartable_client.sdk.entering import Entering, enter_room
from wartable_client.sdk.errors import (
    ClosedError,
    RefusedError,
    RewoundError,
    UnavailableError,
    UnreachableError,
    is_too_new,
)
from wartable_client.sdk.options import Options
from wartable_client.sdk.tournament_state import TournamentNews, TournamentState
from wartable_protocol import requests
from wartable_protocol.errors import ErrorCode
from wartable_protocol.messages import Overview, RoundReport
from wartable_protocol.tournament_views import TournamentTable, TournamentView

# The picture of the tournament can be a moment behind what has happened at a table.
_PASSING = (ErrorCode.SEAT_GONE, ErrorCode.NO_SUCH_ROOM, ErrorCode.NOT_SEATED)


class Tournament(Entered[TournamentNews]):
    """Comes from `create_tournament` and its three siblings. `async for` gives what happens.

    The views are always the newest, and when a request returns they show its effect.
    """

    _state: TournamentState

    def __init__(self, connection: Connection, state: TournamentState, options: Options) -> None:
        super().__init__(connection, state)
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
    def is_organiser(self) -> bool:
        return self._state.picture.organiser

    @property
    def own_table(self) -> TournamentTable | None:
        """Where this player sits in the latest round, whether or not that game has ended."""
        return next((table for table in self.view.tables if self.you in table.players), None)

    @property
    def invite_link(self) -> str:
        return self._connection.address.tournament_link(self.view.code)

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

    async def round_tables(self, round: int) -> RoundReport:  # noqa: A002
        return cast(RoundReport, await self._connection.ask(requests.RoundTables(round=round)))

    async def next_round(self, salt: str | None = None) -> None:
        """Deals the round after the latest, with a random salt unless one is given."""
        number = self.view.round + 1
        while self.view.round < number:
            await self._try_to_deal(number, secrets.token_hex(16) if salt is None else salt)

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

    async def _try_to_deal(self, number: int, salt: str) -> None:
        # A server that has seen a salt could pick a secret to suit it, so each commitment gets one.
        commitment, request = self.view.commitment, requests.NextRound(round=number, salt=salt)
        await self._ask_unless(lambda: self.view.commitment != commitment, request)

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
            except (UnreachableError, UnavailableError, ClosedError, RewoundError):
                pass
            except RefusedError as refusal:
                if refusal.code not in _PASSING and not is_too_new(refusal):
                    raise
            await asyncio.sleep(delay_s)
