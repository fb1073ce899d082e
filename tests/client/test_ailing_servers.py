"""Entering a server that is there and cannot serve: what people and programs are told."""

import asyncio

import pytest

import wartable_client as sdk
from tests.client.test_commands import read_until, running, wartable
from tests.support.processes import wait_until
from tests.support.tables import next_notice
from wartable_client.sdk import socket

CANNOT_SAVE = "The server is up, but it cannot save games just now."


class NoPatienceError(Exception):
    pass


def give_up(sentence):
    raise NoPatienceError(sentence)


async def test_while_redis_is_down_whoever_enters_is_told_and_gets_in_later(
    start_server, own_redis, caplog
):
    server = start_server(redis=own_redis)

    async def join():
        async with sdk.join(link, "Bo", timeout_s=60) as bo:
            return bo.seat

    async with sdk.create("Ada", server=server.url) as ada:
        link = ada.invite_link
        own_redis.kill()
        await next_notice(ada, sdk.Paused)
    for entering in (
        sdk.create("Cy", server=server.url, on_wait=give_up),
        sdk.watch(link, on_wait=give_up),
        sdk.create_tournament(server=server.url, on_wait=give_up),
    ):
        with pytest.raises(NoPatienceError, match=CANNOT_SAVE):
            await entering.__aenter__()

    joining = asyncio.create_task(join())
    await asyncio.to_thread(wait_until, lambda: CANNOT_SAVE in caplog.text)
    async with running("play", "--server", server.url, "--name", "Di") as terminal:
        await read_until(terminal.stdout, CANNOT_SAVE)
        await asyncio.to_thread(own_redis.start)
        await read_until(terminal.stdout, "Playing as Di")
    assert await joining == 1
    assert caplog.text.count(CANNOT_SAVE) == 1


async def test_a_wait_that_runs_out_names_its_cause(meddler):
    def cannot_save(message):
        reason = {"code": "unavailable", "reason": "store_unavailable", "message": ""}
        return [{**message, "type": "error", **reason}] if message["type"] == "ok" else []

    async with sdk.create("Ada", server=meddler.url, timeout_s=2) as ada:
        meddler.rewrite = cannot_save
        await meddler.tell({"type": "paused"})
        await next_notice(ada, sdk.Paused)
        entering = sdk.watch(ada.watch_link, timeout_s=2).__aenter__()
        errors = await asyncio.gather(ada.add_walter(), entering, return_exceptions=True)
    for error in errors:
        assert type(error) is sdk.UnavailableError
        assert str(error).startswith(CANNOT_SAVE)


def test_nobody_is_told_to_start_a_server_whose_port_is_taken(start_server, monkeypatch):
    server = start_server()
    wrong_path = wartable("play", "--server", f"{server.url}elsewhere/")
    assert "Name the server with --server" in wrong_path.output

    monkeypatch.setattr(socket, "_OPEN_TIMEOUT_S", 0.2)
    server.freeze()
    frozen = wartable("play", "--server", server.url)
    server.thaw()
    assert f"{server.url} does not answer" in frozen.output
    assert "suspended" in frozen.output
    for outcome in (wrong_path, frozen):
        assert outcome.exit_code == 1
        assert "wartable-server" not in outcome.output
