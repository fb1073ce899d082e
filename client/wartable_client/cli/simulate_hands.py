"""Read hands as people type them: `10h`, `Th` or `10♥`, with commas or spaces, in any case."""

import re
import reprlib
from collections.abc import Sequence

from wartable_engine.cards import CARDS, RANKS, stack_of

_WORD = re.compile(r"[^\s,]+")
# Phones put a variation selector after a suit to make an emoji of it.
_PLAIN_SUITS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "\ufe0e\ufe0f")
_RANKS_IN_WORDS = {"standard": "2 to 10, J, Q, K, A", "numbers": "1 to 10"}


class HandError(ValueError):
    """The message names the card, for a person."""


def parse_hands(texts: Sequence[str], pack: str = "standard") -> tuple[bytes, ...]:
    """A deck for each text. A bare rank becomes a card of that rank that nobody else holds."""
    hands = [[_spelled(word, pack) for word in _WORD.findall(text)] for text in texts]
    if not all(hands):
        raise HandError("A hand needs at least one card.")
    free = list(CARDS)
    for card in (card for hand in hands for card in hand if card in CARDS):
        if card not in free:
            raise HandError(f"The card {_as_typed(card, texts, pack)} is given twice.")
        free.remove(card)
    return tuple(
        stack_of(card if card in CARDS else _draw(card, free) for card in hand) for hand in hands
    )


def _spelled(word: str, pack: str) -> str:
    """A card's name, or a bare rank."""
    name = word.translate(_PLAIN_SUITS).upper().replace("10", "T", 1).replace("JOKER", "X", 1)
    if pack == "numbers" and name.startswith("1"):
        name = "A" + name[1:]
    if not (name and name[0] in RANKS[pack] and any(card.startswith(name) for card in CARDS)):
        raise HandError(
            f"{reprlib.repr(word)} is not a card of the {pack} pack. Write a rank "
            f"({_RANKS_IN_WORDS[pack]}) and perhaps a suit (C, D, H, S), or X for a joker."
        )
    return name


def _as_typed(card: str, texts: Sequence[str], pack: str) -> str:
    """The card's name, and how the user wrote it if that was different."""
    words = dict.fromkeys(_WORD.findall(" ".join(texts)))
    others = [word for word in words if _spelled(word, pack) == card and word != card]
    return f"{card} ({', '.join(others)})" if others else card


def _draw(rank: str, free: list[str]) -> str:
    for card in free:
        if card.startswith(rank):
            free.remove(card)
            return card
    raise HandError(f"The hands hold more cards of rank {rank} than a pack does.")
