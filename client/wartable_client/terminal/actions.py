"""What each key does, and when it is on offer."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, cast

from textual.app import App

import wartable_client as sdk
from wartable_client.terminal import words
from wartable_client.terminal.dialogs import Question
from wartable_client.terminal.records import save_record
from wartable_client.terminal.rules_form import RulesForm
from wartable_client.terminal.session import Session
from wartable_client.terminal.status import awaited_people, is_on_auto
from wartable_engine import MAX_SEATS, MIN_SEATS
from wartable_protocol.requests import EMOTES, EmoteName


class Actions:
    """Each may return a sentence for the log."""

    def __init__(self, app: App[Any], session: Session) -> None:
        self._app = app
        self._session = session
        self.table = session.table

    async def flip(self) -> None:
        if self.table.can_flip:
            await self.table.flip()

    async def switch_auto(self) -> None:
        await self.table.auto(not is_on_auto(self.table))

    async def start(self) -> None:
        await self.table.start()

    async def add_walter(self) -> None:
        await self.table.add_walter()

    async def cover(self) -> str | None:
        step = _open_step(self.table)
        seat = await self._pick_seat("Who should Walter play for?", awaited_people(self.table))
        if seat is None:
            return None
        if _open_step(self.table) != step or seat not in awaited_people(self.table):
            return "The game has moved on, so Walter was not asked."
        await self.table.cover(seat)
        return None

    async def remove(self) -> None:
        others = [each.seat for each in self.table.room.seats if each.seat != self.table.seat]
        if (seat := await self._pick_seat("Who should give up their seat?", others)) is not None:
            await self.table.remove(seat)

    async def choose_rules(self) -> None:
        changes = await self._app.push_screen_wait(RulesForm(self.table.room))
        if changes and any(changes):
            await self.table.configure(rules=changes.rules, settings=changes.settings)

    async def finish(self) -> str | None:
        game = self.table.game
        if not await self._confirm("Finish now? Most cards wins.", "Keep playing", "Finish"):
            return None
        if game and self.table.game and self.table.game.number != game.number:
            return "That game was already over."
        await self.table.finish()
        return None

    async def leave(self) -> None:
        if await self._confirm("Give up your seat for good? (q keeps it.)", "Stay", "Leave"):
            await self.table.leave()

    async def emote(self) -> None:
        if (index := await self._ask("React", [name.capitalize() for name in EMOTES])) is not None:
            await self.table.emote(cast(EmoteName, EMOTES[index]))

    async def save(self) -> str | None:
        if (game := self.table.game) is None:
            return None
        return await save_record(self.table, game.number, self._session.options.record_path)

    async def copy_invite(self) -> str:
        link = self._session.invite.play_link
        self._app.copy_to_clipboard(link)
        return f"Copied, if this terminal allows it: {link}"

    async def sit(self) -> None:
        self._session.remember_seat()
        await self.table.sit(self._session.name)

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

    async def _answer_claim(self, *, allow: bool) -> None:
        if claims := self.table.room.claims:
            await self.table.answer_claim(claims[0], allow=allow)

    async def _pick_seat(self, question: str, seats: Sequence[int]) -> int | None:
        names = [words.name_at(seat, self.table.room) for seat in seats]
        if (index := await self._ask(question, names)) is None:
            return None
        # The room goes on behind the question.
        if words.name_at(seats[index], self.table.room) != names[index]:
            raise sdk.WartableError(f"{names[index]} is no longer in that seat.")
        return seats[index]

    async def _confirm(self, question: str, no: str, yes: str) -> bool:
        return await self._ask(question, [no, yes]) == 1

    async def _ask(self, question: str, answers: Sequence[str]) -> int | None:
        return await self._app.push_screen_wait(Question(question, answers))


def _open_step(table: sdk.Table) -> tuple[int, int] | None:
    return (table.game.number, table.game.step) if table.game else None


def absent_people(table: sdk.Table) -> list[int]:
    return [each.seat for each in table.room.seats if not (each.walter or each.connected)]


@dataclass(frozen=True, slots=True)
class Key:
    key: str
    label: str
    act: Callable[[Actions], Awaitable[str | None]]
    is_offered: Callable[[sdk.Table], object]


def _seated(table: sdk.Table) -> bool:
    return table.seat is not None


def _is_live(table: sdk.Table) -> bool:
    """If not, it may be we who keep the others waiting."""
    return table.online and not table.paused


def _playing(table: sdk.Table) -> bool:
    return table.room.phase == "playing"


def _in_game(table: sdk.Table) -> bool:
    players = table.game.players if table.game and _playing(table) else ()
    return any(each.seat == table.seat and not each.out for each in players)


def _arranging(table: sdk.Table) -> bool:
    return table.is_host and not _playing(table)


def _can_deal(table: sdk.Table) -> bool:
    return _arranging(table) and len(table.room.seats) >= MIN_SEATS


def _has_space(table: sdk.Table) -> bool:
    return not _playing(table) and len(table.room.seats) < MAX_SEATS


# In the footer's order.
KEYS = (
    Key("y", "Let in", Actions.allow_claim, lambda t: _seated(t) and t.room.claims),
    Key("n", "Refuse", Actions.refuse_claim, lambda t: _seated(t) and t.room.claims),
    Key("space", "Flip", Actions.flip, _in_game),
    Key("a", "Auto", Actions.switch_auto, _in_game),
    Key("c", "Cover", Actions.cover, lambda t: _seated(t) and _is_live(t) and awaited_people(t)),
    Key("f", "Finish", Actions.finish, lambda t: t.is_host and _playing(t)),
    Key("s", "Deal", Actions.start, lambda t: _can_deal(t) and not t.game),
    Key("s", "Rematch", Actions.start, lambda t: _can_deal(t) and t.game),
    Key("d", "Save", Actions.save, lambda t: t.game and t.game.result),
    Key("w", "Walter", Actions.add_walter, lambda t: t.is_host and _has_space(t)),
    Key("x", "Remove", Actions.remove, _can_deal),
    Key("r", "Rules", Actions.choose_rules, lambda t: t.is_host),
    Key("j", "Sit down", Actions.sit, lambda t: not _seated(t) and _has_space(t)),
    Key("m", "My seat", Actions.claim, lambda t: not _seated(t) and absent_people(t)),
    Key("i", "Invite", Actions.copy_invite, lambda t: not _playing(t)),
    Key("e", "React", Actions.emote, lambda t: _seated(t) and t.room.phase != "over"),
    Key("l", "Leave", Actions.leave, _seated),
)
