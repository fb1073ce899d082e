"""The pages about the engine say what the engine does."""

import json
import re
from pathlib import Path

from tests.engine import stranger
from wartable_engine import RULE_OPTIONS, Rules, deal, make_record, seed_of, verify_record
from wartable_engine.cards import names_of
from wartable_protocol.presets import PRESETS

DOCS = Path(__file__).parents[2] / "docs"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def house_rule_rows():
    for option in RULE_OPTIONS:
        default = {None: "unset", False: "false"}.get(option.default, option.default)
        cells = [f"{option.label} (`{option.name}`)", option.description, option.allowed, default]
        yield "| " + " | ".join(map(str, cells)) + " |"


def preset_rows():
    for preset in PRESETS:
        changes = [f"`{k}: {str(v).lower()}`" for k, v in (preset.rules | preset.settings).items()]
        yield f"| {preset.label} | {preset.description} | {', '.join(changes) or 'nothing'} |"


def test_the_tables_of_rules_and_presets_follow_the_declarations():
    for rows in house_rule_rows(), preset_rows():
        assert "---|\n" + "\n".join(rows) + "\n\n" in page("rules.md")


def test_the_test_vector():
    text = page("fairness.md")
    record = json.loads(re.search(r"```json\n(.*?)```", text, re.DOTALL)[1])
    stranger.check(record)
    assert verify_record(record).differences == ()
    seed = seed_of(record["secret"], record["salt"])
    assert seed.hex() in text
    assert stranger.sha256(seed + bytes(12)).hexdigest() in text
    for hand in deal(Rules(), [0, 1], seed).hands:
        assert " ".join(names_of(hand.deck)) in text
    assert " ".join(stranger.shuffle(stranger.PACK[:8], seed, 27, 1)) in text


def test_the_test_vector_of_the_numbers_pack():
    text, rules, secret = page("fairness.md"), Rules(pack="numbers"), "0123456789abcdef" * 4
    record = make_record(rules, [(0, "Ann"), (1, "Walter")], secret, "pepper", None)
    stranger.check(record)
    assert record["digest"] in text
    assert record["checksum"] in text
    for hand in deal(rules, [0, 1], seed_of(secret, "pepper")).hands:
        assert " ".join(names_of(hand.deck)) in text


def test_the_test_vector_with_two_cards_a_turn():
    rules = Rules(mode="quick", pack="numbers", compare="difference")
    record = make_record(rules, [(0, "Ann"), (1, "Walter")], "0123456789abcdef" * 4, "pepper", None)
    stranger.check(record)
    lines, digest, checksum = re.search(
        r"```text\n(0:.*?\n)```.*?digest +(\w+)\nchecksum +(\w+)", page("fairness.md"), re.DOTALL
    ).groups()
    assert stranger.sha256(lines).hexdigest() == digest == record["digest"]
    assert checksum == record["checksum"]
