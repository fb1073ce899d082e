"""A class's lessons under faults, and proof that these checks can fail."""

from collections import Counter

from tests.chaos.sabotage import count_tables_again
from tests.simulation.lessons import simulate_class
from wartable_server.tournament import apply, lessons

SEEDS = 8


def test_nobody_is_at_two_tables_every_answer_counts_once_and_lessons_end():
    totals = Counter()
    for seed in range(SEEDS):
        outcome = simulate_class(seed)
        replay = f"python -m tests.simulation --first {seed} --seeds 1 --only class --trace"
        assert outcome.problems == [], replay
        totals += outcome.totals + Counter(faults=outcome.faults.total())
    assert totals["faults"] > 5 * SEEDS
    assert totals["lessons"] > totals["by_the_clock"] > 0
    assert totals["answers"] > 20 * SEEDS
    assert totals["doubtful"] < totals["answers"] / 10


def test_a_server_killed_at_each_write_in_the_life_of_a_lesson_and_its_tables():
    calm = simulate_class(11, kill_at_edge=0)
    assert calm.edges >= 20
    for edge in range(1, calm.edges + 1):
        outcome = simulate_class(11, kill_at_edge=edge)
        assert outcome.faults == {"killed at an edge": 1}
        assert outcome.problems == [], edge


def is_caught(symptom):
    return any(symptom in "\n".join(simulate_class(seed).problems) for seed in range(30))


def test_a_table_that_is_counted_twice_is_noticed(monkeypatch):
    count_tables_again(monkeypatch.setitem)
    assert is_caught("who gave at most")


def test_a_table_that_is_deleted_before_it_is_counted_is_noticed(monkeypatch):
    def count_nothing(tournament, request, context):
        return lessons.count_table(tournament, lessons.CountTable(request.code, (), ()), context)

    monkeypatch.setitem(apply.HANDLERS, lessons.CountTable, count_nothing)
    assert is_caught("who gave at least")


def test_a_child_who_is_paired_in_the_middle_of_a_game_is_noticed(monkeypatch):
    def ready_and_done(tournament, request, context):
        done = lessons.child_is_done(tournament, lessons.ChildIsDone(request.code, 1), context)
        return lessons.table_is_ready(done, request, context)

    monkeypatch.setitem(apply.HANDLERS, lessons.TableIsReady, ready_and_done)
    assert is_caught("a child is in two games")
