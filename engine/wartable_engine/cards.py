"""The packs. Inside the engine a card is a byte, its place in CARDS, and a stack is `bytes`."""

from collections.abc import Iterable

from wartable_engine.rules import Rules

SUITS = "CDHS"
JOKERS = ("X1", "X2")
CARDS = (*(rank + suit for rank in "23456789TJQKA" for suit in SUITS), *JOKERS)

# The ranks of each pack, from low to high. A card's rank is the first letter of its name.
RANKS = {"standard": "23456789TJQKAX", "numbers": "A23456789TX"}
STRENGTHS = {pack: {rank: ranks.index(rank) for rank in ranks} for pack, ranks in RANKS.items()}


def names_of(stack: Iterable[int]) -> tuple[str, ...]:
    return tuple([CARDS[card] for card in stack])


def stack_of(names: Iterable[str]) -> bytes:
    return bytes(map(CARDS.index, names))


_LOW_TO_HIGH = {
    name: stack_of(card for rank in ranks for card in CARDS if card[0] == rank)
    for name, ranks in RANKS.items()
}
_PLACES = {
    name: bytes.maketrans(cards, bytes(range(len(cards)))) for name, cards in _LOW_TO_HIGH.items()
}


def pack_of(rules: Rules) -> bytes:
    """Every card of a game, in the order of CARDS."""
    cards = bytes(sorted(_LOW_TO_HIGH[rules.pack]))
    return cards if rules.jokers else cards[: -len(JOKERS)]


def lowest_first(stack: bytes, rules: Rules) -> tuple[str, ...]:
    cards, places = _LOW_TO_HIGH[rules.pack], stack.translate(_PLACES[rules.pack])
    return tuple([CARDS[cards[place]] for place in sorted(places)])
