"""What the server plays by itself: Auto play, covered seats, the pace and the time limit.

Waits are only ever checked to be long enough, which a slow machine cannot upset.
"""

import time

import pytest

from tests.support.rooms import catch_up, goes_away, lasts, play_out, seats
from tests.support.wire import play_step


async def let_pass(rooms, milliseconds):
    """Returns once the server's timers have run for this long, in a room of their own."""
    (host,) = await rooms.game(
        1, walters=1, rules={"battle_limit": 1}, settings={"pace_ms": milliseconds}
    )
    await play_out(host)


async def test_a_seat_on_auto_flips_with_the_last_person(rooms):
    host, guest = await rooms.game(settings={"pace_ms": 0})
    await guest.do("auto", on=True)
    await let_pass(rooms, 50)
    assert (seats(guest)[1]["auto"], guest.game["waiting"]) == (True, [0, 1])
    await play_step(host)
    await guest.do("auto", on=False)
    await host.flip()
    assert (host.game["step"], host.game["waiting"]) == (2, [1])


async def test_auto_rests_while_its_player_is_away_and_ends_with_the_game(rooms):
    host, guest = await rooms.game(settings={"pace_ms": 0})
    await guest.do("auto", on=True)
    await goes_away(guest, seen_by=host)
    await host.flip()
    await let_pass(rooms, 50)
    assert host.game["waiting"] == [1]
    assert seats(await rooms.second_line(guest))[1]["auto"]
    await host.until(lambda: host.game["step"] == 2)
    await host.do("finish")
    assert not seats(host)[1]["auto"]


async def test_steps_that_nobody_flips_keep_the_pace(rooms):
    (host,) = await rooms.lobby(1, walters=1, rules={"battle_limit": 3}, settings={"pace_ms": 150})
    began = time.monotonic()
    await rooms.deal(host)
    await play_out(host)
    assert time.monotonic() - began >= 0.44


async def test_the_pace_never_holds_up_a_person(rooms):
    (host,) = await rooms.game(1, walters=1, settings={"pace_ms": 10_000})
    for step in (1, 2, 3):
        await host.flip()
        assert host.game["step"] == step + 1


async def test_a_room_with_no_player_connected_stands_still(rooms):
    host, guest = await rooms.game(settings={"pace_ms": 20}, suits=lasts(500))
    spectator = await rooms.spectator(host)
    await host.do("cover", seat=1)
    await guest.do("cover", seat=0)
    await host.until(lambda: host.game["step"] > 2)
    for player in (host, guest):
        await goes_away(player, seen_by=spectator)
    step = spectator.game["step"]
    await let_pass(rooms, 100)
    assert spectator.game["step"] == step
    await play_step(await rooms.second_line(host))


async def test_the_time_limit_ends_the_game_between_battles(rooms):
    (host,) = await rooms.lobby(1, walters=1, rules={"time_limit": 1}, settings={"pace_ms": 100})
    began = time.monotonic()
    await rooms.deal(host, suits=lasts(30))
    await play_out(host)
    assert time.monotonic() - began >= 0.99
    assert (host.game["result"]["reason"], host.game["table"]) == ("time_limit", [])
    left_ms = [u["game"]["time_left_ms"] for u in host.of_type("update") if u.get("game")]
    assert (left_ms[0], left_ms[-1]) == (1000, 0)
    assert left_ms == sorted(left_ms, reverse=True)


async def test_any_player_may_have_walter_cover_a_person_who_is_waited_on(rooms):
    host, guest = await rooms.game(walters=1, settings={"pace_ms": 0})
    await guest.flip()
    assert await host.refused("cover", seat=1) == "bad_seat"
    assert await guest.refused("cover", seat=2) == "bad_seat"
    await guest.do("cover", seat=0)
    await guest.until(lambda: guest.game["step"] == 2)
    await play_step(guest)
    assert (seats(guest)[0]["covered"], seats(guest)[0]["walter"]) == (True, False)
    await host.do("finish")
    assert not seats(host)[0]["covered"]


@pytest.mark.parametrize("kind", ["flip", "auto", "join", "resume"])
async def test_a_covered_player_takes_the_seat_back(rooms, kind):
    host, guest = await rooms.game()
    await host.do("cover", seat=1)
    await play_step(host)
    await guest.do("ping")
    await guest.do("history")
    assert seats(guest)[1]["covered"]
    await guest.do(kind, step=1, on=False, room=host.code, name="Guest 1", key=guest.key)
    await host.flip()
    assert not seats(host)[1]["covered"]
    assert (host.game["step"], host.game["waiting"]) == (2, [1])


@pytest.mark.parametrize("is_connected", [True, False])
async def test_cover_after_s_covers_whoever_keeps_a_person_waiting(rooms, is_connected):
    host, guest = await rooms.game(settings={"cover_after_s": 1})
    if not is_connected:
        await goes_away(guest, seen_by=host)
    began = time.monotonic()
    await play_step(host)
    assert time.monotonic() - began >= 0.99
    assert [seat["covered"] for seat in host.room["seats"]] == [False, True]


async def test_cover_after_s_covers_nobody_when_no_connected_person_waits(rooms):
    covering = {"settings": {"cover_after_s": 1}}
    (alone,) = await rooms.game(1, walters=1, **covering)
    both_idle, _ = await rooms.game(**covering)
    left_behind, gone = await rooms.game(**covering)
    await gone.send("flip", step=1)
    await gone.socket.close()
    await let_pass(rooms, 1200)
    for wire in (alone, both_idle, left_behind):
        await catch_up(wire, await rooms.spectator(wire))
        assert not any(seat["covered"] for seat in wire.room["seats"])
