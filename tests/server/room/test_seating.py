import pytest

from tests.server.room.bench import Bench, kinds, refused
from wartable_protocol import requests


def test_the_creator_sits_in_seat_0_as_host():
    room = Bench("Ada").seen
    assert (room.phase, room.host) == ("lobby", 0)
    assert [(s.seat, s.name, s.connected, s.walter) for s in room.seats] == [
        (0, "Ada", True, False)
    ]


def test_seats_keep_their_numbers_and_a_newcomer_takes_the_lowest_free_one(lobby):
    lobby.send("Ben", requests.Leave())
    assert lobby.names == {0: "Ada", 2: "Cy"}
    lobby.join("Dee")
    assert lobby.names == {0: "Ada", 1: "Dee", 2: "Cy"}


def test_a_join_is_safe_to_repeat(lobby):
    assert lobby.join("Ben") is None


def test_eight_seats_fill_a_table(lobby):
    for _ in range(5):
        lobby.send("Ada", requests.AddWalter())
    with refused("room_full"):
        lobby.join("Dee")
    with refused("room_full"):
        lobby.send("Ada", requests.AddWalter())


def test_a_locked_room_lets_only_its_own_players_in(lobby):
    lobby.configure("Ada", locked=True)
    lobby.only_connected("Ada")
    with refused("room_locked"):
        lobby.join("Dee")
    assert lobby.join("Ben").room.seats[1].connected


def test_a_latecomer_joins_between_games(table):
    with refused("game_started"):
        table.join("Dee")
    table.send("Ada", requests.Finish())
    table.join("Dee")
    assert table.names[3] == "Dee"


def test_resume_never_takes_a_new_seat(lobby):
    lobby.send("Ben", requests.Leave())
    with refused("seat_gone"):
        lobby.resume("Ben")


def test_walters_get_names_that_nobody_at_the_table_has():
    bench = Bench("Ada", "Walter")
    bench.send("Ada", requests.AddWalter())
    bench.send("Ada", requests.Profile("Walter 2", seat=2))
    bench.send("Ada", requests.AddWalter())
    bench.send("Ada", requests.AddWalter())
    assert list(bench.names.values()) == ["Ada", "Walter 🙂", "Walter 2", "Walter", "Walter 3"]


HOSTS_REQUESTS = {
    "add_walter": lambda bench, name: bench.send(name, requests.AddWalter()),
    "remove": lambda bench, name: bench.send(name, requests.Remove(2)),
    "configure": lambda bench, name: bench.configure(name, jokers=True),
    "start": lambda bench, name: bench.start(name),
    "finish": lambda bench, name: bench.send(name, requests.Finish()),
}


@pytest.mark.parametrize("phase", ["lobby", "table"])
@pytest.mark.parametrize("kind", HOSTS_REQUESTS)
def test_who_sent_a_request_is_checked_before_the_phase(request, phase, kind):
    bench = request.getfixturevalue(phase)
    with refused("not_host"):
        HOSTS_REQUESTS[kind](bench, "Ben")
    with refused("not_seated"):
        HOSTS_REQUESTS[kind](bench, "Stranger")


@pytest.mark.parametrize("kind", ["add_walter", "configure", "start"])
def test_some_things_wait_until_the_game_is_over(table, kind):
    with refused("game_started"):
        HOSTS_REQUESTS[kind](table, "Ada")


def test_configure_changes_only_what_it_names():
    bench = Bench("Ada", face_down=1, pace_ms=300)
    room = bench.configure("Ada", jokers=True, locked=True).room
    assert (room.rules["face_down"], room.rules["jokers"]) == (1, True)
    assert room.settings.items() >= {"pace_ms": 300, "cover_after_s": None, "locked": True}.items()


def test_settings_change_during_a_game_but_not_in_a_request_that_is_refused(table):
    with refused("game_started"):
        table.configure("Ada", pace_ms=50, jokers=True)
    assert table.seen.settings["pace_ms"] == 1000
    assert table.configure("Ada", pace_ms=50, jokers=False).room.settings["pace_ms"] == 50


def test_the_host_removes_people_and_walters(lobby):
    lobby.send("Ada", requests.AddWalter())
    lobby.send("Ada", requests.Remove(1))
    lobby.send("Ada", requests.Remove(3))
    assert lobby.names == {0: "Ada", 2: "Cy"}


def test_the_room_knows_whether_a_seat_was_last_left_or_taken_away(lobby):
    lobby.send("Ben", requests.Leave())
    with refused("seat_left"):
        lobby.resume("Ben")
    lobby.join("Ben")
    lobby.send("Ada", requests.Remove(1))
    with refused("seat_removed"):
        lobby.resume("Ben")


@pytest.mark.parametrize("seat", [0, 1, 5, -1], ids=["creator", "oneself", "empty", "no seat"])
def test_whom_a_host_cannot_remove(lobby, seat):
    lobby.only_connected("Ben", "Cy")
    with refused("bad_seat"):
        lobby.send("Ben", requests.Remove(seat))


@pytest.mark.parametrize(
    "go", [lambda t: t.send("Ben", requests.Leave()), lambda t: t.send("Ada", requests.Remove(1))]
)
def test_walter_plays_a_seat_left_during_a_game_and_then_it_is_free(table, go):
    go(table)
    assert table.seat(1).walter
    assert not table.seat(1).connected
    assert [player.name for player in table.game.players] == ["Ada", "Ben", "Cy"]
    table.flip("Ada")
    assert "revealed" in kinds(table.flip("Cy"))
    table.send("Ada", requests.Finish())
    assert table.names == {0: "Ada", 2: "Cy"}


def test_a_player_who_is_knocked_out_keeps_the_seat(table):
    while not (out := [player for player in table.room.match.game.hands if player.out_at]):
        table.play_step()
    seat = out[0].seat
    assert table.game.players[seat].out
    assert not table.seat(seat).walter
    assert table.flip(table.names[seat]) is None


def test_when_the_last_person_leaves_the_game_is_stopped_and_the_room_unlocked():
    bench = Bench("Ada", locked=True)
    bench.send("Ada", requests.AddWalter())
    bench.start("Ada")
    update = bench.send("Ada", requests.Leave())
    assert update.game.result.reason == "stopped"
    assert (update.room.host, update.room.settings["locked"]) == (None, False)
    assert bench.join("Ben").room.host == 0


def test_when_the_last_person_leaves_in_a_war_that_battle_is_played_out_at_once(war):
    war.send("Cy", requests.Leave())
    war.send("Ben", requests.Leave())
    war.updates.clear()
    war.send("Ada", requests.Leave())
    assert (war.game.result.reason, war.game.battle, war.names) == ("stopped", 1, {})
    reveals = [kinds(update).count("revealed") for update in war.updates]
    assert max(reveals) == 1
    assert sum(reveals) >= 2


def test_a_game_goes_on_when_the_last_person_is_only_away(table):
    table.send("Ada", requests.Leave())
    table.send("Ben", requests.Leave())
    table.only_connected()
    assert table.seen.phase == "playing"
