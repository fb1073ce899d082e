"""What a table remembers for years: each seat's `total`, its past games, and cards left."""

import pytest

from tests.server.room.bench import CODE, DAY_S, Bench, plain_key
from tests.support.deals import is_won_by, peaceful_for
from wartable_protocol import requests
from wartable_server.config import Retention


def scores(bench):
    return [(seat.wins, seat.total) for seat in bench.seen.seats][:2]


def test_total_outlives_a_champion_and_a_reset_until_the_owner_clears_it(family):
    family.configure("Ada", first_to=2)
    family.win("Ada", 1)
    family.win("Ada", 0)
    assert scores(family) == [(1, 1), (0, 2)]
    family.send("Ada", requests.ResetScore())
    assert scores(family) == [(0, 1), (0, 2)]
    family.send("Ben", requests.Leave())
    family.send("Ada", requests.ResetScore(total=True))
    family.join("Ben")
    assert scores(family) == [(0, 0), (0, 0)]


def test_a_past_game_has_its_date_and_stays_its_winners_when_another_takes_the_seat(family):
    ended_at, ben = family.date, family.seat(1)
    family.days_pass(1)
    family.send("Ada", requests.Remove(1))
    family.join("Dee")
    (result,) = family.results
    winner = result.players[1]
    assert (result.ended_at, result.winners) == (ended_at, (1,))
    assert (winner.name, winner.face, winner.person) == ("Ben", ben.face, ben.person)
    assert family.seat(1).person != ben.person


def test_games_among_guests_displace_only_each_other():
    bench = Bench("Ada", "Ben", battle_limit=1)

    def play(host, games):
        for _ in range(games):
            bench.start(host)
            bench.play_out()
        return [result.game for result in bench.results][::-1]

    play("Ada", 48)
    bench.join("Gus")
    for name in ("Ada", "Ben"):
        bench.send(name, requests.LeaveCards(on=True))
    bench.only_connected("Gus")
    assert play("Gus", 5) == [*range(1, 49), 52, 53]
    bench.resume("Ben")
    bench.send("Ben", requests.LeaveCards(on=False))
    assert play("Gus", 1) == [*range(2, 49), 52, 53, 54]


def test_cards_that_are_left_play_game_after_game_and_the_wins_are_hers():
    bench = Bench("Gran", "Kid", battle_limit=1)
    bench.send("Gran", requests.LeaveCards(on=True, emote="heart"))
    bench.only_connected("Kid")
    for _ in range(2):
        bench.date += DAY_S
        assert bench.start("Kid", where=is_won_by(0)).game.awaited == [1]
        bench.play_out()
    gran = bench.seat(0)
    assert (gran.total, gran.cards_left, gran.emote) == (2, True, "heart")
    assert [player.in_person for player in bench.results[0].players] == [False, True]
    bench.send("Gran", requests.LeaveCards(on=False, emote="heart"))
    assert (bench.seat(0).cards_left, bench.seat(0).emote) == (False, None)


def test_a_flip_by_hand_takes_them_back_even_if_the_server_got_there_first():
    bench = Bench("Gran", "Kid")
    bench.start("Gran", where=peaceful_for(3))
    for steps_late in (0, 1):
        bench.send("Gran", requests.LeaveCards(on=True, emote="wave"))
        bench.flip("Kid")
        bench.flip("Gran", bench.game.step - steps_late)
        assert (bench.seat(0).cards_left, bench.seat(0).emote) == (False, None)


@pytest.mark.parametrize(
    ("retention", "alone", "shared"),
    [
        (Retention(), 7, 730),
        (Retention(is_private=True), 7, None),
        (Retention(is_private=True, most_days=90), 7, 90),
        (Retention(most_days=2), 2, 2),
    ],
)
def test_how_long_it_is_kept_and_one_person_who_comes_back_is_not_two(retention, alone, shared):
    bench = Bench("Ada")
    bench.send("Ada", requests.Leave())
    for name, days in (("Ada", alone), ("Ben", shared)):
        bench.send(name, requests.Join(name, plain_key(name), CODE), retention=retention)
        assert bench.seen.keep_days == days


def test_an_owner_who_leaves_her_cards_and_her_page_open_lets_the_child_deal():
    bench = Bench("Gran", "Mia")
    bench.send("Gran", requests.LeaveCards(on=True))
    assert bench.seen.host == 1
    bench.send("Gran", requests.AddWalter())  # The table is still hers.
    bench.start("Mia")
    bench.flip("Gran")
    assert bench.seen.host == 0
