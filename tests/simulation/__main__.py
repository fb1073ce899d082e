"""Runs as many seeds as asked: python -m tests.simulation --seeds N [--first S] [--trace]"""

import sys
import time
from collections import Counter

import click

from tests.simulation.lessons import simulate_class
from tests.simulation.run import simulate
from tests.simulation.tournament import simulate_tournament
from tests.simulation.trace import lines_of

_STORIES = {"rooms": simulate, "tournament": simulate_tournament, "class": simulate_class}
_PROGRESS_EVERY = 500
_PROBLEMS_SHOWN = 5


def _outcomes(seed, only, each_edge):
    if each_edge:
        for edge in range(1, _STORIES[only](seed, kill_at_edge=0).edges + 1):
            yield only, _STORIES[only](seed, kill_at_edge=edge)
    else:
        for story in [only] if only else _STORIES:
            if only or story != "class" or seed % 10 == 0:  # A class takes five times as long.
                yield story, _STORIES[story](seed)


@click.command()
@click.option("--seeds", type=click.IntRange(min=1), default=1000, help="How many seeds to run.")
@click.option("--first", type=click.IntRange(min=0), default=0, help="The seed to begin with.")
@click.option("--only", type=click.Choice(_STORIES), help="One kind of story, not all three.")
@click.option(
    "--each-edge", is_flag=True, help="No storm, but a kill at each start or end in turn."
)
@click.option("--trace", is_flag=True, help="Print everything that happens.")
def main(seeds, first, only, each_edge, trace):
    """Runs the real servers' code through seeded faults, and checks what the clients saw."""
    if each_edge and only in (None, "rooms"):
        raise click.UsageError("--each-edge needs --only tournament or --only class.")
    faults, totals = Counter(), Counter()
    for done, seed in enumerate(range(first, first + seeds), 1):
        for story, outcome in _outcomes(seed, only, each_edge):
            faults += outcome.faults
            if story == "rooms":
                totals.update(moves=outcome.report.moves, games=outcome.report.games)
                totals.update(scored=outcome.report.scored, parties=outcome.report.party_deals)
            else:
                totals.update(outcome.totals)
            if trace:
                click.echo("\n".join(lines_of(outcome.trace)))
            if outcome.problems:
                totals["failed"] += 1
                replay = (
                    f"--first {seed} --seeds 1 --only {story} --trace" + " --each-edge" * each_edge
                )
                click.echo(f"Seed {seed} FAILED. Replay it with {replay}")
                for problem in outcome.problems[:_PROBLEMS_SHOWN]:
                    click.echo(f"  {problem}")
        if done % _PROGRESS_EVERY == 0:
            click.echo(f"{done:,} seeds, {time.process_time():.0f} s of CPU", err=True)
    for kind, count in sorted(faults.items()):
        click.echo(f"{count:12,} {kind}")
    click.echo(
        f"{seeds:,} seeds, {faults.total():,} faults, {totals['moves']:,} moves, "
        f"{totals['games']:,} games replayed, {totals['scored']:,} scored, "
        f"{totals['parties']:,} dealt in parties, "
        f"{totals['rounds']:,} rounds of tournaments, "
        f"{totals['lessons']:,} lessons ({totals['by_the_clock']:,} ended by the clock), "
        f"{totals['answers']:,} answers ({totals['doubtful']:,} more in doubt), "
        f"{totals['deleted']:,} tables deleted: {totals['failed']:,} seeds failed"
    )
    sys.exit(1 if totals["failed"] else 0)


if __name__ == "__main__":
    main()
