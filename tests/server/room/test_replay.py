from functools import cache

import pytest

from tests.server.room.bench import Bench, kinds, refused
from wartable_engine import step, verify_record
from wartable_protocol import requests
from wartable_server.room.replay import Replay, finished_game, latest_match


class Replays:
    """Keeps each deal's replay, as the hub does, and runs it in very small slices."""

    def __init__(self):
        self._replay_of = cache(Replay)

    def history(self, room):
        match = latest_match(room)
        while not (history := self._replay_of(match.deal).history(match, 3)):
            pass
        return history

    def record(self, room, number):
        past = finished_game(room, number)
        while not (record := self._replay_of(past.deal).record(past, 3)):
            pass
        return record


def held(game):
    return tuple(player.deck + player.won for player in game.players)


def test_there_is_no_history_before_the_first_deal(lobby):
    with refused("not_playing"):
        Replays().history(lobby.room)


def test_history_has_the_counts_that_the_updates_showed_after_each_battle(table):
    replays, counts = Replays(), [held(table.game)]
    for _ in range(40):
        game = table.play_step().game
        counts += [] if game.table else [held(game)]
        history = replays.history(table.room)
        assert (history.step, list(history.counts)) == (game.step, counts)
    assert (history.game, history.seats) == (1, [0, 1, 2])
    assert Replays().history(table.room) == history


def test_the_biggest_war_is_known_once_its_pot_is_taken(war):
    assert Replays().history(war.room).biggest_war is None
    wars = 1
    while kinds(update := war.play_step())[-1] == "war":
        wars += 1
    biggest = Replays().history(war.room).biggest_war
    assert (biggest.battle, biggest.wars) == (1, wars)
    assert (biggest.seat, biggest.cards) == (update.events[-1].seat, 3 + 8 * wars)


def test_a_smaller_war_does_not_displace_the_biggest(war):
    while war.game.battle == 0:
        war.play_step()
    biggest = Replays().history(war.room).biggest_war
    while not war.game.table:
        war.play_step()
    update = war.play_step()
    assert len(update.events[kinds(update).index("taken")].cards) < biggest.cards
    assert Replays().history(war.room).biggest_war == biggest


def test_kept_work_does_not_outlive_a_rematch_or_a_store_that_went_back(table):
    replays, earlier = Replays(), table.room
    table.play_step()
    replays.history(table.room)
    assert len(replays.history(earlier).counts) == 1
    table.send("Ada", requests.Finish())
    table.send("Cy", requests.Leave())
    table.start("Ada")
    assert replays.history(table.room).counts == ((26, 26),)


def test_a_running_game_has_no_record_since_that_would_tell_its_secret(table):
    for number in (None, 1):
        with refused("no_record"):
            Replays().record(table.room, number)


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        ({"mode": "quick"}, "deck_played"),
        ({"battle_limit": 4}, "battle_limit"),
        ({"time_limit": 5}, "time_limit"),
    ],
)
def test_the_record_replays_the_game_that_was_seen(rules, reason):
    bench = Bench("Ada", "Ben", **rules)
    bench.start("Ada")
    while bench.room.running:
        bench.play_step(elapsed_ms=1000)
    bench.configure("Ada", jokers=True)
    replayed = verify_record(Replays().record(bench.room, None).record)
    assert (replayed.differences, replayed.result.reason) == ((), reason)
    assert (replayed.result.places, replayed.battles) == (
        bench.game.result.places,
        bench.game.battle,
    )
    assert (replayed.commitment, replayed.rules.jokers) == (bench.game.commitment, False)


def test_the_record_of_a_game_that_did_not_count_outlives_a_rematch_but_not_two(table):
    replays = Replays()
    table.play_step()
    table.send("Ada", requests.Finish())
    first = replays.record(table.room, None)
    assert first.record["stopped"] == {"battle": 1, "reason": "stopped"}
    table.start("Ada")
    assert Replays().record(table.room, None) == first
    table.send("Ada", requests.Finish())
    assert (replays.record(table.room, None).game, replays.record(table.room, 1)) == (2, first)
    table.start("Ada")
    assert replays.record(table.room, 2).game == 2
    table.send("Ada", requests.Finish())
    table.start("Ada")
    with refused("no_record"):
        replays.record(table.room, 2)
    assert replays.record(table.room, 1) == first


def ends_in_its_only_war(game):
    at_war = []
    while not game.result:
        at_war.append(bool(game.table))
        game, _ = step(game)
    return game.pot and at_war[-1] and sum(at_war) == 1


def test_a_war_counts_even_if_the_cards_run_out_in_it():
    bench = Bench("Ada", "Ben", mode="quick")
    bench.start("Ada", where=ends_in_its_only_war)
    bench.play_out()
    biggest = Replays().history(bench.room).biggest_war
    assert (biggest.battle, biggest.cards) == (bench.game.battle, bench.game.pot)
    assert (biggest.wars, biggest.taken) == (1, False)


def test_a_call_replays_no_more_than_its_slice(table):
    for _ in range(10):
        table.play_step()
    replay = Replay(table.room.match.deal)
    assert [replay.history(table.room.match, 4) is None for _ in range(3)] == [True, True, False]
