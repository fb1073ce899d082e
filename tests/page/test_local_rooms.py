"""A room on the device is held to a real server: the same requests must get the same messages."""

import json
import random
import re
from typing import get_args

import pytest

from tests.support.deals import next_secret
from tests.support.node import run_node
from wartable_protocol.requests import AnyRequest
from wartable_server.room.apply import HANDLERS

RULES = [
    {"mode": "quick"},
    {"mode": "classic", "battle_limit": 9},
    {"jokers": True, "short_war": "lose"},
    {"pack": "numbers", "won_cards": "under", "face_down": 1},
    {"compare": "hundreds", "lowest_wins": True},
    {"compare": "card"},
    {"face_down": 4},
    {"colour": "red"},
]
SETTINGS = [
    {"locked": True},
    {"locked": False, "given_names": False},
    {"locked": False, "given_names": True},
    {"first_to": 1, "practice": True},
    {"first_to": 2},
    {"next_game_s": None},
    {"next_game_s": 60, "first_to": None},
    {"pace_ms": "fast"},
]
NAMES = ["Mia", "MIA", " Zoë ", "ليلى"]
NEW_NAMES = [*NAMES, "Zoe\u0308", "\u200b", "Walter", "Calm Owl", "W" * 24]
FACES = ["fox", "owl", "tiger"]


# How much more often than the others these are sent, so that games get played.
WEIGHTS = {"flip": 24, "start": 6, "finish": 3, "next_salt": 4, "configure": 3, "profile": 2}


@pytest.fixture(scope="module")
def declared():
    return json.loads(run_node("tests/page/describe-local.js"))


@pytest.fixture(scope="module")
def supported(declared):
    """The protocol's own requests, less those that a room on the device declares unsupported."""
    every = [request.__struct_config__.tag for request in get_args(AnyRequest)]
    assert set(declared["unsupported"]) <= set(every)
    return [kind for kind in every if kind not in declared["unsupported"]]


def whims(dice, host, who, key):
    """For each request, fields that a player might send now, with or without reason."""
    game = host.game or {"number": 1, "step": 1}
    seat = dice.randrange(5)
    aim = {"game": game["number"] + dice.choice([0] * 8 + [-1, 1])}
    person = {"name": NAMES[who], "key": key, "face": dice.choice(FACES)}
    commitment = dice.choice([host.room["commitment"]] * 3 + [game.get("commitment", "")])
    return {
        "create": person,
        "join": {"room": host.code, **person, "undo_leave": dice.random() < 0.5},
        "resume": {"room": host.code, "key": key, "take_back": dice.random() < 0.5},
        "flip": {"step": game["step"] + dice.choice([0] * 8 + [-1, 1]), **aim},
        "start": dice.choice([{"salt": "pepper"}] * 3 + [{}, {"without": [seat]}]),
        "next_salt": {"salt": dice.choice(["sea", "rock"]), "commitment": commitment},
        "auto": {"on": dice.random() < 0.3},
        "cover": {"seat": seat, "step": game["step"] - dice.choice([0, 0, 1])},
        "configure": dice.choice(
            [{"rules": dice.choice(RULES)}, {"settings": dice.choice(SETTINGS)}]
        ),
        "profile": dice.choice(
            [{"name": dice.choice(NEW_NAMES)}, {"face": dice.choice(FACES), "seat": seat}]
        ),
        "record": dice.choice([{}, {"game": game["number"] - dice.choice([1, 2])}]),
        "remove": {"seat": seat},
        "restore_seat": {"gone": dice.choice([1, 999, *(g["id"] for g in host.room["gone"])])},
        "reset_score": {"total": dice.random() < 0.5},
        "finish": aim,
        "emote": {"emote": "wow"},
    } | {kind: {} for kind in ("results", "erase", "add_walter", "history", "leave", "ping")}


def test_its_handlers_have_the_servers_names(declared, supported):
    for request, handler in HANDLERS.items():
        file = handler.__module__.rpartition(".")[2]
        is_supported = request in get_args(AnyRequest) and (
            request.__struct_config__.tag in supported
        )
        if is_supported and handler.__name__ != "look":
            name = re.sub("_(.)", lambda found: found[1].upper(), handler.__name__)
            assert name in declared["exports"][f"{file}.js"]


@pytest.mark.parametrize("seed", range(4))
async def test_it_says_what_a_server_says(server, connect, supported, seed):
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
    settings = {"pace_ms": 10_000, "next_game_s": 60}
    rules = {"battle_limit": 2} if seed % 2 else {}
    if seed == 3:
        rules |= {"mode": "quick", "pack": "numbers", "compare": "difference"}
    await ask(0, "create", name=NAMES[0], key=host.key, settings=settings, rules=rules)
    undecided = set(supported) - set(whims(dice, host, 0, host.key))
    assert not undecided, "Give each a whim here, or list it as UNSUPPORTED in local/apply.js."
    weights = [WEIGHTS.get(kind, 1) for kind in supported]
    secrets = {host.room["commitment"]: next_secret(server.redis_url, host.code)}
    if rules:  # Chance alone seldom comes to a party's countdown.
        await ask(0, "add_walter")
        await ask(0, "start", salt="pepper")
        secrets[host.room["commitment"]] = next_secret(server.redis_url, host.code)
        while host.room["phase"] == "playing":
            await ask(0, "flip", step=host.game["step"])
        await ask(0, "next_salt", salt="sea", commitment=host.room["commitment"])
        assert host.room["next_deal_ms"]
    for _ in range(250):
        who = dice.choice([0, 0, 1, 2, 3])
        (kind,) = dice.choices(supported, weights) if is_in(wires[who]) else ["join"]
        if kind == "emote":  # A server drops those that follow too soon, by its clock.
            weights[supported.index(kind)] = 0
        if who or kind not in ("leave", "erase"):
            await ask(who, kind, **whims(dice, host, who, wires[who].key)[kind])
        # Someone who is brought back is at once at the device, but has yet to come to a server.
        for other, wire in enumerate(wires):
            if kind == "restore_seat" and not is_in(wire):
                await ask(other, "resume", room=host.code, key=wire.key)
        if host.room["commitment"] not in secrets:
            secrets[host.room["commitment"]] = next_secret(server.redis_url, host.code)
        # Only a timer would play this step, and local-rooms.test.js has those.
        people = {seat["seat"] for seat in host.room["seats"] if not seat["walter"]}
        if host.room["phase"] == "playing" and people.isdisjoint(host.game["waiting"]):
            break

    feed = json.dumps({"secrets": list(secrets.values()), "script": script}).encode()
    assert int(run_node("tests/page/follow-script.js", feed=feed)) == len(script)
