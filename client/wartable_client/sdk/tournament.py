"""A place in a tournament or a class: what can be seen from it, and what can be done there."""

import asyncio
import datetime
import secrets
from collections.abc import Iterable, Mapping
from typing import Any, cast

from wartable_client.sdk import class_lists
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
from wartable_client.sdk.keys import new_key
from wartable_client.sdk.options import Options
from wartable_client.sdk.questions import Answerer
from wartable_client.sdk.tournament_state import TournamentNews, TournamentState
from wartable_protocol import requests
from wartable_protocol.errors import ErrorCode
from wartable_protocol.messages import ClassReport, Overview, RoundReport
from wartable_protocol.tournament_views import ChildReport, Entrant, TournamentTable, TournamentView

# The picture of the tournament can be a moment behind what has happened at a table.
_PASSING = (ErrorCode.SEAT_GONE, ErrorCode.NO_SUCH_ROOM, ErrorCode.NOT_SEATED)


class Tournament(Entered[TournamentNews]):
    """Comes from `create_tournament` and its siblings. `async for` gives what happens.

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
        """The latest figures of this round's tables. A tournament's player gets none."""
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

    @property
    def lesson_link(self) -> str | None:
        """The invite link with the lesson's word in it, for whoever has the word."""
        lesson = self.view.lesson
        return self._connection.address.lesson_link(self.view.code, lesson.word) if lesson else None

    def enter(self, table: TournamentTable) -> Entering:
        """Goes to a table, with `async with`: to this player's seat, or else to watch."""
        entry: requests.Request = requests.Watch(room=table.room)
        if self.you in table.players:
            entry = requests.Resume(room=table.room, key=self.key)
        return enter_room(self._connection.address, table.room, self.key, self._options, entry)

    async def next_table(self, after: TournamentTable | None = None) -> TournamentTable | None:
        """Waits for a game to play, other than `after`. None once the tournament or lesson ends."""

        def found() -> TournamentTable | None:
            table = self._table_to_play()
            return None if table and after and table.room == after.room else table

        def is_settled() -> bool:
            return self._is_over() or bool(found() and not self._state.ending)

        while not is_settled():
            await self.until(is_settled)
        return found()

    async def play_out(self, answer: Answerer | None = None) -> TournamentView:
        """Plays at each of this player's tables, through any outage, to the end of it all.

        In a class that is the lesson's end, and `answer` gives the answer to each question.
        """
        while table := await self.next_table():
            await self._stay_at(table, answer)
        return self.view

    async def give_word(self, word: str) -> None:
        """Shows a class's watcher the lesson that is on."""
        await self._connection.ask(requests.WatchTournament(self.view.code, word))

    async def round_tables(self, round: int) -> RoundReport:  # noqa: A002
        return cast(RoundReport, await self._connection.ask(requests.RoundTables(round=round)))

    async def next_round(self, salt: str | None = None) -> None:
        """Deals the round after the latest, with a random salt unless one is given."""
        number = self.view.round + 1
        while self.view.round < number:
            await self._try_to_deal(requests.NextRound(round=number, salt=_or_random(salt)))

    async def end_round(self) -> None:
        """Stops every table of the latest round, and waits for the results."""
        await self._connection.ask(requests.EndRound(round=max(self.view.round, 1)))

    async def end_tournament(self) -> None:
        """Ends the round and the tournament. Those still in a knockout share the title."""
        await self._connection.ask(requests.EndTournament())

    async def remove_player(self, player: int) -> None:
        await self._connection.ask(requests.RemovePlayer(player=player))

    async def remove_players(self, players: Iterable[int]) -> None:
        """Passes over any who have gone already."""
        if ids := sorted(set(players)):
            await self._connection.ask(requests.RemovePlayer(players=ids))

    async def restore_player(self, player: int) -> None:
        """Brings back one of `view.removed`, with their results."""
        await self._connection.ask(requests.RestorePlayer(player=player))

    async def erase_player(self, player: int) -> None:
        """Removes a player, and their name and answers everywhere, for good."""
        await self._connection.ask(requests.ErasePlayer(player=player))

    async def add_organiser(self, *, key: str | None = None) -> str:
        """Gives the organiser one more key. Returns it, for `resume_tournament`."""
        key = key or new_key()
        await self._connection.ask(requests.AddOrganiser(key=key))
        return key

    async def drop_organiser(self, key_id: str) -> None:
        """Stops one of `view.keys`. If that is our own, the tournament closes."""
        request = requests.DropOrganiser(key_id=key_id)
        await (self._ask_to_go if key_id == self.key_id else self._connection.ask)(request)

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

    async def add_players(self, names: Iterable[str]) -> list[Entrant]:
        """Adds children to a class's list, and returns them. An empty name gets a given one."""
        before = {player.id for player in self.view.players}
        for request in class_lists.additions(names):
            await self._connection.ask(request)
        return [player for player in self.view.players if player.id not in before]

    async def set_level(self, players: Iterable[int], rules: Mapping[str, Any]) -> None:
        """Replaces the house rules, over the class's own, by which these children play."""
        if ids := sorted(set(players)):
            await self._connection.ask(requests.SetLevel(players=ids, rules=dict(rules)))

    async def start_lesson(
        self, minutes: int, *, date: datetime.date | None = None, salt: str | None = None
    ) -> None:
        """Its answers are filed under `date`, which is this machine's unless one is given."""
        day, before = f"{date or datetime.datetime.now().astimezone():%Y-%m-%d}", self.view.round
        while True:
            await self._try_to_deal(requests.StartLesson(minutes, day, _or_random(salt)))
            if self.view.lesson or self.view.round > before:
                return

    async def end_lesson(self) -> None:
        """Stops every table, and waits until every answer is counted."""
        number = self.view.round
        await self._ask_unless(lambda: self.view.round > number, requests.EndLesson())

    async def free_place(self, player: int, *, discard: bool = False) -> None:
        """Puts out whoever holds a child's place. `discard` drops the answers that they gave."""
        await self._connection.ask(requests.FreePlace(player=player, discard=discard))

    async def free_places(self, players: Iterable[int], *, discard: bool = False) -> None:
        if ids := sorted(set(players)):
            await self._connection.ask(requests.FreePlace(players=ids, discard=discard))

    async def let_in(self, player: int, ticket: str) -> None:
        """The key that was refused with this ticket may take that place, though it is locked."""
        await self._connection.ask(requests.LetIn(player=player, ticket=ticket))

    async def report(self, players: Iterable[int] | None = None) -> list[ChildReport]:
        """How these children have done, or else the whole class."""
        ids = [player.id for player in self.view.players] if players is None else players
        parts = [await self._connection.ask(request) for request in class_lists.reports(ids)]
        return [child for part in parts for child in cast(ClassReport, part).report]

    async def _try_to_deal(self, request: requests.NextRound | requests.StartLesson) -> None:
        # A server that has seen a salt could pick a secret to suit it, so each commitment gets one.
        commitment = self.view.commitment
        await self._ask_unless(lambda: self.view.commitment != commitment, request)

    def _is_over(self) -> bool:
        if self.view.format != "class":
            return self.view.phase == "over"
        left = self._state.left
        return left.reason == "lesson_ended" if left else self.view.phase != "playing"

    def _table_to_play(self) -> TournamentTable | None:
        table = self.own_table
        return table if table and table.winners is None and not self._is_over() else None

    async def _stay_at(self, table: TournamentTable, answer: Answerer | None) -> None:
        """Until the tournament has its result, or wants this player elsewhere."""
        you = self.you

        def is_done() -> bool:
            now = self._table_to_play()
            return now is None or now.room != table.room or self.you != you

        playing = asyncio.create_task(self._play_at(table, answer))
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

    async def _play_at(self, table: TournamentTable, answer: Answerer | None) -> None:
        for delay_s in delays_s():
            try:
                async with self.enter(table) as seated:
                    await seated.play_out(answer)
                    return
            except (UnreachableError, UnavailableError, ClosedError, RewoundError):
                pass
            except RefusedError as refusal:
                if refusal.code not in _PASSING and not is_too_new(refusal):
                    raise
            await asyncio.sleep(delay_s)


def _or_random(salt: str | None) -> str:
    return secrets.token_hex(16) if salt is None else salt
