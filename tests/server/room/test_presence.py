from tests.server.room.bench import CODE, SERVER, refused
from wartable_protocol import requests


def connected(bench):
    return [seat.name for seat in bench.seen.seats if seat.connected]


def test_losing_the_connection_is_not_leaving(lobby):
    lobby.only_connected("Ada")
    assert (connected(lobby), len(lobby.names)) == (["Ada"], 3)


def test_saying_the_same_again_stores_nothing(lobby):
    before = lobby.room
    lobby.only_connected("Cy", "Ben", "Ada")
    assert lobby.room is before


def test_an_old_line_that_closes_does_not_mark_a_returned_player_away(lobby):
    assert lobby.resume("Ben", server="elsewhere") is None
    assert lobby.only_connected("Ada", "Cy") is None
    assert connected(lobby) == ["Ada", "Ben", "Cy"]


def test_only_a_dead_servers_own_players_are_marked_away(lobby):
    lobby.resume("Cy", server="elsewhere")
    lobby.only_connected(server=SERVER)
    assert connected(lobby) == ["Cy"]


def test_a_seats_next_player_is_not_connected_through_the_last_ones_server(lobby):
    lobby.send("Ben", requests.Leave())
    lobby.join("Dee", server="elsewhere")
    lobby.only_connected(server="elsewhere")
    lobby.only_connected("Ada", "Ben", "Cy")
    assert connected(lobby) == ["Ada", "Cy"]


def test_spectators_are_counted_over_all_servers_and_cause_no_update(lobby):
    assert lobby.send(None, requests.Watch(CODE), SERVER, max_watchers=2) is None
    assert lobby.send(None, requests.Watch(CODE), "elsewhere", max_watchers=2) is None
    with refused("room_full"):
        lobby.send(None, requests.Watch(CODE), SERVER, max_watchers=2)
    lobby.only_connected(server="elsewhere")
    lobby.send(None, requests.Watch(CODE), SERVER, max_watchers=2)
    assert lobby.room.table.spectators == 2


def test_when_the_host_leaves_the_lowest_connected_person_is_host(lobby):
    lobby.only_connected("Ada", "Cy")
    assert lobby.send("Ada", requests.Leave()).room.host == 2


def test_with_nobody_connected_the_role_passes_to_someone_who_is_away(lobby):
    lobby.only_connected("Ada")
    assert lobby.send("Ada", requests.Leave()).room.host == 1
    assert lobby.resume("Cy").room.host == 2


def test_a_host_who_is_away_stays_host_until_someone_else_is_connected(lobby):
    lobby.only_connected("Cy")
    assert lobby.only_connected().room.host == 2
    assert lobby.resume("Ben").room.host == 1


def test_only_the_creator_gets_the_role_back(lobby):
    assert lobby.only_connected("Ben", "Cy").room.host == 1
    assert lobby.only_connected("Cy").room.host == 2
    assert lobby.resume("Ben").room.host == 2
    assert lobby.resume("Ada").room.host == 0


def test_the_creators_rights_do_not_stay_with_seat_0(lobby):
    lobby.send("Ada", requests.Leave())
    assert lobby.join("Dee").room.host == 1
    lobby.send("Ben", requests.Remove(0))
    assert 0 not in lobby.names


def test_walter_is_never_host(table):
    assert table.send("Ada", requests.Leave()).room.host == 1
