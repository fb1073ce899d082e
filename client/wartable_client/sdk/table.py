"""A place in a room: what can be seen from it, and what can be done there."""

import inspect
import secrets
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, cast

import msgspec

from wartable_client.sdk import keys, seat_requests
from wartable_client.sdk.connection import OutdatedError
from wartable_client.sdk.entered import Entered
from wartable_client.sdk.errors import ClosedError, RefusedError, RewoundError, UnavailableError
from wartable_client.sdk.questions import Answerer, Question
from wartable_client.sdk.room_state import RoomNews, RoomState
from wartable_client.sdk.seen_games import Proof, is_same_deal
from wartable_protocol import requests
from wartable_protocol.errors import ErrorCode
from wartable_protocol.messages import GameHistory, GameRecord, PastResults, Queued
from wartable_protocol.people import checked_face
from wartable_protocol.views import ClaimView, GameView, PastResult, ResultView, RoomView

_REWOUND = "The server went back to an earlier copy of the room, from before this game was dealt."


class Table(Entered[RoomNews]):
    """Comes from `create`, `join` and the like. `async for` gives what happens there.

    The views are always the newest, so they may be ahead of the notice that is being read.
    When a request returns, they show its effect. One that has to wait out an outage is dropped if
    the game or step that it was made in is over by then.
    """

    _state: RoomState

    @property
    def room(self) -> RoomView:
        return self._state.room

    @property
    def game(self) -> GameView | None:
        """None before the first deal."""
        return self._state.game

    @property
    def seat(self) -> int | None:
        """None for a spectator."""
        return self._state.seat

    @property
    def spectators(self) -> int:
        return self._state.spectators

    @property
    def is_host(self) -> bool:
        return self.seat is not None and self.seat == self.room.host

    @property
    def is_on_trial(self) -> bool:
        """Whether this key was let in by someone other than the owner, and is not yet kept."""
        seat = self._state.seat_at(self.seat)
        return seat is not None and any(k.trial and k.id == self.key_id for k in seat.keys)

    @property
    def is_owner(self) -> bool:
        return self.seat is not None and self.seat == self.room.owner and not self.is_on_trial

    @property
    def is_regular(self) -> bool:
        seat = self._state.seat_at(self.seat)
        return seat is not None and seat.regular and not self.is_on_trial

    @property
    def can_flip(self) -> bool:
        return self.game is not None and self.seat in self.game.waiting

    @property
    def question(self) -> Question | None:
        """At a lesson's table, the latest reveal, if this seat saw it and has yet to answer it."""
        revealed, link, seat = self._state.revealed, self.room.tournament, self.seat
        if not (revealed and link and link.lesson and self.game) or seat is None:
            return None
        is_open = self._state.answered_step < revealed.step == self.game.step - 1
        if is_open and any(shown.seat == seat for shown in revealed.cards):
            return Question(revealed.step, seat, revealed.cards, self.room.rules)
        return None

    @property
    def invite_link(self) -> str:
        return self._connection.address.invite_link(self.room.code)

    @property
    def watch_link(self) -> str:
        return self._connection.address.watch_link(self.room.code)

    def personal_link(self, key: str) -> str:
        """The link that opens the seat which this key holds. It is as secret as the key."""
        return keys.personal_link(self.invite_link, key)

    async def play_out(self, answer: Answerer | None = None) -> ResultView:
        """Flips whenever it can, through any outage, until the game has ended.

        At a lesson's table, it first sends what `answer` returns for each question.
        Raises RewoundError if the server goes back to before the game was dealt.
        """
        playing = await self._dealt_game()

        def is_on() -> bool:
            return (game := self._state.running) is not None and is_same_deal(game, playing)

        while is_on():
            await self.until(lambda: self.can_flip or not is_on())
            try:
                if answer and self.question:
                    await self._answer_with(answer, self.question)
                elif self.can_flip and is_on():
                    await self.flip()
            except UnavailableError:
                pass
            except RefusedError as refusal:
                # The game was stopped, or Redis lost its last steps, while the flip was on its way.
                if refusal.code not in (ErrorCode.NOT_PLAYING, ErrorCode.BAD_STEP):
                    raise
        if answer and self.question:
            with suppress(ClosedError):  # A lesson's table is deleted as soon as it is counted.
                await self._answer_with(answer, self.question)
        if self.game and self.game.result and is_same_deal(self.game, playing):
            return self.game.result
        if self._state.games_dealt <= playing.number:
            raise RewoundError(_REWOUND)
        record = await self.record(playing.number)  # The next game has been dealt already.
        if record["salt"] != playing.salt:
            raise RewoundError(_REWOUND)
        return msgspec.convert({**record["result"], "secret": record["secret"]}, ResultView)

    async def flip(self, step: int | None = None) -> None:
        """Lays this seat's cards for a step: the open one, unless another is named."""
        state, seen, stage = self._state, self._state.running, self._state.stage
        if step is None:
            step = self.game.step if self.game else 1

        def is_outdated() -> bool:
            if state.stage != stage:
                return True
            # Walter has played that step meanwhile. To send it would only take the seat from him.
            own_seat = state.seat_at(self.seat)
            is_covered = own_seat and own_seat.covered
            return bool(is_covered and seen and self.game and seen.step <= step < self.game.step)

        request = requests.Flip(step=step, game=seen.number if seen else None)
        await self._ask_unless(is_outdated, request)

    async def answer(self, value: int | None, step: int | None = None) -> None:
        """At a lesson's table, answers a step's reveal: the latest, unless another is named."""
        if step is None:
            step = self.game.step - 1 if self.game else 0
        await self._connection.ask(requests.Answer(step=step, value=value))
        self._state.answered_step = max(self._state.answered_step, step)

    async def auto(self, on: bool = True) -> None:
        """Has the server flip for this seat, at the room's pace, until the game ends."""
        ended = self._state.games_ended
        await self._ask_unless(lambda: on and self._state.games_ended > ended, requests.Auto(on=on))

    async def cover(self, seat: int) -> None:
        """Has Walter play for someone who keeps the game waiting, until they are back."""
        state, seen, stage = self._state, self._state.running, self._state.stage
        game, step = (seen.number, seen.step) if seen else (None, None)
        await self._ask_unless(
            lambda: state.stage != stage or (state.running and state.running.step != step),
            requests.Cover(seat=seat, game=game, step=step),
        )

    async def emote(self, emote: requests.EmoteName) -> None:
        await self._connection.ask(requests.Emote(emote=emote))

    async def add_walter(self) -> None:
        await self._connection.ask(requests.AddWalter())

    async def remove(self, seat: int, *, ban: bool = False) -> None:
        await self._ask_about(seat, requests.Remove(seat=seat, ban=ban))

    async def profile(
        self, *, name: str | None = None, face: str | None = None, seat: int | None = None
    ) -> None:
        """Changes this seat's name or face or, for the owner, those of another."""
        request = requests.Profile(name=name, face=checked_face(face), seat=seat)
        await (self._connection.ask(request) if seat is None else self._ask_about(seat, request))

    async def reset_score(self, *, total: bool = False) -> None:
        """Starts `wins` again and, for the owner who asks, every seat's all-time `total`."""
        await self._connection.ask(requests.ResetScore(total=total))

    async def leave_cards(
        self, on: bool = True, *, emote: requests.EmoteName | None = None
    ) -> None:
        """Has the server flip for this seat, connected or not, until it flips by hand."""
        await self._connection.ask(requests.LeaveCards(on=on, emote=emote))

    async def add_person(
        self, name: str, *, face: str | None = None, key: str | None = None
    ) -> str:
        """Seats someone who has yet to come. Returns their key, for `personal_link`."""
        key = key or keys.new_key()
        await self._connection.ask(requests.AddPerson(name=name, key=key, face=checked_face(face)))
        return key

    async def hand_back(self, seat: int, *, key: str | None = None) -> str:
        """Gives a seat one more key. Returns it, for `personal_link`."""
        key = key or keys.new_key()
        await self._ask_for_holder(seat, requests.HandBack(seat=seat, key=key))
        return key

    async def keep_key(self, seat: int, key_id: str) -> None:
        """Ends the trial of one of a seat's `keys`."""
        await self._connection.ask(requests.KeepKey(seat=seat, key_id=key_id))

    async def drop_key(self, seat: int, key_id: str) -> None:
        """Stops one of a seat's `keys`. If that is this table's own, the table closes."""
        request = requests.DropKey(seat=seat, key_id=key_id)
        await (self._ask_to_go if key_id == self.key_id else self._connection.ask)(request)

    async def restore_seat(self, gone: int) -> None:
        """Brings back the entry of `room.gone` with this id, and lifts its ban."""
        await self._connection.ask(requests.RestoreSeat(gone=gone))

    async def make_owner(self, seat: int) -> None:
        await self._ask_for_holder(seat, requests.MakeOwner(seat=seat))

    async def configure(
        self, *, rules: Mapping[str, Any] | None = None, settings: Mapping[str, Any] | None = None
    ) -> None:
        """Changes the house rules and settings that are named, and no others."""
        request = requests.Configure(rules=dict(rules or {}), settings=dict(settings or {}))
        await self._connection.ask(request)

    async def start(self, salt: str | None = None, *, without: Iterable[int] = ()) -> None:
        """Deals a game or a rematch, with the salt given, or the one on show, or a random one."""
        state, games_before = self._state, self._state.games_dealt
        left_out = sorted(set(without)) or None
        # A server that has seen a salt could pick a secret to suit it, so each commitment gets one.
        salts: dict[str, str] = {}

        def has_moved_on() -> bool:
            return state.games_dealt > games_before or self.room.commitment != commitment

        async with self._connection.deadline():
            await self.until(lambda: self.online)
            while state.games_dealt <= games_before:
                commitment, games_before = self.room.commitment, state.games_dealt
                # The host's other devices hold the server to the salt that a party shows.
                shown = self.room.next_salt if salt is None else None
                own = salts.setdefault(commitment, secrets.token_hex(16) if salt is None else salt)
                sent = shown or own
                if not shown:
                    state.seen_games.will_salt(sent, commitment)
                request = requests.Start(salt=sent, without=left_out)
                try:
                    await self._connection.attempt(request, unless=has_moved_on)
                except (UnavailableError, OutdatedError):
                    continue
                except RefusedError:
                    if self.game and state.games_dealt > games_before and self.game.salt == sent:
                        return  # An earlier attempt landed after all.
                    raise
                if not shown:
                    state.seen_games.was_accepted(sent, games_before + 1)
                return

    async def next_salt(self, salt: str | None = None) -> None:
        """Gives the salt for a party's next deal, a random one unless one is given.

        The first that any player gives holds, and `room.next_salt` shows which that was.
        """
        state, commitment = self._state, self.room.commitment
        sent = secrets.token_hex(16) if salt is None else salt
        state.seen_games.will_salt(sent, commitment)
        request = requests.NextSalt(salt=sent, commitment=commitment)
        await self._ask_unless(lambda: self.room.commitment != commitment, request)

    async def finish(self) -> None:
        """Stops the game, after the battle if there is a war on. Most cards wins."""
        seen, stage = self._state.running, self._state.stage
        request = requests.Finish(game=seen.number if seen else None)
        await self._ask_unless(lambda: self._state.stage != stage, request)

    async def sit(self, name: str, *, face: str | None = None) -> None:
        """Turns a spectator into a player, between games."""
        request = requests.Join(
            room=self.room.code, name=name, key=self.key, face=checked_face(face)
        )
        await self._connection.ask(request)

    async def queue(self, name: str, *, face: str | None = None) -> Queued:
        """Holds a place in the next game, or at the door, for this table's key, open or not."""
        request = requests.Queue(name=name, key=self.key, face=checked_face(face))
        return cast(Queued, await self._connection.ask(request))

    async def wait_for_seat(self) -> None:
        """Sits down when this key's turn in the queue comes. `seat_gone` if it has no place."""
        await seat_requests.wait_for_seat(self._connection, self._state)

    async def unqueue(self) -> None:
        await self._connection.ask(requests.Unqueue(key=self.key))

    async def admit(self, name: str) -> None:
        """Lets in someone who waits at the door."""
        await self._connection.ask(requests.Admit(name=name))

    async def turn_away(self, name: str, *, ban: bool = False) -> None:
        """Takes away someone's place in the queue, or at the door."""
        await self._connection.ask(requests.Unqueue(name=name, ban=ban))

    async def claim(self, seat: int, name: str) -> None:
        """Asks the players for an absent person's seat, and waits for their answer.

        A no is a RefusedError with the code `seat_gone`, after which this table is still watching.
        """
        await seat_requests.claim(self._connection, self._state, seat, name)

    async def answer_claim(self, claim: ClaimView, *, allow: bool) -> None:
        request = requests.AnswerClaim(seat=claim.seat, ticket=claim.ticket, allow=allow)
        await self._connection.ask(request)

    async def undo_claim(self, seat: int, *, ban: bool = False) -> None:
        await self._ask_about(seat, requests.UndoClaim(seat=seat, ban=ban))

    async def ping(self) -> float:
        """Returns the seconds that the server took to answer."""
        sent_at = time.monotonic()
        await self._connection.ask(requests.Ping())
        return time.monotonic() - sent_at

    async def history(self) -> GameHistory:
        return cast(GameHistory, await self._connection.ask(requests.History()))

    async def results(self) -> Sequence[PastResult]:
        """The last 50 games that counted, newest first."""
        return cast(PastResults, await self._connection.ask(requests.Results())).results

    async def record(self, game: int | None = None) -> dict[str, Any]:
        """The record of the latest finished game, or of that number, to save as JSON."""
        return cast(GameRecord, await self._connection.ask(requests.Record(game=game))).record

    def verify(self, record: Mapping[str, Any], game: int | None = None) -> Proof:
        """Replays the record of the latest finished game, or of that number.

        Raises MismatchError unless it agrees with itself and with all that this table saw.
        """
        if game is None:
            game = self._state.games_ended
        return self._state.seen_games.check(record, game)

    async def _answer_with(self, answerer: Answerer, question: Question) -> None:
        given = answerer(question)
        value = await given if inspect.isawaitable(given) else given
        while self.question == question:
            try:
                await self.answer(value, question.step)
            except UnavailableError:
                pass
            except RefusedError as refusal:
                # The table was counted, or Redis lost that step, while the answer was on its way.
                if refusal.code not in (ErrorCode.NOT_PLAYING, ErrorCode.BAD_STEP):
                    raise
                self._state.revealed = None

    async def _dealt_game(self) -> GameView:
        """The present game or else the first, as it was when it came."""
        seen: list[GameView] = []

        def has_come() -> bool:
            if self.game:
                seen.append(self.game)
            return bool(seen)

        await self.until(has_come)
        return seen[0]

    async def _ask_for_holder(self, seat: int, request: requests.Request) -> None:
        """For a request that may be repeated, but is meant for whoever has that seat now."""

        def holder() -> int | None:
            return found.person if (found := self._state.seat_at(seat)) else None

        meant = holder()
        try:
            await self._connection.ask(request, unless=lambda: holder() != meant)
        except OutdatedError:
            raise RefusedError(ErrorCode.BAD_SEAT, "That seat has changed hands.") from None

    async def _ask_about(self, seat: int, request: requests.Request) -> None:
        state = self._state
        await seat_requests.ask_about(self._connection, state, seat, state.name_at(seat), request)
