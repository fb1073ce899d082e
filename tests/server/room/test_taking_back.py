"""Leaving, removal, a ban and given names can each be taken back."""

import pytest

from tests.server.room.bench import refused
from wartable_protocol import requests


def restore(bench, name):
    gone = next(each for each in bench.seen.gone if each.name == name)
    bench.send("Ada", requests.RestoreSeat(gone.id))


@pytest.mark.parametrize("is_playing", [False, True])
@pytest.mark.parametrize("leaver", ["Ada", "Ben"])
def test_a_leave_is_taken_back_whole(family, leaver, is_playing):
    family.hand_back("Ada", 0, "Ada's tablet")
    if is_playing:
        family.start("Ada")
    before = family.seen, family.game
    family.send(leaver, requests.Leave())
    family.date += 600
    family.join(leaver, undo_leave=True)
    assert (family.seen, family.game) == before


def test_a_champion_who_is_brought_back_is_champion_until_the_next_deal(family):
    family.configure("Ada", first_to=2)
    family.win("Ada", 1)
    family.send("Ada", requests.Remove(1))
    restore(family, "Ben")
    assert family.seen.champion == 1
    family.send("Ada", requests.Remove(1))
    family.start("Ada")
    restore(family, "Ben")
    assert (family.seen.champion, family.seat(1).wins, family.seat(1).total) == (None, 0, 2)


def test_after_ten_minutes_she_finds_her_seat_but_the_table_has_passed_on(family):
    family.send("Ada", requests.Leave())
    family.date += 601
    family.join("Ada", undo_leave=True)
    assert (family.seen.owner, family.seat(0).regular) == (1, True)


@pytest.mark.parametrize("heir_leaves", [False, True])
def test_a_guest_keeps_nothing_of_a_table_that_was_his_for_a_minute(family, heir_leaves):
    for name in ("Ben", "Cy", "Ada"):
        family.send(name, requests.Leave())
    assert family.seen.owner == 3
    if heir_leaves:
        family.send("Gus", requests.Leave())
    family.join("Ada", undo_leave=True)
    family.join("Gus", undo_leave=True)
    assert (family.seen.owner, family.seat(3).regular) == (0, False)


def test_the_owner_brings_back_a_banned_seat_with_its_score_and_keys(family):
    family.hand_back("Ben", 1, "Tablet")
    before = family.seat(1)
    family.send("Ada", requests.Remove(1, ban=True))
    assert [(each.name, each.face, each.banned) for each in family.seen.gone] == [
        ("Ben", before.face, True)
    ]
    with refused("banned"):
        family.join("Tablet", undo_leave=True)
    restore(family, "Ben")
    family.resume("Tablet")
    assert (family.seat(1), family.seen.gone) == (before, [])
    with refused("nothing_to_undo"):
        family.send("Ada", requests.RestoreSeat(99))


def test_whoever_was_removed_finds_their_score_as_a_guest(family):
    family.send("Ada", requests.Remove(1))
    family.join("Dee")
    family.join("Ben", undo_leave=True)
    ben = family.seat(4)
    assert (ben.wins, ben.total, ben.regular, family.seen.gone) == (1, 1, False, [])


def test_a_key_finds_the_seat_that_it_left_last(family):
    family.send("Gus", requests.Leave())
    family.hand_back("Ben", 1, "Gus")
    family.send("Gus", requests.Leave())
    family.join("Gus", undo_leave=True)
    assert family.seat(1).name == "Ben"


def test_passers_by_push_no_regular_and_no_ban_out_of_the_sixteen_who_are_gone(family):
    family.send("Cy", requests.Leave())
    family.send("Ada", requests.Remove(3, ban=True))
    for number in range(20):
        family.join(f"Caller {number}")
        family.send(f"Caller {number}", requests.Leave())
    callers = [f"Caller {number}" for number in range(6, 20)]
    assert [each.name for each in family.seen.gone] == ["Cy", "Gus", *callers]


def test_switching_given_names_off_gives_the_typed_ones_back(family):
    typed = family.names
    family.configure("Ada", given_names=True)
    family.send("Ada", requests.Remove(1))
    family.send("Cy", requests.Leave())
    shown = [each.name for each in (*family.seen.seats, *family.seen.gone)]
    assert not set(shown) & set(typed.values())
    family.send("Ada", requests.RestoreSeat(family.seen.gone[0].id))
    family.join("Cy")
    family.configure("Ada", given_names=False)
    assert family.names == typed
