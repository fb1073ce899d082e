"""Who plays whom, who goes on, and who wins."""

from itertools import combinations

import pytest

from tests.server.tournament.hall import TEACHER, Hall, key_of
from wartable_protocol import requests
from wartable_protocol.errors import RefusalError
from wartable_protocol.people import GIVEN_NAME
from wartable_server.presence import RollCall
from wartable_server.tournament.state import MAX_KNOCKOUT_ROUNDS


def refusal_of(action, *args):
    with pytest.raises(RefusalError) as caught:
        action(*args)
    return caught.value.reason.word


def places(hall):
    return {player.id: player.place for player in hall.view.players}


def counted(hall):
    return [table.players for table in hall.view.tables if not table.friendly]


def test_most_wins_takes_the_title_and_then_most_cards():
    hall = Hall(4, rounds=2)
    hall.next_round()
    hall.decide(1, 2, cards={1: 27, 2: 30, 3: 50})
    assert (hall.view.phase, hall.view.winners) == ("between", None)
    hall.next_round()
    hall.decide(1, 2, 3, cards={1: 27, 2: 27, 3: 50})
    assert (hall.view.phase, hall.view.winners) == ("over", [2])
    assert places(hall) == {2: 1, 1: 2, 3: 3, 4: 4}
    assert refusal_of(hall.draw) == refusal_of(hall.join) == "tournament_over"


def test_equals_share_the_title():
    hall = Hall(3, rounds=1)
    hall.next_round()
    hall.decide(1, 3, cards={1: 30, 3: 30})
    assert (hall.view.winners, places(hall)) == ([1, 3], {1: 1, 3: 1, 2: 3})


def test_six_players_meet_everyone_in_five_rounds():
    hall, met = Hall(6, rounds=5), []
    for number in range(5):
        hall.next_round(salt=str(number))
        met += [tuple(sorted(players)) for players in counted(hall)]
        hall.play_round()
    assert sorted(met) == list(combinations(range(1, 7), 2))


def test_the_salt_decides_the_draw():
    def first_round(salt):
        hall = Hall(12)
        hall.next_round(salt)
        return counted(hall)

    assert first_round("a") == first_round("a") != first_round("b")


def test_a_knockouts_winners_meet_their_neighbours_and_the_rest_play_friendlies():
    hall = Hall(8, "knockout")
    hall.next_round()
    winners = [players[0] for players in counted(hall)]
    latecomer = hall.join()
    hall.decide(*winners)
    hall.next_round()
    assert counted(hall) == [winners[:2], winners[2:]]
    friendly = [table.players for table in hall.view.tables if table.friendly]
    assert sorted(map(len, friendly)) == [1, 2, 2]

    hall.decide(winners[0], winners[2], latecomer, cards={latecomer: 52})
    hall.next_round()
    hall.decide(winners[2])
    assert (hall.view.phase, hall.view.winners) == ("over", [winners[2]])
    assert [places(hall)[player] for player in (*winners, latecomer)] == [2, 3, 1, 3, 9]
    assert (hall.view.players[-1].wins, hall.view.players[-1].cards) == (0, 0)
    assert [player.id for player in hall.view.players if player.late] == [latecomer]


def test_all_go_on_from_a_draw_but_not_for_ever():
    hall = Hall(2, "knockout")
    for _ in range(MAX_KNOCKOUT_ROUNDS):
        assert hall.view.winners is None
        hall.next_round()
        hall.decide(1, 2)
    assert hall.view.winners == [1, 2]


def test_walter_can_knock_someone_out_but_not_the_last_one():
    hall = Hall(3, "knockout")
    hall.next_round()
    (first, second), (alone,) = counted(hall)
    hall.decide(first, second)
    assert [player.id for player in hall.view.players if player.out] == [alone]
    hall.next_round()
    hall.send(TEACHER, requests.RemovePlayer(second))
    hall.decide(second)
    assert hall.view.winners == [first]


def test_a_knockout_is_over_when_removals_leave_one():
    hall = Hall(2, "knockout")
    hall.next_round()
    hall.decide(1, 2)
    hall.send(1, requests.Leave())
    assert (hall.view.phase, hall.view.winners) == ("over", [2])


@pytest.mark.parametrize("stay_connected", [False, True])
def test_a_flood_of_made_up_players_makes_way_for_children(stay_connected):
    hall = Hall(10)
    children = list(range(1, 11))
    for _ in range(246):
        hall.date += not stay_connected  # Slowly is a flood too, if they are not there.
        hall.join()
    if not stay_connected:
        hall.send(None, RollCall([key_of(child) for child in children]))
    children += [hall.join() for _ in range(30)]
    everyone = [player.id for player in hall.view.players]
    flood = [each for each in everyone if each not in children]
    assert (len(everyone), len(flood)) == (256, 216)

    hall.send(TEACHER, requests.RemovePlayer(players=flood))
    assert [player.id for player in hall.view.players] == children
    hall.send(TEACHER, requests.RestorePlayer(players=flood))
    assert [player.id for player in hall.view.players] == everyone


@pytest.mark.parametrize(("kind", "table_size"), [("rounds", 8), ("knockout", 2), ("knockout", 5)])
def test_a_full_house_plays_to_the_end(kind, table_size):
    hall = Hall(0, kind, rounds=2, table_size=table_size, given_names=True)
    for _ in range(256):
        hall.date += 1
        hall.join()
    assert refusal_of(hall.join) == "tournament_full"
    names = {player.name for player in hall.view.players}
    assert len(names) == 256
    assert all(map(GIVEN_NAME.fullmatch, names))
    while hall.view.phase != "over":
        hall.next_round()
        assert sorted(p for t in hall.view.tables for p in t.players) == list(range(1, 257))
        hall.play_round()
    assert hall.view.winners


def test_the_plan_changes_for_the_rounds_to_come():
    hall = Hall(4)
    hall.send(TEACHER, requests.ConfigureTournament("knockout", table_size=4))
    hall.send(TEACHER, requests.ConfigureTournament("rounds"))
    for _ in range(2):
        hall.next_round()
        hall.play_round()
    assert (
        refusal_of(hall.send, TEACHER, requests.ConfigureTournament("knockout"))
        == "tournament_begun"
    )
    assert (
        refusal_of(hall.send, TEACHER, requests.ConfigureTournament(rounds=1)) == "tournament_begun"
    )
    assert len(counted(hall)) == 1
    for _ in range(2):
        hall.send(TEACHER, requests.ConfigureTournament(rounds=2))
    assert hall.view.phase == "over"


def test_names_tell_players_apart():
    hall = Hall(0)
    for name in ("Mia", "mia", "\u200b"):
        hall.join(name, "owl")

    def names():
        return [player.name for player in hall.view.players]

    assert names()[:2] == ["Mia", "mia 2"]
    given = names()[2]
    assert GIVEN_NAME.fullmatch(given)
    hall.send(TEACHER, requests.RenamePlayer(3, None))
    assert names()[2] != given
    for _ in range(2):
        hall.send(TEACHER, requests.RenamePlayer(3, "MIA"))
        assert names()[2] == "MIA 3"
    hall.send(TEACHER, requests.ConfigureTournament(settings={"given_names": True}))
    assert all(map(GIVEN_NAME.fullmatch, names()))
