"""A newcomer to a table with no regular at it."""

import pytest

from tests.server.room.bench import refused
from wartable_protocol import requests


@pytest.fixture
def unattended(family):
    family.only_connected("Gus")
    return family


def door(bench):
    return [(waiter.name, waiter.admitted) for waiter in bench.seen.queue]


def test_a_table_that_has_never_dealt_has_no_door(lobby):
    lobby.only_connected()
    assert not lobby.seen.unattended
    assert lobby.join("Dee").room.seats[3].name == "Dee"


def test_a_newcomer_waits_until_a_regular_lets_them_in(unattended):
    with refused("unattended"):
        unattended.join("Dee")
    unattended.queue("Dee")
    for asked in (requests.Admit("Dee"), requests.Unqueue(name="Dee")):
        with refused("not_regular"):
            unattended.send("Gus", asked)
    assert not unattended.resume("Cy").room.unattended
    assert door(unattended) == [("Dee", False)]
    unattended.send("Cy", requests.Admit("Dee"))
    assert (door(unattended), unattended.seat(4).name) == ([], "Dee")
    assert not unattended.seat(4).regular


def test_two_devices_of_someone_who_left_get_one_seat_between_them(unattended):
    unattended.hand_back("Ben", 1, "Ben's tablet")
    unattended.send("Ben", requests.Leave())
    unattended.start("Gus")
    unattended.queue("Ben")
    unattended.queue("Ben's tablet")
    unattended.send("Gus", requests.Finish())
    assert [seat.name for seat in unattended.seen.seats] == ["Ada", "Ben", "Cy", "Gus"]
    assert (door(unattended), len(unattended.seat(1).keys)) == ([], 2)


def test_whoever_is_let_in_during_a_game_has_a_place_in_the_next(unattended):
    unattended.start("Gus")
    unattended.queue("Dee")
    unattended.send("Cy", requests.Admit("Dee"))
    assert door(unattended) == [("Dee", True)]
    unattended.send("Gus", requests.Finish())
    assert unattended.seat(4).name == "Dee"


def test_the_ninth_at_the_door_displaces_the_first_and_none_takes_a_place(unattended):
    unattended.queue("Caller 0")
    unattended.send("Cy", requests.Unqueue(name="Caller 0"))
    assert unattended.why_unseated("Caller 0") == "turned_away"
    for number in range(9):
        unattended.queue(f"Caller {number}")
    assert door(unattended) == [(f"Caller {number}", False) for number in range(1, 9)]
    assert unattended.why_unseated("Caller 0") == "seat_gone"
    unattended.resume("Ada")
    for number in range(4):
        unattended.join(f"Friend {number}")
    with refused("no_free_seat"):
        unattended.send("Ada", requests.Admit("Caller 1"))


def test_someone_who_has_had_a_seat_skips_the_door(unattended):
    unattended.send("Ben", requests.Leave())
    unattended.queue("Ben")
    assert (unattended.seat(1).total, unattended.seat(1).regular) == (1, True)


def test_a_leave_is_taken_back_even_if_its_place_was_promised_and_the_last_waits_on(family):
    family.start("Ada")
    family.send("Gus", requests.Leave())
    for number in range(5):
        family.queue(f"Friend {number}")
    family.join("Gus", undo_leave=True)
    family.send("Ada", requests.Finish())
    assert (family.names[3], door(family)) == ("Gus", [("Friend 4", True)])
