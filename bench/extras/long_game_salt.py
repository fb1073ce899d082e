"""Usage: REDIS_URL ROOM RULES_AS_JSON BATTLES. Prints a salt that deals a game at least that long.

Only someone who can read Redis, and so the room's next secret, can choose a deal like this.
"""

import itertools
import json
import sys

import msgspec
import redis

from wartable_engine import Rules, deal, seed_of, step


def next_secret(redis_url: str, code: str) -> str:
    with redis.Redis.from_url(redis_url) as client:
        table = client.hget(f"wartable:room:{{{code}}}", "table")
    assert isinstance(table, bytes), f"There is no room {code}."
    stored, _deal = msgspec.msgpack.decode(table)
    return str(stored["next_secret"])


def battles_in(rules: Rules, seed: bytes) -> int:
    game = deal(rules, (0, 1), seed)
    while game.result is None:
        game, _ = step(game)
    return game.battles


def main(redis_url: str, code: str, rules_as_json: str, battles: str) -> None:
    secret = next_secret(redis_url, code)
    rules = Rules().changed(json.loads(rules_as_json))
    salts = map(str, itertools.count())
    print(next(salt for salt in salts if battles_in(rules, seed_of(secret, salt)) >= int(battles)))


if __name__ == "__main__":
    main(*sys.argv[1:])
