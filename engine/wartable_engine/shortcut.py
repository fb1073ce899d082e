"""The engine's `step`, with a short way through the commonest one.

Three steps in four of a two-player game are just "the higher card takes both". Played here, they
cost a fraction of what the full rules do. A test holds the two ways to the same results.
"""

from functools import lru_cache, partial

from wartable_engine.battle import full_step, highest
from wartable_engine.cards import CARDS, names_of
from wartable_engine.events import Event, Revealed, Taken
from wartable_engine.shuffle import shuffled
from wartable_engine.state import Game, Hand, Play

# These make a named tuple from a plain one, without the call to Python that is half the cost.
_hand = partial(tuple.__new__, Hand)
_game = partial(tuple.__new__, Game)


def step(game: Game) -> tuple[Game, tuple[Event, ...]]:
    """Everyone in the fight lays cards. Returns the next game, and what happened."""
    rules, seed, hands, pot, aside, _, fighting, battles, steps, result = game
    if pot or result or len(hands) > 2 or battles + 1 == rules.battle_limit:
        return full_step(game)
    (left, left_deck, left_won, _), (right, right_deck, right_won, _) = hands
    if not (left_deck and right_deck) or rules.mode == "quick":
        return full_step(game)

    taker, pot, events = _duel(left, left_deck[0], right, right_deck[0], rules.twos_beat_aces)
    left_deck, right_deck = left_deck[1:], right_deck[1:]
    if taker is None or not ((left_deck or left_won) and (right_deck or right_won)):
        return full_step(game)

    if rules.won_cards == "pile":
        if taker == left:
            left_won += pot
        else:
            right_won += pot
    elif taker == left:
        left_deck += shuffled(pot, seed, steps + 1, taker)
    else:
        right_deck += shuffled(pot, seed, steps + 1, taker)
    hands = _hand((left, left_deck, left_won, None)), _hand((right, right_deck, right_won, None))
    return _game(
        (rules, seed, hands, b"", aside, (), fighting, battles + 1, steps + 1, None)
    ), events


@lru_cache(maxsize=8192)  # One pair of seats has under 3,000 duels.
def _duel(
    left: int, left_card: int, right: int, right_card: int, twos_beat_aces: bool
) -> tuple[int | None, bytes, tuple[Event, ...]]:
    """The taker (None on a tie), the pot and the events."""
    plays = Play(left, CARDS[left_card], 0), Play(right, CARDS[right_card], 0)
    pot = bytes((left_card, right_card))
    taker, *tied = highest(plays, twos_beat_aces)
    if tied:
        return None, pot, ()
    return taker, pot, (Revealed(plays), Taken(taker, names_of(sorted(pot))))
