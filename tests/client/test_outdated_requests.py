"""A request that waits out an outage is not carried out in a room that has moved on."""

import asyncio
from contextlib import asynccontextmanager

import pytest

import wartable_client as sdk
from tests.client.screen import terminal
from tests.support.deals import opens_with_war, salt_where
from tests.support.tables import against_walter, next_notice
from wartable_client.sdk.address import Address
from wartable_client.terminal.actions import KEYS
from wartable_client.terminal.plain import run_plain
from wartable_client.terminal.seat_file import SeatFile
from wartable_client.terminal.session import SessionOptions, open_session


@pytest.fixture
async def ada(server):
    async with sdk.create("Ada", server=server.url) as table:
        yield table


@pytest.fixture
async def bo(ada, meddler, server):
    """Plays Ada through the meddler, in a game that has just been dealt and opens with no war."""
    async with sdk.join(ada.room.code, "Bo", server=meddler.url) as table:
        is_war = opens_with_war(0, 1)
        await ada.start(salt_where(server.redis_url, ada.room.code, lambda game: not is_war(game)))
        await table.until(lambda: table.game)
        yield table


@pytest.fixture
async def ada_far_away(ada, meddler):
    """The host's seat on a second device."""
    async with sdk.resume(ada.room.code, ada.key, server=meddler.url) as table:
        yield table


@asynccontextmanager
async def outage(table, meddler, request=None):
    """Cuts the table off for the length of the block. Gives the task of a request made in it."""
    meddler.hold_new_connections()
    meddler.cut()
    await table.until(lambda: not table.online)
    waiting = request and asyncio.create_task(request())
    yield waiting
    meddler.release()
    await table.until(lambda: table.online)


async def rematch(host):
    await host.finish()
    await host.start()


@pytest.mark.parametrize(
    "request_of",
    [lambda bo: bo.flip(), lambda bo: bo.flip(1), lambda bo: bo.auto(), lambda bo: bo.cover(0)],
    ids=["flip", "flip(step)", "auto", "cover"],
)
async def test_it_does_nothing_in_the_next_game(ada, bo, meddler, request_of):
    async with outage(bo, meddler, lambda: request_of(bo)) as waiting:
        await rematch(ada)
    await waiting
    assert (bo.game.number, bo.game.awaited) == (2, [0, 1])
    # Nor was it sent.
    assert {request["type"] for request in meddler.requests} == {"join", "resume"}


async def test_in_the_same_game_it_is_carried_out_and_says_what_it_saw(ada, bo, meddler):
    for request in (lambda: bo.cover(0), bo.flip):
        async with outage(bo, meddler, request) as waiting:
            pass
        await waiting
    assert bo.game.step == 2
    for (sent,) in meddler.sent("cover"), meddler.sent("flip"):
        assert (sent["game"], sent["step"]) == (1, 1)


async def test_a_flip_whose_answer_was_lost_is_not_sent_again_in_the_next_game(ada, bo, meddler):
    meddler.hold_new_connections()
    meddler.lose_answer("flip")
    flipping = asyncio.create_task(bo.flip())
    await next_notice(bo, sdk.Offline)
    await rematch(ada)
    meddler.release()
    await flipping
    assert (bo.game.number, bo.can_flip, len(meddler.sent("flip"))) == (2, True, 1)


async def test_play_out_returns_the_result_of_its_own_game(ada, bo, meddler):
    async with outage(bo, meddler, bo.play_out) as playing:
        await ada.finish()
        result = ada.game.result
        await ada.start()
    assert await playing == result
    assert (bo.game.number, bo.can_flip) == (2, True)


async def test_finish_does_not_stop_the_next_game(ada, bo, ada_far_away, meddler):
    async with outage(ada_far_away, meddler, ada_far_away.finish) as waiting:
        await rematch(ada)
    await waiting
    assert (ada_far_away.game.number, ada_far_away.game.result) == (2, None)


async def test_start_deals_no_second_game_after_a_pause(ada, ada_far_away, meddler):
    await ada.add_walter()
    await meddler.tell({"type": "paused"})
    await ada_far_away.until(lambda: ada_far_away.paused)
    starting = asyncio.create_task(ada_far_away.start())
    await ada.start()
    await ada.finish()
    meddler.cut()
    await starting
    assert (ada_far_away.game.number, meddler.sent("start")) == (1, [])


async def test_remove_spares_a_newcomer_to_the_seat(ada, ada_far_away, meddler):
    await ada.add_walter()
    await ada_far_away.until(lambda: len(ada_far_away.room.seats) == 2)
    async with outage(ada_far_away, meddler, lambda: ada_far_away.remove(1)) as waiting:
        await ada.remove(1)
        async with sdk.join(ada.invite_link, "Cy"):
            pass
    with pytest.raises(sdk.RefusedError, match="changed hands"):
        await waiting
    assert ada_far_away.room.seats[1].name == "Cy"


async def test_neither_a_redial_nor_an_old_flip_takes_the_seat_from_walter(ada, bo, meddler):
    async with outage(bo, meddler, bo.flip) as waiting:
        await ada.cover(1)
        await ada.flip()
    await waiting
    assert (bo.game.step, bo.room.seats[1].covered) == (2, True)
    assert meddler.paths[-1] == f"/ws?room={bo.room.code}"
    await bo.flip()
    assert not bo.room.seats[1].covered


async def test_a_pause_is_told_once_and_holds_requests_until_the_next_welcome(bo, meddler):
    for _ in range(2):
        await meddler.tell({"type": "paused"})
    await next_notice(bo, sdk.Paused)
    flipping = asyncio.create_task(bo.flip())
    await bo.ping()
    assert (bo.paused, bo.online, meddler.sent("flip")) == (True, True, [])
    meddler.refuse("resume", "unavailable")
    meddler.cut()
    await flipping
    notices = [type(await anext(bo)) for _ in range(3)]
    assert (notices, bo.paused) == ([sdk.Offline, sdk.Paused, sdk.Welcome], False)


async def test_a_room_that_was_closed_meanwhile_is_not_said_to_have_expired(bo, meddler):
    meddler.refuse("resume", "no_such_room", reason="room_closed")
    meddler.cut()
    assert [notice async for notice in bo][-1] == sdk.Left("closed")


async def test_plain_output_ends_with_its_own_game(ada, meddler, seats_path):
    options = SessionOptions(Address.parse(meddler.url), ada.room.code, "Bo", is_plain=True)
    lines = []
    async with open_session(options, SeatFile(seats_path, warn=print), say=print) as session:
        running = asyncio.create_task(run_plain(session, lines.append))
        await ada.start()
        await session.table.until(lambda: session.table.game and not session.table.can_flip)
        async with outage(session.table, meddler):
            await rematch(ada)
        await running
    assert lines[-2] == "Game 1 ended while this terminal was cut off."
    assert lines[-1].startswith("The record fits")


async def test_the_screen_tells_of_a_pause_a_cover_and_a_question_that_went_stale(meddler, server):
    async with terminal(meddler) as screen:
        table = screen.table
        async with (
            sdk.resume(table.room.code, table.key, server=server.url) as ada,
            sdk.join(table.room.code, "Bo", server=server.url) as bo,
        ):
            await ada.start()
            await screen.shows("Press space to flip")
            await screen.press("f")
            await screen.shows("Finish now?")
            await rematch(ada)
            await table.until(lambda: table.game.number == 2)
            await screen.press("down", "enter")
            await screen.shows("That game was already over.")

            await meddler.tell({"type": "paused"})
            await screen.shows("Paused: the server cannot save")
            assert "Cover" not in [key.label for key in KEYS if key.is_offered(table)]
            await bo.cover(0)
            meddler.cut()
            await screen.shows("Walter is playing for you")
            await screen.press("space")
            await screen.shows("Waiting for Bo")
            assert not table.room.seats[0].covered


async def test_a_flip_waits_for_a_real_redis_to_come_back(start_server, own_redis):
    async with sdk.create("Ada", server=start_server(redis=own_redis).url) as table:
        await against_walter(table)
        own_redis.kill()
        await next_notice(table, sdk.Paused)
        flipping = asyncio.create_task(table.flip())
        await asyncio.to_thread(own_redis.start)
        await flipping
        assert (table.game.step, table.paused) == (2, False)
