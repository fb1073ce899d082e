"""What face-up cards are worth, and whose win. The engine works both out."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from wartable_engine import RULE_OPTIONS, Play, Rules
from wartable_engine.cards import stack_of
from wartable_protocol.views import ShownCard


def worth_of(shown: ShownCard | Play, rules: Mapping[str, Any] | Rules) -> int | Fraction:
    """Raises ValueError if these rules would never turn up such cards."""
    comparison = _known(rules).comparison
    try:
        if len(shown.face_up) == comparison.cards_up:
            return comparison.worth(stack_of(shown.face_up))
    except (KeyError, ValueError):
        pass
    raise ValueError(f"These rules cannot turn up {shown.face_up}.")


def best_seats(shown: Iterable[ShownCard | Play], rules: Mapping[str, Any] | Rules) -> list[int]:
    """The seat whose cards win, or the seats that tie. Only a seat's latest cards count."""
    known = _known(rules)
    plays = list(shown)
    seats = [each.seat for each in plays]
    # A war's table still has the cards of those who lost before it.
    depth = max(map(seats.count, seats), default=0)
    worths = {each.seat: worth_of(each, known) for each in plays if seats.count(each.seat) == depth}
    best = known.comparison.best(list(worths.values())) if worths else None
    return [seat for seat, worth in worths.items() if worth == best]


def _known(rules: Mapping[str, Any] | Rules) -> Rules:
    if isinstance(rules, Rules):
        return rules
    return Rules(**{each.name: rules[each.name] for each in RULE_OPTIONS if each.name in rules})
