import pytest

from wartable_protocol.fields import MAX_NAME_LENGTH
from wartable_protocol.people import FACES, GIVEN_NAME
from wartable_server.naming import free_face, given_name, name_for

DICE = bytes(4)
FAMILY = "👨\u200d👩\u200d👧"


@pytest.mark.parametrize(
    ("typed", "taken", "name"),
    [
        ("Mia", ["Mila"], "Mia"),
        ("MIA", ["mia"], "MIA 2"),
        ("Mia", ["Mia", "mia 2"], "Mia 3"),
        ("Zoe\u0308", ["Zoë"], "Zoe\u0308 2"),
        ("Zoe", ["Zoë"], "Zoe"),
        ("\uff2dia", ["Mia"], "\uff2dia 2"),
        ("Mi\u200ba", ["Mia"], "Mi\u200ba 2"),
        ("Mia  B", ["Mia B"], "Mia  B 2"),
        ("STRASSE", ["Straße"], "STRASSE 2"),
        ("🦊", [], "🦊"),
    ],
)
def test_a_name_that_is_taken_gets_a_number(typed, taken, name):
    assert name_for(typed, "fox", taken, DICE) == name


@pytest.mark.parametrize("ending", [FAMILY, "🇺🇦", "👍🏽", "e\u0301\u0302", "1\ufe0f\u20e3"])
def test_a_long_name_makes_room_for_its_number_between_graphemes(ending):
    start = "a" * (MAX_NAME_LENGTH - 1 - len(ending))
    assert name_for(start + ending, "fox", [start + ending], DICE) == f"{start} 2"


@pytest.mark.parametrize("typed", [None, "\u200b", "\u3164", "\u2800 \u2800", "\ufe0f", "\u0301"])
def test_a_name_with_nothing_to_see_is_replaced(typed):
    assert name_for(typed, "owl", [], DICE) == "Brave Owl"


def test_given_names_never_run_out_and_faces_are_shared_evenly():
    names, faces = [], []
    for _ in range(20 * len(FACES)):
        faces.append(free_face("owl", faces))
        names.append(given_name(faces[-1], names, DICE))
    assert len(set(names)) == len(names)
    assert all(GIVEN_NAME.fullmatch(name) for name in names)
    assert {faces.count(face) for face in FACES} == {20}
