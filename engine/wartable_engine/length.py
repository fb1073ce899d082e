"""About how long a game takes, looked up in a table that was made by simulation."""

from typing import NamedTuple

from wartable_engine.length_table import MEDIANS, TABULATED_RULES
from wartable_engine.options import RuleError
from wartable_engine.rules import MAX_SEATS, MIN_SEATS, Rules


class Length(NamedTuple):
    """Medians: half of all games are shorter."""

    battles: int
    steps: int
    first_out: int | None  # The battle of the first knock-out, if the game goes on after it.


def typical_length(rules: Rules, players: int) -> Length:
    """A time limit is left to the caller, who knows the pace."""
    if not MIN_SEATS <= players <= MAX_SEATS:
        raise RuleError(f"players must be from {MIN_SEATS} to {MAX_SEATS}.")
    rules = rules.in_effect()
    row = MEDIANS[tuple(getattr(rules, name) for name in TABULATED_RULES)]
    battles, steps, first_out = row[players - MIN_SEATS]
    if rules.battle_limit and rules.battle_limit < battles:
        battles, steps = rules.battle_limit, int(steps * rules.battle_limit / battles + 0.5)
    return Length(battles, steps, first_out if first_out < battles else None)
