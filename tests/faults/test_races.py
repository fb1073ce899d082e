"""Two things at the same instant, on different servers."""

import asyncio

import pytest

from tests.faults.seeing import (
    eventually,
    ever_saw,
    names,
    sees_seat,
    sees_spectators,
    steps_revealed,
)
from tests.support.rooms import catch_up, goes_away, play_out, seats
from tests.support.wire import play_step


def at_the_same_instant(redis, *requests):
    """Redis waits a moment, so that both servers commit from the same copy of the room."""
    redis.client.client_pause(50)
    return asyncio.gather(*requests)


@pytest.mark.parametrize("returns_to", ["the same server", "another server"])
async def test_an_old_socket_that_closes_late_does_not_mark_its_player_away(
    game, come_back, connect, server, other_server, returns_to
):
    host, old = await game(server, other_server)
    new = await come_back(old, other_server if returns_to == "the same server" else server)
    # When the count shows that this one has gone, the close before it has been dealt with too.
    marker = await (await connect(other_server)).watch(host.code)
    await sees_spectators(host, 1)
    await old.drop()
    await marker.drop()
    await sees_spectators(host, 0)

    await play_step(host, new)
    assert not ever_saw(host, new.seat, connected=False)


async def test_a_player_who_returns_just_before_walter_keeps_the_seat(
    game, come_back, proxy, proxied_server, other_server
):
    host, guest = await game(proxied_server, other_server, settings={"cover_after_s": 1})
    await goes_away(guest, seen_by=host)
    takeover = proxy.hold_request(b"covered")
    await host.flip()
    await eventually(lambda: takeover.line)

    guest = await come_back(guest, other_server)
    await guest.do("flip", step=1)
    takeover.released.set()

    await host.until(lambda: host.game["step"] == 2)
    await play_step(guest, host)
    assert not ever_saw(host, guest.seat, covered=True)
    assert steps_revealed(guest) == [1, 2]


async def test_a_player_who_returns_just_after_walter_takes_the_seat_back(
    game, come_back, server, other_server
):
    settings = {"cover_after_s": 1, "pace_ms": 10_000}
    host, guest = await game(server, other_server, settings=settings)
    await goes_away(guest, seen_by=host)
    await host.flip()
    await sees_seat(host, guest.seat, covered=True)

    guest = await come_back(guest, other_server)
    assert not seats(guest)[guest.seat]["covered"]
    await guest.do("flip", step=1)
    await host.until(lambda: host.game["step"] == 2)
    assert host.game["waiting"] == [0, 1]


async def test_of_two_people_who_race_for_the_last_seat_one_gets_it(
    lobby, connect, redis, server, other_server
):
    host, guest = await lobby(server, other_server)
    for _ in range(5):
        await host.do("add_walter")
    await catch_up(host, guest)
    rivals = {"Left": await connect(server), "Right": await connect(other_server)}

    answers = await at_the_same_instant(
        redis, *(w.ask("join", room=host.code, name=name, key=w.key) for name, w in rivals.items())
    )

    outcomes = dict(zip((answer.get("code") for answer in answers), rivals, strict=True))
    assert outcomes.keys() == {None, "room_full"}
    await catch_up(rivals[outcomes[None]], host, guest)
    assert names(host)[7:] == names(guest)[7:] == [outcomes[None]]


async def test_flips_at_the_same_instant_both_count_and_reveal_once(
    game, redis, server, other_server
):
    players = await game(server, other_server)
    for step in range(1, 6):
        await at_the_same_instant(redis, *(player.do("flip", step=step) for player in players))
        await catch_up(*players)
    for player in players:
        assert steps_revealed(player) == [1, 2, 3, 4, 5]
        assert len(player.events("flipped")) == 10


async def test_two_servers_that_both_time_auto_play_play_each_step_once(game, server, other_server):
    players = await game(server, other_server, rules={"battle_limit": 200}, settings={"pace_ms": 0})
    await play_out(*players)
    assert players[0].game == players[1].game


@pytest.mark.parametrize("when", ["in the lobby", "before a rematch"])
async def test_when_the_host_vanishes_someone_else_can_deal(lobby, server, other_server, when):
    host, guest = await lobby(server, other_server)
    if when == "before a rematch":
        await host.do("start")
        await host.do("finish")
    await goes_away(host, seen_by=guest)

    assert guest.room["host"] == guest.seat
    await guest.do("start")
    await guest.do("cover", seat=host.seat)
    await play_step(guest)
