"""What the keys do that are about people: names and faces, seats to come back to, the score."""

from collections.abc import Sequence
from typing import Any

from textual.app import App

import wartable_client as sdk
from wartable_client.terminal import words
from wartable_client.terminal.dialogs import Question, TextQuestion
from wartable_client.terminal.session import Session
from wartable_protocol.fields import tidy_name

_RESULTS_SHOWN = 10


class PeopleActions:
    """Each may return sentences for the log."""

    def __init__(self, app: App[Any], session: Session) -> None:
        self._app = app
        self._session = session
        self.table = session.table
        self.claim_on_show: sdk.ClaimView | None = None  # An answer is for this one alone.
        self._is_waiting = False

    async def change_profile(self) -> None:
        room, seat = self.table.room, self.table.seat
        people = [each.seat for each in room.seats if not each.walter]
        if self.table.is_host and len(people) > 1:
            seat = await self._pick_seat("Whose name and face?", people)
        if seat is None:
            return
        before = name = words.name_at(seat, room)
        if not room.settings.get("given_names"):
            typed = await self._app.push_screen_wait(TextQuestion("Name", before, tidy_name))
            if typed is None:
                return
            name = typed
        taken = {each.face for each in room.seats} | {each.face for each in room.queue}
        faces = [face for face in sdk.FACES if face not in taken]
        index = await self._ask("Face", ["As it is", *map(words.face_name, faces)])
        if index is None:
            return
        self._require_same_person(seat, before)
        face = faces[index - 1] if index else None
        await self.table.profile(name=None if name == before else name, face=face, seat=seat)

    async def remove(self) -> None:
        room = self.table.room
        seats = [each for each in room.seats if each.seat != self.table.seat]
        names = [words.printable(each.name) for each in seats]
        names += [f"{words.printable(each.name)} (waiting)" for each in room.queue]
        if (index := await self._ask("Who should give up their seat?", names)) is None:
            return
        ban: int | None = 0
        if index >= len(seats) or not seats[index].walter:
            ban = await self._ask(f"Remove {names[index]}?", ["Remove", "Remove, and keep out"])
        if ban is None:
            return
        if index >= len(seats):
            await self.table.turn_away(room.queue[index - len(seats)].name, ban=bool(ban))
        else:
            self._require_same_person(seats[index].seat, names[index])
            await self.table.remove(seats[index].seat, ban=bool(ban))

    async def sit(self) -> None:
        self._session.remember_seat()
        await self.table.sit(self._session.name, face=self._session.options.face)

    async def queue(self) -> str | None:
        if self._is_waiting:
            if await self._confirm("Give up your place in the next game?", "Wait", "Give up"):
                await self.table.unqueue()
            return None
        self._session.remember_seat()
        await self.table.queue(self._session.name, face=self._session.options.face)
        return await self.wait_for_seat()

    async def wait_for_seat(self) -> str:
        self._is_waiting = True
        try:
            await self.table.wait_for_seat()
        except sdk.RefusedError as refusal:
            if refusal.code != sdk.ErrorCode.SEAT_GONE:
                raise
            return "You no longer have a place in the next game."
        finally:
            self._is_waiting = False
        return "You have a seat."

    async def claim(self) -> str | None:
        seat = await self._pick_seat("Whose seat is yours?", absent_people(self.table))
        if seat is None:
            return None
        self._session.remember_seat()
        try:
            await self.table.claim(seat, self._session.name)
        except sdk.RefusedError as refusal:
            if refusal.code != sdk.ErrorCode.SEAT_GONE:
                raise
            return "You were not let in."
        return "You have the seat."

    async def allow_claim(self) -> None:
        await self._answer_claim(allow=True)

    async def refuse_claim(self) -> None:
        await self._answer_claim(allow=False)

    async def undo_claim(self) -> str | None:
        question = "Take which seat back from whoever was let in?"
        if (seat := await self._pick_seat(question, claimed_seats(self.table))) is None:
            return None
        await self.table.undo_claim(seat)
        return f"Only {words.name_at(seat, self.table.room)}'s first device holds that seat now."

    async def show_results(self) -> str:
        results = (await self.table.results())[:_RESULTS_SHOWN]
        return " ".join([*map(words.past_result, reversed(results)), words.score(self.table.room)])

    async def reset_score(self) -> None:
        if await self._confirm("Start the score again from 0?", "Keep it", "Start again"):
            await self.table.reset_score()

    async def _answer_claim(self, *, allow: bool) -> None:
        if self.claim_on_show:
            await self.table.answer_claim(self.claim_on_show, allow=allow)

    async def _pick_seat(self, question: str, seats: Sequence[int]) -> int | None:
        names = [words.name_at(seat, self.table.room) for seat in seats]
        if (index := await self._ask(question, names)) is None:
            return None
        self._require_same_person(seats[index], names[index])
        return seats[index]

    def _require_same_person(self, seat: int, name: str) -> None:
        """The room goes on behind a question."""
        if words.name_at(seat, self.table.room) != name:
            raise sdk.WartableError(f"{name} is no longer in that seat.")

    async def _confirm(self, question: str, no: str, yes: str) -> bool:
        return await self._ask(question, [no, yes]) == 1

    async def _ask(self, question: str, answers: Sequence[str]) -> int | None:
        return await self._app.push_screen_wait(Question(question, answers))


def absent_people(table: sdk.Table) -> list[int]:
    return [each.seat for each in table.room.seats if not (each.walter or each.connected)]


def claimed_seats(table: sdk.Table) -> list[int]:
    """Those whose claims this player may undo."""
    return [
        each.seat
        for each in table.room.seats
        if each.claimed and (table.is_host or each.seat == table.room.host)
    ]
