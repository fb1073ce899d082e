"""The page's engine is held to the server's: every event and every card, step by step."""

import itertools
import random
from dataclasses import asdict

import msgspec

import wartable_engine as engine
from tests.engine.test_properties import EVERY_RULES, MIXES, VALUES
from tests.support.node import run_node
from wartable_engine.cards import CARDS
from wartable_engine.rules import needed_by

# Each way to compare, at each size of table. Games of several cards are short, and seldom tie.
TABLES = [
    ({"compare": compare, "lowest_wins": lowest_wins}, players)
    for compare, lowest_wins, players in itertools.product(
        VALUES["compare"], (False, True), range(2, 9)
    )
    for _ in range(60 if compare == "card" else 15)
]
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
    dice, (chosen, count) = random.Random(number), TABLES[number]
    drawn = {o.name: dice.choice(values_of(o)) for o in engine.RULE_OPTIONS}
    rules = engine.Rules(**drawn | chosen | needed_by(chosen))
    seats = sorted(dice.sample(range(engine.MAX_SEATS), count))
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
    feed = b"\n".join(map(play, range(len(TABLES))))
    agreed = msgspec.json.decode(run_node("tests/page/follow-games.js", feed=feed))

    assert agreed["games"] == len(TABLES)
    # The rare turns must be among them, or agreeing would prove little.
    turns = {"forfeited", "carried", "reshuffled", "war", "out"}
    endings = {"last_standing", "deck_played", "battle_limit", "time_limit", "stopped"}
    assert turns | endings <= set(agreed["seen"])


def ask_page(file, function, questions):
    program = f"""
        import {{ readFileSync }} from "node:fs";
        import {{ {function} }} from "./client/page/engine/{file}";
        const questions = JSON.parse(readFileSync(0, "utf8"));
        console.log(JSON.stringify(questions.map((each) => {function}(...each))));"""
    feed = msgspec.json.encode(questions)
    return msgspec.json.decode(run_node("--input-type=module", "-e", program, feed=feed))


def test_they_agree_on_which_mixes_can_be_played():
    def is_playable(mix):
        try:
            return bool(engine.Rules(**mix))
        except engine.RuleError:
            return False

    mixes = [*MIXES, {}, {"compare": "sum"}, {"compare": "sum", "mode": "quick", "pack": "numbers"}]
    answers = ask_page("needs.js", "isPlayable", [[mix] for mix in mixes])
    assert answers == list(map(is_playable, mixes))


def test_they_agree_on_how_long_a_game_takes():
    dice = random.Random(0)
    tables = [
        (rules.changed({"battle_limit": dice.choice([None, 2, 5, 50])}), dice.randint(2, 8))
        for rules in EVERY_RULES
    ]
    lengths = [engine.typical_length(*table)._asdict() for table in tables]
    assert ask_page("length.js", "typicalLength", tables) == lengths
