"""What each key does, and when it is on offer."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import cast

import wartable_client as sdk
from wartable_client.terminal import rights, words
from wartable_client.terminal.owner_actions import OwnerActions
from wartable_client.terminal.people_actions import absent_people
from wartable_client.terminal.records import save_record
from wartable_client.terminal.rules_form import RulesForm
from wartable_client.terminal.status import awaited_people, is_on_auto
from wartable_engine import MAX_SEATS, MIN_SEATS
from wartable_protocol.requests import EMOTES, EmoteName


class Actions(OwnerActions):
    """Each may return a sentence for the log."""

    async def flip(self) -> None:
        if self.table.can_flip:
            await self.table.flip()

    async def switch_auto(self) -> None:
        await self.table.auto(not is_on_auto(self.table))

    async def start(self) -> None:
        absent = _unplayable(self.table)
        if not absent:
            await self.table.start()
            return
        names = words.names_at(absent, self.table.room)
        answers = ["Wait", "Deal to everyone"]
        if len(self.table.room.seats) - len(absent) >= MIN_SEATS:
            answers.append(f"Deal without {names}")
        if choice := await self._ask(f"Not here: {names}.", answers):
            still_absent = set(absent) & set(_unplayable(self.table))
            await self.table.start(without=still_absent if choice == 2 else ())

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

    async def choose_rules(self) -> None:
        changes = await self._app.push_screen_wait(
            RulesForm(self.table.room, is_owner=self.table.is_owner)
        )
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

    async def emote(self) -> None:
        if (index := await self._ask("React", [name.capitalize() for name in EMOTES])) is not None:
            await self.table.emote(cast(EmoteName, EMOTES[index]))

    async def save(self) -> str | None:
        if (game := self.table.game) is None:
            return None
        return await save_record(self.table, game.number, self._session.options.record_path)

    async def choose_other(self) -> str | None:
        keys = _other_keys(self.table)
        index = await self._ask("Other keys", [f"{key.key}  {key.label}" for key in keys])
        return None if index is None else await keys[index].act(self)

    async def copy_invite(self) -> str:
        link = self._session.invite.play_link
        self._app.copy_to_clipboard(link)
        return f"Copied, if this terminal allows it: {link}"


def _unplayable(table: sdk.Table) -> list[int]:
    """Those who are away, and have not left their cards."""
    return [s.seat for s in rights.people(table) if not (s.connected or s.cards_left)]


def _open_step(table: sdk.Table) -> tuple[int, int] | None:
    return (table.game.number, table.game.step) if table.game else None


@dataclass(frozen=True, slots=True)
class Key:
    key: str
    label: str
    act: Callable[[Actions], Awaitable[str | None]]
    is_offered: Callable[[sdk.Table], object]
    is_in_footer: bool = True  # The others are listed under `o`.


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
    return rights.may_host(table) and not _playing(table)


def _can_deal(table: sdk.Table) -> bool:
    return _arranging(table) and len(table.room.seats) >= MIN_SEATS


def _can_remove(table: sdk.Table) -> object:
    return rights.removable(table) or rights.refusable(table)


def _can_reset(table: sdk.Table) -> bool:
    return rights.can_restart_party(table) or rights.can_clear_total(table)


def _can_undo(table: sdk.Table) -> object:
    return (
        rights.claimed_seats(table)
        or rights.restorable(table)
        or rights.can_undo_given_names(table)
    )


def _can_link(table: sdk.Table) -> object:
    return rights.linkable(table) or rights.can_add_person(table)


def _has_left_cards(table: sdk.Table) -> bool:
    return (seat := rights.own_seat(table)) is not None and seat.cards_left


def _can_cover(table: sdk.Table) -> object:
    is_timed_by_organiser = table.room.tournament and table.room.settings.get("cover_after_s")
    return (
        not is_timed_by_organiser and _seated(table) and _is_live(table) and awaited_people(table)
    )


def _can_sit(table: sdk.Table) -> bool:
    return _has_space(table) and not (table.room.unattended or table.room.settings.get("locked"))


def _can_queue(table: sdk.Table) -> bool:
    """A lock keeps out newcomers, but a place that was held before it can still be given up."""
    is_open = not table.room.settings.get("locked") or bool(table.room.queue)
    return is_open and not (_seated(table) or _can_sit(table))


def _other_keys(table: sdk.Table) -> list[Key]:
    return [key for key in KEYS if not key.is_in_footer and key.is_offered(table)]


def _has_space(table: sdk.Table) -> bool:
    return not _playing(table) and len(table.room.seats) < MAX_SEATS


# In the footer's order.
KEYS: tuple[Key, ...] = (
    Key("y", "Let in", Actions.let_in, rights.can_let_in),
    Key("n", "Refuse", Actions.refuse, rights.caller),
    Key("space", "Flip", Actions.flip, _in_game),
    Key("a", "Auto", Actions.switch_auto, _in_game),
    Key("c", "Cover", Actions.cover, _can_cover),
    Key("f", "Finish", Actions.finish, lambda t: rights.may_host(t) and _playing(t)),
    Key("s", "Deal", Actions.start, lambda t: _can_deal(t) and not t.game),
    Key("s", "Rematch", Actions.start, lambda t: _can_deal(t) and t.game),
    Key("d", "Save", Actions.save, lambda t: t.game and t.game.result),
    Key("w", "Walter", Actions.add_walter, lambda t: rights.may_host(t) and _has_space(t)),
    Key("r", "Rules", Actions.choose_rules, rights.may_host),
    Key("j", "Sit down", Actions.sit, lambda t: not _seated(t) and _can_sit(t)),
    Key("j", "Next game", Actions.queue, _can_queue),
    Key("m", "My seat", Actions.claim, lambda t: not _seated(t) and absent_people(t)),
    Key("i", "Invite", Actions.copy_invite, lambda t: not _playing(t)),
    Key("e", "React", Actions.emote, lambda t: _seated(t) and t.room.phase != "over"),
    Key("o", "Other", Actions.choose_other, _other_keys),
    Key("p", "Change a name or face", Actions.change_profile, _seated, False),
    Key(
        "g",
        "List the last games",
        Actions.show_results,
        lambda t: t.game and (t.game.result or t.game.number > 1),
        False,
    ),
    Key("z", "Start the score again", Actions.reset_score, _can_reset, False),
    Key("x", "Remove someone", Actions.remove, _can_remove, False),
    Key("u", "Undo something", Actions.undo, _can_undo, False),
    Key(
        "v",
        "Leave your cards to play",
        Actions.leave_cards,
        lambda t: _seated(t) and not _has_left_cards(t),
        False,
    ),
    Key("v", "Take your cards back", Actions.take_cards_back, _has_left_cards, False),
    Key("b", "Make a personal link", Actions.make_link, _can_link, False),
    Key("k", "Put out or keep a device", Actions.show_devices, rights.other_devices, False),
    Key("t", "About this table", Actions.show_table, _seated, False),
    Key("l", "Leave", Actions.leave, _seated, False),
)
