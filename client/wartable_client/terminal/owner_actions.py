"""What the keys do that look after a table: links, devices, taking things back, erasing it."""

from collections.abc import Awaitable, Callable
from functools import partial

from wartable_client.sdk.keys import personal_link
from wartable_client.terminal import rights, words
from wartable_client.terminal.dialogs import TextQuestion
from wartable_client.terminal.people_actions import PeopleActions
from wartable_protocol.fields import tidy_name

Choices = list[tuple[str, Callable[[], Awaitable[str | None]]]]


class OwnerActions(PeopleActions):
    """Each may return sentences for the log."""

    async def make_link(self) -> str | None:
        choices: Choices = [
            (words.printable(each.name), partial(self._link_for, each.seat, each.name))
            for each in rights.linkable(self.table)
        ]
        if rights.can_add_person(self.table):
            choices.append(("Someone who has yet to come", self._link_for_newcomer))
        return await self._choose("A personal link opens one seat. Whose?", choices)

    async def show_devices(self) -> str | None:
        devices = rights.other_devices(self.table)
        names = [words.device(seat, key) for seat, key in devices]
        if (index := await self._ask("Which device or link?", names)) is None:
            return None
        seat, key = devices[index]
        answers = ["Leave it as it is", "Put it out, so that it no longer opens the seat"]
        if key.trial and rights.looks_after(self.table, seat):
            answers.append("Keep it, and end its trial")
        match await self._ask(names[index], answers):
            case 1:
                await self.table.drop_key(seat.seat, key.id)
                return f"That device no longer holds {words.printable(seat.name)}'s seat."
            case 2:
                await self.table.keep_key(seat.seat, key.id)
                return f"That device is {words.printable(seat.name)}'s own now."
        return None

    async def undo(self) -> str | None:
        table = self.table
        choices: Choices = []
        for seat in rights.claimed_seats(table):
            name = words.name_at(seat, table.room)
            label = f"Put out whoever was last let into {name}'s seat"
            choices.append((label, partial(self._undo_claim, seat, name)))
        for gone in rights.restorable(table):
            ban = ", and lift the ban" if gone.banned else ""
            label = f"Bring back {words.printable(gone.name)}{ban}"
            choices.append((label, partial(table.restore_seat, gone.id)))
        if rights.can_undo_given_names(table):
            switch_off = partial(table.configure, settings={"given_names": False})
            choices.append(("Give everyone their own name back", switch_off))
        return await self._choose("Undo what?", choices)

    async def reset_score(self) -> str | None:
        choices: Choices = [("Keep it", _nothing)]
        if rights.can_restart_party(self.table):
            choices.append(("Start this party again. All-time wins stay.", self.table.reset_score))
        if rights.can_clear_total(self.table):
            clear = partial(self.table.reset_score, total=True)
            choices.append(("Clear everyone's all-time wins, for good", clear))
        return await self._choose(f"Start the score again? {words.score(self.table.room)}", choices)

    async def show_table(self) -> str | None:
        choices: Choices = [("Close", _nothing)]
        if rights.heirs(self.table):
            choices.append(("Pass the table on", self._pass_on))
        if self.table.is_owner:
            choices.append(("Erase the table", self._erase))
        return await self._choose(words.keeping(self.table.room), choices)

    async def _pass_on(self) -> None:
        question = "Who should own the table? Only they can give it back."
        if (seat := await self._pick_seat(question, rights.heirs(self.table))) is None:
            return
        name = words.name_at(seat, self.table.room)
        if await self._confirm(f"Pass the table to {name}?", "Keep it", "Pass it on"):
            self._require_same_person(seat, name)
            await self.table.make_owner(seat)

    async def _erase(self) -> None:
        question = "Erase this table? Every seat, the score and all past games go for good."
        if await self._confirm(question, "Keep it", "Erase it for everyone"):
            await self.table.erase()

    async def _undo_claim(self, seat: int, name: str) -> str:
        self._require_same_person(seat, name)
        await self.table.undo_claim(seat)
        return f"That device no longer holds {name}'s seat."

    async def _link_for(self, seat: int, name: str) -> str:
        self._require_same_person(seat, words.printable(name))
        return self._offer_link(name, await self.table.hand_back(seat))

    async def _link_for_newcomer(self) -> str | None:
        name = await self._app.push_screen_wait(TextQuestion("Their name", "", tidy_name))
        return None if name is None else self._offer_link(name, await self.table.add_person(name))

    def _offer_link(self, name: str, key: str) -> str:
        link = personal_link(self._session.invite.play_link, key)
        self._app.copy_to_clipboard(link)
        self._session.links.append(f"{words.printable(name)}'s personal link: {link}")
        return f"For {words.printable(name)} alone. Copied, if this terminal allows it:\n{link}"

    async def _choose(self, question: str, choices: Choices) -> str | None:
        index = await self._ask(question, [label for label, _ in choices])
        return None if index is None else await choices[index][1]()


async def _nothing() -> None:
    pass
