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
from wartable_engine.rules import needed_by

VALUES = {
    option.name: option.choices
    or ([False, True] if option.kind == "flag" else range(option.minimum, option.maximum + 1))
    for option in RULE_OPTIONS
    if not option.optional
}
MIXES = [dict(zip(VALUES, values, strict=True)) for values in itertools.product(*VALUES.values())]
EVERY_RULES = [Rules(**mix) for mix in MIXES if mix | needed_by(mix) == mix]
ONE_CARD_RULES = [rules for rules in EVERY_RULES if rules.compare == "card"]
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
                worths = {p.seat: stranger.worth(vars(game.rules), p.face_up) for p in plays}
            case War(seats):
                assert len({worths[seat] for seat in seats}) == 1 < len(seats)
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
    # Four sizes of table share the combinations out between them.
    for rules in random.Random(0).sample(ONE_CARD_RULES, len(ONE_CARD_RULES))[players % 4 :: 4]:
        limit = chance.choice([None, chance.randint(1, 60)])
        seats, seed = chance.sample(range(8), players), chance.randbytes(32)
        game = deal(rules.changed({"battle_limit": limit}), seats, seed)
        assert every_card(game) == list(pack_of(rules))
        decks = {hand.seat: list(names_of(hand.deck)) for hand in game.hands}
        assert decks == stranger.deal(asdict(rules), seats, seed)
        check_game(game)


@pytest.mark.parametrize("lowest_wins", [False, True])
@pytest.mark.parametrize("compare", VALUES["compare"][1:])
def test_games_of_several_cards_at_every_size_of_table(compare, lowest_wins):
    chance = random.Random(compare)
    mixes = [r for r in EVERY_RULES if (r.compare, r.lowest_wins) == (compare, lowest_wins)]
    for rules, players in itertools.product(mixes, range(2, 9)):
        seats, seed = chance.sample(range(8), players), chance.randbytes(32)
        check_game(deal(rules, seats, seed))
        # A real deal seldom ties, so also play uneven hands of as few ranks as will go round.
        up = rules.comparison.cards_up
        ranks = chance.sample("A23456789T", up * players // 4 + 2)
        cards = [n for n, card in enumerate(CARDS) if card[0] in ranks]
        chance.shuffle(cards)
        owners = seats * up + chance.choices(seats, k=len(cards) - up * players)
        decks = dict.fromkeys(seats, b"")
        for seat, card in zip(owners, cards, strict=True):
            decks[seat] += bytes([card])
        check_game(game_of(rules, decks, seed))


@st.composite
def games_full_of_ties(draw):
    """Short hands of few ranks, where the corners that a real deal seldom reaches are common."""
    rules = draw(st.sampled_from(ONE_CARD_RULES))
    ranks = "2TAX" if rules.pack == "numbers" else "2KAX"
    cards = draw(st.permutations([n for n, card in enumerate(CARDS) if card[0] in ranks]))
    seats = draw(st.lists(st.integers(0, 7), min_size=2, max_size=8, unique=True))
    cards = bytes(cards[: draw(st.integers(len(seats), len(cards)))])
    decks = {seat: cards[turn :: len(seats)] for turn, seat in enumerate(seats)}
    return game_of(rules, decks, draw(st.binary(min_size=32, max_size=32)))


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(games_full_of_ties())
def test_short_hands_full_of_ties(game):
    check_game(game)
