import pytest

from wartable_protocol.fields import tidy_code, tidy_name


@pytest.mark.parametrize("typed", ["BCDFGH", "bcdfgh", " bcd fgh ", "BCD-FGH", "bcd\u2013fgh"])
def test_case_spaces_and_dashes_do_not_matter_in_a_code(typed):
    assert tidy_code(typed) == "BCDFGH"


@pytest.mark.parametrize(
    "typed",
    [
        "\uff22\uff23\uff24\uff26\uff27\uff28",
        "\uff42\uff43\uff44\u30fc\uff46\uff47\uff48\u3000",
        "BCD\u200bFGH",
        "\ufeff\u200fBCDFGH\u200e\n",
        "BCDFGH.",
        "“BCDFGH”。",
        "`BCDFGH`!",
    ],
    ids=ascii,
)
def test_nor_does_what_a_keyboard_or_a_chat_adds(typed):
    assert tidy_code(typed) == "BCDFGH"


@pytest.mark.parametrize(
    "typed", ["", "BCDFGH7", "BCDFG", "BCDFGHJ", "ABCDEF", "BCDFG}", "BCDFG\u017f"]
)
def test_nothing_else_can_reach_a_redis_key(typed):
    assert tidy_code(typed) is None


@pytest.mark.parametrize("name", ["A", "W" * 24, "おばあちゃん", "سارة", "👩\u200d👧", "<b>&"])
def test_a_name_may_be_in_any_script(name):
    assert tidy_name(f"  {name} ") == name


@pytest.mark.parametrize("name", ["", "  ", "W" * 25, "a\nb", "a\x1b[2J", "a\x9bb", "a\u202eb"])
def test_a_name_has_a_length_and_no_control_characters(name):
    with pytest.raises(ValueError, match="A name"):
        tidy_name(name)
