"""Who is the owner, who is a regular, and what each may do."""

import pytest

from tests.server.room.bench import DAY_S, Bench, id_of, plain_key, refused
from wartable_protocol import requests

OWNERS_ALONE = [
    requests.Remove(1),
    requests.Remove(4, ban=True),
    requests.Unqueue(name="Anyone", ban=True),
    requests.UndoClaim(1, ban=True),
    requests.Configure(settings={"given_names": True}),
    requests.Profile("Rude", seat=1),
    requests.Profile(face="elephant", seat=1),
    requests.ResetScore(total=True),
    requests.AddPerson("Gran", plain_key("Gran")),
    requests.HandBack(seat=1, key=plain_key("Tablet")),
    requests.KeepKey(1, id_of("Ben")),
    requests.DropKey(1, id_of("Ben")),
    requests.RestoreSeat(1),
    requests.MakeOwner(2),
    requests.Erase(),
]


def regulars(bench):
    return [seat.name for seat in bench.seen.seats if seat.regular]


@pytest.mark.parametrize("asked", OWNERS_ALONE, ids=lambda each: type(each).__name__)
@pytest.mark.parametrize("stand_in", ["Cy", "Gus", "On trial in Ada's seat"])
def test_what_a_stand_in_host_cannot_do(family, stand_in, asked):
    family.join("Hal")
    if stand_in not in family.names.values():
        family.let_in("Cy", 0, stand_in)
    family.only_connected(stand_in)
    family.only_connected(stand_in, "Ben", "Hal")
    with refused("not_host"):
        family.send(stand_in, asked)


def test_a_stand_in_deals_and_removes_nobody_who_is_away_and_no_walter_who_has_won(family):
    family.join("Hal")
    family.send("Ada", requests.AddWalter())
    family.only_connected("Cy")
    family.send("Ada", requests.LeaveCards(on=True))
    family.win("Cy", 5)
    family.send("Cy", requests.AddWalter())
    for precious in (4, 5):
        with refused("not_owner"):
            family.send("Cy", requests.Remove(precious))
    family.send("Cy", requests.Remove(6))


def test_a_stand_in_removes_a_guest_who_is_here(family):
    family.only_connected("Cy", "Gus")
    family.send("Cy", requests.Remove(3))
    assert 3 not in family.names


def test_everyone_is_a_regular_until_the_first_deal_and_then_those_who_were_in_it(lobby):
    assert (lobby.seen.owner, regulars(lobby)) == (0, ["Ada", "Ben", "Cy"])
    lobby.send("Ada", requests.Start("salt", without=[2]))
    assert regulars(lobby) == ["Ada", "Ben"]


def test_a_guest_becomes_a_regular_by_flipping_in_person_with_the_owner(family):
    for absent in (0, 3):
        family.start("Ada")
        family.send("Ben", requests.Cover(absent))
        family.play_out()
        assert not family.seat(3).regular
    family.start("Ada")
    family.flip("Gus")
    assert not family.seat(3).regular
    family.flip("Ada")
    assert family.seat(3).regular


@pytest.mark.parametrize("how", [requests.LeaveCards(on=True), requests.Auto(on=True)])
def test_an_owner_who_is_away_flips_in_person_with_nobody(family, how):
    family.start("Ada")
    family.send("Ada", how)
    family.only_connected("Ben", "Cy", "Gus")
    if family.room.table.seats[0].auto:
        family.send("Ben", requests.Cover(0))
    family.play_out()
    assert not family.seat(3).regular


def test_the_table_passes_to_the_regular_who_has_sat_longest_or_else_a_guest(family):
    family.send("Ben", requests.Leave())
    family.send("Ada", requests.AddPerson("Gran", plain_key("Gran")))
    for leaver, heir in (("Ada", "Cy"), ("Cy", "Gran"), ("Gran", "Gus")):
        family.send(leaver, requests.Leave())
        assert family.names[family.seen.owner] == heir


def test_after_180_days_a_regular_acts_for_the_owner_until_she_comes_again(family):
    family.hand_back("Ada", 0, "Ada's tablet")
    family.only_connected()
    family.days_pass(180)
    assert (family.seen.owner, family.seen.absent_owner) == (0, None)
    family.days_pass(1)
    assert (family.seen.owner, family.seen.absent_owner) == (1, 0)
    family.resume("Ben")
    family.send("Ben", requests.Remove(3, ban=True))
    with refused("seat_not_removable"):
        family.send("Ben", requests.Remove(0))
    with refused("not_owner"):
        family.send("Ben", requests.DropKey(0, id_of("Ada")))
    family.send("Ben", requests.MakeOwner(2))
    family.resume("Ada")
    assert (family.seen.owner, family.seen.absent_owner, family.seen.host) == (0, None, 0)


def test_the_180_days_run_from_when_she_was_last_here(family):
    family.date += 200 * DAY_S
    family.only_connected("Ben")
    family.days_pass(180)
    assert family.seen.owner == 0


def test_a_guest_never_acts_for_an_owner_who_is_away():
    bench = Bench("Ada", battle_limit=1)
    bench.send("Ada", requests.AddWalter())
    bench.win("Ada", 0)
    bench.join("Gus")
    bench.only_connected("Gus")
    bench.days_pass(1000)
    assert bench.seen.owner == 0


def test_the_owner_passes_the_table_on_to_a_person(family):
    family.send("Ada", requests.AddWalter())
    for nobody in (4, 7):
        with refused("no_such_seat"):
            family.send("Ada", requests.MakeOwner(nobody))
    family.send("Ada", requests.MakeOwner(3))
    assert (family.seen.owner, family.seen.host) == (3, 3)
    assert regulars(family) == ["Ada", "Ben", "Cy", "Gus"]


def test_someone_who_has_yet_to_come_is_seated_as_a_regular_between_games(family):
    family.send("Ada", requests.AddPerson("Gran", plain_key("Gran"), "koala"))
    gran = family.seat(4)
    assert (gran.name, gran.face, gran.regular, gran.connected) == ("Gran", "koala", True, False)
    assert family.resume("Gran").room.seats[4].connected
    family.start("Ada")
    with refused("only_between_games"):
        family.send("Ada", requests.AddPerson("Pop", plain_key("Pop")))


@pytest.mark.parametrize(
    ("sender", "asked"),
    [
        ("Ada", requests.AddPerson("Gran", plain_key("Gran"))),
        ("Ben", requests.HandBack(seat=1, key=plain_key("Laptop"))),
        ("Ada", requests.KeepKey(1, id_of("Tablet"))),
        ("Cy", requests.DropKey(1, id_of("Tablet"))),
        ("Cy", requests.Admit("Dee")),
        ("Cy", requests.Unqueue(name="Dee")),
        ("Ada", requests.Unqueue(name="Dee", ban=True)),
        ("Ada", requests.RestoreSeat(5)),
        ("Ada", requests.MakeOwner(2)),
        ("Cy", requests.LeaveCards(on=True, emote="heart")),
    ],
    ids=lambda each: each if isinstance(each, str) else type(each).__name__,
)
def test_a_request_that_is_sent_again_changes_nothing_more(family, sender, asked):
    family.let_in("Cy", 1, "Tablet")
    family.send("Gus", requests.Leave())
    family.only_connected()
    family.queue("Dee")
    family.only_connected("Ada", "Ben", "Cy")
    assert asked.__struct_config__.tag in requests.SAFE_TO_RESEND
    assert family.send(sender, asked)
    once = family.room
    family.send(sender, asked)
    assert family.room is once
