"""How much CPU do 10,000 default two-player games take? Run: python bench/engine.py"""

import platform
import sys
from time import process_time

from wartable_engine import Rules, deal, seed_of, step

GAMES = 10_000
BUDGET_S = 30


def main() -> None:
    rules, steps = Rules(), 0
    started_s = process_time()
    for number in range(GAMES):
        game = deal(rules, (0, 1), seed_of("benchmark", str(number)))
        while not game.result:
            game, _ = step(game)
        steps += game.steps
    cpu_s = process_time() - started_s
    print(
        f"{GAMES:,} games, {steps:,} steps: {cpu_s:.1f} s of CPU, "
        f"{cpu_s / steps * 1e6:.1f} microseconds a step, on Python {platform.python_version()}"
    )
    if cpu_s > BUDGET_S:
        sys.exit(f"That is over the budget of {BUDGET_S} s.")


if __name__ == "__main__":
    main()
