"""A short cut for the commonest step: two players turn a card each, and the higher takes both.

It saves a server a sixteenth of its CPU. The rules are in battle.py, and a test holds this to them.
"""

from wartable_engine.cards import CARDS, STRENGTHS
from wartable_engine.events import Event, Revealed, Taken
from wartable_engine.state import Game, Hand, Play


def plain_duel(game: Game) -> tuple[Game, tuple[Event, ...]] | None:
    """None if there may be more to the step: a war, a shuffle, a house rule or the end."""
    rules, seed, hands, pot, aside, _, fighting, battles, steps, result = game
    if len(hands) != 2 or pot or result or battles + 1 == rules.battle_limit:
        return None
    if rules.twos_beat_aces or rules.won_cards == "under":
        return None
    (left, left_deck, left_won, _), (right, right_deck, right_won, _) = hands
    if len(left_deck) < 2 or len(right_deck) < 2:
        return None

    left_card, right_card = CARDS[left_deck[0]], CARDS[right_deck[0]]
    strengths = STRENGTHS[rules.pack]
    lead = strengths[left_card[0]] - strengths[right_card[0]]
    if lead > 0:
        left_won += left_deck[:1] + right_deck[:1]
        taken = Taken(left, (right_card, left_card))
    elif lead < 0:
        right_won += left_deck[:1] + right_deck[:1]
        taken = Taken(right, (left_card, right_card))
    else:
        return None

    hands = Hand(left, left_deck[1:], left_won, None), Hand(right, right_deck[1:], right_won, None)
    revealed = Revealed((Play(left, left_card, 0), Play(right, right_card, 0)))
    after = Game(rules, seed, hands, b"", aside, (), fighting, battles + 1, steps + 1, None)
    return after, (revealed, taken)
