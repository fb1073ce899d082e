import pytest

from tests.server.room.bench import Bench, refused
from tests.support.deals import is_won_by
from wartable_protocol import requests
from wartable_server.room import view
from wartable_server.room.replay import Replay, finished_game
from wartable_server.store.format import write_of


@pytest.fixture
def party():
    return Bench("Ada", "Ben", "Cy", battle_limit=2, first_to=2)


def win(bench, *winners):
    bench.start("Ada", where=is_won_by(*winners))
    bench.play_out()


def score(bench):
    return [seat.wins for seat in bench.seen.seats], bench.seen.played, bench.seen.champion


def test_a_win_is_told_with_the_end_of_its_game_and_a_draw_is_a_win_for_each(party):
    win(party, 1)
    assert party.updates[-1].room.seats[1].wins == 1
    win(party, 0, 2)
    assert score(party) == ([1, 1, 1], 2, None)


def test_a_game_stopped_before_any_battle_counts_for_nobody(party):
    party.start("Ada")
    party.send("Ada", requests.Finish())
    assert (score(party), view.results(party.room, requests.Results()).results) == (
        ([0, 0, 0], 0, None),
        [],
    )


def test_a_champion_must_be_ahead_and_the_next_deal_starts_again(party):
    win(party, 0, 1)
    win(party, 0, 1)
    assert score(party) == ([2, 2, 0], 2, None)
    win(party, 1)
    assert score(party) == ([2, 3, 0], 3, 1)
    assert party.start("Ada").room.champion is None
    assert score(party) == ([0, 0, 0], 0, None)


def test_a_newcomer_inherits_neither_the_wins_nor_the_title(party):
    win(party, 1)
    win(party, 1)
    party.send("Ben", requests.Leave())
    party.join("Dee")
    assert score(party) == ([0, 0, 0], 2, None)


def test_walter_scores_for_himself_but_not_with_a_hand_that_was_left(party):
    party.send("Ada", requests.AddWalter())
    win(party, 3)
    party.start("Ada", where=is_won_by(1))
    party.send("Ben", requests.Leave())
    party.play_out()
    party.send("Ada", requests.AddWalter())
    assert score(party) == ([0, 0, 0, 1], 2, None)
    left = view.results(party.room, requests.Results()).results[0].players[1]
    assert (left.name, left.face) == ("Ben", "walter")


def test_only_the_host_resets_the_score_and_only_between_games(party):
    win(party, 2)
    with refused("not_host"):
        party.send("Ben", requests.ResetScore())
    party.start("Ada")
    with refused("game_started"):
        party.send("Ada", requests.ResetScore())
    party.play_out()
    party.send("Ada", requests.ResetScore())
    assert (score(party), len(view.results(party.room, requests.Results()).results)) == (
        ([0, 0, 0], 0, None),
        2,
    )


def test_fifty_results_are_kept_with_their_records_and_cost_a_flip_nothing():
    bench = Bench("Ada", "Ben", battle_limit=2)

    def bytes_of_a_flip():
        before = bench.room
        bench.flip("Ada")
        write = write_of(before, bench.room, b"12345678")
        assert (write.table, write.archive) == (b"", b"")
        return len(write.play)

    sizes = []
    for _ in range(52):
        bench.start("Ada")
        sizes.append(bytes_of_a_flip())
        bench.play_out()
    assert max(sizes) - min(sizes) <= 2  # `seq` has grown.
    results = view.results(bench.room, requests.Results()).results
    assert ([each.game for each in results], bench.seen.played) == (list(range(52, 2, -1)), 52)
    for result in results:
        past = finished_game(bench.room, result.game)
        record = Replay(past.deal).record(past, 100).record
        assert list(record["result"]["winners"]) == list(result.winners)
    with refused("no_record"):
        finished_game(bench.room, 2)
