"""The packs. Inside the engine a card is a byte, its place in CARDS, and a stack is `bytes`."""

from collections.abc import Iterable

from wartable_engine.rules import Rules

SUITS = "CDHS"
JOKERS = ("X1", "X2")
CARDS = (*(rank + suit for rank in "23456789TJQKA" for suit in SUITS), *JOKERS)

# The ranks of each pack, from low to high. A card's rank is the first letter of its name.
RANKS = {"standard": "23456789TJQKAX", "numbers": "A23456789TX"}


def names_of(stack: Iterable[int]) -> tuple[str, ...]:
    return tuple([CARDS[card] for card in stack])


def stack_of(names: Iterable[str]) -> bytes:
    return bytes(map(CARDS.index, names))


_LOW_TO_HIGH = {
    name: stack_of(card for rank in ranks for card in CARDS if card[0] == rank)
    for name, ranks in RANKS.items()
}


def pack_of(rules: Rules) -> bytes:
    """Every card of a game, in the order of CARDS."""
    cards = bytes(sorted(_LOW_TO_HIGH[rules.pack]))
    return cards if rules.jokers else cards[: -len(JOKERS)]


def lowest_first(stack: bytes, rules: Rules) -> tuple[str, ...]:
    return names_of(sorted(stack, key=_LOW_TO_HIGH[rules.pack].index))
