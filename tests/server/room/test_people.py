"""Names and faces, sitting out, the queue, bans and the host's role."""

from tests.server.room.bench import SERVER, Bench, plain_key, refused
from wartable_protocol import requests
from wartable_protocol.people import GIVEN_NAME
from wartable_server.presence import ServerGone
from wartable_server.room.waits import Wait


def faces(bench):
    return [seat.face for seat in bench.seen.seats]


def test_a_face_is_the_wish_if_that_is_free(lobby):
    for name, wish in (("Dee", "owl"), ("Eli", "owl")):
        lobby.join(name, face=wish)
    assert lobby.send("Ada", requests.Profile(face="owl")) is None
    lobby.send("Ben", requests.Profile(face="koala"))
    assert faces(lobby) == ["fox", "koala", "frog", "owl", "cat"]


def test_a_name_changes_in_any_phase_and_only_the_host_changes_anothers(table):
    assert table.send("Ben", requests.Profile(name="BEN")).room.seats[1].name == "BEN"
    with refused("not_host"):
        table.send("Ben", requests.Profile(name="Silly", seat=2))
    with refused("bad_seat"):
        table.send("Ada", requests.Profile(name="Nobody", seat=7))
    table.send("Ada", requests.Profile(name="ben", seat=2))
    assert table.send("Ada", requests.Profile(name="ben", seat=2)) is None
    assert table.names == {0: "Ada", 1: "BEN", 2: "ben 2"}
    assert [player.name for player in table.game.players] == ["Ada", "Ben", "Cy"]


def test_given_names_replace_every_typed_one_and_follow_the_face(table):
    table.only_connected("Ada", "Ben")
    table.claim("Rude", 2)
    table.queue("Dee")
    room = table.configure("Ada", given_names=True).room
    assert all(GIVEN_NAME.fullmatch(each.name) for each in (*room.seats, *room.queue, *room.claims))
    assert table.send("Ada", requests.Profile(name="Rude")) is None
    assert table.send("Ada", requests.Profile(face="tiger")).room.seats[0].name.endswith(" Tiger")


def test_nothing_waits_for_a_seat_that_sits_out(lobby):
    lobby.configure("Ada", cover_after_s=5)
    with refused("too_few_players"):
        lobby.send("Ada", requests.Start("salt", without=[1, 2]))
    lobby.send("Ada", requests.Start("salt", without=[0, 7]))
    assert ([p.seat for p in lobby.game.players], lobby.game.awaited) == ([1, 2], [1, 2])
    assert lobby.flip("Ada") is None
    lobby.flip("Ben")
    assert lobby.waits == [Wait(1, 5000, 2)]
    lobby.send("Ada", requests.Auto(on=True))
    lobby.send("Ada", requests.Finish())
    assert lobby.seat(0).auto


def test_a_seat_that_sits_out_is_freed_at_once(lobby):
    lobby.send("Ada", requests.Start("salt", without=[2]))
    assert len(lobby.send("Cy", requests.Leave()).room.seats) == 2


def test_those_who_wait_are_seated_as_the_game_ends_and_walter_makes_way():
    bench = Bench("Ada", "Ben")
    for _ in range(5):
        bench.send("Ada", requests.AddWalter())
    bench.start("Ada")
    bench.queue("Cy", "owl")
    assert bench.queue("Cy", "pig") is None
    for name in ("ada", "Gone"):
        bench.queue(name)
    bench.send(None, requests.Unqueue(plain_key("Gone")))
    room = bench.send("Ada", requests.Finish()).room
    assert [(s.name, s.face, s.connected) for s in room.seats[6:]] == [
        ("ada 2", "cat", False),
        ("Cy", "owl", False),
    ]
    assert room.queue == []


def test_the_queue_promises_no_seat_that_it_cannot_give(table):
    for number in range(5):
        table.queue(f"Guest {number}")
    with refused("room_full"):
        table.queue("One too many")
    table.send("Ada", requests.Remove(2))
    table.configure("Ada", locked=True)
    with refused("room_locked"):
        table.queue("One too many")


def test_whoever_waits_when_the_last_person_leaves_is_the_next_host(war):
    war.queue("Dee")
    for name in ("Cy", "Ben", "Ada"):
        war.send(name, requests.Leave())
    assert (war.names, war.seen.host, war.seen.phase) == ({0: "Dee"}, 0, "over")


def test_a_ban_keeps_out_both_keys_of_a_seat_and_someone_who_waited(table):
    table.only_connected("Ada")
    table.claim("Tablet", 1)
    table.answer_claim("Ada", 1, "Tablet", allow=True)
    table.send("Ada", requests.Remove(1, ban=True))
    table.queue("Dee")
    table.send("Ada", requests.Unqueue(name="Dee", ban=True))
    for name in ("Ben", "Tablet", "Dee"):
        for way_in in (table.join, lambda n: table.claim(n, 2), table.queue):
            with refused("banned"):
                way_in(name)


def test_a_host_whose_server_stopped_gets_the_role_back_until_the_next_deal(lobby):
    lobby.only_connected("Ben", "Cy")
    for server, next_server in ((SERVER, "second"), ("second", "third")):
        lobby.send(None, ServerGone(server))
        assert lobby.resume("Cy", next_server).room.host == 2
    assert lobby.resume("Ben", "third").room.host == 1
    assert lobby.only_connected("Cy", server="third").room.host == 2
    assert lobby.resume("Ben", "fourth").room.host == 2

    lobby.send(None, ServerGone("third"))
    lobby.start("Ben")
    assert lobby.resume("Cy").room.host == 1
