"""The terminal's summary of the house rules follows from their declarations."""

from dataclasses import asdict
from types import SimpleNamespace

from wartable_client.terminal.words import house_rules
from wartable_engine import Rules


def summary(**rules):
    return house_rules(SimpleNamespace(rules=asdict(Rules(**rules)), settings={}))


def test_a_rule_is_mentioned_only_where_it_changes_something():
    assert summary(twos_beat_aces=True) == "Classic, Twos beat aces"
    assert summary(twos_beat_aces=True, pack="numbers") == "Classic, Pack: numbers"
