import pytest

from tests.server.room.bench import Bench, kinds, refused
from tests.support.deals import opens_with_war, peaceful_for
from wartable_engine import commitment_of
from wartable_protocol import requests
from wartable_protocol.events import Flipped


def test_it_takes_two_seats_to_start():
    with refused("too_few_players"):
        Bench("Ada").start("Ada")


def test_the_deal(lobby):
    update = lobby.start("Ada")
    game = update.game
    assert (kinds(update), update.room.phase) == (["dealt"], "playing")
    assert (game.number, game.step, game.battle, game.waiting) == (1, 1, 0, [0, 1, 2])
    assert ([player.deck for player in game.players], game.aside) == ([17, 17, 17], 1)


def test_each_deal_uses_the_secret_that_was_promised_before_it(lobby):
    promised = lobby.seen.commitment
    update = lobby.start("Ada")
    assert update.game.commitment == promised != update.room.commitment
    assert commitment_of(lobby.send("Ada", requests.Finish()).game.result.secret) == promised


def test_steps_count_on_through_a_rematch(table):
    table.play_step()
    table.send("Ada", requests.Finish())
    game = table.start("Ada").game
    assert (game.number, game.step, game.battle, game.result) == (2, 2, 0, None)
    assert table.flip("Ben", step=1) is None


def test_a_flip_shows_no_card_and_moves_none(table):
    before = table.game
    update = table.flip("Ben")
    assert (update.events, update.room) == ((Flipped(1),), None)
    assert (update.game.waiting, update.game.pot) == ([0, 2], 0)
    assert update.game.players == before.players


def test_the_last_flip_reveals_every_card_at_once(table):
    update = table.play_step()
    assert kinds(update) == ["flipped", "revealed", "taken"]
    assert (update.events[1].step, len(update.events[1].cards)) == (1, 3)
    assert (update.game.step, update.game.battle, update.game.waiting) == (2, 1, [0, 1, 2])


def test_three_taps_play_one_card(table):
    assert [bool(table.flip("Ben", step=1)) for _ in range(3)] == [True, False, False]


def test_a_flip_for_a_step_already_revealed_plays_nothing(table):
    table.play_step()
    assert table.flip("Ben", step=1) is None


def test_a_flip_from_outside_the_war_plays_nothing(war):
    assert war.flip("Cy") is None
    assert war.game.waiting == [0, 1]


def test_a_flip_for_a_step_to_come_is_an_error(table):
    with refused("bad_step"):
        table.flip("Ben", step=2)


def test_with_no_game_only_a_repeated_flip_is_no_error(lobby):
    with refused("not_playing"):
        lobby.flip("Ben", step=1)
    lobby.start("Ada", where=peaceful_for(1))
    lobby.play_step()
    lobby.flip("Ben")
    lobby.send("Ada", requests.Finish())
    assert lobby.flip("Cy", step=1) is None
    assert lobby.flip("Ben", step=2) is None
    with refused("not_playing"):
        lobby.flip("Cy", step=2)


def test_finish_stops_the_game_at_once_and_most_cards_wins(table):
    taker = table.play_step().events[-1].seat
    update = table.send("Ada", requests.Finish())
    assert (kinds(update), update.room.phase, update.game.waiting) == (["ended"], "over", [])
    assert (update.game.result.winners, update.game.result.reason) == ((taker,), "stopped")
    with refused("not_playing"):
        table.send("Ada", requests.Finish())


def test_in_a_war_finish_waits_until_the_battle_is_over(war):
    assert war.send("Ada", requests.Finish()).game.finishing
    assert war.send("Ada", requests.Finish()) is None
    assert kinds(war.play_step())[-1] == "war"
    war.play_out()
    assert kinds(war.updates[-1])[-2:] == ["taken", "ended"]
    assert (war.game.battle, war.game.result.reason, war.game.finishing) == (1, "stopped", False)


def test_playing_time_grows_with_each_step_until_the_limit():
    bench = Bench("Ada", "Ben", time_limit=10)
    assert bench.start("Ada", where=peaceful_for(3)).game.time_left_ms == 10_000
    assert bench.play_step(elapsed_ms=4000).game.time_left_ms == 6000
    assert bench.play_step(elapsed_ms=5999).game.result is None
    game = bench.play_step(elapsed_ms=1).game
    assert (game.time_left_ms, game.result.reason) == (0, "time_limit")


def test_no_step_counts_for_more_than_15_seconds():
    bench = Bench("Ada", "Ben", time_limit=60)
    bench.start("Ada")
    assert bench.play_step(elapsed_ms=3_600_000).game.time_left_ms == 45_000


def test_time_does_not_run_out_inside_a_war():
    bench = Bench("Ada", "Ben", time_limit=1)
    bench.start("Ada", where=opens_with_war(0, 1))
    game = bench.play_step(elapsed_ms=2000).game
    assert (game.time_left_ms, game.result) == (0, None)
    bench.play_out()
    assert (bench.game.battle, bench.game.result.reason) == (1, "time_limit")


def test_a_game_that_ends_by_itself_keeps_its_own_reason():
    bench = Bench("Ada", "Ben", time_limit=1, battle_limit=1)
    bench.start("Ada", where=peaceful_for(1))
    assert bench.play_step(elapsed_ms=2000).game.result.reason == "battle_limit"


@pytest.mark.parametrize(
    "helped",
    [lambda b: b.send("Ben", requests.Auto(on=True)), lambda b: b.send("Ada", requests.Cover(1))],
)
def test_who_plays_a_seat_changes_no_card(helped):
    by_hand, with_help = (Bench("Ada", "Ben", mode="quick") for _ in range(2))
    by_hand.start("Ada")
    with_help.start("Ada")
    helped(with_help)
    by_hand.play_out()
    with_help.play_out()
    assert by_hand.game == with_help.game
