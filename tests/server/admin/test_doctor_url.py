"""The doctor's walk to the page. Proxies, tunnels and WSL are with the tests of each."""

import asyncio
import socket

import pytest
from click.testing import CliRunner

from tests.support.processes import wait_until
from wartable_server.admin.cli import main
from wartable_server.admin.doctor import check_url


@pytest.mark.parametrize(
    "typed",
    [
        "127.0.0.1:{}",
        " HTTP://127.0.0.1:{}/index.html?room=BCDFGH#x\n",
        "ws://127.0.0.1:{}/ws",
        "http://127.0.0.1:{}/healthz",
    ],
)
async def test_any_spelling_of_the_address_will_do(server, typed):
    assert await check_url(typed.format(server.port)) == await check_url(server.url)


@pytest.mark.parametrize("typed", ["", "ftp://127.0.0.1/", "file:///", "http://[", "a b", "a:b@c"])
async def test_what_is_no_address_is_said_to_be_none(typed):
    [finding] = await check_url(typed)
    assert (finding.ok, finding.text[:23]) == (False, "Give the page's address")


def test_the_command_fails_where_there_is_no_page(server, redis):
    def doctor(url):
        result = CliRunner().invoke(main, ["doctor", "--redis-url", redis.url, url])
        return result.exit_code, result.output.splitlines()[-1]

    assert doctor(server.url) == (0, "ok    A WebSocket gets through.")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        for url, reason in [
            (f"http://127.0.0.1:{closed.getsockname()[1]}/", "refused"),
            (f"{server.url}war/", "404"),
        ]:
            status, line = doctor(url)
            assert (status, line[:4]) == (1, "FAIL")
            assert reason in line


async def test_a_server_that_is_full_or_without_redis_is_told_apart(
    start_server, own_redis, connect
):
    server = start_server("--max-connections", "1", redis=own_redis)
    await (await connect(server)).create()
    own_redis.kill()
    await asyncio.to_thread(wait_until, lambda: server.health() == 503)
    health, upgrade = [each.text for each in await check_url(server.url) if not each.ok]
    assert "cannot store moves" in health
    assert "raise the server's limits" in upgrade
