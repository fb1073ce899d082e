"""What the keys do that are about people: names and faces, seats to come back to, leaving."""

from collections.abc import Sequence
from typing import Any, cast

from textual.app import App

import wartable_client as sdk
from wartable_client.terminal import rights, words
from wartable_client.terminal.dialogs import Question, TextQuestion
from wartable_client.terminal.session import Session
from wartable_protocol.errors import Reason
from wartable_protocol.fields import tidy_name
from wartable_protocol.requests import EMOTES, EmoteName


class PeopleActions:
    """Each may return sentences for the log."""

    def __init__(self, app: App[Any], session: Session) -> None:
        self._app = app
        self._session = session
        self.table = session.table
        # An answer is for this one alone.
        self.caller_on_show: sdk.ClaimView | sdk.WaiterView | None = None
        self.place: sdk.Queued | None = session.place  # In the queue.
        self.is_signing_out = False

    async def change_profile(self) -> None:
        room, seat = self.table.room, self.table.seat
        if len(people := rights.renamable(self.table)) > 1:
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

    async def remove(self) -> str | None:
        seats, waiters = rights.removable(self.table), rights.refusable(self.table)
        names = [words.printable(each.name) for each in seats]
        names += [f"{words.printable(each.name)} (waiting)" for each in waiters]
        if (index := await self._ask("Who should give up their seat?", names)) is None:
            return None
        ban: int | None = 0
        if index >= len(seats) or not seats[index].walter:
            answers = ["Remove", "Remove, and keep out"] if self.table.is_owner else ["Remove"]
            ban = await self._ask(f"Remove {names[index]}?", answers)
        if ban is None:
            return None
        if index >= len(seats):
            await self.table.turn_away(waiters[index - len(seats)].name, ban=bool(ban))
        else:
            self._require_same_person(seats[index].seat, names[index])
            await self.table.remove(seats[index].seat, ban=bool(ban))
        can_undo = any(
            words.printable(g.name) == names[index] for g in rights.restorable(self.table)
        )
        return "Press u to undo that." if can_undo else None

    async def leave(self) -> None:
        if (seat := rights.own_seat(self.table)) is None:
            return
        question = "Give up your seat? (q keeps it.) You have ten minutes to undo that."
        answers = {"Stay": False, "Leave": False}
        if len(seat.keys) > 1:
            question = "Leave on this device, or leave the table? (q keeps your seat.)"
            answers = {"Stay": False, "This device only. My others keep the seat.": True}
            if not self.table.is_on_trial:
                answers["The table, on every device"] = False
        if choice := await self._ask(question, list(answers)):
            self.is_signing_out = list(answers.values())[choice]
            if self.is_signing_out:
                await self.table.drop_key(seat.seat, self.table.key_id)
            else:
                await self.table.leave()

    async def leave_cards(self) -> str | None:
        question = "Leave your cards, so that the others can play you while you are away?"
        answers = ["Leave them", *(f"Leave them, with: {name}" for name in EMOTES)]
        if (index := await self._ask(question, answers)) is None:
            return None
        await self.table.leave_cards(emote=cast(EmoteName, EMOTES[index - 1]) if index else None)
        return "You can quit now. You will see what happened when you come back."

    async def take_cards_back(self) -> None:
        await self.table.leave_cards(on=False)

    async def sit(self) -> None:
        self._session.remember_seat()
        await self.table.sit(self._session.name, face=self._session.options.face)

    async def queue(self) -> str | None:
        if self.place:
            if await self._confirm("Give up your place in the next game?", "Wait", "Give up"):
                await self.table.unqueue()
            return None
        self._session.remember_seat()
        self.place = await self.table.queue(self._session.name, face=self._session.options.face)
        return await self.wait_for_seat()

    async def wait_for_seat(self) -> str:
        try:
            await self.table.wait_for_seat()
        except sdk.RefusedError as refusal:
            if refusal.code != sdk.ErrorCode.SEAT_GONE:
                raise
            if refusal.reason == Reason.TURNED_AWAY.word:
                return "You were not let in."
            return "You no longer have a place in the next game."
        finally:
            self.place = None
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

    async def let_in(self) -> None:
        await self._answer(allow=True)

    async def refuse(self) -> None:
        await self._answer(allow=False)

    async def show_results(self) -> None:
        results = await self.table.results()
        lines = [*map(words.past_result, results), words.score(self.table.room)]
        await self._ask("Past games" if results else "No game has counted yet.", lines)

    async def _answer(self, *, allow: bool) -> None:
        match self.caller_on_show:
            case sdk.ClaimView() as claim:
                await self.table.answer_claim(claim, allow=allow)
            case sdk.WaiterView(name=name):
                await (self.table.admit(name) if allow else self.table.turn_away(name))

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
