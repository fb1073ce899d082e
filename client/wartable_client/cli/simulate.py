"""`wartable simulate`: play many games with no server, and sum them up."""

import json
import os
import secrets
import sys
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from contextlib import closing
from time import monotonic

import click

from wartable_client.cli.rule_flags import rule_flags
from wartable_client.cli.simulate_games import Study, Tally, play_batches
from wartable_client.cli.simulate_hands import HandError, parse_hands
from wartable_client.cli.simulate_report import figures, summary
from wartable_engine import MAX_SEATS, MIN_SEATS, RuleError, Rules
from wartable_engine.rules import needed_by

_PROGRESS_AFTER_S = 1
_ERASE_LINE = "\r\x1b[K"


@click.command()
@click.option(
    "--games",
    type=click.IntRange(1, 10**12),
    default=10_000,
    metavar="N",
    help="How many games to play. Default: 10000.",
)
@click.option(
    "--players",
    type=click.IntRange(MIN_SEATS, MAX_SEATS),
    metavar="N",
    help="Seats at the table. Default: 2.",
)
@click.option("--seed", metavar="S", help="The same seed gives the same figures. Default: random.")
@rule_flags(without=("time_limit",))
@click.option(
    "--hand",
    "typed_hands",
    multiple=True,
    metavar="CARDS",
    help='One seat\'s cards in place of a deal, top first, as in "AS 10h K". Once for each seat.',
)
@click.option("--shuffle-hands", is_flag=True, help="Shuffle each --hand before each game.")
@click.option(
    "--no-shuffle",
    is_flag=True,
    help="The textbook game: pots go under the deck in a fixed order, so some games never end.",
)
@click.option(
    "--workers",
    type=click.IntRange(1, 256),
    metavar="N",
    help="Processes to play in. Default: one for each core.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
def simulate(
    games: int,
    players: int | None,
    seed: str | None,
    rules: dict[str, object],
    typed_hands: tuple[str, ...],
    shuffle_hands: bool,
    no_shuffle: bool,
    workers: int | None,
    as_json: bool,
) -> None:
    """Play many games, and say how long they took and who won."""
    if shuffle_hands and not typed_hands:
        raise click.UsageError("--shuffle-hands needs a --hand for each seat.")
    if no_shuffle and rules.setdefault("won_cards", "under") != "under":
        raise click.UsageError("--no-shuffle puts won cards under the deck, never on a pile.")
    if seed is not None and not seed.isprintable():
        raise click.BadParameter("It must be printable text.", param_hint="--seed")
    try:
        chosen = Rules().changed(needed_by(rules) | rules)
    except RuleError as error:
        raise click.UsageError(str(error)) from error
    hands = _hands(typed_hands, players, chosen)
    study = Study(
        rules=chosen,
        players=len(hands) or players or MIN_SEATS,
        seed=str(secrets.randbelow(10**9)) if seed is None else seed,
        hands=hands,
        shuffle_hands=shuffle_hands,
        textbook=no_shuffle,
    )
    try:
        with closing(play_batches(study, games, workers or _cores())) as batches:
            tally = _add_up(batches, games)
    except BrokenExecutor:
        click.echo(_ERASE_LINE if sys.stderr.isatty() else "", err=True, nl=False)
        raise click.ClickException(
            "A worker was killed, so there are no figures. If memory ran out, try fewer --workers."
        ) from None
    if as_json:
        click.echo(json.dumps(figures(study, tally)))
    else:
        bar = "█" if sys.stdout.encoding.lower() == "utf-8" else "#"
        click.echo("\n".join(summary(study, tally, bar)))


def _hands(typed: tuple[str, ...], players: int | None, rules: Rules) -> tuple[bytes, ...]:
    try:
        hands = parse_hands(typed, rules.pack)
    except HandError as error:
        raise click.BadParameter(str(error), param_hint="--hand") from error
    if hands and not MIN_SEATS <= len(hands) <= MAX_SEATS:
        raise click.UsageError(f"Give --hand once for each of {MIN_SEATS} to {MAX_SEATS} seats.")
    if hands and players not in (None, len(hands)):
        raise click.UsageError(f"--players is {players}, but there are {len(hands)} hands.")
    cards_up = rules.comparison.cards_up
    if any(len(hand) < cards_up for hand in hands):
        raise click.UsageError(f"--compare {rules.compare} needs {cards_up} cards in each --hand.")
    return hands


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _add_up(batches: Iterator[Tally], games: int) -> Tally:
    """Shows progress on stderr: a changing line on a terminal, an occasional one in a log."""
    on_terminal = sys.stderr.isatty()
    erase, interval_s = (_ERASE_LINE, 0.2) if on_terminal else ("", 10)
    tally, started_s, next_report_s = Tally(), monotonic(), float(_PROGRESS_AFTER_S)
    for batch in batches:
        tally.add(batch)
        if (elapsed_s := monotonic() - started_s) >= next_report_s:
            next_report_s = elapsed_s + interval_s
            left_s = elapsed_s * (games - tally.games) / tally.games
            progress = f"{tally.games:,} of {games:,} games, about {left_s:,.0f} s to go"
            click.echo(erase + progress, err=True, nl=not on_terminal)
    click.echo(erase, err=True, nl=False)
    return tally
