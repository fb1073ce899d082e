"""Who is credited with a game, and what a removal, a new name or a new key leaves behind."""

import pytest
from msgspec import msgpack

from tests.server.room.bench import refused
from tests.server.tournament.hall import TEACHER, Hall, key_of, plain_key
from wartable_protocol import requests
from wartable_protocol.fields import hash_key, public_id


def names(hall):
    return [player.name for player in hall.view.players]


def tell(hall, request):
    hall.send(TEACHER, request)
    hall.settle()


def play_alone(hall, table, player):
    """This player flips by hand, and Walter covers the others, who walk away."""
    code, key = table.room, key_of(player)
    for seat in hall.rooms[code].table.seats:
        if seat.keys and key not in seat.keys:
            hall.at(code, requests.Leave(), seat.keys[0])
    while match := hall.rooms[code].running:
        hall.at(code, requests.Flip(match.step), key)
    hall.settle()


@pytest.mark.parametrize("kind", ["rounds", "knockout"])
def test_cards_that_walter_played_for_someone_win_nothing(kind):
    outcomes = set()
    for salt in "abcdefgh":
        hall = Hall(2, kind)
        hall.next_round(salt)
        [table] = hall.view.tables
        play_alone(hall, table, 1)
        game, seat = hall.rooms[table.room].match.game, table.players.index(1)
        outcomes.add(seat in game.result.places[0])
        assert [(p.wins, p.cards, p.out) for p in hall.view.players] == [
            (1, game.hands[seat].held, False),
            (0, 0, kind == "knockout"),
        ]
        assert (hall.view.tables[0].winners, hall.view.tables[0].drawn) == ([1], False)
    assert outcomes == {True, False}


@pytest.mark.parametrize(("cover_after_s", "is_covered"), [(20, False), (None, True)])
def test_a_player_cannot_bring_walter_sooner_than_the_organiser_said(cover_after_s, is_covered):
    hall = Hall(2, cover_after_s=cover_after_s)
    hall.next_round()
    [table] = hall.view.tables
    hall.at(table.room, requests.Cover(1), key_of(table.players[0]))
    assert hall.rooms[table.room].table.seats[1].covered == is_covered


def test_a_removal_can_be_undone_however_many_come_and_go():
    hall = Hall(1)
    hall.send(TEACHER, requests.RemovePlayer(1))
    for _ in range(256):
        hall.send(hall.join(), requests.Leave())
    hall.send(TEACHER, requests.RestorePlayer(1))
    assert [player.id for player in hall.view.players] == [1]


def test_a_table_where_nobody_flipped_has_no_winner_and_puts_nobody_out():
    hall = Hall(3, "knockout")
    hall.next_round()
    tell(hall, requests.EndRound(1))
    assert [(t.winners, t.drawn, sum(t.cards)) for t in hall.view.tables] == [([], False, 0)] * 2
    assert hall.tournament.still_in == [1, 2, 3]


def test_in_a_knockout_of_nine_nobody_meets_walter_twice_while_another_has_not():
    for seed in range(60):
        hall, have_met = Hall(9, "knockout"), []
        for _ in range(3):
            hall.next_round(str(seed))
            tables = [table for table in hall.view.tables if not table.friendly]
            assert sorted(p for t in tables for p in t.players) == hall.tournament.still_in
            [[alone]] = [table.players for table in tables if table.walter]
            have_met.append(alone)
            hall.decide(*(table.players[seed % 2 - 1] for table in tables))
        assert len(set(have_met)) == 3, seed


def test_a_removed_players_name_goes_from_every_table_and_a_restore_brings_all_back():
    hall = Hall(1)
    hall.join("Xanthippe")
    hall.next_round()
    hall.play_round()
    hall.next_round()
    before, rooms = hall.view, dict(hall.rooms)
    assert all(b"Xanthippe" in msgpack.encode(room) for room in rooms.values())

    tell(hall, requests.RemovePlayer(2))
    [table] = hall.view.tables
    assert (table.players, table.walter, table.gone) == ([1], False, 1)
    assert b"Xanthippe" not in msgpack.encode([hall.rooms, hall.view])
    assert [room.table.kept for room in hall.rooms.values()] == [
        room.table.kept for room in rooms.values()
    ]

    tell(hall, requests.RestorePlayer(2))
    tell(hall, requests.RestorePlayer(2))
    assert hall.view == before
    for code, room in rooms.items():
        assert hall.rooms[code].match == room.match
        assert hall.rooms[code].table.seat_of(key_of(2)).name == "Xanthippe"
        assert hall.rooms[code].table.leavers == ()
    hall.play_round()
    assert all(hall.view.tables[0].cards)


def test_a_stale_server_does_not_take_a_restored_players_seat_again():
    hall = Hall(2)
    hall.next_round()
    hall.send(TEACHER, requests.RemovePlayer(2))
    stale = hall.steps()
    hall.settle()
    tell(hall, requests.RestorePlayer(2))
    rooms = dict(hall.rooms)
    hall.take(stale)
    assert hall.rooms == rooms


def test_a_restore_does_not_reopen_a_knockout_that_went_on_without_them():
    hall = Hall(3, "knockout")
    tell(hall, requests.RemovePlayer(3))
    hall.next_round()
    hall.decide(1)
    tell(hall, requests.RestorePlayer(3))
    assert (hall.view.phase, hall.view.winners) == ("over", [1])


def test_several_are_removed_at_once_and_an_erased_one_cannot_be_restored():
    hall = Hall(2)
    hall.join("Xanthippe")
    with refused("no_such_player"):
        tell(hall, requests.RemovePlayer(players=[2, 4]))
    for request in (requests.RemovePlayer(players=[2, 3]), requests.ErasePlayer(3)) * 2:
        tell(hall, request)
    assert [player.id for player in hall.view.players] == [1]
    assert b"Xanthippe" not in msgpack.encode(hall.tournament)
    with refused("no_such_player"):
        tell(hall, requests.RestorePlayer(3))


def test_nobody_who_has_played_can_be_handed_anothers_place():
    hall = Hall(2)
    hall.next_round()
    hall.play_round()
    with refused("has_played"):
        tell(hall, requests.HandBack(1, 2))


@pytest.mark.parametrize(("key", "typed"), [(1, "Ruder"), ("a new tablet", "RUDE")])
def test_a_renamed_player_who_leaves_and_joins_again_stays_renamed(key, typed):
    hall = Hall(0)
    player, holder = hall.join("Rude"), 1
    for name in ("Mia", "Mia B"):
        tell(hall, requests.RenamePlayer(player, name))
        hall.send(holder, requests.Leave())
        hall.send(key, requests.JoinTournament("CUP", plain_key(key), typed))
        assert names(hall) == [name]
        player, holder = hall.tournament.last_id, key


def test_given_names_hide_every_typed_name_and_give_it_back():
    hall, typed = Hall(0), ["Ada", "Ben", "Cy"]
    for name in typed:
        hall.join(name)
    for is_given in (True, False):
        tell(hall, requests.RemovePlayer(3))
        tell(hall, requests.ConfigureTournament(settings={"given_names": is_given}))
        tell(hall, requests.RestorePlayer(3))
        assert [name for name in names(hall) if name in typed] == ([] if is_given else typed)


def test_someone_who_joins_in_the_last_round_is_not_ranked():
    hall = Hall(2, rounds=1)
    hall.next_round()
    hall.join()
    hall.decide(1)
    assert [(p.place, p.late) for p in hall.view.players] == [(1, False), (2, False), (3, True)]


def test_those_still_in_share_the_title_of_a_knockout_that_is_ended():
    hall = Hall(8, "knockout")
    hall.next_round()
    winners = sorted(table.players[0] for table in hall.view.tables)
    hall.decide(*winners)
    hall.next_round()
    for _ in range(2):
        tell(hall, requests.EndTournament())
    assert (hall.view.phase, hall.view.winners) == ("over", winners)
    assert not any(hall.rooms[table.room].running for table in hall.view.tables)
    with refused("tournament_over"):
        hall.draw()


def test_the_organiser_signs_a_device_in_and_out_but_not_her_last():
    hall = Hall(1)
    with refused("key_in_use"):
        tell(hall, requests.AddOrganiser(plain_key(1)))
    tell(hall, requests.AddOrganiser(plain_key("laptop")))
    hall.send("laptop", requests.DropOrganiser(public_id(key_of(TEACHER))))
    with refused("not_organiser"):
        hall.draw()
    with refused("last_key"):
        hall.send("laptop", requests.DropOrganiser(public_id(hash_key(plain_key("laptop")))))
