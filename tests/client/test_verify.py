"""`wartable verify`, on files as people save them."""

import json

import pytest
from click.testing import CliRunner

from wartable_client.cli import main
from wartable_engine import Rules, make_record

RECORD = make_record(Rules(mode="quick"), [(0, "Zoë"), (1, "Walter")], "ab" * 32, "sél", None)
TEXT = json.dumps(RECORD, indent=2, ensure_ascii=False)


@pytest.fixture
def verify(tmp_path):
    def run(content, *flags):
        path = tmp_path / "game.json"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return CliRunner().invoke(main, ["verify", str(path), *flags], catch_exceptions=False)

    return run


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(TEXT, id="as downloaded"),
        pytest.param(TEXT.encode("utf-8-sig"), id="byte-order mark"),
        pytest.param(TEXT.replace("\n", "\r\n").encode("utf-16"), id="UTF-16 and CRLF"),
        pytest.param(TEXT.encode("utf-16-be"), id="UTF-16 with no mark"),
        pytest.param(TEXT.replace("ë", "e\u0308"), id="accents respelled"),
        pytest.param(json.dumps(RECORD, sort_keys=True, indent="\t"), id="sorted and escaped"),
    ],
)
def test_a_record_that_was_only_saved_again_holds(verify, content):
    result = verify(content)
    assert result.exit_code == 0
    assert "Walter (seat 1)" in result.stdout
    assert RECORD["commitment"] in result.stdout


def test_a_false_winner_is_named_beside_the_true_one(verify):
    result = verify(json.dumps({**RECORD, "result": {**RECORD["result"], "winners": [5]}}))
    assert result.exit_code == 1
    assert f"says [5], but the replay gives {RECORD['result']['winners']}" in result.stdout


def test_a_record_can_be_held_to_what_the_player_saw(verify):
    assert (
        verify(TEXT, "--commitment", RECORD["commitment"].upper(), "--salt", "sél").exit_code == 0
    )
    assert verify(TEXT, "--commitment", "0" * 64).exit_code == 1
    assert verify(TEXT, "--salt", "").exit_code == 1


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        pytest.param("", "empty", id="empty"),
        pytest.param(TEXT[:300], "cut short", id="truncated"),
        pytest.param(TEXT.encode("utf-16")[:301], "cut short", id="truncated in a character"),
        pytest.param(TEXT + " " * 2**20, "too large", id="huge"),
        pytest.param("[" * 500_000, "nesting", id="deep"),
        pytest.param("9" * 5000, "number", id="long number"),
        pytest.param('{"name": "wartable"}', "not the record", id="other JSON"),
        pytest.param('{"salt": "",' + TEXT[1:], "'salt' twice", id="repeated field"),
    ],
)
def test_an_unreadable_file_gets_one_clear_line(verify, content, complaint):
    result = verify(content)
    assert result.exit_code == 2
    (line,) = result.stderr.splitlines()
    assert complaint in line


def test_a_name_cannot_send_codes_to_the_terminal(verify):
    record = make_record(Rules(mode="quick"), [(0, "\x1b[2J\nOK"), (1, "B")], "ab" * 32, "\a", None)
    output = verify(json.dumps(record)).stdout
    assert "\ufffd[2J\ufffdOK" in output
    assert "\a" not in output
