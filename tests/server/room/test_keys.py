"""A seat's keys, and the trial of one that someone other than the owner let in."""

import pytest

from tests.server.room.bench import id_of, refused
from wartable_protocol import requests


@pytest.fixture
def tried(family):
    """Cy has let a tablet into Ben's seat."""
    family.let_in("Cy", 1, "Tablet")
    return family


def trials(bench, seat=1):
    return [key.trial for key in bench.seat(seat).keys]


def test_the_owner_or_the_seat_adds_keys_up_to_eight(family):
    for number in range(7):
        family.hand_back("Ada" if number % 2 else "Ben", 1, f"Device {number}")
    assert [key.id for key in family.seat(1).keys][:2] == [id_of("Ben"), id_of("Device 0")]
    assert trials(family) == [False] * 8
    family.resume("Device 6")
    with refused("too_many_keys"):
        family.hand_back("Ben", 1, "One more")
    with refused("key_in_use"):
        family.hand_back("Ada", 2, "Ben")


def test_one_device_goes_and_the_seat_stays_but_never_without_a_key(family):
    family.hand_back("Ben", 1, "Tablet")
    family.send("Ben", requests.DropKey(1, id_of("Ben")))
    with refused("seat_left"):
        family.resume("Ben")
    for sender in ("Tablet", "Ada"):
        with refused("last_key"):
            family.send(sender, requests.DropKey(1, id_of("Tablet")))
    assert family.seat(1).total == 1


def test_a_guest_answers_no_claim(family):
    family.only_connected("Gus")
    family.claim("Second tab", 1)
    for allow in (True, False):
        with refused("not_regular"):
            family.answer_claim("Gus", 1, "Second tab", allow)


def test_a_key_that_is_let_in_displaces_no_other(tried):
    tried.let_in("Ada", 1, "Laptop")
    tried.let_in("Cy", 1, "Phone")
    assert trials(tried) == [False, True, False, True]


def test_a_key_that_the_owner_let_in_is_the_seats_own_so_its_leave_frees_the_seat(family):
    family.let_in("Ada", 1, "Tablet")
    family.send("Tablet", requests.Leave())
    assert 1 not in family.names


def test_a_key_on_trial_plays_with_only_a_guests_rights(tried):
    tried.only_connected("Tablet")
    assert tried.seen.unattended
    tried.queue("Dee")
    tried.claim("Phone", 2)
    for asked in (
        requests.Admit("Dee"),
        requests.AnswerClaim(2, id_of("Phone"), allow=True),
        requests.KeepKey(1, id_of("Tablet")),
        requests.DropKey(1, id_of("Ben")),
    ):
        with refused("not_host"):
            tried.send("Tablet", asked)
    with refused("not_host"):
        tried.hand_back("Tablet", 1, "Phone")
    tried.start("Tablet")
    assert 1 not in tried.flip("Tablet").game.waiting


@pytest.mark.parametrize("keeper", ["Ada", "Ben"])
def test_the_owner_or_the_seat_ends_a_trial(tried, keeper):
    with refused("no_such_key"):
        tried.send(keeper, requests.KeepKey(1, id_of("Cy")))
    tried.send(keeper, requests.KeepKey(1, id_of("Tablet")))
    assert trials(tried) == [False, False]


def test_a_regular_drops_a_key_on_trial_and_a_guest_does_not(tried):
    for asked in (requests.DropKey(1, id_of("Tablet")), requests.UndoClaim(1)):
        with refused("not_regular"):
            tried.send("Gus", asked)
    tried.send("Cy", requests.DropKey(1, id_of("Tablet")))
    with refused("key_dropped"):
        tried.resume("Tablet")


def test_a_trial_ends_after_30_days_in_which_no_other_key_came(tried):
    tried.days_pass(29)
    tried.resume("Ben")
    tried.only_connected("Tablet")
    tried.days_pass(30)
    tried.resume("Tablet")
    assert trials(tried) == [False, True]
    tried.days_pass(1)
    assert trials(tried) == [False, False]


def test_nor_does_it_end_on_the_day_that_another_key_goes_after_a_long_stay(tried):
    tried.resume("Ben")
    tried.days_pass(40)
    tried.only_connected("Tablet")
    tried.days_pass(1)
    assert trials(tried) == [False, True]


def test_a_key_whose_ban_is_lifted_is_on_trial_again(tried):
    tried.resume("Ada")
    tried.send("Ada", requests.UndoClaim(1, ban=True))
    with refused("banned"):
        tried.join("Tablet")
    tried.only_connected("Ada")
    tried.days_pass(40)
    (gone,) = tried.seen.gone
    tried.send("Ada", requests.RestoreSeat(gone.id))
    tried.days_pass(1)
    assert (gone.banned, tried.seen.gone, trials(tried)) == (True, [], [False, True])


def test_a_no_is_told_apart_from_a_claim_that_was_lost(family):
    family.only_connected("Ada")
    family.claim("Tablet", 1)
    family.answer_claim("Ada", 1, "Tablet", allow=False)
    with refused("turned_away"):
        family.resume("Tablet")
    family.claim("Tablet", 1)
    family.only_connected("Ada")
    assert family.why_unseated("Tablet") == "seat_gone"
