"""`wartable simulate`, as it is typed."""

import json
import math
import os
import shlex
import signal
import subprocess
import sys
from contextlib import suppress
from dataclasses import asdict

import psutil
import pytest
from click.testing import CliRunner

from tests.engine import stranger
from tests.support.launching import until_ended
from tests.support.processes import PATIENCE_S
from wartable_client.cli import main
from wartable_client.cli.simulate_hands import parse_hands
from wartable_engine import Rules, seed_of
from wartable_engine.cards import names_of

ALL_BUT_ACES = " ".join(stranger.PACK[:48])


def run(flags):
    return CliRunner().invoke(main, ["simulate", "--workers", "1", *shlex.split(flags)])


def figures(flags):
    result = run(f"--json --seed 1 {flags}")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_the_json_has_the_promised_shape():
    assert figures("--games 3 --hand 'K 2 3 4 9' --hand 'K 5 6 7 8'") == {
        "games": 3,
        "battles": {"mean": 1, "median": 1},
        "wars": {"mean": 1},
        "wins": [3, 0],
        "draws": 0,
        "loops": 0,
    }


def test_compare_brings_the_rules_that_it_needs():
    hands = "--games 1 --hand '9 1' --hand '4 3'"
    assert figures(f"{hands} --compare sum")["wins"] == [1, 0]
    assert figures(f"{hands} --compare product")["wins"] == [0, 1]
    assert figures(f"{hands} --compare product --lowest-wins")["wins"] == [1, 0]
    assert figures("--games 1 --compare sum --hand '9 1' --hand '4 6'")["wars"] == {"mean": 1}


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [("--jokers", "needs mode quick"), ("--hand '9 1' --hand 4", "needs 2 cards in each --hand")],
)
def test_a_game_of_sums_that_cannot_be_played_is_refused(flags, complaint):
    result = run(f"--compare sum {flags}")
    assert result.exit_code == 2
    assert complaint in result.output


def test_in_the_numbers_pack_the_ace_is_the_one():
    assert figures("--games 1 --hand 'A A' --hand '2 10'")["wins"] == [1, 0]
    assert figures("--games 1 --pack numbers --hand '1♠ A' --hand '2 10'")["wins"] == [0, 1]


def test_a_tie_that_nobody_can_fight_counts_as_a_war():
    result = figures("--games 2 --hand 5 --hand 5")
    assert (result["wars"], result["wins"], result["draws"]) == ({"mean": 1}, [0, 0], 2)


def test_the_seed_alone_decides_the_figures():
    def output(flags):
        command = f"-m wartable_client simulate --games 350 --mode quick --players 3 {flags}"
        return subprocess.check_output([sys.executable, *command.split()], text=True)

    alone = output("--seed 7 --workers 1")
    assert output("--seed 7 --workers 3") == alone
    assert run("--games 350 --mode quick --players 3 --seed 8").stdout[50:] != alone[50:]


@pytest.mark.parametrize(
    ("flags", "battles"),
    [
        ("--won-cards under", 270.6),
        ("--short-war lose", 233),
        ("--won-cards under --short-war lose --face-down 1", 442.5),
    ],
)
def test_lengths_agree_with_published_ones(flags, battles):
    games = 800
    # Game lengths spread by about 0.8 of their mean. Allow three standard errors.
    error = 3 * 0.8 / math.sqrt(games)
    result = figures(f"--games {games} {flags}")
    assert result["battles"]["mean"] == pytest.approx(battles, rel=error)
    assert result["wars"]["mean"] / result["battles"]["mean"] == pytest.approx(1 / 16, rel=0.06)


@pytest.mark.parametrize(("face_down", "share"), [(1, 0.809), (2, 0.717), (3, 0.655)])
def test_four_aces_win_as_often_as_published(face_down, share):
    games = 500
    result = figures(
        f"--games {games} --won-cards under --short-war lose --face-down {face_down} "
        f"--shuffle-hands --hand 'A A A A' --hand '{ALL_BUT_ACES}'"
    )
    error = 3 * math.sqrt(share * (1 - share) / games)
    assert result["wins"][0] / games == pytest.approx(share, abs=error)


class Textbook(stranger.Table):
    def __init__(self, *args):
        super().__init__(*args)
        self.laid_by = {}

    def lay(self, seat):
        card = super().lay(seat)
        self.laid_by[card] = seat
        return card

    def picked_up(self, taker):
        return sorted(self.pot, key=self.laid_by.get)


@pytest.mark.parametrize("players", [2, 4])
def test_the_textbook_game_agrees_with_a_second_implementation(players):
    rules, games, lengths = asdict(Rules(won_cards="under")), 12, []
    for number in range(games):
        seed = seed_of("1", str(number))
        table, seen = Textbook(rules, stranger.deal(rules, range(players), seed), seed), set()
        while len(table.standing()) > 1 and (position := str(table.decks)) not in seen:
            seen.add(position)
            table.battle()
        if len(table.standing()) < 2:
            lengths.append(table.battles)
    result = figures(f"--games {games} --players {players} --no-shuffle")
    assert 0 < result["loops"] == games - len(lengths)
    assert result["battles"]["mean"] == sum(lengths) / len(lengths)


def test_a_loop_is_counted_as_nothing_else():
    flags = "--games 2 --no-shuffle --hand '2 4 3' --hand '5'"
    assert figures(flags) == {
        "games": 2,
        "battles": {"mean": None, "median": None},
        "wars": {"mean": None},
        "wins": [0, 0],
        "draws": 0,
        "loops": 2,
    }
    assert "Endless loops" in run(flags).stdout


def test_the_summary_accounts_for_every_game():
    text = run("--games 60 --seed 1 --jokers --face-down 2").stdout
    assert "--face-down 2 --jokers" in text
    bars = text.partition("Battles in a game\n")[2].splitlines()
    assert 5 < len(bars) <= 16
    assert sum(float(bar.split()[1].rstrip("%")) for bar in bars) == pytest.approx(100, abs=1)


@pytest.mark.parametrize("text", ["TH AS X1", "10h,as,joker", " 10♥\ufe0f , a♤\tx ", "Th,,As x1"])
def test_hands_may_be_typed_in_many_ways(text):
    assert names_of(parse_hands([text])[0]) == ("TH", "AS", "X1")


def test_a_bare_rank_leaves_named_cards_to_their_owners():
    assert [names_of(hand) for hand in parse_hands(["K k", "KC"])] == [("KD", "KH"), ("KC",)]


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        ("--hand 'TH 2' --hand 10h", "TH (10h) is given twice"),
        ("--hand 'AS 1S' --hand 2", "'1S' is not a card"),
        ("--pack numbers --hand 'K' --hand 2", "'K' is not a card of the numbers pack"),
        ("--pack numbers --hand 'AS 1s' --hand 2", "AS (1s) is given twice"),
        ("--hand 'A A A' --hand 'A A'", "more cards of rank A"),
        ("--hand , --hand 2", "at least one card"),
        ("--hand A", "once for each"),
        ("--hand A --hand K --players 3", "there are 2 hands"),
        ("--shuffle-hands", "needs a --hand"),
        ("--no-shuffle --won-cards pile", "under the deck"),
        ("--face-down 4", "--face-down"),
        ("--time-limit 60", "--time-limit"),
        ("--games 0", "--games"),
    ],
)
def test_a_mistake_is_named(flags, complaint):
    result = run(flags)
    assert result.exit_code == 2
    assert complaint in result.stderr


@pytest.fixture
def long_run():
    """The command once it has shown its progress, and its workers."""
    command = "-m wartable_client simulate --games 1000000000000 --workers 2"
    with subprocess.Popen(
        [sys.executable, *command.split()],
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A shell leaves Ctrl-C ignored in whatever it runs in the background.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            assert "of 1,000,000,000,000 games" in process.stderr.readline()
            workers = psutil.Process(process.pid).children(recursive=True)
            assert len(workers) >= 2
            yield process, workers
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def last_words(process):
    lines = process.communicate(timeout=PATIENCE_S)[1].splitlines()
    return [line for line in lines if line and not line.endswith("to go")]


def test_ctrl_c_ends_a_long_run_and_its_workers(long_run):
    process, workers = long_run
    os.killpg(process.pid, signal.SIGINT)
    assert last_words(process) == ["Aborted!"]
    until_ended(*workers)


def test_a_killed_worker_ends_the_run_with_one_line(long_run):
    process, workers = long_run
    max(workers, key=lambda each: each.cpu_times().user).kill()  # Not one of Python's helpers.
    [line] = last_words(process)
    assert line.startswith("Error: A worker was killed")
    assert process.returncode == 1
    until_ended(*workers)


def test_no_worker_outlives_a_killed_run(long_run):
    process, workers = long_run
    process.kill()
    until_ended(*workers)
