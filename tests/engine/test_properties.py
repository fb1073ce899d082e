"""What stays true of every game, under every combination of rules."""

import itertools
import random
from dataclasses import asdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine import stranger
from wartable_engine import RULE_OPTIONS, Out, Revealed, Rules, Taken, War, deal, step
from wartable_engine.cards import CARDS, names_of, pack_of
from wartable_engine.dealing import game_of

VALUES = {
    option.name: option.choices
    or ([False, True] if option.kind == "flag" else range(option.minimum, option.maximum + 1))
    for option in RULE_OPTIONS
    if not option.optional
}
EVERY_RULES = [
    Rules(**dict(zip(VALUES, values, strict=True)))
    for values in itertools.product(*VALUES.values())
]
EVENT_ORDER = ["Reshuffled", "Revealed", "Forfeited", "War", "Taken", "Carried", "Out", "Ended"]


def every_card(game):
    return sorted(b"".join([game.pot, game.aside, *(hand.deck + hand.won for hand in game.hands)]))


def check_step(before, game, events):
    assert every_card(game) == every_card(before)

    kinds = [type(event).__name__ for event in events]
    if "Carried" in kinds and kinds[-2:] == ["Taken", "Ended"]:
        del kinds[-2]
    assert kinds == sorted(kinds, key=EVENT_ORDER.index)
    assert game.battles - before.battles == ("War" not in kinds)

    for event in events:
        match event:
            case Revealed(plays):
                assert tuple(play.seat for play in plays) == before.fighting
            case War(seats):
                assert set(seats) <= set(before.fighting)
                assert seats == game.fighting
            case Taken(_, cards):
                order = sorted(cards, key=CARDS.index)
                if game.rules.pack == "numbers":
                    order.sort(key=lambda card: card[0] != "A")
                assert list(cards) == order
            case Out(seat):
                assert {hand.seat: hand.out_at for hand in game.hands}[seat] == game.battles


def check_game(game):
    """Play it out, holding each step to the invariants and the whole to a second implementation."""
    decks = {hand.seat: list(names_of(hand.deck)) for hand in game.hands}
    table = stranger.Table(asdict(game.rules), decks, game.seed)
    expected = table.play()
    for line in table.lines:
        before, (game, events) = game, step(game)
        check_step(before, game, events)
        (plays,) = [event.cards for event in events if isinstance(event, Revealed)]
        assert [f"{seat}:{card}:{down}" for seat, card, down in plays] == line.split()
    assert game.result.reason == expected["reason"]
    assert list(game.result.winners) == expected["winners"]
    assert list(map(list, game.result.places)) == expected["places"]
    assert game.battles == table.battles


@pytest.mark.parametrize("players", range(2, 9))
def test_a_dealt_game_under_every_combination_of_rules(players):
    chance = random.Random(players)
    # Each combination is played with one pack at this size of table, and the other at the next.
    for rules in EVERY_RULES[players % 2 :: 2]:
        limit = chance.choice([None, chance.randint(1, 60)])
        seats, seed = chance.sample(range(8), players), chance.randbytes(32)
        game = deal(rules.changed({"battle_limit": limit}), seats, seed)
        assert every_card(game) == list(pack_of(rules))
        decks = {hand.seat: list(names_of(hand.deck)) for hand in game.hands}
        assert decks == stranger.deal(asdict(rules), seats, seed)
        check_game(game)


@st.composite
def games_full_of_ties(draw):
    """Short hands of few ranks, where the corners that a real deal seldom reaches are common."""
    rules = draw(st.sampled_from(EVERY_RULES))
    ranks = "2TAX" if rules.pack == "numbers" else "2KAX"
    cards = draw(st.permutations([n for n, card in enumerate(CARDS) if card[0] in ranks]))
    seats = draw(st.lists(st.integers(0, 7), min_size=2, max_size=8, unique=True))
    cards = bytes(cards[: draw(st.integers(len(seats), len(cards)))])
    decks = {seat: cards[turn :: len(seats)] for turn, seat in enumerate(seats)}
    return game_of(rules, decks, draw(st.binary(min_size=32, max_size=32)))


@settings(max_examples=600, derandomize=True, deadline=None, database=None)
@given(games_full_of_ties())
def test_short_hands_full_of_ties(game):
    check_game(game)
