"""The page has words of its own for everything that the server declares."""

import json
from pathlib import Path

from wartable_engine import RULE_OPTIONS
from wartable_protocol.errors import Reason
from wartable_protocol.settings import SETTING_OPTIONS

ENGLISH = Path(__file__).parents[2] / "client/page/messages/en.json"


def ids_in(feature):
    ids = json.loads(ENGLISH.read_text(encoding="utf-8"))
    return {each.partition(".")[2] for each in ids if each.startswith(f"{feature}.")}


def test_every_reason_has_a_sentence():
    assert {reason.word for reason in Reason} - ids_in("errors") == set()


def test_every_rule_and_setting_has_its_labels():
    options = [each for each in (*RULE_OPTIONS, *SETTING_OPTIONS) if each.name != "pace_ms"]
    needed = {
        option.name + part
        for option in options
        for part in ("", ".about", *(f".{choice}" for choice in option.choices))
    }
    assert needed - ids_in("options") == set()
