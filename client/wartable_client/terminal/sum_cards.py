"""Draws the cards of a maths game as the sum is written."""

from collections.abc import Mapping
from typing import Any

from rich.text import Text

import wartable_client as sdk
from wartable_client.terminal import cards, sums, words
from wartable_engine import Rules

_CARDS_UP = {
    compare: Rules(mode="quick", pack="numbers").changed({"compare": compare}).comparison.cards_up
    for compare in sums.SIGNS
}


def laid_out(
    play: sdk.ShownCard | None, rules: Mapping[str, Any], size: cards.Size
) -> cards.Drawing:
    """With no play, it is the places where the cards will lie."""
    compare, pack = rules["compare"], words.pack_in(rules)
    if play:
        faces = [cards.face(card, pack, size) for card in sums.in_order(play, rules)]
    else:
        faces = [cards.outline(size)] * _CARDS_UP[compare]
    if compare == "fraction":
        return [*faces[0], Text("━" * size.width, "bold"), *faces[1]]
    if sign := sums.SIGNS[compare]:
        faces.insert(1, [Text(f" {sign} ", "bold")])
    return cards.side_by_side(faces)
