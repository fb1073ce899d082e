"""Games of several cards a turn, and those that the lowest wins, worked by hand."""

from fractions import Fraction

import pytest

from tests.engine.stacking import after, card_counts, kinds, stacked
from wartable_engine import Forfeited, Play, Taken, War, step
from wartable_engine.cards import names_of


def maths(compare, *hands, **rules):
    return stacked(*hands, mode="quick", pack="numbers", compare=compare, **rules)


@pytest.mark.parametrize(
    ("compare", "cards", "worth"),
    [
        ("sum", "1 10", 11),
        ("difference", "4 9", 5),
        ("difference", "7 7", 0),
        ("product", "7 8", 56),
        ("fraction", "6 2", Fraction(1, 3)),
        ("fraction", "5 5", 1),
        ("tens", "3 8", 83),
        ("tens", "10 1", 10),
        ("tens", "10 10", 0),
        ("hundreds", "10 2 7", 720),
    ],
)
def test_the_worth_is_what_a_child_would_say(compare, cards, worth):
    game = maths(compare, cards, "9")
    assert game.rules.comparison.worth(game.hands[0].deck) == worth


def test_a_play_has_three_parts_and_its_cards_in_the_order_drawn():
    _, (revealed, *_) = step(maths("sum", "5C 7H", "9S 2D"))
    seat, _, down = play = revealed.cards[0]
    assert (seat, play.face_up, down) == (0, ("5C", "7H"), 0)
    assert Play(0, "9H", 0).face_up == ("9H",)


def test_equal_fractions_go_to_war_and_the_others_watch():
    _, events = step(maths("fraction", "2 4 9 9", "1 3 9 9", "6 3 8 8"))
    assert events[-1] == War((0, 2))


def test_a_sum_of_two_does_not_beat_one_of_fourteen():
    game, _ = step(maths("sum", "1 1", "7 7", twos_beat_aces=True))
    assert game.result.winners == (1,)


@pytest.mark.parametrize(
    ("hands", "rules", "winner"),
    [
        (("9", "3", "K"), {}, 1),
        (("X", "A"), {"jokers": True}, 1),
        (("A", "2"), {"twos_beat_aces": True}, 1),
        (("2", "1"), {"pack": "numbers"}, 1),
        (("2 9", "10 1"), {"mode": "quick", "pack": "numbers", "compare": "tens"}, 1),
    ],
)
def test_the_lowest_wins(hands, rules, winner):
    game, _ = step(stacked(*hands, lowest_wins=True, **rules))
    assert game.result.winners == (winner,)


def test_only_a_tie_for_lowest_is_war():
    _, events = step(stacked("K 5", "3 6", "K 7", "3 8", lowest_wins=True))
    assert events[-1] == War((1, 3))


def test_a_seat_that_cannot_turn_up_is_out_and_its_cards_count():
    game, events = step(maths("hundreds", "9 9 9 1 1", "2 2 2 3 3 3"))
    assert kinds(events) == "Revealed Taken Out Ended"
    assert (len(game.hands[0].deck), card_counts(game)) == (2, [8, 3])
    assert game.result[:2] == ((0,), "deck_played")


def test_a_short_seat_lays_what_it_can_spare():
    game = maths("sum", "5 5 9 9", "4 6 1 8 8", "3 7 2 2 2 1 1 10")
    _, (revealed, taken, *_) = after(game, 2)
    assert [play.down for play in revealed.cards] == [0, 1, 3]
    assert (taken.seat, len(taken.cards)) == (0, 16)


def test_a_seat_with_too_few_drops_out_and_forfeits_nothing():
    game, events = step(maths("sum", "5 5 9S", "4 6 8 8", "3 7 2 2"))
    assert (events[1:], names_of(game.hands[0].deck)) == ((War((1, 2)),), ("9S",))
    assert game.hands[0].out_at is None
    game, _ = step(game)
    assert (game.hands[0].out_at, card_counts(game)) == (1, [1, 10, 0])


def test_the_only_one_who_can_fight_takes_the_pot_without_laying():
    game, events = step(maths("sum", "5 5 9", "4 6 8 8"))
    assert (kinds(events), card_counts(game)) == ("Revealed Taken Out Ended", [1, 6])


def test_if_none_can_fight_the_pot_stays_though_one_has_more():
    game, events = step(maths("sum", "5 5 9", "4 6", "1 2 8 8", "1 3 7 7"))
    assert (kinds(events), len(game.pot)) == ("Revealed Carried Out Out", 8)
    assert card_counts(step(game)[0]) == [1, 0, 12, 0]


def test_under_lose_a_full_war_takes_those_down_and_those_up():
    hands = "5 5 1 1 1 9", "4 6 2 2 2 8 8", "3 7 3 3 3 7 7"
    _, events = step(maths("sum", *hands, short_war="lose"))
    assert events[1:] == (Forfeited(0, 4), War((1, 2)))


def test_under_lose_the_richest_of_the_short_takes_the_pot():
    game, events = step(maths("sum", "5C 5D 9C", "4C 6C 8 8", short_war="lose"))
    assert events[1:3] == (Forfeited(0, 1), Taken(1, ("4C", "5C", "5D", "6C", "9C")))
    assert card_counts(game) == [0, 7]


def test_under_lose_equally_short_seats_all_forfeit():
    game, events = step(maths("sum", "5 5 9", "4 6 8", short_war="lose"))
    assert (kinds(events), len(game.pot)) == (
        "Revealed Forfeited Forfeited Carried Out Out Ended",
        6,
    )
