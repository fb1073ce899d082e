"""Rewrite the tables behind `typical_length` and the page's copy: python -m scripts.length_table"""

import json
from collections.abc import Mapping
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from pathlib import Path
from statistics import median_low

from wartable_engine import (
    MAX_SEATS,
    MIN_SEATS,
    RULE_OPTIONS,
    Option,
    RuleError,
    Rules,
    deal,
    seed_of,
    step,
)

Values = tuple[object, ...]
Row = tuple[tuple[int, ...], ...]

ROOT = Path(__file__).parent.parent
TABLE = ROOT / "engine/wartable_engine/length_table.py"
PAGE_TABLE = ROOT / "client/page/engine/length-table.js"
# Limits are applied when looking up. A test checks that no other rule moves a length by much.
NAMES = (
    *("mode", "face_down", "won_cards", "short_war", "jokers", "twos_beat_aces", "pack"),
    "compare",
)
OPTIONS = [option for name in NAMES for option in RULE_OPTIONS if option.name == name]
# Most tables change one rule at most, so those rows get the most games.
GAMES_FOR_COMMON_RULES = 500
GAMES_FOR_OTHER_RULES = 100

HEAD = f'''\
"""Written by scripts/length_table.py. Do not edit."""

# ruff: noqa: E501
# fmt: off
TABULATED_RULES = {NAMES}

# For each number of players from two: median battles, steps, and battle of the first knock-out.
MEDIANS: dict[tuple[object, ...], tuple[tuple[int, int, int], ...]] = {{
'''
PAGE_HEAD = f"""\
// Written by scripts/length_table.py. Do not edit.

// prettier-ignore
export const TABULATED_RULES = {json.dumps(NAMES)};

/** For each number of players from two: median battles, steps, and battle of the first knock-out.
 * @type {{Record<string, number[][]>}} */
// prettier-ignore
export const MEDIANS = {{
"""


def values_of(option: Option) -> Values:
    if option.minimum is not None and option.maximum is not None:
        return tuple(range(option.minimum, option.maximum + 1))
    return option.choices or (False, True)


def length_of(rules: Rules, players: int, number: int) -> tuple[int, int, int]:
    game = deal(rules, range(players), seed_of("length table", str(number)))
    while not game.result:
        game, _ = step(game)
    return game.battles, game.steps, min(hand.out_at or game.battles for hand in game.hands)


def row_for(values: Values) -> Row | None:
    """None if these rules cannot be played, or are the same game as another row's."""
    try:
        rules = Rules().changed(dict(zip(NAMES, values, strict=True)))
    except RuleError:
        return None
    if rules != rules.in_effect():
        return None
    changes = sum(getattr(rules, option.name) != option.default for option in OPTIONS)
    games = GAMES_FOR_COMMON_RULES if changes <= 1 else GAMES_FOR_OTHER_RULES
    medians = []
    for players in range(MIN_SEATS, MAX_SEATS + 1):
        lengths = [length_of(rules, players, number) for number in range(games)]
        medians.append(tuple(map(median_low, zip(*lengths, strict=True))))
    return tuple(medians)


def write(table: Mapping[Values, Row]) -> None:
    rows = "".join(f"    {values}: {row},\n" for values, row in table.items())
    TABLE.write_text((HEAD + rows + "}\n").replace("'", '"'))
    rows = "".join(
        f'  "{",".join(map(str, values)).lower()}": {json.dumps(row)},\n'
        for values, row in table.items()
    )
    PAGE_TABLE.write_text(PAGE_HEAD + rows + "};\n")


def main() -> None:
    every = list(product(*map(values_of, OPTIONS)))
    with ProcessPoolExecutor() as pool:
        rows = list(pool.map(row_for, every))
    write({values: row for values, row in zip(every, rows, strict=True) if row})


if __name__ == "__main__":
    main()
