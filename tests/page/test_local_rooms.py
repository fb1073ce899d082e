"""A room on the device is held to a real server: the same requests must get the same messages."""

import json
import random

import pytest

from tests.support.deals import next_secret
from tests.support.node import run_node

RULES = [
    {"mode": "quick"},
    {"mode": "classic", "battle_limit": 9},
    {"jokers": True, "short_war": "lose"},
    {"pack": "numbers", "won_cards": "under", "face_down": 1},
    {"face_down": 4},
    {"colour": "red"},
]
SETTINGS = [
    {"locked": True},
    {"locked": False, "given_names": False},
    {"locked": False, "given_names": True},
    {"first_to": 1, "practice": True},
    {"first_to": 2},
    {"pace_ms": "fast"},
]
NAMES = ["Mia", "MIA", " Zoë ", "ليلى"]
NEW_NAMES = [*NAMES, "Zoe\u0308", "\u200b", "Walter", "Calm Owl", "W" * 24]
FACES = ["fox", "owl", "tiger"]


def whim(dice, host, is_host):
    """A request that a player might send now, with or without reason."""
    game = host.game or {"number": 1, "step": 1}
    seat = dice.randrange(5)
    aim = {"game": game["number"] + dice.choice([0] * 8 + [-1, 1])}
    return dice.choice(
        [
            *[("flip", {"step": game["step"] + dice.choice([0] * 8 + [-1, 1]), **aim})] * 24,
            *[("start", {"salt": "pepper"})] * 6,
            ("auto", {"on": dice.random() < 0.3}),
            ("cover", {"seat": seat, "step": game["step"] - dice.choice([0, 0, 1])}),
            ("configure", {"rules": dice.choice(RULES)}),
            ("configure", {"settings": dice.choice(SETTINGS)}),
            ("start", {"without": [seat]}),
            ("profile", {"name": dice.choice(NEW_NAMES)}),
            ("profile", {"face": dice.choice(FACES), "seat": seat}),
            dice.choice([("results", {}), ("reset_score", {})]),
            ("add_walter", {}),
            ("history", {}),
            ("record", dice.choice([{}, {"game": game["number"] - dice.choice([1, 2])}])),
            ("remove", {"seat": seat}),
            *[("finish", aim)] * 4,
            ("ping", {}) if is_host or dice.random() < 0.5 else ("leave", {}),
        ]
    )


@pytest.mark.parametrize("seed", range(4))
async def test_it_says_what_a_server_says(server, connect, seed):
    dice = random.Random(seed)
    wires = [await connect(server, "json") for _ in NAMES]
    host = wires[0]
    script = []

    async def ask(who, kind, **fields):
        heard = [len(wire.messages) for wire in wires]
        await wires[who].ask(kind, **fields)
        for wire in wires:
            await wire.ask("ping")
        messages = [wire.messages[since:] for wire, since in zip(wires, heard, strict=True)]
        script.append({"who": who, "request": {"type": kind, **fields}, "messages": messages})

    def is_in(wire):
        moves = [m["type"] for m in wire.messages if m["type"] in ("welcome", "left")]
        return moves[-1:] == ["welcome"]

    # At this pace no timer goes off, on either side.
    await ask(0, "create", name=NAMES[0], key=host.key, settings={"pace_ms": 10_000})
    secrets = {host.room["commitment"]: next_secret(server.redis_url, host.code)}
    for _ in range(250):
        who = dice.choice([0, 0, 1, 2, 3])
        if is_in(wires[who]):
            kind, fields = whim(dice, host, who == 0)
            await ask(who, kind, **fields)
        else:
            await ask(
                who,
                "join",
                room=host.code,
                name=NAMES[who],
                key=wires[who].key,
                face=dice.choice(FACES),
            )
        if host.room["commitment"] not in secrets:
            secrets[host.room["commitment"]] = next_secret(server.redis_url, host.code)
        # Only a timer would play this step, and local-rooms.test.js has those.
        people = {seat["seat"] for seat in host.room["seats"] if not seat["walter"]}
        if host.room["phase"] == "playing" and people.isdisjoint(host.game["waiting"]):
            break

    feed = json.dumps({"secrets": list(secrets.values()), "script": script}).encode()
    assert int(run_node("tests/page/follow-script.js", feed=feed)) == len(script)
