"""A place in a room: what can be seen from it, and what can be done there."""

import secrets
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, Self, cast

from wartable_client.sdk.connection import Connection
from wartable_client.sdk.errors import ClosedError, RefusedError, UnavailableError
from wartable_client.sdk.picture import Notice
from wartable_client.sdk.witness import Proof
from wartable_protocol import requests
from wartable_protocol.errors import ErrorCode
from wartable_protocol.fields import claim_ticket, hash_key
from wartable_protocol.messages import GameHistory, GameRecord
from wartable_protocol.views import ClaimView, GameView, ResultView, RoomView


class Table:
    """Comes from `create`, `join`, `resume` or `watch`. `async for` gives what happens there.

    The views are always the newest, so they may be ahead of the notice that is being read.
    When a request returns, they show its effect.
    """

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._picture = connection.picture

    @property
    def room(self) -> RoomView:
        return self._picture.room

    @property
    def game(self) -> GameView | None:
        """None before the first deal."""
        return self._picture.game

    @property
    def seat(self) -> int | None:
        """None for a spectator."""
        return self._picture.seat

    @property
    def key(self) -> str:
        """The secret with which `resume` gets this seat back."""
        return self._connection.key

    @property
    def spectators(self) -> int:
        return self._picture.spectators

    @property
    def online(self) -> bool:
        return self._picture.online

    @property
    def is_host(self) -> bool:
        return self.seat is not None and self.seat == self.room.host

    @property
    def can_flip(self) -> bool:
        return self.game is not None and self.seat in self.game.waiting

    @property
    def invite_link(self) -> str:
        return self._connection.address.invite_link(self.room.code)

    @property
    def watch_link(self) -> str:
        return self._connection.address.watch_link(self.room.code)

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Notice:
        if (notice := await self._picture.next_notice()) is None:
            raise StopAsyncIteration
        return notice

    async def until(self, condition: Callable[[], object]) -> None:
        """Waits until a condition on the views is true."""
        await self._picture.until(condition)

    async def play_out(self) -> ResultView:
        """Flips whenever it can, through any outage, until the game has ended."""
        while not (self.game and self.game.result):
            await self.until(lambda: self.can_flip or (self.game and self.game.result))
            try:
                if self.can_flip:
                    await self.flip()
            except UnavailableError:
                pass
            except RefusedError as refusal:
                # The game was stopped, or Redis lost its last steps, while the flip was on its way.
                if refusal.code not in (ErrorCode.NOT_PLAYING, ErrorCode.BAD_STEP):
                    raise
        return self.game.result

    async def flip(self, step: int | None = None) -> None:
        """Lays this seat's cards for a step: the open one, unless another is named."""
        if step is None:
            step = self.game.step if self.game else 1
        await self._connection.ask(requests.Flip(step=step))

    async def auto(self, on: bool = True) -> None:
        """Has the server flip for this seat, at the room's pace, until the game ends."""
        await self._connection.ask(requests.Auto(on=on))

    async def cover(self, seat: int) -> None:
        """Has Walter play for someone who keeps the game waiting, until they are back."""
        await self._connection.ask_once(requests.Cover(seat=seat))

    async def emote(self, emote: requests.EmoteName) -> None:
        await self._connection.ask_once(requests.Emote(emote=emote))

    async def leave(self) -> None:
        """Gives up the seat for good. Merely closing the table keeps it."""
        try:
            await self._connection.ask(requests.Leave())
        except ClosedError:
            if not self._picture.has_left:
                raise

    async def add_walter(self) -> None:
        await self._connection.ask_once(requests.AddWalter())

    async def remove(self, seat: int) -> None:
        await self._connection.ask_once(requests.Remove(seat=seat))

    async def configure(
        self, *, rules: Mapping[str, Any] | None = None, settings: Mapping[str, Any] | None = None
    ) -> None:
        """Changes the house rules and settings that are named, and no others."""
        request = requests.Configure(rules=dict(rules or {}), settings=dict(settings or {}))
        await self._connection.ask_once(request)

    async def start(self, salt: str | None = None) -> None:
        """Deals a game or a rematch, with a random salt unless one is given."""
        games_before = self._games_dealt
        # A server that has seen a salt could pick a secret to suit it, so each commitment gets one.
        salts: dict[str, str] = {}
        async with self._connection.deadline():
            await self.until(lambda: self.online)
            while self._games_dealt <= games_before:
                commitment = self.room.commitment
                sent = salts.setdefault(commitment, secrets.token_hex(16) if salt is None else salt)
                self._picture.witness.will_salt(sent, commitment)
                try:
                    await self._connection.attempt(requests.Start(salt=sent))
                except UnavailableError:
                    continue
                except RefusedError:
                    if self.game and self._games_dealt > games_before and self.game.salt == sent:
                        return  # An earlier attempt landed after all.
                    raise
                self._picture.witness.was_accepted(sent, games_before + 1)
                return

    async def finish(self) -> None:
        """Stops the game, after the battle if there is a war on. Most cards wins."""
        await self._connection.ask_once(requests.Finish())

    async def sit(self, name: str) -> None:
        """Turns a spectator into a player, between games."""
        await self._connection.ask(requests.Join(room=self.room.code, name=name, key=self.key))

    async def claim(self, seat: int, name: str) -> None:
        """Asks the players for an absent person's seat, and waits for their answer.

        A no is a RefusedError with the code `seat_gone`, after which this table is still watching.
        """
        ticket = claim_ticket(hash_key(self.key))
        with suppress(UnavailableError):  # Whether the claim was lodged shows in the room.
            await self._connection.ask_once(requests.Claim(seat=seat, name=name, key=self.key))
        await self.until(lambda: all(claim.ticket != ticket for claim in self.room.claims))
        await self._connection.ask(requests.Resume(room=self.room.code, key=self.key))

    async def answer_claim(self, claim: ClaimView, *, allow: bool) -> None:
        request = requests.AnswerClaim(seat=claim.seat, ticket=claim.ticket, allow=allow)
        await self._connection.ask_once(request)

    async def ping(self) -> float:
        """Returns the seconds that the server took to answer."""
        sent_at = time.monotonic()
        await self._connection.ask(requests.Ping())
        return time.monotonic() - sent_at

    async def history(self) -> GameHistory:
        return cast(GameHistory, await self._connection.ask(requests.History()))

    async def record(self, game: int | None = None) -> dict[str, Any]:
        """The record of the latest finished game, or of that number, to save as JSON."""
        return cast(GameRecord, await self._connection.ask(requests.Record(game=game))).record

    def verify(self, record: Mapping[str, Any], game: int | None = None) -> Proof:
        """Replays the record of the latest finished game, or of that number.

        Raises MismatchError unless it agrees with itself and with all that this table saw.
        """
        if game is None:
            game = self._games_dealt - (self.room.phase == "playing")
        return self._picture.witness.check(record, game)

    @property
    def _games_dealt(self) -> int:
        return self.game.number if self.game else 0
