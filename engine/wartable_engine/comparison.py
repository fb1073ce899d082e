"""Who wins a battle: how many cards each seat turns up, and what they are worth."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from math import prod

from wartable_engine.cards import CARDS, NUMBERS

Worth = int | Fraction


@dataclass(frozen=True, slots=True)
class Comparison:
    """The house rules that decide a battle, resolved into all that a step needs of them."""

    cards_up: int
    worth: Callable[[bytes], Worth]  # Of the cards that one seat has turned up.
    best: Callable[[list[Worth]], Worth]  # The worth that wins, of those that are showing.


def _largest_number(numbers: list[int]) -> int:
    digits = sorted(number % 10 for number in numbers)  # A ten is the digit 0.
    return int("".join(map(str, reversed(digits))))


# For each `compare` but "card": how many cards are turned up, and what their numbers come to.
_ARITHMETIC: dict[str, tuple[int, Callable[[list[int]], Worth]]] = {
    "sum": (2, sum),
    "difference": (2, lambda numbers: max(numbers) - min(numbers)),
    "product": (2, prod),
    "fraction": (2, lambda numbers: Fraction(min(numbers), max(numbers))),
    "tens": (2, _largest_number),
    "hundreds": (3, _largest_number),
}


@cache
def comparison_of(
    compare: str, pack: str, *, twos_beat_aces: bool, lowest_wins: bool
) -> Comparison:
    ranks = NUMBERS[pack]
    numbers = {card: ranks[name[0]] for card, name in enumerate(CARDS) if name[0] in ranks}
    best = min if lowest_wins else _two_or_highest if twos_beat_aces else max
    if compare == "card":
        worths = {bytes([card]): number for card, number in numbers.items()}
        return Comparison(1, worths.__getitem__, best)
    return Comparison(_ARITHMETIC[compare][0], partial(_work_out, compare, numbers), best)


def _work_out(compare: str, numbers: dict[int, int], cards: bytes) -> Worth:
    """Not a closure, because rules that have been played by must still pickle."""
    return _ARITHMETIC[compare][1]([numbers[card] for card in cards])


def _two_or_highest(worths: list[Worth]) -> Worth:
    highest = max(worths)
    return 2 if highest == NUMBERS["standard"]["A"] and 2 in worths else highest
