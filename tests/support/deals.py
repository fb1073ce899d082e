"""Gets a test the game that it needs, with no back door in the server.

Whoever can read Redis knows a room's next secret, and so can try salts until one suits.
"""

from itertools import islice

import msgpack
import redis

from wartable_engine import Rules, deal, seed_of, step


def next_secret(redis_url, code):
    with redis.Redis.from_url(redis_url, protocol=2) as client:
        return msgpack.unpackb(client.hget(f"wartable:room:{{{code}}}", "table"))[0]["next_secret"]


def steps_of(game):
    """Yields (game, events) for each step, to the end."""
    while game.result is None:
        game, events = step(game)
        yield game, events


def salt_where(redis_url, code, suits, *, seats=(0, 1), rules=None):
    """A salt for the room's next `start`, such that `suits(game as dealt)` is true."""
    secret = next_secret(redis_url, code)
    house_rules = Rules().changed(rules or {})
    for attempt in range(1_000_000):
        salt = f"salt-{attempt}"
        if suits(deal(house_rules, seats, seed_of(secret, salt))):
            return salt
    raise LookupError("No salt deals such a game")


def opens_with_war(*seats):
    """Suits a game whose first step sends exactly these seats to war."""

    def suits(game):
        after, _ = step(game)
        return bool(after.table) and after.fighting == seats

    return suits


def peaceful_for(battles):
    """Suits a game with no war in its first battles."""

    def suits(game):
        return not any(after.table for after, _ in islice(steps_of(game), battles))

    return suits


def ends_within(steps):
    """Suits a game that ends by itself in so many steps or fewer."""

    def suits(game):
        return all(after.steps <= steps for after, _ in steps_of(game))

    return suits


def is_won_by(*winners):
    return lambda game: [*steps_of(game)][-1][0].result.winners == winners
