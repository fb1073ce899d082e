import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.simulation.run import simulate
from wartable_server.hub import room_audience

SEEDS, SEEDS_A_TEST = 60, 20


@pytest.mark.parametrize("first", range(0, SEEDS, SEEDS_A_TEST))
def test_nothing_is_lost_and_all_comes_right(first):
    faults = games = scored = party_deals = windows = 0
    for seed in range(first, first + SEEDS_A_TEST):
        outcome = simulate(seed)
        replay = f"python -m tests.simulation --first {seed} --seeds 1 --trace"
        assert outcome.problems == [], replay
        faults, games = faults + outcome.faults.total(), games + outcome.report.games
        scored += outcome.report.scored
        party_deals += outcome.report.party_deals
        windows += sum(what == "waits for a batch to fill" for _, _, what, _ in outcome.trace)
    # A quiet run would pass as well, and show nothing.
    assert faults > 10 * SEEDS_A_TEST
    assert games > 2 * SEEDS_A_TEST
    assert scored > 2 * SEEDS_A_TEST
    assert party_deals > 0
    assert windows > 10 * SEEDS_A_TEST


def test_the_same_holds_when_two_are_a_crowd_and_most_is_held_back(monkeypatch):
    for name, value in {"_FEW": 1, "_SLICE": 1, "_WRITES_PER_S": 20, "_QUIET_BURST": 2}.items():
        monkeypatch.setattr(room_audience, name, value)
    monkeypatch.setattr(room_audience, "_MOST_HELD", 3)
    for seed in range(SEEDS_A_TEST):
        assert simulate(seed).problems == [], seed


def soak(*flags, hash_seed):
    return subprocess.run(
        [sys.executable, "-m", "tests.simulation", *flags],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONHASHSEED": str(hash_seed)},
        capture_output=True,
        text=True,
        check=True,
    ).stdout.splitlines()


def test_a_seed_replays_exactly_in_another_process_and_on_its_own():
    after_others = soak("--first", "4", "--seeds", "4", "--trace", hash_seed=1)
    alone = soak("--first", "6", "--seeds", "2", "--trace", hash_seed=2)

    def traced(lines):
        return [line for line in lines if "." in line[:8]]

    assert len(traced(alone)) > 1000
    assert traced(after_others)[-len(traced(alone)) :] == traced(alone)
    assert alone[-1].endswith("0 seeds failed")


def test_an_idle_server_listens_again_after_an_outage_that_its_heartbeat_missed():
    assert simulate(703).problems == []
