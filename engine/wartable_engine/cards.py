"""The pack. Inside the engine a card is a byte, its place in CARDS, and a stack is `bytes`."""

from collections.abc import Iterable

RANKS = "23456789TJQKA"
SUITS = "CDHS"
JOKERS = ("X1", "X2")
CARDS = (*(rank + suit for rank in RANKS for suit in SUITS), *JOKERS)

RANK_OF = {card: place // len(SUITS) for place, card in enumerate(CARDS)}
TWO = RANKS.index("2")
ACE = RANKS.index("A")


def pack(jokers: bool) -> bytes:
    return bytes(range(len(CARDS) if jokers else len(CARDS) - len(JOKERS)))


def names_of(stack: Iterable[int]) -> tuple[str, ...]:
    return tuple([CARDS[card] for card in stack])


def stack_of(names: Iterable[str]) -> bytes:
    return bytes(map(CARDS.index, names))
