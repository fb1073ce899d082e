"""How long a flip waits for its batch to fill, on a server that is taken to be busy."""

import asyncio
from unittest.mock import AsyncMock

import pytest

from wartable_server.hub.committer import SMALL_BATCH, Committer


@pytest.fixture
def windows(hub, monkeypatch):
    """Has a future for each window that opens, which stays open until that is set."""
    opened = asyncio.Queue()

    async def wait():
        opened.put_nowait(end := asyncio.get_running_loop().create_future())
        await end

    def hold():
        monkeypatch.setattr(hub.committers, "let_batch_fill", wait)
        monkeypatch.setattr(hub.committers.window, "opens_after", lambda *_: True)
        return opened

    return hold


@pytest.mark.parametrize(
    ("rooms", "peers", "expected"),
    [(1, [], 2), (SMALL_BATCH, [], 1), (1, ["another server"], 1)],
)
async def test_only_a_small_batch_of_unshared_rooms_waits_twice(
    client, windows, rooms, peers, expected
):
    hosts = [client() for _ in range(rooms)]
    await asyncio.gather(*(host.create() for host in hosts))
    await hosts[0].ask("add_walter")
    room, opened = hosts[0].session.channel, windows()
    room.check()
    window, count = await opened.get(), 0
    room.peers = peers
    asked = asyncio.gather(*(host.ask("start") for host in hosts))
    await asyncio.sleep(0)
    while room.document.match is None:
        window.set_result(None)
        window, count = await opened.get(), count + 1
    assert count == expected
    await asked


def _queue_a_backlog(hub):
    """Each piece spends a whole turn's budget."""
    for _ in range(3):
        hub.turns.queue(hub.committers.house, lambda: hub.turns.spend(1))


@pytest.mark.parametrize(
    ("spoil", "dozes"),
    [
        (lambda hub: None, 1),
        (_queue_a_backlog, 0),
        (lambda hub: setattr(hub.meter, "polling_sessions", 1), 0),
        (lambda hub: hub.committers._by_shard.update(other=Committer("other", hub.committers)), 0),
    ],
    ids=["nothing else to do", "a backlog", "a player who polls", "a second shard"],
)
async def test_the_process_dozes_through_a_window_only_if_nobody_else_needs_it(
    hub, client, monkeypatch, spoil, dozes
):
    await client().create()
    monkeypatch.setattr(hub.committers.window, "doze", doze := AsyncMock())
    spoil(hub)
    await hub.committers.let_batch_fill()
    assert doze.await_count == dozes


async def test_what_a_batch_has_told_is_written_before_the_doze(hub, client, monkeypatch):
    host = client()
    await host.create()
    await hub.committers.finish()
    heard = asyncio.Queue()
    monkeypatch.setattr(hub.committers.window, "opens_after", lambda *_: True)
    monkeypatch.setattr(hub.committers.window, "doze", lambda: heard.put(host.writes[-1]))
    await host.ask("add_walter")
    assert [message["type"] for message in await heard.get()] == ["update", "ok"]
