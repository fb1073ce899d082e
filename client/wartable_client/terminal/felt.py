"""Draws a game: a box for each seat, with cards as large as the space allows."""

from math import ceil

from rich import box
from rich.align import Align
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table as Grid
from rich.text import Text

import wartable_client as sdk
from wartable_client.terminal import cards, sum_cards, sums, words
from wartable_client.terminal.scene import Scene

GOLD, RED, GREEN = "#f2c14e", "#ff7b72", "#5fa883"

_MAX_BOX_WIDTH = 56
_MIN_NAME_WIDTH = 4
_ROWS_AROUND_CARDS = 3  # Two borders and the count.


def draw_game(
    table: sdk.Table, game: sdk.GameView, scene: Scene, width: int, height: int
) -> RenderableType:
    seats = len(game.players)
    columns = seats if seats <= 3 else ceil(seats / 2)
    box_width = min(width // columns, _MAX_BOX_WIDTH)
    box_height = height // ceil(seats / columns)
    boxes = [
        _SeatBox(table, game, scene, each).draw(box_width, box_height) for each in game.players
    ]
    rows = []
    for first in range(0, seats, columns):
        row = Grid.grid()
        row.add_row(*boxes[first : first + columns])
        rows.append(Align.center(row))
    return Group(*rows)


def _card_size(box_width: int, box_height: int) -> cards.Size:
    for size in (cards.LARGE, cards.SMALL):
        if box_width >= 2 * size.width + 2 and box_height >= size.height + _ROWS_AROUND_CARDS:
            return size
    return cards.TINY


class _SeatBox:
    def __init__(
        self, table: sdk.Table, game: sdk.GameView, scene: Scene, player: sdk.PlayerView
    ) -> None:
        self._game = game
        self._scene = scene
        self._player = player
        self._plays = [play for play in scene.plays if play.seat == player.seat]
        self._is_mine = player.seat == table.seat
        self._name = words.name_at(player.seat, table.room, game)
        self._room = table.room
        self._occupant = next((s for s in table.room.seats if s.seat == player.seat), None)

    def draw(self, width: int, height: int) -> Panel:
        status, colour = self._status()
        if sums.is_arithmetic(self._scene.rules):
            rows = self._sum(width - 2, height - _ROWS_AROUND_CARDS)
        else:
            rows = self._cards(width - 2, _card_size(width, height))
        rows.append(self._count(width - 4))
        return Panel(
            Group(*(Align.center(row) for row in rows)),
            # The heavy border marks the same seats as the colour, for those who see none.
            box=box.ROUNDED if colour == GREEN else box.HEAVY,
            title=self._title(width - 6),
            subtitle=Text(status, "bold" if colour != GREEN else "default") if status else None,
            border_style=colour,
            width=width,
            padding=0,
        )

    def _title(self, width: int) -> Text:
        suffix = " (you)" if self._is_mine else ""
        if words.has_score(self._room) and self._occupant and not self._player.left:
            wins = f" ★{words.wins_on_show(self._occupant, self._room)}"
            suffix += wins if width - len(suffix + wins) >= _MIN_NAME_WIDTH else ""
        name, room = Text(self._name), width - len(suffix)
        name.truncate(max(room, 1), overflow="ellipsis")
        is_cramped = self._is_mine and room < _MIN_NAME_WIDTH
        return Text.assemble(("You" if is_cramped else name.plain + suffix, "bold #ffffff"))

    def _status(self) -> tuple[str, str]:
        seat, game, taken = self._player.seat, self._game, self._scene.taken
        if game.result:
            place = words.places(game.result).get(seat, "")
            return (f"★ {place} ★", GOLD) if seat in game.result.winners else (place, GREEN)
        notes = self._notes()
        if self._is_at_war():
            return " · ".join(["WAR", *notes]), RED
        if taken and taken.seat == seat:
            return " · ".join([f"+{len(taken.cards)}", *notes]), GOLD
        return " · ".join(notes), GREEN

    def _notes(self) -> list[str]:
        occupant = self._occupant
        if self._player.out:
            return ["out"]
        if self._player.left:
            return ["left"]
        if occupant is None or occupant.walter:
            return []
        if occupant.covered:
            return ["covered"]
        if not occupant.connected:
            return ["away"]
        if occupant.auto:
            return ["auto"]
        is_fighting = self._is_at_war() or not self._scene.at_war
        return ["ready"] if is_fighting and occupant.seat not in self._game.waiting else []

    def _is_at_war(self) -> bool:
        return self._player.seat in self._scene.at_war

    def _cards(self, width: int, size: cards.Size) -> cards.Drawing:
        whole = cards.fan(self._plays, self._scene.pack, size, width)
        if len(whole[0]) + size.width + 1 > width:  # A war needs the deck's room.
            return whole
        return cards.side_by_side([self._deck(size), whole], gap=1)

    def _sum(self, width: int, height: int) -> list[Text]:
        """Its latest cards, and under them what they come to."""
        rules, play = self._scene.rules, self._plays[-1] if self._plays else None
        for size in (cards.LARGE, cards.SMALL, cards.TINY, cards.FLAT):
            whole = sum_cards.laid_out(play, rules, size)
            if len(whole[0]) <= width and len(whole) < height:
                break
        stakes = [cards.edge(size)] * (play.down if play else 0)
        beside = cards.side_by_side(stakes) if stakes else self._deck(size)
        if len(beside[0]) + 1 + len(whole[0]) <= width:
            whole = cards.side_by_side([beside, whole], gap=1)
        has_lost = any(self._times_laid(each.seat) > len(self._plays) for each in self._scene.plays)
        written = sums.written(play, rules) if play else " "
        return [*whole, Text(written, "dim" if has_lost else f"bold {GOLD}", no_wrap=True)]

    def _times_laid(self, seat: int) -> int:
        return sum(play.seat == seat for play in self._scene.plays)

    def _deck(self, size: cards.Size) -> cards.Drawing:
        return cards.back(size) if self._player.deck else cards.outline(size)

    def _count(self, width: int) -> Text:
        deck, won = self._player.deck, self._player.won
        total = Text(words.counted(deck + won, "card"), "bold", no_wrap=True)
        detail = f"  {deck} in deck, {won} won"
        if width >= len("52 cards  26 in deck, 26 won"):
            total.append(detail, "not bold dim")
        return total
