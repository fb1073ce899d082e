import asyncio
import gc
import random
import shutil
import sys
import tempfile
import time
from pathlib import Path

import click

from tests.chaos.fleet import Fleet
from tests.chaos.run import run
from tests.chaos.sabotage import SABOTAGES
from wartable_server.launch.listeners import raise_open_files_limit

_EXAMPLES = 10


@click.command(context_settings={"show_default": True})
@click.option("--games", type=click.IntRange(1), default=200, help="Games at once.")
@click.option("--tournaments", type=click.IntRange(0), default=8, help="Tournaments at once.")
@click.option("--classes", type=click.IntRange(0), default=8, help="Classes at once.")
@click.option("--faults", type=click.IntRange(0), default=200, help="Faults to inject.")
@click.option("--servers", type=click.IntRange(1), default=3, help="Server processes.")
@click.option(
    "--workers", type=click.IntRange(1), default=1, help="In each. More turns steering on."
)
@click.option("--seed", type=int, help="Picks the faults and the players, but not the timing.")
@click.option("--sabotage", type=click.Choice(SABOTAGES), help="Break the server on purpose.")
def main(games, tournaments, classes, faults, servers, workers, seed, sabotage):
    """Kill and freeze real servers and a real Redis under real games, and count what was lost."""
    if sabotage and workers > 1:
        raise click.UsageError("A sabotage does not reach into workers.")
    seed = random.randrange(1_000_000) if seed is None else seed
    click.echo(f"Seed {seed}: {games} games at once on {servers} servers, {faults} faults.")
    raise_open_files_limit()
    gc.set_threshold(100_000)  # The histories only grow, and a pause would make clients time out.
    folder, began_at = Path(tempfile.mkdtemp(prefix="wartable-chaos-")), time.monotonic()
    with Fleet(folder, servers, sabotage, workers) as fleet:
        outcome = asyncio.run(
            run(
                fleet,
                games=games,
                tournaments=tournaments,
                classes=classes,
                fault_count=faults,
                seed=seed,
            )
        )

    report, totals = outcome.report, outcome.totals
    kinds = report.findings, outcome.tournament_findings, outcome.stuck
    for troubles in kinds:
        for trouble in troubles[:_EXAMPLES]:
            click.echo(trouble)
    figures = [
        ("faults injected", outcome.faults.total()),
        *((f"  {name}", count) for name, count in outcome.faults.most_common()),
        ("moves checked", report.moves),
        ("  flips sent by polling", outcome.polled_moves),
        ("games replayed from their seed", report.games),
        ("games dealt in parties", report.party_deals),
        ("moves lost", report.lost),
        ("moves doubled", report.doubled),
        ("moves changed", report.changed),
        ("games checked against the score", report.scored),
        ("scores or results wrong", report.miscounted),
        ("tournaments played to the end", totals["tournaments"]),
        ("rounds checked", totals["rounds"]),
        ("lessons checked", totals["lessons"]),
        ("  ended by the clock", totals["by_the_clock"]),
        ("answers checked", totals["answers"]),
        ("answers that were in doubt", totals["doubtful"]),
        ("moves polled in rounds, lessons", totals["polled_moves"]),
        ("tables seen to be deleted", totals["deleted"]),
        ("seats, results or reports wrong", len(outcome.tournament_findings)),
        ("games, rounds or lessons stuck", len(outcome.stuck)),
        ("other promises broken", report.broken),
        ("tracebacks", outcome.tracebacks),
        ("seconds", round(time.monotonic() - began_at)),
    ]
    for name, figure in figures:
        click.echo(f"{name:<32}{figure:>8,}")
    if not outcome.is_clean:
        (folder / "findings").write_text("".join(f"{each}\n" for kind in kinds for each in kind))
        sys.exit(f"Failed. The findings and the logs are in {folder}")
    shutil.rmtree(folder)


main(prog_name="python -m tests.chaos")
