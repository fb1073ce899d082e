"""When the server counts down to the next game, and when it leaves that to the people."""

import pytest

from tests.server.room.bench import Bench, kinds
from tests.support.deals import is_won_by
from wartable_protocol import requests

TEN_MINUTES_S = 600


@pytest.fixture
def party():
    """Ben has won the first game of a match that takes two wins."""
    bench = Bench("Ada", "Ben", "Cy", battle_limit=2, first_to=2, next_game_s=10)
    bench.date = 1_800_000_000
    let_ben_win(bench)
    return bench


def let_ben_win(bench):
    bench.start("Ada", where=is_won_by(1))
    bench.play_out()


def give_salt(bench):
    bench.send("Cy", requests.NextSalt("a salt", bench.seen.commitment))


def countdown(bench):
    return bench.seen.next_deal_ms, [wait.ms for wait in bench.waits]


def test_the_end_of_the_countdown_deals_once_with_the_players_salt(party):
    give_salt(party)
    (wait,) = party.waits
    update = party.send(None, wait)
    assert (kinds(update), update.game.number, update.game.salt) == (["dealt"], 2, "a salt")
    assert countdown(party) == (None, [])
    assert party.send(None, wait) is None


@pytest.mark.parametrize(
    ("age_s", "salt", "left"),
    [(TEN_MINUTES_S, "a salt", (10_000, [10_000])), (TEN_MINUTES_S + 1, None, (None, []))],
)
def test_a_salt_lapses_after_ten_minutes_in_a_room_that_was_deserted(party, age_s, salt, left):
    give_salt(party)
    party.only_connected()
    party.date += age_s
    party.resume("Ada")
    party.resume("Ben")
    assert (party.seen.next_salt, countdown(party)) == (salt, left)


def test_a_salt_keeps_for_as_long_as_a_player_stays(party):
    give_salt(party)
    party.only_connected("Ada")
    party.date += 10 * TEN_MINUTES_S
    party.resume("Ben")
    assert (party.seen.next_salt, countdown(party)) == ("a salt", (10_000, [10_000]))


def test_there_is_no_countdown_after_a_champion(party):
    let_ben_win(party)
    give_salt(party)
    assert (party.seen.champion, countdown(party)) == (1, (None, []))


def test_there_is_no_countdown_after_a_game_that_was_stopped(party):
    party.start("Ada", where=is_won_by(0))
    party.send("Ada", requests.Finish())
    give_salt(party)
    assert (party.seen.next_salt, countdown(party)) == ("a salt", (None, []))
