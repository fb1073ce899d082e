"""A seat's face-up cards in the order, and with the signs, in which their sum is written."""

from collections.abc import Mapping
from typing import Any

import wartable_client as sdk
from wartable_client.terminal import words

SIGNS = {"sum": "+", "difference": "−", "product": "×", "fraction": "/", "tens": "", "hundreds": ""}  # noqa: RUF001
_NOUNS = {"tens": "number", "hundreds": "number"}


def is_arithmetic(rules: Mapping[str, Any]) -> bool:
    return rules.get("compare") in SIGNS


def in_order(play: sdk.ShownCard, rules: Mapping[str, Any]) -> list[str]:
    """From left to right, or from the top of a fraction."""
    compare, pack = rules["compare"], words.pack_in(rules)
    if compare in ("sum", "product"):
        return list(play.face_up)
    return sorted(
        play.face_up,
        key=lambda card: int(words.rank_and_suit(card, pack)[0]),
        reverse=compare != "fraction",
    )


def written(play: sdk.ShownCard, rules: Mapping[str, Any]) -> str:
    """Such as "7 + 5 = 12", "2/4 = 1/2" or "70". One card is just its name."""
    pack = words.pack_in(rules)
    if not is_arithmetic(rules):
        return " ".join(words.card_name(card, pack) for card in play.face_up)
    sign = SIGNS[rules["compare"]]
    numbers = [words.rank_and_suit(card, pack)[0] for card in in_order(play, rules)]
    question = (sign if sign in ("/", "") else f" {sign} ").join(numbers)
    answer = str(sdk.worth_of(play, rules))
    return question if question == answer else f"{question} = {answer}"


def aim(rules: Mapping[str, Any]) -> str:
    """What wins, unless that is the highest card."""
    compare, is_lowest = str(rules.get("compare", "card")), rules.get("lowest_wins")
    if compare == "card" and not is_lowest:
        return ""
    noun = _NOUNS.get(compare, words.printable(compare))
    return f"{'Lowest' if is_lowest else 'Highest'} {noun} wins"
