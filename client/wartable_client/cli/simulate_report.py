"""A simulation's figures, for a person and for a program."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, count

from wartable_client.cli.rule_flags import describe_rules
from wartable_client.cli.simulate_games import Study, Tally

_MAX_BARS = 16
_BAR_WIDTH = 44


def figures(study: Study, tally: Tally) -> dict[str, object]:
    """Averages are over finished games, and None if every game looped."""
    finished = tally.lengths.total()
    return {
        "games": tally.games,
        "battles": {
            "mean": _mean(tally.lengths) if finished else None,
            "median": _median(tally.lengths) if finished else None,
        },
        "wars": {"mean": tally.wars / finished if finished else None},
        "wins": [tally.wins[seat] for seat in range(study.players)],
        "draws": tally.draws,
        "loops": tally.loops,
    }


def summary(study: Study, tally: Tally, bar: str) -> Iterator[str]:
    lengths = tally.lengths
    yield f"Games    {tally.games:,}, with {study.players} players and --seed {study.seed}"
    yield f"Rules    {describe_rules(study.rules)}{', no shuffling' if study.textbook else ''}"
    if lengths:
        yield (
            f"Battles  mean {_mean(lengths):,.1f}, median {_median(lengths):,g}, "
            f"shortest {min(lengths):,}, longest {max(lengths):,}"
        )
        yield f"Wars     mean {tally.wars / lengths.total():,.1f}"
    yield ""
    outcomes = {f"Seat {seat} wins": tally.wins[seat] for seat in range(study.players)}
    outcomes["Draws"] = tally.draws
    if study.textbook:
        outcomes["Endless loops"] = tally.loops
    for outcome, games in outcomes.items():
        yield f"{outcome:<13} {games:>11,} {games / tally.games:>7.1%}"
    if lengths:
        yield "\nBattles in a game"
        yield from _histogram(lengths, bar)


def _histogram(lengths: Counter[int], bar: str) -> Iterator[str]:
    # The longest hundredth would stretch the scale, so it shares the last bar.
    low, high = min(lengths), _nth(lengths, lengths.total() * 99 // 100)
    widths = (digit * 10**power for power in count() for digit in (1, 2, 5))
    width = next(width for width in widths if high // width - low // width < _MAX_BARS)
    bars: Counter[int] = Counter()
    for battles, games in lengths.items():
        bars[min(battles, high) // width * width] += games
    for start in range(min(bars), max(bars) + 1, width):
        label = f"{start:,}" if width == 1 else f"{start:,}-{start + width - 1:,}"
        if start == max(bars) and max(lengths) >= start + width:
            label = f"{start:,}+"
        drawn = bar * round(_BAR_WIDTH * bars[start] / max(bars.values()))
        yield f"{label:>13} {bars[start] / lengths.total():>6.1%} {drawn}".rstrip()


def _mean(lengths: Counter[int]) -> float:
    return sum(battles * games for battles, games in lengths.items()) / lengths.total()


def _median(lengths: Counter[int]) -> float:
    return (_nth(lengths, (lengths.total() - 1) // 2) + _nth(lengths, lengths.total() // 2)) / 2


def _nth(lengths: Counter[int], index: int) -> int:
    """The length at this index among all games, shortest first, without listing them all."""
    ordered = sorted(lengths)
    return ordered[bisect_right(list(accumulate(lengths[each] for each in ordered)), index)]
