"""How much CPU does a step of a default two-player game take? Run: python bench/engine.py"""

import platform
import sys
from time import process_time

from wartable_engine import Rules, deal, seed_of, step

GAMES = 2_000
BUDGET_US = 30


def main() -> None:
    rules, steps = Rules(), 0
    started_s = process_time()
    for number in range(GAMES):
        game = deal(rules, (0, 1), seed_of("benchmark", str(number)))
        while not game.result:
            game, _ = step(game)
        steps += game.steps
    cpu_s = process_time() - started_s
    step_us = cpu_s / steps * 1e6
    print(
        f"{GAMES:,} games, {steps:,} steps: {cpu_s:.1f} s of CPU, "
        f"{step_us:.1f} microseconds a step, on Python {platform.python_version()}"
    )
    if step_us > BUDGET_US:
        sys.exit(f"That is over the budget of {BUDGET_US} microseconds.")


if __name__ == "__main__":
    main()
