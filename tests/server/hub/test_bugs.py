"""A bug costs the request that met it, and is logged."""

import asyncio

import pytest

from wartable_protocol import requests
from wartable_server.room import apply, playing, replay, view
from wartable_server.store import script


def broken(*args, **kwargs):
    raise ZeroDivisionError("a bug")


async def plays_on(host, guest):
    step = host.latest("game")["step"]
    assert [await player.ask("flip", step=step) for player in (host, guest)] == ["ok", "ok"]
    return host.latest("game")["step"] == step + 1


@pytest.mark.parametrize(
    ("spoil", "kind", "fields"),
    [
        (lambda patch: patch.setattr(replay.Replay, "history", broken), "history", {}),
        (
            lambda patch: patch.setitem(apply.HANDLERS, requests.Claim, broken),
            "claim",
            {"seat": 1, "name": "Eve", "key": "k" * 16},
        ),
    ],
    ids=["in an answer", "in a command"],
)
async def test_a_bug_for_a_spectator_fails_only_that_request(
    pair, spectator, monkeypatch, caplog, spoil, kind, fields
):
    host, guest = pair
    watcher = await spectator(host)
    spoil(monkeypatch)
    # The flip shares a turn with it.
    answers = await asyncio.gather(watcher.ask(kind, **fields), host.ask("flip", step=1))
    assert answers == ["server_error", "ok"]
    assert "ZeroDivisionError: a bug" in caplog.text
    assert await plays_on(host, guest)
    assert host.of_type("error") == guest.of_type("error") == []
    assert await watcher.ask("ping") == "ok"


async def test_a_bug_in_one_welcome_troubles_nobody_else(pair, client, monkeypatch):
    host, guest = pair
    monkeypatch.setattr(view, "welcome", broken)
    assert await client().ask("watch", room=host.latest("room")["code"]) == "server_error"
    assert await plays_on(host, guest)
    assert host.of_type("error") == []


async def test_a_bug_in_reading_one_room_spares_the_rest_of_its_batch(
    pair, client, hub, monkeypatch, caplog
):
    host, guest = pair
    owner = client()
    code = await owner.create()
    owner.session.close()
    while len(hub.rooms) > 1:  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    monkeypatch.setattr(script, "document_of", broken)
    answers = await asyncio.gather(client().ask("watch", room=code), host.ask("flip", step=1))
    assert answers == ["room_damaged", "ok"]
    assert "ZeroDivisionError: a bug" in caplog.text
    assert guest.of_type("paused") == []


async def test_a_bug_in_a_timed_step_is_told_and_not_run_in_a_loop(client, hub, monkeypatch):
    host = client()
    code = await host.create(settings={"pace_ms": 50})
    with monkeypatch.context() as patch:
        patch.setattr(playing, "reveal", broken)
        for kind, fields in (("add_walter", {}), ("auto", {"on": True}), ("start", {})):
            await host.ask(kind, **fields)
        [error] = await host.until(lambda: host.of_type("error"))
        assert error["code"] == "server_error"
        assert not host.session.channel.timers._running
    host.session.channel.check()
    await host.until(lambda: host.latest("game")["step"] > 1)
    assert host.latest("room")["code"] == code


@pytest.mark.parametrize("call", ["sync", "beat"])
async def test_an_unexpected_exception_from_the_store_is_logged_and_recovered_from(
    pair, hub, monkeypatch, caplog, call
):
    host, guest = pair
    with monkeypatch.context() as patch:
        patch.setattr(hub.store, call, broken)
        if call == "sync":
            assert await host.ask("flip", step=1) == "unavailable"
            code = host.latest("room")["code"]
            assert await host.ask("peek", room=code, key=host.key) == "unavailable"
            assert [error.get("retry_after_ms") for error in host.of_type("error")] == [400, 400]
        await guest.until(lambda: guest.of_type("paused"))
    assert "ZeroDivisionError: a bug" in caplog.text
    await guest.until(lambda: len(guest.of_type("welcome")) > 1)
    assert await plays_on(host, guest)
