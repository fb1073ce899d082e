"""A room that a newer server has saved: clients wait for such a server, and forget nothing."""

import asyncio
from contextlib import contextmanager

import pytest

import wartable_client as sdk
from tests.client.screen import terminal
from tests.client.test_commands import read_until, running
from tests.support.tables import against_walter, next_notice
from wartable_client.terminal import words
from wartable_client.terminal.records import check_record
from wartable_client.terminal.seat_file import SeatFile, default_path


@contextmanager
def too_new(redis, code):
    """Afterwards the room opens again, as it would on an upgraded server."""
    key = f"wartable:room:{{{code}}}"
    before = redis.client.hget(key, "format")
    redis.client.hset(key, mapping={"format": 999, "id": "newer.id"})
    yield
    redis.client.hset(key, mapping={"format": before, "id": "later.id"})


async def make_the_server_look(server, code):
    with pytest.raises(sdk.RefusedError) as refusal:
        async with sdk.watch(code, server=server.url):
            pass
    assert (refusal.value.code, refusal.value.reason) == ("room_damaged", "room_too_new")


async def calls_again(meddler, times):
    wanted = len(meddler.paths) + times
    async with asyncio.timeout(30):
        while len(meddler.paths) < wanted:  # noqa: ASYNC110 (the meddler has no event for it)
            await asyncio.sleep(0.02)


async def test_a_program_inside_redials_and_its_flip_waits(redis, meddler):
    async with sdk.create("Ada", server=meddler.url) as ada:
        await against_walter(ada)
        with too_new(redis, ada.room.code):
            # The refusal of the flip is all that it hears.
            meddler.rewrite = lambda m: [] if m["type"] == "error" and "id" not in m else [m]
            flipping = asyncio.create_task(ada.flip())
            assert await next_notice(ada, sdk.Paused) == sdk.Upgrading()
            await calls_again(meddler, 2)
            assert (ada.paused, ada.upgrading, flipping.done()) == (True, True, False)
        await flipping
        assert isinstance(await anext(ada), sdk.Welcome)
        assert (ada.paused, ada.upgrading, ada.seat, ada.game.step) == (False, False, 0, 2)


async def test_a_program_that_was_cut_off_learns_of_the_upgrade_when_it_is_back(redis, meddler):
    async with sdk.create("Ada", server=meddler.url) as ada:
        meddler.hold_new_connections()
        meddler.cut()
        await next_notice(ada, sdk.Offline)
        with too_new(redis, ada.room.code):
            meddler.release()
            await next_notice(ada, sdk.Upgrading)
        assert (await anext(ada)).seat == 0


async def test_a_tournament_waits_for_its_upgrade(server, redis, meddler):
    async with sdk.create_tournament(server=meddler.url) as cup:
        with too_new(redis, cup.view.code):
            with pytest.raises(sdk.RefusedError, match="newer"):
                async with sdk.join_tournament(cup.view.code, server=server.url):
                    pass
            await next_notice(cup, sdk.Upgrading)
            await calls_again(meddler, 2)
        assert (await anext(cup)).organiser


async def test_a_player_waits_at_the_door_of_a_table_that_is_too_new(server, meddler):
    quick = {"rules": {"battle_limit": 1}, "settings": {"pace_ms": 0}}
    async with (
        sdk.create_tournament(rounds=1, **quick, server=server.url) as cup,
        sdk.join_tournament(cup.view.code, server=meddler.url) as ada,
        sdk.join_tournament(cup.invite_link) as bo,
    ):
        meddler.refuse("resume", "room_damaged", reason="room_too_new")
        await cup.next_round()
        await asyncio.gather(ada.play_out(), bo.play_out())
        assert len(meddler.sent("resume")) == 2


async def test_the_screen_says_so_and_plays_on(server, redis):
    async with terminal(server, walters=1) as ada:
        await ada.table.start()
        with too_new(redis, ada.table.room.code):
            await make_the_server_look(server, ada.table.room.code)
            await ada.shows(words.UPGRADING)
            assert words.OFFLINE not in ada.text
        await ada.shows("The game goes on.", "Press space to flip.")


async def test_plain_lines_keep_their_seat_and_outlast_the_restart(start_server, redis, seats_path):
    server = start_server("--limits", "off")
    flags = {"rules": {"battle_limit": 1}, "settings": {"pace_ms": 0}, "walters": 1}
    async with terminal(server, **flags) as ada:
        code = ada.table.room.code
        await ada.table.start()
    seats = SeatFile(seats_path, warn=print).seats
    before = seats()
    async with running("play", code, "--server", server.url) as plain:
        with too_new(redis, code):
            await read_until(plain.stdout, words.UPGRADING)
            await asyncio.to_thread(server.terminate)
            assert seats() == before
        await asyncio.to_thread(server.start)
        await read_until(plain.stdout, "Playing as Ada")
        await read_until(plain.stdout, "The record fits")
        assert await plain.wait() == 0


async def test_the_check_of_a_record_outlasts_a_requests_timeout(server, redis, meddler):
    async with sdk.create("Ada", rules={"battle_limit": 1}, timeout_s=2, server=meddler.url) as ada:
        await against_walter(ada)
        await ada.play_out()
        with too_new(redis, ada.room.code):
            await make_the_server_look(server, ada.room.code)
            await next_notice(ada, sdk.Upgrading)
            checking = asyncio.create_task(
                check_record(ada, 1, SeatFile(default_path(), warn=print))
            )
            await asyncio.sleep(0)  # Its time starts first, so it runs out first.
            with pytest.raises(sdk.UnavailableError):
                await ada.history()
        assert "The record fits" in await checking
