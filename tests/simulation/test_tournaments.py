"""Tournaments under faults, and proof that these checks can fail."""

import pytest

from tests.chaos.sabotage import draw_again_on_repeat
from tests.simulation.test_sabotage import LastWriterWins
from tests.simulation.tournament import simulate_tournament
from wartable_protocol.requests import NextRound
from wartable_server.hub.controller import Controller
from wartable_server.tournament import apply, rounds, standings, view

SEEDS, SEEDS_A_TEST = 30, 10


@pytest.mark.parametrize("first", range(0, SEEDS, SEEDS_A_TEST))
def test_everyone_is_seated_once_every_result_counts_once_and_it_ends(first):
    faults = played = 0
    for seed in range(first, first + SEEDS_A_TEST):
        outcome = simulate_tournament(seed)
        replay = f"python -m tests.simulation --first {seed} --seeds 1 --only tournament --trace"
        assert outcome.problems == [], replay
        faults, played = faults + outcome.faults.total(), played + outcome.totals["rounds"]
    assert faults > 5 * SEEDS_A_TEST
    assert played > 2 * SEEDS_A_TEST


@pytest.mark.parametrize("seed", [11, 17])
def test_a_server_killed_at_each_write_of_a_rounds_start_or_end(seed):
    calm = simulate_tournament(seed, kill_at_edge=0)
    assert calm.edges >= 8
    for edge in range(1, calm.edges + 1):
        outcome = simulate_tournament(seed, kill_at_edge=edge)
        assert outcome.faults == {"killed at an edge": 1}
        assert outcome.problems == [], edge


def is_caught(symptom, **sabotage):
    return any(
        symptom in "\n".join(simulate_tournament(seed, **sabotage).problems) for seed in range(100)
    )


def test_without_the_compare_and_set_what_was_seen_is_lost():
    assert is_caught("lost: ", keyspace_class=LastWriterWins)


def test_a_round_that_is_drawn_again_seats_people_twice(monkeypatch):
    draw_again_on_repeat(monkeypatch.setitem)
    assert is_caught("was dealt in")


def test_a_round_that_is_opened_at_once_names_tables_that_do_not_exist(monkeypatch):
    def draw_and_open(tournament, request, context):
        drawn = rounds.next_round(tournament, request, context)
        return rounds.open_round(drawn, rounds.OpenRound(request.round), context)

    monkeypatch.setitem(apply.HANDLERS, NextRound, draw_and_open)
    assert is_caught("was named before it existed")


def test_a_win_that_is_counted_twice_is_noticed(monkeypatch):
    def doubled(tournament):
        return {p: s._replace(wins=2 * s.wins) for p, s in standings.standings(tournament).items()}

    monkeypatch.setattr(view, "standings", doubled)
    assert is_caught("but earned")


def test_a_controller_that_waits_to_be_told_is_left_waiting(monkeypatch):
    monkeypatch.setattr(Controller, "_look", lambda _: None)
    assert is_caught("stuck")
