"""A record replays its game, and no single change to it goes unnoticed."""

import copy
import json
from pathlib import Path

import pytest

from tests.engine import stranger
from wartable_engine import RULE_OPTIONS, RecordError, Rules, make_record, verify_record
from wartable_engine.record import checksum_of
from wartable_engine.rules import needed_by

# Never regenerate this file: it stands for the records that players have already saved.
STORED = json.loads(Path(__file__).with_name("record_format_1.json").read_bytes())
SECRET = "5e" * 32
PLAYERS = [(3, "Ann"), (0, "Walter")]


def paths(value, path=()):
    """The way to every part of a record."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from paths(value[key], (*path, key))


def edited(record, path, edit):
    record = holder = copy.deepcopy(record)
    for key in path[:-1]:
        holder = holder[key]
    edit(holder, path[-1])
    return record


def with_value(record, path, value):
    return edited(record, path, lambda holder, key: holder.__setitem__(key, value))


def holds(record):
    try:
        return not verify_record(record).differences
    except RecordError:
        return False


def resealed(record):
    return {**record, "checksum": checksum_of(record)}


def test_a_record_saved_by_version_1_still_holds():
    checked = verify_record(STORED)
    assert checked.differences == ()
    assert checked.players == ((0, "Zoë"), (2, "Walter"), (5, "李"))
    assert (checked.battles, len(checked.reveals)) == (120, STORED["steps"])
    stranger.check(STORED)


@pytest.mark.parametrize("stopped", [None, (0, "stopped"), (9, "stopped"), (9, "time_limit")])
@pytest.mark.parametrize(
    "rules", [{}, {"won_cards": "under"}, {"mode": "quick"}, {"pack": "numbers"}]
)
def test_a_stranger_can_verify_our_records(rules, stopped):
    record = make_record(Rules(time_limit=60, **rules), PLAYERS, SECRET, "", stopped)
    assert holds(json.loads(json.dumps(record)))
    assert record["stopped"] == (stopped and {"battle": stopped[0], "reason": stopped[1]})
    stranger.check(record)


def test_a_game_that_ended_by_itself_was_not_stopped():
    record = make_record(Rules(battle_limit=9), PLAYERS, SECRET, "", (9, "stopped"))
    assert (record["stopped"], record["result"]["reason"]) == (None, "battle_limit")


def test_no_part_can_be_changed_or_removed():
    words = [word for option in RULE_OPTIONS for word in option.choices]
    values = [None, True, False, -1, 1, 2, 7, 119, 1.5, "", "stopped", SECRET, "\ud800", [], {}]
    for path in paths(STORED):
        assert not holds(edited(STORED, path, lambda holder, key: holder.pop(key))), path
        for value in values + words * (path[0] == "rules"):
            record = with_value(STORED, path, value)
            assert holds(record) == (json.dumps(record) == json.dumps(STORED)), (path, value)


@pytest.mark.parametrize(
    ("path", "value", "complaint"),
    [
        (("secret",), SECRET, "not the one that the commitment"),
        (("salt",), "other", "digest: the record says"),
        (("rules", "face_down"), 2, "digest: the record says"),
        (("rules", "time_limit"), None, "it had no time limit"),
        (("players", 2, "seat"), 6, "digest: the record says"),
        (("stopped", "battle"), 119, "battles: the record says 120, but the replay gives 119."),
        (("result", "winners"), [7], "result.winners: the record says [7], but the replay gives"),
    ],
)
def test_a_forger_who_mends_the_checksum_is_caught_by_the_replay(path, value, complaint):
    differences = verify_record(resealed(with_value(STORED, path, value))).differences
    assert complaint in " ".join(differences)


def test_a_change_that_the_replay_cannot_see_is_caught_by_the_checksum():
    (difference,) = verify_record(with_value(STORED, ("rules", "deal"), "all")).differences
    assert "checksum" in difference


@pytest.mark.parametrize(
    ("record", "complaint"),
    [
        ([], "not the record of a game"),
        ({"format": 2}, "format 2"),
        ({**STORED, "rules": {"wild": True}}, "no rule 'wild'"),
        ({**STORED, "players": STORED["players"] * 2}, "different seats"),
        ({**STORED, "secret": "abc"}, "secret must be 64"),
    ],
)
def test_a_malformed_record_is_refused_with_the_cause(record, complaint):
    with pytest.raises(RecordError, match=complaint):
        verify_record(record)


@pytest.mark.parametrize(
    "option",
    [each for each in RULE_OPTIONS if each.name not in STORED["rules"]],
    ids=lambda o: o.name,
)
def test_a_record_names_a_newer_rule_only_if_it_is_not_at_its_default(option):
    assert make_record(Rules(), PLAYERS, SECRET, "", None)["rules"].keys() == STORED["rules"].keys()
    change = {option.name: option.choices[-1] if option.choices else True}
    change |= needed_by(change)
    rules = Rules().changed(change)
    record = make_record(rules, PLAYERS, SECRET, "", None)
    assert record["rules"].keys() - STORED["rules"].keys() == change.keys() - STORED["rules"].keys()
    assert verify_record(record).rules == rules
    del record["rules"][option.name]
    assert not holds(resealed(record))


# Marks of two classes, in the order that takes longest to normalise.
MARKS = "\u0301" * 40_000 + "\u0316" * 40_000


@pytest.mark.parametrize("long", [MARKS, [0] * 80_000, 10**4000], ids=["text", "list", "number"])
def test_any_field_that_is_too_long_is_refused_by_name(long):
    for path in [*paths(STORED), ("unknown",)]:
        field = ".".join(key for key in path if isinstance(key, str))
        with pytest.raises(RecordError, match=f"^The record's {field} is too long"):
            verify_record(with_value(STORED, path, long))


@pytest.mark.parametrize(
    "extra",
    [
        {MARKS: 1},
        {"\x1b[2J": MARKS},
        {f"field {number}": MARKS[39_900:40_100] for number in range(5_000)},
        {"deep": json.loads("[" * 600 + "]" * 600)},
    ],
    ids=["name", "escape", "many", "deep"],
)
def test_so_is_whatever_else_a_record_could_be_padded_with(extra):
    with pytest.raises(RecordError, match="too long") as raised:
        verify_record(STORED | extra)
    assert str(raised.value).isprintable()
    assert len(str(raised.value)) < 200


def test_the_longest_record_that_a_server_makes_holds():
    players = [(seat, "\ufb2c" * 24) for seat in range(8)]
    record = make_record(Rules(pack="numbers"), players, SECRET, "\ufb2c" * 64, (50, "stopped"))
    assert holds(record)
