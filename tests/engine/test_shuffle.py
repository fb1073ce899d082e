"""The deal is fair. Every test is seeded, and each measure also has to catch a crooked shuffle."""

import itertools
import math
import random
from collections import Counter

import pytest

from wartable_engine import Rules, deal, dealing, seed_of, shuffle, step
from wartable_engine.cards import names_of, pack_of
from wartable_engine.shuffle import shuffled

# A fair shuffle goes this many standard deviations over about once in 30,000 tries.
SUSPICIOUS = 4


def seeds(count):
    return (seed_of("statistics", str(number)) for number in range(count))


def excess(counts, cells):
    """Chi-squared against equal counts, in standard deviations (Wilson and Hilferty)."""
    expected, freedom = counts.total() / cells, cells - 1
    chi_squared = sum(count**2 for count in counts.values()) / expected - counts.total()
    variance = 2 / (9 * freedom)
    return ((chi_squared / freedom) ** (1 / 3) - 1 + variance) / math.sqrt(variance)


def bias_in_positions(method):
    cards = pack_of(Rules())
    places = (enumerate(method(cards, seed, 0, 0)) for seed in seeds(10_000))
    return excess(Counter(itertools.chain.from_iterable(places)), 52 * 52)


def bias_in_orders(method):
    orders = Counter(method(b"abcd", seed, 7, 1) for seed in seeds(6000))
    return excess(orders, math.factorial(4))


def edge_of_a_seat(rules, players, games):
    wins = Counter()
    for seed in seeds(games):
        game = deal(rules, range(players), seed)
        while not game.result:
            game, _ = step(game)
        if len(game.result.winners) == 1:
            wins[game.result.winners] += 1
    return excess(wins, players)


def crooked(pick):
    """Fisher-Yates with a classic mistake in picking the card to swap with place i."""

    def method(cards, seed, step, seat):
        chance, order = random.Random(seed), sorted(cards)
        for i in range(len(order) - 1, 0, -1):
            j = pick(chance, i, len(order))
            order[i], order[j] = order[j], order[i]
        return bytes(order)

    return method


swaps_with_any_card = crooked(lambda chance, i, size: chance.randrange(size))
never_stays_put = crooked(lambda chance, i, size: chance.randrange(i))
has_modulo_bias = crooked(lambda chance, i, size: chance.getrandbits(8) % (i + 1))


def test_every_card_is_as_likely_in_every_position():
    assert bias_in_positions(shuffled) < SUSPICIOUS


def test_every_order_of_a_small_pile_is_as_likely():
    assert bias_in_orders(shuffled) < SUSPICIOUS


def test_modulo_bias_would_be_found():
    assert bias_in_positions(has_modulo_bias) > SUSPICIOUS


@pytest.mark.parametrize("method", [swaps_with_any_card, never_stays_put])
def test_a_wrong_swap_would_be_found(method):
    assert bias_in_orders(method) > SUSPICIOUS


def test_no_byte_favours_a_card(monkeypatch):
    last_cards = Counter()
    for first in range(256):
        dice = itertools.chain([first], itertools.repeat(0))
        monkeypatch.setattr(shuffle, "_random_bytes", lambda *_, dice=dice: dice)
        last_cards[shuffled(pack_of(Rules()), b"", 0, 0)[-1]] += 1
    skipped = 256 % 52
    assert last_cards - Counter({0: skipped}) == Counter(dict.fromkeys(range(52), 256 // 52))


def test_each_step_and_seat_shuffles_in_its_own_way():
    (seed,) = seeds(1)
    orders = {shuffled(pack_of(Rules()), seed, n, seat) for n in range(300) for seat in range(8)}
    assert len(orders) == 300 * 8


@pytest.mark.parametrize(
    ("rules", "players", "games"),
    [(Rules(), 2, 600), (Rules(mode="quick"), 3, 2000), (Rules(mode="quick"), 8, 2000)],
)
def test_no_seat_has_an_edge(rules, players, games):
    assert edge_of_a_seat(rules, players, games) < SUSPICIOUS


def test_the_edge_of_one_planted_ace_would_be_found(monkeypatch):
    def ace_on_top(cards, seed, step, seat):
        return cards[-1:] + shuffled(cards[:-1], seed, step, seat)

    monkeypatch.setattr(dealing, "shuffled", ace_on_top)
    assert edge_of_a_seat(Rules(mode="quick"), 3, 2000) > SUSPICIOUS


@pytest.mark.parametrize(
    ("rules", "sizes", "aside"),
    [({}, [17, 17, 17], 1), ({"deal": "all"}, [18, 17, 17], 0), ({"jokers": True}, [18] * 3, 0)],
)
def test_cards_go_round_from_the_lowest_seat(rules, sizes, aside):
    (seed,) = seeds(1)
    game = deal(Rules(**rules), [7, 2, 5], seed)
    assert [hand.seat for hand in game.hands] == [2, 5, 7]
    assert ([len(hand.deck) for hand in game.hands], len(game.aside)) == (sizes, aside)
    cards = shuffled(pack_of(game.rules), seed, 0, 0)
    assert names_of(hand.deck[0] for hand in game.hands) == names_of(cards[:3])


@pytest.mark.parametrize("seats", [[], [0], [1, 1], [0, 8], [-1, 0]])
def test_a_deal_needs_real_seats(seats):
    with pytest.raises(ValueError, match="different seats"):
        deal(Rules(), seats, b"")
