"""Names and faces, sitting out, the queue, bans and the host's role."""

from tests.server.room.bench import SERVER, Bench, key_of, refused
from wartable_protocol.people import GIVEN_NAME
from wartable_server.room import commands
from wartable_server.room.waits import Wait


def faces(bench):
    return [seat.face for seat in bench.seen.seats]


def profile(bench, sender, **changes):
    return bench.do(commands.SetProfile, key_of(sender), **changes)


def queue(bench, name, face=None):
    return bench.do(commands.Enqueue, name, key_of(name), face)


def deal_without(bench, *seats):
    return bench.do(commands.Start, key_of("Ada"), "salt", "f" * 64, seats)


def test_a_face_is_the_wish_if_that_is_free(lobby):
    for name, wish in (("Dee", "owl"), ("Eli", "owl")):
        lobby.do(commands.Join, name, key_of(name), SERVER, wish)
    assert profile(lobby, "Ada", face="owl") is None
    profile(lobby, "Ben", face="koala")
    assert faces(lobby) == ["fox", "koala", "frog", "owl", "cat"]


def test_a_name_changes_in_any_phase_and_only_the_host_changes_anothers(table):
    assert profile(table, "Ben", name="BEN").room.seats[1].name == "BEN"
    with refused("not_host"):
        profile(table, "Ben", name="Silly", seat=2)
    with refused("bad_seat"):
        profile(table, "Ada", name="Nobody", seat=7)
    profile(table, "Ada", name="ben", seat=2)
    assert profile(table, "Ada", name="ben", seat=2) is None
    assert table.names == {0: "Ada", 1: "BEN", 2: "ben 2"}
    assert [player.name for player in table.game.players] == ["Ada", "Ben", "Cy"]


def test_given_names_replace_every_typed_one_and_follow_the_face(table):
    table.only_connected("Ada", "Ben")
    table.claim("Rude", 2)
    queue(table, "Dee")
    room = table.configure("Ada", given_names=True).room
    assert all(GIVEN_NAME.fullmatch(each.name) for each in (*room.seats, *room.queue, *room.claims))
    assert profile(table, "Ada", name="Rude") is None
    assert profile(table, "Ada", face="tiger").room.seats[0].name.endswith(" Tiger")


def test_nothing_waits_for_a_seat_that_sits_out(lobby):
    lobby.configure("Ada", cover_after_s=5)
    with refused("too_few_players"):
        deal_without(lobby, 1, 2)
    deal_without(lobby, 0, 7)
    assert ([p.seat for p in lobby.game.players], lobby.game.awaited) == ([1, 2], [1, 2])
    assert lobby.flip("Ada") is None
    lobby.flip("Ben")
    assert lobby.waits == [Wait(1, 5000, 2)]
    lobby.auto("Ada")
    lobby.finish("Ada")
    assert lobby.seat(0).auto


def test_a_seat_that_sits_out_is_freed_at_once(lobby):
    deal_without(lobby, 2)
    assert len(lobby.leave("Cy").room.seats) == 2


def test_those_who_wait_are_seated_as_the_game_ends_and_walter_makes_way():
    bench = Bench("Ada", "Ben")
    for _ in range(5):
        bench.add_walter("Ada")
    bench.start("Ada")
    queue(bench, "Cy", "owl")
    assert queue(bench, "Cy", "pig") is None
    for name in ("ada", "Gone"):
        queue(bench, name)
    bench.do(commands.GiveUpPlace, key_of("Gone"))
    room = bench.finish("Ada").room
    assert [(s.name, s.face, s.connected) for s in room.seats[6:]] == [
        ("ada 2", "cat", False),
        ("Cy", "owl", False),
    ]
    assert room.queue == []


def test_the_queue_promises_no_seat_that_it_cannot_give(table):
    for number in range(5):
        queue(table, f"Guest {number}")
    with refused("room_full"):
        queue(table, "One too many")
    table.remove("Ada", 2)
    table.configure("Ada", locked=True)
    with refused("room_locked"):
        queue(table, "One too many")


def test_whoever_waits_when_the_last_person_leaves_is_the_next_host(war):
    queue(war, "Dee")
    for name in ("Cy", "Ben", "Ada"):
        war.leave(name)
    assert (war.names, war.seen.host, war.seen.phase) == ({0: "Dee"}, 0, "over")


def test_a_ban_keeps_out_both_keys_of_a_seat_and_someone_who_waited(table):
    table.only_connected("Ada")
    table.claim("Tablet", 1)
    table.answer_claim("Ada", 1, "Tablet", allow=True)
    table.do(commands.Remove, key_of("Ada"), 1, ban=True)
    queue(table, "Dee")
    table.do(commands.TurnAway, key_of("Ada"), "Dee", ban=True)
    for name in ("Ben", "Tablet", "Dee"):
        for way_in in (table.join, lambda n: table.claim(n, 2), lambda n: queue(table, n)):
            with refused("banned"):
                way_in(name)


def test_a_host_whose_server_stopped_gets_the_role_back_until_the_next_deal(lobby):
    lobby.leave("Ada")
    for server, next_server in ((SERVER, "second"), ("second", "third")):
        lobby.do(commands.ForgetServer, server)
        assert lobby.resume("Cy", next_server).room.host == 2
    assert lobby.resume("Ben", "third").room.host == 1
    assert lobby.only_connected("Cy", server="third").room.host == 2
    assert lobby.resume("Ben", "fourth").room.host == 2

    lobby.do(commands.ForgetServer, "third")
    lobby.start("Ben")
    assert lobby.resume("Cy").room.host == 1
