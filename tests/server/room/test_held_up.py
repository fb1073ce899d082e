"""Requests that say what their sender was looking at, and arrive after it has passed."""

import pytest

from tests.server.room.bench import kinds, refused
from wartable_protocol import requests

REQUESTS = {
    "flip": lambda table: table.flip("Ben", step=1, game=1),
    "finish": lambda table: table.send("Ada", requests.Finish(game=1)),
    "cover": lambda table: table.send("Ada", requests.Cover(1, step=1, game=1)),
}


@pytest.mark.parametrize("send", REQUESTS.values(), ids=REQUESTS)
def test_it_does_nothing_once_its_game_is_over_or_in_the_rematch(table, send):
    table.send("Ada", requests.Finish())
    assert send(table) is None
    table.start("Ada")
    before = table.room
    assert table.game.step == 1
    assert (send(table), table.room) == (None, before)


@pytest.mark.parametrize("send", REQUESTS.values(), ids=REQUESTS)
def test_it_is_carried_out_in_its_own_game(table, send):
    assert send(table) is not None


def test_a_cover_for_a_step_that_was_played_covers_nobody(table):
    table.play_step()
    assert table.send("Ada", requests.Cover(1, step=1)) is None
    with refused("bad_step"):
        table.send("Ada", requests.Cover(1, step=3))


def test_a_redial_leaves_walter_in_place_and_the_view_says_who_is_awaited(table):
    assert table.send("Ada", requests.Cover(1)).game.awaited == [0, 2]
    assert table.resume("Ben", take_back=False) is None
    assert table.resume("Ben").game.awaited == [0, 1, 2]


def test_someone_who_left_is_marked_until_the_next_deal(table):
    table.send("Ben", requests.Leave())
    assert kinds(table.send("Ada", requests.Finish())) == ["ended"]
    table.join("Dee")
    assert [player.left for player in table.game.players] == [False, True, False]
    assert not any(player.left for player in table.start("Ada").game.players)
