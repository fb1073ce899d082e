"""Playing cards drawn in characters. A drawing is a list of rows of one width."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from wartable_client import ShownCard
from wartable_client.terminal.words import rank_and_suit

Drawing = list[Text]


class Size(NamedTuple):
    width: int
    height: int


LARGE, SMALL, TINY = Size(11, 9), Size(7, 5), Size(5, 3)
FLAT = Size(4, 1)  # With no frame, for a sum that has room for nothing more.

_BLACK_INK = "#16161d on #fbf8f0"
_RED_INK = "#c4142a on #fbf8f0"
_BACK = "#c9d6f2 on #27448c"
_INDEX_WIDTH = 4  # What shows of a covered card: its edge, and "10♠".
_EDGE_WIDTH = 2  # And of a covered back.
# Five rows of a large card. A row has no pip, one in the middle, or one on each side.
_PIPS = {
    "0": "00000",
    "A": "00100",
    "1": "00100",
    "2": "10001",
    "3": "10101",
    "4": "20002",
    "5": "20102",
    "6": "20202",
    "7": "21202",
    "8": "21212",
    "9": "22122",
    "10": "22222",
}
_FIGURES = {"J": "♞", "Q": "♛", "K": "♚", "Jo": "JOKER"}


def face(card: str, pack: str, size: Size) -> Drawing:
    rank, suit = rank_and_suit(card, pack)
    inner, index = size.width - 2, rank + suit
    ink = _RED_INK if suit in "♦♥" else _BLACK_INK
    if size == FLAT:
        return [Text.assemble((index.center(size.width), ink))]
    if size == TINY:
        rows = [index.ljust(inner)]
    else:
        middle = _middle(rank, suit) if size == LARGE else [suit]
        rows = [index.ljust(inner), *(row.center(inner) for row in middle), index.rjust(inner)]
    return _framed(rows, ink)


def back(size: Size) -> Drawing:
    if size == FLAT:
        return [Text.assemble(("░" * size.width, _BACK))]
    return _framed(["░" * (size.width - 2)] * (size.height - 2), _BACK)


def outline(size: Size) -> Drawing:
    """The place for a card."""
    if size == FLAT:
        return [Text.assemble(("┄" * size.width, "dim"))]
    return _framed([" " * (size.width - 2)] * (size.height - 2), "dim", sides="┆", ends="┄")


def edge(size: Size) -> Drawing:
    """What shows of a face-down card that lies under another."""
    return _left_part(back(size), _EDGE_WIDTH)


def fan(plays: Sequence[ShownCard], pack: str, size: Size, width: int) -> Drawing:
    """A seat's cards of one battle, each lying on the last. The oldest go if room is short."""
    if not plays:
        return outline(size)
    parts: list[Drawing] = []
    for play in plays:
        parts += [edge(size)] * play.down + [_left_part(face(play.card, pack, size), _INDEX_WIDTH)]
    parts[-1] = face(plays[-1].card, pack, size)
    while len(parts) > 1 and sum(len(part[0]) for part in parts) > width:
        del parts[0]
    return side_by_side(parts)


def side_by_side(drawings: Sequence[Drawing], gap: int = 0) -> Drawing:
    height = max(map(len, drawings))
    columns = [_centred(each, height) for each in drawings]
    return [Text(" " * gap).join(rows) for rows in zip(*columns, strict=True)]


def _centred(drawing: Drawing, height: int) -> Drawing:
    blank, spare = Text(" " * len(drawing[0])), height - len(drawing)
    return [blank] * (spare // 2) + drawing + [blank] * (spare - spare // 2)


def _middle(rank: str, suit: str) -> list[str]:
    if rank in _PIPS:
        return [("", suit, f"{suit}   {suit}")[int(pips)] for pips in _PIPS[rank]]
    return ["", suit, _FIGURES.get(rank, rank), suit, ""]


def _framed(rows: Sequence[str], style: str, sides: str = "│", ends: str = "─") -> Drawing:
    bar = ends * len(rows[0])
    lines = [f"╭{bar}╮", *(f"{sides}{row}{sides}" for row in rows), f"╰{bar}╯"]
    return [Text.assemble((line, style)) for line in lines]


def _left_part(drawing: Drawing, width: int) -> Drawing:
    return [row[:width] for row in drawing]
