"""The rules of a battle, each on a stacked deck."""

import pytest

from tests.engine.stacking import after, card_counts, kinds, stacked
from wartable_engine import Carried, Forfeited, Out, Play, Reshuffled, Revealed, Taken, War, step
from wartable_engine.cards import names_of


def test_the_higher_card_takes_both():
    game, events = step(stacked("9H 2", "4S 3"))
    assert events == (Revealed((Play(0, "9H", 0), Play(1, "4S", 0))), Taken(0, ("4S", "9H")))
    assert card_counts(game) == [3, 1]


def test_a_tie_is_war_with_three_down_and_one_up():
    game, events = step(stacked("K 2 3 4 9", "K 5 6 7 8"))
    assert War(seats=(0, 1)) in events
    assert game.battles == 0
    game, events = step(game)
    assert Revealed((Play(0, "9C", 3), Play(1, "8C", 3))) in events
    assert card_counts(game) == [10, 0]
    assert (game.battles, game.steps) == (1, 2)


@pytest.mark.parametrize(("face_down", "counts"), [(1, [8, 2]), (2, [1, 9]), (3, [10, 0])])
def test_the_stakes_are_a_house_rule(face_down, counts):
    game, _ = after(stacked("K 2 A 3 9", "K 5 6 7 8", face_down=face_down), steps=2)
    assert card_counts(game) == counts


def test_only_the_tied_players_go_to_war():
    game = stacked("K 2 2 2 4", "K 3 3 3 5", "Q A A")
    game, events = step(game)
    assert War(seats=(0, 1)) in events
    game, events = step(game)
    assert card_counts(game) == [0, 11, 2]
    assert Out(seat=0) in events


def test_a_tie_below_the_highest_card_is_nothing():
    game, events = step(stacked("A 3", "7 4", "7 5"))
    assert kinds(events) == "Revealed Taken"
    assert card_counts(game) == [4, 1, 1]


def test_a_war_on_a_war_narrows_the_field():
    game = stacked("K 2 Q 3 9 4", "K 2 Q 3 8 4", "K 2 J A A A", face_down=1)
    game, events = after(game, steps=2)
    assert War(seats=(0, 1)) in events
    assert [play.card[0] for play in game.table] == list("KKKQQJ")
    game, _ = step(game)
    assert card_counts(game) == [14, 1, 3]
    assert game.table == ()


def test_a_short_player_turns_the_last_card_up():
    game, events = after(stacked("K 2 9", "K 5 6 7 8"), steps=2)
    assert Revealed((Play(0, "9C", 1), Play(1, "8C", 3))) in events
    assert card_counts(game) == [8, 0]


def test_a_short_player_may_have_to_forfeit_instead():
    game, events = step(stacked("K 2 9", "K 5 6 7 8", short_war="lose"))
    assert kinds(events) == "Revealed Forfeited Taken Out Ended"
    assert Forfeited(seat=0, count=2) in events
    assert game.result.winners == (1,)


def test_the_only_one_who_can_fight_takes_the_pot_without_laying():
    game, events = step(stacked("K", "K 5 6", "2 3"))
    assert kinds(events) == "Revealed Taken Out"
    assert card_counts(game) == [0, 5, 1]


def test_when_all_are_short_the_one_with_most_cards_takes_the_pot():
    game, events = step(stacked("K 2", "K 5 6", "3 4", short_war="lose"))
    assert [event for event in events if isinstance(event, Forfeited)] == [Forfeited(0, 1)]
    assert card_counts(game) == [0, 6, 1]


def test_when_all_are_equally_short_all_forfeit():
    game, events = step(stacked("K 2", "K 5", "3 4", "3 6", short_war="lose"))
    assert kinds(events) == "Revealed Forfeited Forfeited Carried Out Out"
    assert len(game.pot) == 6


def test_a_pot_that_nobody_can_take_goes_with_the_next_battle():
    game, events = step(stacked("K", "K", "3 4", "2 5"))
    assert events[1:] == (Carried(), Out(0), Out(1))
    assert len(game.pot) == 4
    game, _ = step(game)
    assert card_counts(game) == [0, 0, 0, 6]


def test_nobody_is_out_before_the_battle_is_over():
    game, events = step(stacked("K 2 9", "K 5 8", "3"))
    assert kinds(events) == "Revealed War"
    _, events = step(game)
    assert Out(seat=2) in events


def test_the_won_pile_waits_until_a_card_must_be_laid():
    game, events = step(stacked("A", "2 3"))
    assert (len(game.hands[0].deck), len(game.hands[0].won)) == (0, 2)
    game, events = step(game)
    assert events[0] == Reshuffled(seat=0)


def test_the_won_pile_counts_and_is_reshuffled_in_the_middle_of_a_war():
    game = stacked("A A K 9", "2 2 K 3 3 3 4 5", short_war="lose")
    game, events = after(game, steps=4)
    assert events[0] == Reshuffled(seat=0)
    assert events[1].cards[0].down == 3
    assert "9C" in events[2].cards, "the rest of the deck is laid before the new one"


def test_won_cards_may_go_straight_under_the_deck():
    game, _ = step(stacked("AS 5H", "2D 3", won_cards="under"))
    assert names_of(game.hands[0].deck) in [("5H", "AS", "2D"), ("5H", "2D", "AS")]
    assert not game.hands[0].won


@pytest.mark.parametrize(
    ("hands", "winner"), [(("A", "2", "K"), 1), (("A", "2", "X"), 2), (("2", "K"), 1)]
)
def test_a_two_beats_an_ace_only_when_the_ace_is_highest(hands, winner):
    game, _ = step(stacked(*hands, twos_beat_aces=True))
    assert game.result.winners == (winner,)


def test_aces_beat_twos_by_default():
    game, _ = step(stacked("A", "2", "K"))
    assert game.result.winners == (0,)


def test_two_twos_go_to_war_over_an_ace():
    _, events = step(stacked("A 3", "2 4", "2 5", twos_beat_aces=True))
    assert War(seats=(1, 2)) in events


def test_the_jokers_beat_an_ace_and_tie_with_each_other():
    _, events = step(stacked("X1 3", "A 4", "X2 5"))
    assert War(seats=(0, 2)) in events


@pytest.mark.parametrize("twos_beat_aces", [False, True])
@pytest.mark.parametrize(
    ("hands", "winner"), [(("1", "2"), 1), (("1", "2", "3"), 2), (("10", "1"), 0), (("10", "X"), 1)]
)
def test_in_the_numbers_pack_the_ace_is_lowest(hands, winner, twos_beat_aces):
    game, _ = step(stacked(*hands, pack="numbers", twos_beat_aces=twos_beat_aces))
    assert game.result.winners == (winner,)
