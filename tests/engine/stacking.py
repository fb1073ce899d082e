"""Stack the deck, and read the table."""

from wartable_client.cli.simulate_hands import parse_hands
from wartable_engine import Rules, seed_of, step
from wartable_engine.dealing import game_of

SEED = seed_of("secret", "salt")


def stacked(*hands, **rules):
    """A game in which seat n holds hands[n], top card first."""
    rules = Rules(**rules)
    return game_of(rules, dict(enumerate(parse_hands(hands, rules.pack))), SEED)


def card_counts(game):
    return [hand.held for hand in game.hands]


def after(game, steps):
    """The game so many steps on, and the events of the last of them."""
    for _ in range(steps):
        game, events = step(game)
    return game, events


def kinds(events):
    return " ".join(type(event).__name__ for event in events)
