"""The page's engine is held to the server's: every event and every card, step by step."""

import random
from dataclasses import asdict

import msgspec

import wartable_engine as engine
from tests.support.node import run_node
from wartable_engine.cards import CARDS

GAMES = 1000
# Those of the options would never be reached.
LIMITS = {"battle_limit": [None, None, 1, 7, 60], "time_limit": [None, 600]}
NAMES = ["Ann", "Zoe\u0308", "ليلى", 'Bo "B" \\', "🐙", "Walter", "李", "Walter 2"]
BETWEEN_STACKS = b"|"
CARD_NAMES = dict(enumerate(CARDS))


def values_of(option):
    if option.kind == "number":
        return LIMITS.get(option.name) or range(option.minimum, option.maximum + 1)
    return option.choices or [False, True]


def stacks(game):
    hands = [stack for hand in game.hands for stack in (hand.deck, hand.won)]
    return BETWEEN_STACKS.join([*hands, game.pot, game.aside]).decode().translate(CARD_NAMES)


def moment(game, events):
    told = [(type(event).__name__.lower(), event) for event in events]
    return (told, stacks(game), game.table, game.fighting, game.battles, game.result)


def play(number):
    dice = random.Random(number)
    rules = engine.Rules(**{o.name: dice.choice(values_of(o)) for o in engine.RULE_OPTIONS})
    seats = sorted(dice.sample(range(engine.MAX_SEATS), 2 + number % 7))
    secret, salt = dice.randbytes(32).hex(), dice.choice(["", "pepper", "соль"])
    stop_at = dice.choice([None, None, None, dice.randrange(40)])
    stopped = None

    game = engine.deal(rules, seats, engine.seed_of(secret, salt))
    moments = [moment(game, ())]
    while not game.result:
        if game.battles == stop_at:
            stopped = (stop_at, "time_limit" if rules.time_limit else "stopped")
            game, events = engine.stop(game, stopped[1])
        else:
            game, events = engine.step(game)
        moments.append(moment(game, events))
    players = [(seat, NAMES[seat]) for seat in seats]
    record = engine.make_record(rules, players, secret, salt, stopped)
    return msgspec.json.encode({"rules": asdict(rules), "record": record, "moments": moments})


def test_the_engines_agree_on_every_step():
    feed = b"\n".join(map(play, range(GAMES)))
    agreed = msgspec.json.decode(run_node("tests/page/follow-games.js", feed=feed))

    assert agreed["games"] == GAMES
    # The rare turns must be among them, or agreeing would prove little.
    turns = {"forfeited", "carried", "reshuffled", "war", "out"}
    endings = {"last_standing", "deck_played", "battle_limit", "time_limit", "stopped"}
    assert turns | endings <= set(agreed["seen"])
