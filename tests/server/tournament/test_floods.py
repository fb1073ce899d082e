"""Children who come while made-up players are still arriving."""

import pytest

from tests.server.room.bench import refused
from tests.server.tournament.hall import TEACHER, Hall, key_of, plain_key
from wartable_protocol import requests
from wartable_protocol.errors import RefusalError
from wartable_server.presence import RollCall


def ids(hall):
    return {player.id for player in hall.tournament.players}


def join_patiently(hall):
    player = hall.tournament.last_id + 1
    hall.send(player, requests.JoinTournament("CUP", plain_key(player), patient=True))
    return player


def test_the_first_class_to_take_a_floods_places_keeps_them():
    hall = Hall(256)
    children = {hall.join() for _ in range(40)}
    for _ in range(250):
        hall.join()
    assert children <= ids(hall)


@pytest.mark.parametrize("hangs_up", [False, True])
def test_a_class_gets_in_at_once_amid_a_long_flood_and_may_then_sleep(hangs_up):
    hall, connected = Hall(0), []

    def flood(joins):
        for _ in range(joins):
            player = hall.join()
            if hangs_up:
                hall.send(None, RollCall())
            else:
                connected.append(key_of(player))

    flood(500)
    children = {join_patiently(hall) for _ in range(40)}
    hall.send(None, RollCall(connected))
    flood(250)
    assert children <= ids(hall)


def test_a_patient_flood_is_given_places_slowly():
    hall = Hall(256)
    for _ in range(40):
        join_patiently(hall)
    hall.date += 5
    with pytest.raises(RefusalError) as caught:
        join_patiently(hall)
    assert (caught.value.reason.word, caught.value.retry_after_ms) == ("too_many_newcomers", 10_000)
    hall.date += 10
    assert {join_patiently(hall) for _ in range(40)} <= ids(hall)


def test_a_patient_flood_that_hangs_up_holds_no_place_for_good():
    hall = Hall(256)
    for _ in range(300):
        join_patiently(hall)
        hall.send(None, RollCall())
    assert {join_patiently(hall) for _ in range(40)} <= ids(hall)


def test_whoever_is_crowded_out_is_told_so_and_comes_back_as_they_were():
    hall = Hall(256, given_names=True)
    before = hall.tournament.players
    hall.join()
    [child] = [player for player in before if player.id not in ids(hall)]
    for _ in range(30):
        hall.join(face=child.face)
    resume = requests.ResumeTournament("CUP", plain_key(child.id))
    with refused("crowded_out"):
        hall.send(child.id, resume)
    hall.send(child.id, requests.JoinTournament("CUP", resume.key, child.name, child.face, True))
    back = hall.tournament.player_of(key_of(child.id))
    assert (back.name, back.face) == (child.name, child.face)

    hall.send(TEACHER, requests.RemovePlayer(back.id))
    with refused("place_gone"):
        hall.send(child.id, resume)
    hall.send("rude", requests.JoinTournament("CUP", plain_key("rude"), "Bottom", patient=True))
    assert "Bottom" not in {player.name for player in hall.view.players}
