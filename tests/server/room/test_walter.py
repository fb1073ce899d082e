"""Seats that nobody flips by hand, and what a room waits for."""

import pytest

from tests.server.room.bench import Bench, kinds, refused
from wartable_protocol import requests


def flippers(update):
    return [
        e.seat for e, kind in zip(update.events, kinds(update), strict=True) if kind == "flipped"
    ]


def test_walter_stays_in_waiting_and_flips_with_the_last_person():
    bench = Bench("Ada", "Ben")
    bench.send("Ada", requests.AddWalter())
    bench.start("Ada")
    assert bench.flip("Ada").game.waiting == [1, 2]
    assert flippers(bench.flip("Ben")) == [1, 2]


def test_a_covered_seat_keeps_nobody_waiting(table):
    update = table.send("Cy", requests.Cover(1))
    assert (update.room.seats[1].covered, update.room.seats[1].walter) == (True, False)
    assert table.flip("Ada").game.waiting == [1, 2]
    assert flippers(table.flip("Cy")) == [2, 1]
    assert table.seat(1).covered


@pytest.mark.parametrize(
    "make_ready",
    [
        lambda table: table.flip("Ben"),
        lambda table: table.send("Ben", requests.Auto(on=True)),
        lambda table: table.send("Cy", requests.Cover(1)),
        lambda table: table.send("Ben", requests.Leave()),
    ],
    ids=["flipped", "auto", "covered", "walter"],
)
def test_cover_is_only_for_a_person_that_the_game_waits_on(table, make_ready):
    make_ready(table)
    with refused("bad_seat"):
        table.send("Ada", requests.Cover(1))


@pytest.mark.parametrize("seat", [2, 7, -1])
def test_cover_is_not_for_a_seat_outside_the_war(war, seat):
    with refused("bad_seat"):
        war.send("Ada", requests.Cover(seat))


def test_cover_needs_a_player_and_a_game(lobby):
    with refused("not_seated"):
        lobby.send("Stranger", requests.Cover(1))
    with refused("not_playing"):
        lobby.send("Ada", requests.Cover(1))


@pytest.mark.parametrize(
    "come_back",
    [
        lambda table: table.flip("Ben"),
        lambda table: table.flip("Ben", step=1),
        lambda table: table.send("Ben", requests.Auto(on=False)),
        lambda table: table.join("Ben"),
        lambda table: table.resume("Ben"),
    ],
    ids=["flip", "stale flip", "auto", "join", "resume"],
)
def test_a_player_takes_the_seat_back(table, come_back):
    table.send("Ada", requests.Cover(1))
    table.play_step()
    assert not come_back(table).room.seats[1].covered


def test_merely_being_connected_does_not_take_the_seat_back(table):
    table.send("Ada", requests.Cover(1))
    table.only_connected("Ada")
    assert table.only_connected("Ada", "Ben").room.seats[1].covered


def test_auto_flips_only_while_its_player_is_connected_and_lasts_through_a_reconnect(table):
    table.send("Ben", requests.Auto(on=True))
    table.only_connected("Ada", "Cy")
    table.flip("Ada")
    assert table.flip("Cy").game.waiting == [1]
    assert table.waits == []
    assert table.resume("Ben").room.seats[1].auto
    assert flippers(table.send(None, *table.waits)) == [1]


def test_cover_and_auto_end_with_the_game(table):
    table.send("Ben", requests.Auto(on=True))
    table.send("Ada", requests.Cover(2))
    assert not any(
        seat.auto or seat.covered for seat in table.send("Ada", requests.Finish()).room.seats
    )


def test_no_timer_runs_in_the_lobby_or_while_a_person_has_to_flip(lobby):
    assert lobby.waits == []
    lobby.start("Ada")
    lobby.flip("Ada")
    assert lobby.waits == []


@pytest.fixture
def hands_off():
    bench = Bench("Ada", pace_ms=300)
    bench.send("Ada", requests.AddWalter())
    bench.start("Ada")
    bench.send("Ada", requests.Auto(on=True))
    return bench


def test_the_server_plays_at_the_rooms_pace_when_no_person_has_to_flip(hands_off):
    (wait,) = hands_off.waits
    assert (wait.step, wait.ms, wait.seat) == (1, 300, None)
    assert hands_off.send(None, wait).game.step == 2


def test_two_servers_that_time_the_same_wait_play_one_step(hands_off):
    (wait,) = hands_off.waits
    hands_off.send(None, wait)
    assert hands_off.send(None, wait) is None


@pytest.mark.parametrize(
    "change",
    [lambda b: b.send("Ada", requests.Auto(on=False)), lambda b: b.configure("Ada", pace_ms=5000)],
)
def test_a_wait_that_no_longer_applies_ends_in_nothing(hands_off, change):
    (wait,) = hands_off.waits
    change(hands_off)
    assert hands_off.send(None, wait) is None


def test_a_flip_by_hand_is_never_held_back_by_the_pace(hands_off):
    assert hands_off.flip("Ada").game.step == 2


def test_a_room_with_no_player_connected_stands_still(table):
    for seat in range(3):
        table.send("Ada", requests.Cover(seat))
    assert table.waits
    table.only_connected(spectators=5)
    assert table.waits == []


@pytest.fixture
def impatient(table):
    table.configure("Ada", cover_after_s=20)
    return table


def covers(waits):
    return {wait.seat: wait.ms for wait in waits}


def test_nobody_is_covered_unasked_until_someone_is_kept_waiting(impatient):
    impatient.only_connected("Ada", "Ben")
    assert impatient.waits == []
    impatient.flip("Ada")
    assert covers(impatient.waits) == {1: 20_000, 2: 20_000}
    assert impatient.send(None, impatient.waits[0]).room.seats[1].covered


def test_someone_who_is_away_is_not_being_kept_waiting(impatient):
    impatient.flip("Ada")
    impatient.only_connected("Ben", "Cy")
    assert impatient.waits == []


def test_someone_whom_walter_is_covering_is_not_being_kept_waiting(impatient):
    impatient.send("Ben", requests.Cover(0))
    assert impatient.waits == []


def test_someone_outside_the_war_is_being_kept_waiting(war):
    war.configure("Ada", cover_after_s=1)
    assert covers(war.waits) == {0: 1000, 1: 1000}


def test_a_flip_at_the_last_moment_beats_walter(impatient):
    impatient.flip("Ada")
    wait_for_ben, wait_for_cy = impatient.waits
    impatient.flip("Ben")
    assert impatient.waits == [wait_for_cy]
    assert impatient.send(None, wait_for_ben) is None
