"""The SDK on a line that fails: what it repeats, and what it must not."""

import asyncio
from itertools import islice

import pytest
from websockets.asyncio.server import serve

import wartable_client as sdk
from tests.support.meddler import SUBPROTOCOLS
from tests.support.tables import against_walter, next_notice
from wartable_client.sdk import backoff, connection

LOSSES = pytest.mark.parametrize("lose", ["lose_request", "lose_answer"])


@pytest.fixture
async def table(meddler):
    async with sdk.create("Ada", server=meddler.url) as entered:
        await next_notice(entered, sdk.Welcome)
        yield entered


@pytest.fixture
def delays(monkeypatch):
    """The place in the backoff of every wait that was taken, each cut short."""
    taken = []

    def short_delays_s():
        for place in range(1000):
            taken.append(place)
            yield 0.001

    monkeypatch.setattr(connection, "delays_s", short_delays_s)
    return taken


@LOSSES
async def test_a_lost_flip_plays_one_card(table, meddler, lose):
    await against_walter(table)
    getattr(meddler, lose)("flip")
    await table.flip()
    assert [flip["step"] for flip in meddler.sent("flip")] == [1, 1]
    assert table.game.step == 2


@LOSSES
async def test_a_lost_join_takes_one_seat(table, meddler, lose):
    getattr(meddler, lose)("join")
    async with sdk.join(table.room.code, "Bo", server=meddler.url) as bo:
        assert [seat.name for seat in bo.room.seats] == ["Ada", "Bo"]


@LOSSES
async def test_a_lost_start_deals_one_game_with_one_salt(table, meddler, lose):
    getattr(meddler, lose)("start")
    await against_walter(table)
    assert {start["salt"] for start in meddler.sent("start")} == {table.game.salt}
    assert table.game.number == 1


async def test_a_salt_is_not_sent_again_under_a_new_commitment(table, meddler):
    def recommit(message):
        if message["type"] == "welcome":
            message["room"]["commitment"] = "0" * 64
        return [message]

    meddler.rewrite = recommit
    meddler.lose_request("start")
    await against_walter(table)
    assert len({start["salt"] for start in meddler.sent("start")}) == 2


@LOSSES
async def test_a_lost_leave_still_leaves(table, meddler, lose):
    getattr(meddler, lose)("leave")
    await table.leave()
    assert await next_notice(table, sdk.Left)


async def test_what_is_unsafe_to_repeat_is_sent_once_and_the_views_tell(table, meddler):
    meddler.lose_answer("add_walter")
    with pytest.raises(sdk.UnavailableError):
        await table.add_walter()
    assert len(meddler.sent("add_walter")) == 1
    assert len(table.room.seats) == 2


async def test_a_request_made_while_offline_waits_for_the_line(table, meddler):
    meddler.cut()
    await next_notice(table, sdk.Offline)
    await table.add_walter()
    assert len(table.room.seats) == 2


async def test_unavailable_is_tried_again_only_where_that_is_safe(meddler, monkeypatch):
    monkeypatch.setattr(connection, "_WELCOME_PATIENCE_S", 0.01)
    meddler.refuse("create", "unavailable")
    meddler.refuse("flip", "unavailable")
    meddler.refuse("configure", "unavailable")
    meddler.refuse("finish", "unavailable")
    async with sdk.create("Ada", server=meddler.url) as table:
        await against_walter(table)
        await table.flip()
        assert table.game.step == 2
        with pytest.raises(sdk.UnavailableError):
            await table.configure(settings={"locked": True})
        await table.finish()
        assert len(meddler.sent("finish")) == 2


async def test_a_short_rate_limit_is_waited_out_and_a_long_one_is_raised(table, meddler):
    meddler.refuse("add_walter", "rate_limited", retry_after_ms=5)
    await table.add_walter()
    meddler.refuse("add_walter", "rate_limited", retry_after_ms=3_600_000)
    with pytest.raises(sdk.RefusedError) as caught:
        await table.add_walter()
    assert caught.value.retry_after_ms == 3_600_000


async def test_a_request_gives_up_at_its_timeout(meddler):
    with pytest.raises(sdk.UnavailableError):  # noqa: PT012 (on a busy machine, entering may be it)
        async with sdk.create("Ada", timeout_s=0.5, server=meddler.url) as table:
            meddler.rewrite = lambda message: []
            await table.ping()


async def test_a_silent_line_is_replaced(meddler):
    async with sdk.create("Ada", silence_s=1.5, server=meddler.url) as table:
        meddler.go_silent()
        await next_notice(table, sdk.Offline)
        assert (await next_notice(table, sdk.Welcome)).seat == 0


async def test_a_seat_lost_while_away_ends_the_table(server, meddler):
    async with (
        sdk.create("Ada", server=server.url) as ada,
        sdk.join(ada.room.code, "Bo", server=meddler.url) as bo,
    ):
        meddler.rewrite = lambda message: [] if message["type"] == "left" else [message]
        await ada.remove(1)
        meddler.cut()
        assert [notice async for notice in bo][-1] == sdk.Left("removed")


async def test_a_restart_notice_is_answered_at_once_and_a_cut_is_not(meddler, delays, monkeypatch):
    monkeypatch.setattr(connection, "_STEADY_S", 0)
    waits_before_resume = []

    def note(message):
        if message["type"] == "welcome":
            waits_before_resume.append(len(delays))
        return [message]

    async with sdk.create("Ada", server=meddler.url) as table:
        meddler.rewrite = note
        await meddler.close(1012)
        await next_notice(table, sdk.Offline)
        await table.ping()
        assert waits_before_resume == [0]
        meddler.cut()
        await next_notice(table, sdk.Offline)
        await table.ping()
        assert waits_before_resume[1] > 0


async def test_lines_that_do_not_last_are_tried_ever_more_slowly(meddler, delays, monkeypatch):
    monkeypatch.setattr(connection, "_STEADY_S", 1000)
    async with sdk.create("Ada", server=meddler.url) as table:
        for _ in range(3):
            await meddler.close(1012)
            await next_notice(table, sdk.Offline)
            await table.ping()
    assert delays == [0, 1, 2]


async def test_a_server_that_accepts_and_hangs_up_is_not_called_in_a_tight_loop():
    calls = []

    async def hang_up(socket):
        calls.append(socket)

    async with serve(hang_up, "127.0.0.1", 0, subprotocols=SUBPROTOCOLS) as rude:
        address = f"127.0.0.1:{rude.sockets[0].getsockname()[1]}"
        with pytest.raises(sdk.UnavailableError):
            async with sdk.create("Ada", server=address, timeout_s=0.5):
                pass
    assert len(calls) <= 6


def test_backoff_starts_quickly_grows_to_a_ceiling_and_differs_between_clients():
    ours, theirs = (list(islice(backoff.delays_s(), 30)) for _ in range(2))
    assert sum(ours[:8]) < 2
    assert all(2 < delay <= 5 for delay in ours[20:])
    assert ours != theirs


async def test_what_a_newer_server_adds_is_ignored(table, meddler):
    def from_the_future(message):
        if message["type"] == "update":
            message["events"].insert(0, {"type": "confetti"})
            message["room"] = message.get("room") and {**message["room"], "weather": "fine"}
        return [{"type": "gossip"}, {**message, "mood": "good"}]

    meddler.rewrite = from_the_future
    await against_walter(table)
    await next_notice(table, sdk.Update)
    assert (await anext(table)).events == [sdk.Dealt()]
    assert not meddler.sent("resume")


@pytest.mark.parametrize(
    "frame",
    [
        {"type": "update", "seq": 999, "events": []},
        {"type": "update"},
        b"\xc1",
        b"\xd4\x01\x00",
        b"\x91" * 5000,
        "text",
    ],
    ids=lambda frame: repr(frame)[:30],
)
async def test_a_gap_or_a_broken_frame_leads_to_a_fresh_picture(table, meddler, frame):
    await meddler.tell(frame)
    assert [type(await anext(table)) for _ in range(2)] == [sdk.Offline, sdk.Welcome]


async def test_nothing_runs_on_after_a_table_closes_while_offline(start_server):
    server = start_server()
    before = asyncio.all_tasks()
    async with sdk.create("Ada", server=server.url) as table:
        server.kill()
        await next_notice(table, sdk.Offline)
        waiting = asyncio.create_task(table.flip())
    with pytest.raises(sdk.ClosedError):
        await waiting
    assert asyncio.all_tasks() == before
