import random
from collections import Counter
from itertools import combinations

import pytest

from wartable_server.tournament.pairing import against_new_opponents, in_order

SIZES = range(2, 9)
WALTER = "Walter"


def meetings(groups):
    return Counter(
        frozenset(pair)
        for group in groups
        for pair in combinations(group if len(group) > 1 else (*group, WALTER), 2)
    )


def repeats(groups, earlier):
    met = meetings(earlier)
    return sum(met[pair] for pair in meetings(groups))


def assert_sound(groups, players, table_size):
    assert sorted(player for group in groups for player in group) == sorted(players)
    sizes = [len(group) for group in groups]
    assert max(sizes) <= table_size
    assert max(sizes) - min(sizes) <= 1
    assert (len(groups) - 1) * table_size < len(players), "a table too many"
    assert sizes.count(1) == (table_size == 2 and len(players) % 2)


def play(players, table_size, rounds):
    earlier = []
    for turn in range(rounds):
        groups = against_new_opponents(players, table_size, earlier, turn)
        yield groups, list(earlier)
        earlier += groups


@pytest.mark.parametrize("table_size", SIZES)
def test_any_number_of_players_sit_once_each_at_even_tables(table_size):
    dice = random.Random(table_size)
    for count in range(2, 257):
        players = dice.sample(range(1, 1000), count)
        first = in_order(players, table_size)
        assert_sound(first, players, table_size)
        assert [player for group in first for player in group] == players
        second = against_new_opponents(players, table_size, first, turn=dice.randrange(20))
        assert_sound(second, players, table_size)
        if len(first) >= 2 * table_size:
            assert repeats(second, first) == 0


@pytest.mark.parametrize("count", [*range(2, 23), 255, 256])
def test_pairs_meet_everyone_once_before_anyone_twice_and_walter_too(count):
    rounds = min(20, count - 1 + count % 2)
    for groups, earlier in play(range(count), 2, rounds):
        assert repeats(groups, earlier) == 0


@pytest.mark.parametrize(("count", "table_size", "rounds"), [(9, 3, 4), (26, 4, 6), (256, 8, 10)])
def test_bigger_tables_go_many_rounds_with_no_repeat(count, table_size, rounds):
    for groups, earlier in play(range(count), table_size, rounds):
        assert repeats(groups, earlier) == 0


def every_seating(players, sizes):
    if not players:
        yield []
    for size in set(sizes):
        other_sizes = list(sizes)
        other_sizes.remove(size)
        for company in combinations(players[1:], size - 1):
            others = [player for player in players[1:] if player not in company]
            for rest in every_seating(others, other_sizes):
                yield [(players[0], *company), *rest]


@pytest.mark.parametrize("table_size", [2, 3])
def test_as_people_come_and_go_no_seating_has_fewer_repeats(table_size):
    dice = random.Random(1)
    for _ in range(8):
        earlier = []
        for turn in range(8):
            players = sorted(dice.sample(range(9), dice.randint(5, 8)))
            groups = against_new_opponents(players, table_size, earlier, turn)
            assert_sound(groups, players, table_size)
            others = every_seating(players, [len(group) for group in groups])
            assert repeats(groups, earlier) == min(repeats(other, earlier) for other in others)
            earlier += groups
