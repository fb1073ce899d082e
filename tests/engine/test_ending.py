"""How games end, and who takes which place."""

import pytest

from tests.engine.stacking import after, card_counts, kinds, stacked
from wartable_engine import Ended, Forfeited, Out, Result, step, stop


def test_two_players_who_run_out_together_draw():
    game, events = step(stacked("5", "5"))
    assert kinds(events) == "Revealed Carried Out Out Ended"
    assert game.result == Result((0, 1), "last_standing", ((0, 1),))
    assert game.fighting == ()


def test_only_the_last_tie_shares_a_draw():
    game, _ = step(stacked("K", "K", "3"))
    assert game.result == Result((0, 1), "last_standing", ((0, 1), (2,)))
    game, _ = after(stacked("K 9", "K 3", "K 9"), steps=2)
    assert game.result.winners == (0, 2)


def test_the_last_one_standing_takes_a_pot_left_in_the_middle():
    game, events = step(stacked("K", "K", "3 4"))
    assert kinds(events) == "Revealed Carried Out Out Taken Ended"
    assert card_counts(game) == [0, 0, 4]
    assert game.result.winners == (2,)


def test_places_go_by_cards_held_and_then_to_the_latest_out():
    game = stacked("2", "3 3", "A A 9", "4 4 4", "5 5", "6 6 6 6")
    game, _ = stop(after(game, steps=2)[0], "stopped")
    assert game.result.places == ((2,), (5,), (3,), (1, 4), (0,))


@pytest.mark.parametrize("won_cards", ["pile", "under"])
def test_a_quick_game_goes_once_through_the_deck(won_cards):
    game, _ = after(stacked("A 2 K", "3 4 5", mode="quick", won_cards=won_cards), steps=3)
    assert card_counts(game) == [4, 2]
    assert game.result == Result((0,), "deck_played", ((0,), (1,)))


def test_in_a_quick_game_a_player_who_is_out_can_win():
    game, events = step(stacked("A", "3 K", "4 2", "5", mode="quick"))
    assert Out(seat=0) in events
    game, _ = step(game)
    assert game.result.places == ((0,), (1,), (2,), (3,))


def test_in_a_quick_game_only_the_deck_fights_or_is_forfeited():
    game = stacked("A A K 9", "2 2 K 3 3 3 4", mode="quick", short_war="lose")
    game, events = after(game, steps=3)
    assert Forfeited(seat=0, count=1) in events
    assert card_counts(game) == [4, 7]


def test_in_a_quick_game_a_pot_left_in_the_middle_counts_for_nobody():
    game, _ = after(stacked("A K", "2 K", "3 4 5", mode="quick"), steps=2)
    assert (card_counts(game), len(game.pot)) == ([3, 0, 1], 3)
    assert game.result.winners == (0,)


def test_a_battle_limit_lets_the_war_finish():
    game, _ = step(stacked("K 2 9 4", "K 5 8 4", face_down=1, battle_limit=1))
    assert not game.result
    _, events = step(game)
    assert events[-1] == Ended((0,), "battle_limit")


def test_a_game_that_ends_by_itself_is_not_ended_by_the_limit():
    game, _ = step(stacked("A", "2", battle_limit=1))
    assert game.result.reason == "last_standing"


def test_equal_counts_at_a_limit_are_a_draw():
    game, _ = after(stacked("A 2 3", "2 A 3", battle_limit=2), steps=2)
    assert game.result == Result((0, 1), "battle_limit", ((0, 1),))


@pytest.mark.parametrize("reason", ["time_limit", "stopped"])
def test_most_cards_wins_a_stopped_game_and_a_carried_pot_stays(reason):
    game, _ = step(stacked("K", "K", "3 4 6", "2 5"))
    game, events = stop(game, reason)
    assert events == (Ended((2,), reason),)
    assert len(game.pot) == 4


def test_a_war_cannot_be_stopped():
    game, _ = step(stacked("K 2", "K 3"))
    with pytest.raises(ValueError, match="not during a war"):
        stop(game, "stopped")


def test_a_finished_game_stays_finished():
    game, _ = stop(stacked("A 2", "K 3"), "stopped")
    with pytest.raises(ValueError, match="over"):
        step(game)
    with pytest.raises(ValueError, match="running"):
        stop(game, "stopped")
