"""The packs. Inside the engine a card is a byte, its place in CARDS, and a stack is `bytes`."""

from collections.abc import Iterable
from operator import itemgetter
from typing import Protocol

SUITS = "CDHS"
JOKERS = ("X1", "X2")
CARDS = (*(rank + suit for rank in "23456789TJQKA" for suit in SUITS), *JOKERS)

# The ranks of each pack, from low to high. A card's rank is the first letter of its name.
RANKS = {"standard": "23456789TJQKAX", "numbers": "A23456789TX"}
# The number that each rank stands for. Picture cards and jokers count on from the ten.
NUMBERS = {
    pack: {rank: ranks.index(rank) - ranks.index("2") + 2 for rank in ranks}
    for pack, ranks in RANKS.items()
}


class PackRules(Protocol):
    """The part of `Rules` that chooses the cards."""

    @property
    def pack(self) -> str: ...
    @property
    def jokers(self) -> bool: ...


def names_of(stack: Iterable[int]) -> tuple[str, ...]:
    return tuple([CARDS[card] for card in stack])


def stack_of(names: Iterable[str]) -> bytes:
    return bytes(map(CARDS.index, names))


_LOW_TO_HIGH = {
    name: stack_of(card for rank in ranks for card in CARDS if card[0] == rank)
    for name, ranks in RANKS.items()
}
_NAMES_LOW_TO_HIGH = {name: names_of(cards) for name, cards in _LOW_TO_HIGH.items()}
_PLACES = {
    name: bytes.maketrans(cards, bytes(range(len(cards)))) for name, cards in _LOW_TO_HIGH.items()
}


def pack_of(rules: PackRules) -> bytes:
    """Every card of a game, in the order of CARDS."""
    cards = bytes(sorted(_LOW_TO_HIGH[rules.pack]))
    return cards if rules.jokers else cards[: -len(JOKERS)]


def lowest_first(pot: bytes, pack: str) -> tuple[str, ...]:
    """A pot has two cards or more. For one, `itemgetter` would not give a tuple."""
    places, names = pot.translate(_PLACES[pack]), _NAMES_LOW_TO_HIGH[pack]
    if len(places) == 2:  # Most pots, for which sorting is the greater part of the cost.
        one, other = places
        return (names[one], names[other]) if one < other else (names[other], names[one])
    in_order: tuple[str, ...] = itemgetter(*sorted(places))(names)
    return in_order
