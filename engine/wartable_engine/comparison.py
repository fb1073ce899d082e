"""Who wins a battle: how many cards each seat turns up, and what they are worth."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from wartable_engine.cards import CARDS, NUMBERS


@dataclass(frozen=True, slots=True)
class Comparison:
    """The house rules that decide a battle, resolved into all that a step needs of them."""

    cards_up: int
    worth: Callable[[bytes], int]  # Of the cards that one seat has turned up.
    best: Callable[[list[int]], int]  # The worth that wins, of those that are showing.


@cache
def comparison_of(pack: str, *, twos_beat_aces: bool, lowest_wins: bool) -> Comparison:
    numbers = NUMBERS[pack]
    worths = {
        bytes([card]): numbers[name[0]] for card, name in enumerate(CARDS) if name[0] in numbers
    }
    highest = _two_or_highest if twos_beat_aces else max
    return Comparison(1, worths.__getitem__, min if lowest_wins else highest)


def _two_or_highest(worths: list[int]) -> int:
    highest = max(worths)
    return 2 if highest == NUMBERS["standard"]["A"] and 2 in worths else highest
