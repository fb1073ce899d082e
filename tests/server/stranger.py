"""A stranger who has a table's code, and what the table's people must find afterwards."""

from typing import get_args

from msgspec.structs import fields

from wartable_protocol import requests
from wartable_protocol.fields import hash_key, public_id
from wartable_protocol.people import FACES

KINDS = {kind.__struct_config__.tag: kind for kind in get_args(requests.AnyRequest)}
_FIELDS = {name: fields(kind) for name, kind in KINDS.items()}
KEYS = [f"the key of Stranger {number}" for number in range(4)]
# These get him further in, so he tries them more often.
_OFTEN = ["join", "resume", "watch", "queue", "claim", "answer_claim", "start", "remove"] * 2


def requests_of(dice):
    """The type of each request in the protocol, in a random order."""
    kinds = [*KINDS, *_OFTEN]
    return dice.sample(kinds, len(kinds))


def any_fields(kind, dice, room, game):
    """Likely values, read off the views that anyone with the code is shown."""
    seats = room["seats"]
    seat = dice.choice(
        [*seats, *(each for each in seats if not each["regular"]), {"seat": len(seats), "keys": []}]
    )
    own_ids = [public_id(hash_key(key)) for key in KEYS]
    claim = dice.choice(room["claims"] or [{"ticket": own_ids[0], "seat": 0}])
    choices = {
        "room": [room["code"]],
        "tournament": [room["code"]],
        "key": KEYS,
        "name": [each["name"] for each in (*seats, *room["queue"] * 3)] + ["Rude"],
        "face": FACES,
        "seat": [claim["seat"] if kind == "answer_claim" else seat["seat"]],
        "ticket": [claim["ticket"]],
        "key_id": [key["id"] for key in seat["keys"]] or own_ids,
        "gone": [each["id"] for each in room["gone"]] or [1],
        "step": [game["step"]],
        "game": [game["number"]],
        "without": [[], [each["seat"] for each in seats if each["regular"]]],
        "commitment": [room["commitment"]],
        "salt": ["salt", "pepper"],
        "emote": requests.EMOTES,
        "format": ["rounds"],
        "rules": [{}, {"battle_limit": 1}, {"jokers": True}],
        "settings": [{"given_names": True}, {"first_to": 1}, {"locked": True}, {"locked": False}],
    }
    chosen = {}
    for field in _FIELDS[kind]:
        is_needed = field.required or (kind == "hand_back" and field.name in ("seat", "key"))
        if field.name != "id" and (is_needed or dice.random() < 0.5):
            any_value = [True, True, False] if field.type is bool else [1, 2]
            chosen[field.name] = dice.choice(choices.get(field.name, any_value))
    if kind == "hand_back" and dice.random() < 0.8:
        return {"seat": chosen["seat"], "key": chosen["key"]}
    return chosen


def assert_nothing_is_lost(before, games_before, room, games):
    """Takes the room's view and its `results`, as they were and as they are."""

    def people(view):
        return [
            (seat["seat"], seat["name"], seat["face"], [key["id"] for key in seat["keys"]])
            for seat in view["seats"]
            if seat["regular"]
        ]

    def totals(view):
        return {seat["person"]: seat["total"] for seat in view["seats"]}

    assert people(room) == people(before)
    assert before["owner"] in (room["owner"], room["absent_owner"])
    assert room["owner"] in [seat for seat, *_ in people(before)]
    assert all(totals(room).get(who, 0) >= total for who, total in totals(before).items())
    assert [each for each in before["gone"] if each not in room["gone"]] == []
    assert [each for each in games_before if each not in games] == []
