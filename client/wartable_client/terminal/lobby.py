"""Draws a room that has not dealt yet: how to invite people, who has come, and the rules."""

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table as Grid
from rich.text import Text

import wartable_client as sdk
from wartable_client.terminal import cards, words
from wartable_client.terminal.felt import GOLD
from wartable_client.terminal.invite import Invite
from wartable_engine import MAX_SEATS

_MIN_WIDTH_FOR_CARDS = 72


def draw_lobby(table: sdk.Table, invite: Invite, width: int) -> RenderableType:
    room = table.room
    facts = Grid.grid(padding=(0, 2))
    facts.add_column(style="dim")
    facts.add_column(overflow="fold")
    facts.add_row("Invite", Text(invite.play_link, f"bold {GOLD}"))
    facts.add_row("Watch", Text(invite.watch_link))
    if invite.is_local:
        facts.add_row("", Text("Only this machine can reach this server.", "dim"))
    facts.add_row("Rules", Text(words.house_rules(room)))
    facts.add_row("Length", Text(words.expected_length(room.rules, len(room.seats))))

    company = Grid.grid(expand=True)
    company.add_column(ratio=1)
    company.add_column()
    company.add_row(_seats(table), _picture(room) if width >= _MIN_WIDTH_FOR_CARDS else "")
    return Padding(Group(facts, "", company), (0, 2))


def _seats(table: sdk.Table) -> RenderableType:
    taken = {each.seat: each for each in table.room.seats}
    lines = []
    for number in range(MAX_SEATS):
        if (seat := taken.get(number)) is None:
            lines.append(Text("○  free", "dim"))
            continue
        notes = {
            words.counted(words.wins_on_show(seat, table.room), "win"): words.has_score(table.room),
            "champion": number == table.room.champion,
            "you": number == table.seat,
            "host": number == table.room.host,
            "computer": seat.walter,
            "cards left": seat.cards_left,
            "away": not (seat.connected or seat.walter),
        }
        said = ", ".join(note for note, applies in notes.items() if applies)
        who = f"{words.face_sign(seat.face)} {words.printable(seat.name)}  "
        lines.append(Text.assemble((who, "bold"), (said, "dim")))
    return Group(*lines)


def _picture(room: sdk.RoomView) -> Text:
    pack = words.pack_in(room.rules)
    plays = [sdk.ShownCard(0, "KS" if pack == "standard" else "TS", 0), sdk.ShownCard(0, "AH", 3)]
    return Text("\n").join(cards.fan(plays, pack, cards.LARGE, width=30))
