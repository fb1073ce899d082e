"""Rules, settings and presets: what is allowed, and how long the game then takes."""

import pickle
import statistics
from dataclasses import asdict

import msgspec
import pytest

from scripts.length_table import length_of
from tests.engine.test_properties import EVERY_RULES, VALUES
from wartable_engine import RuleError, Rules, typical_length
from wartable_engine.length_table import TABULATED_RULES
from wartable_protocol.presets import PRESETS
from wartable_protocol.settings import Settings

MATHS = {"mode": "quick", "pack": "numbers"}


def test_a_change_keeps_what_it_does_not_name():
    rules = Rules(jokers=True, battle_limit=5).changed({"face_down": 1, "battle_limit": None})
    assert rules == Rules(jokers=True, face_down=1)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[("face_down", value) for value in (0, 4, True, 2.0, "2", None, [])],
        *[("mode", value) for value in ("Quick", 1, None, {})],
        *[("jokers", value) for value in (1, "true", None)],
        *[("battle_limit", value) for value in (0, -1, 2**31, False, float("nan"))],
        ("facedown", 1),
    ],
)
def test_a_wrong_rule_is_named(name, value):
    with pytest.raises(RuleError, match=name):
        Rules().changed({name: value})


def test_rules_cannot_be_made_wrong_directly():
    with pytest.raises(RuleError, match="face_down must be a whole number from 1 to 3"):
        Rules(face_down=9)


@pytest.mark.parametrize("clash", [{"mode": "classic"}, {"pack": "standard"}, {"jokers": True}])
def test_an_impossible_mix_is_refused_once_it_is_merged(clash):
    sums = Rules(mode="quick", pack="numbers").changed({"compare": "sum"})
    with pytest.raises(RuleError, match="compare sum needs mode quick, pack numbers and jokers f"):
        sums.changed(clash)
    assert sums.changed(clash | {"compare": "card"}).compare == "card"


def test_an_unknown_name_is_quoted_safely():
    with pytest.raises(RuleError) as raised:
        Rules().changed({"\x1b[2J\ud800" * 500: 1})
    assert str(raised.value).isprintable()
    assert len(str(raised.value)) < 300


def test_a_rule_that_changes_nothing_is_not_in_effect():
    rules = Rules(jokers=True, twos_beat_aces=True)
    assert rules.in_effect() == rules
    assert rules.changed({"pack": "numbers"}).in_effect() == Rules(jokers=True, pack="numbers")
    assert rules.changed({"lowest_wins": True}).in_effect() == Rules(jokers=True, lowest_wins=True)


@pytest.mark.parametrize("changes", [{}, {"twos_beat_aces": True}, MATHS | {"compare": "fraction"}])
def test_rules_that_have_been_played_by_are_still_plain_values(changes):
    used, fresh = Rules(**changes), Rules(**changes)
    length_of(used, 2, 0)
    assert msgspec.json.encode(used) == msgspec.json.encode(asdict(fresh))
    assert pickle.loads(pickle.dumps(used)) == fresh


def test_only_benchmarks_may_play_without_a_pause():
    with pytest.raises(RuleError, match="pace_ms"):
        Settings().changed({"pace_ms": 49})
    unpaced = Settings().changed({"pace_ms": 0}, any_pace=True)
    assert unpaced.changed({"locked": True}) == Settings(pace_ms=0, locked=True)


def test_presets_are_valid_and_all_different():
    tables = {(Rules().changed(p.rules), Settings().changed(p.settings)) for p in PRESETS}
    assert len(tables) == len(PRESETS)


def test_every_table_has_a_length():
    for rules in EVERY_RULES:
        for players in range(2, 9):
            battles, steps, first_out = typical_length(rules, players)
            assert (first_out or 0) < battles <= steps


@pytest.mark.parametrize(
    ("rules", "players"),
    [
        (Rules(), 2),
        (Rules(pack="numbers"), 2),
        (Rules(short_war="lose"), 6),
        (Rules(mode="quick"), 3),
        (Rules(**MATHS, compare="sum"), 2),
        (Rules(**MATHS, compare="hundreds"), 8),
        (Rules(**MATHS, compare="difference", lowest_wins=True), 4),
        # If one of these fails, its rule belongs in scripts/length_table.py.
        *[
            (Rules(**{name: value}), 3)
            for name, values in VALUES.items()
            for value in values
            if name not in TABULATED_RULES and value != getattr(Rules(), name)
        ],
    ],
)
def test_the_typical_length_is_near_that_of_fresh_games(rules, players):
    fresh = statistics.median(length_of(rules, players, -n)[0] for n in range(1, 151))
    assert typical_length(rules, players).battles == pytest.approx(fresh, rel=0.25)


def test_a_battle_limit_caps_the_length():
    free = typical_length(Rules(), 6)
    assert typical_length(Rules(battle_limit=100_000), 6) == free
    battles, steps, first_out = typical_length(Rules(battle_limit=50), 6)
    assert (battles, first_out) == (50, free.first_out)
    assert 50 < steps < 60
    assert typical_length(Rules(battle_limit=2), 6).first_out is None


@pytest.mark.parametrize("players", [1, 9])
def test_there_is_no_length_for_an_impossible_table(players):
    with pytest.raises(RuleError, match="players"):
        typical_length(Rules(), players)
