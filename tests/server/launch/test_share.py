import asyncio
import json
import os
import shlex
import sys
from pathlib import Path

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.launching import get, is_alive, until_ended
from tests.support.processes import PATIENCE_S, wait_until

ADDRESS = "https://four-random-words.trycloudflare.com"


@pytest.fixture
def with_stand_in(command, redis, tmp_path):
    """Prepares a server whose PATH holds nothing but the stand-in for cloudflared."""
    script = tmp_path / "bin" / "cloudflared"
    script.parent.mkdir()
    stand_in = shlex.join(
        [sys.executable, str(Path(__file__).with_name("cloudflared_stand_in.py"))]
    )
    script.write_text(f'#!/bin/sh\nexec {stand_in} "$@"\n')
    script.chmod(0o755)
    return lambda *flags, **env: command(
        "--redis-url", redis.url, *flags, env={"PATH": script.parent, **env}
    )


def until_idle(server):
    wait_until((server.folder / "cloudflared.idle").exists, "cloudflared's output to be read")


async def test_the_tunnel_is_announced_trusted_and_stopped_last(with_stand_in, connect):
    server = with_stand_in("--share", "--max-connections-per-address", 1, TUNNEL_NAME="x").start()
    server.until_logged(f"open {ADDRESS}/\n.*PUBLIC[^█]*█")
    until_idle(server)
    run = json.loads((server.folder / "cloudflared.json").read_text())
    assert run["argv"][-4:] == ["--config", os.devnull, "--url", server.url.rstrip("/")]
    assert "TUNNEL_NAME" not in run["env"]
    info = json.loads(get(server.url + "api/info"))
    assert (info["public"], info["invite_url"]) == (True, f"{ADDRESS}/")

    def visitor(address):
        return connect(server, origin=ADDRESS, additional_headers={"X-Forwarded-For": address})

    player = await (await visitor("203.0.113.1")).create()
    await (await visitor("203.0.113.2")).join(player.code)
    with pytest.raises(InvalidStatus):
        await visitor("203.0.113.1")

    tunnel = server.descendants()
    assert os.getpgid(server.pid) not in {os.getpgid(process.pid) for process in tunnel}
    server.press_ctrl_c()
    assert await player.closed() == 1012
    assert await asyncio.to_thread(server.child.wait, PATIENCE_S) == 0
    assert not any(map(is_alive, tunnel))
    assert "no longer works" not in server.log


def test_it_never_starts_unasked(with_stand_in):
    assert with_stand_in().start().descendants() == []


def test_no_tunnel_outlives_a_killed_server(with_stand_in):
    server = with_stand_in("--share", STAND_IN="stubborn").start()
    until_idle(server)
    tunnel = server.descendants()
    server.kill()
    assert tunnel
    until_ended(*tunnel)


def test_when_the_tunnel_ends_the_server_says_so_and_plays_on(with_stand_in):
    server = with_stand_in("--share").start()
    server.descendants()[-1].kill()
    server.until_logged("public link no longer works")
    get(server.url + "healthz")


def test_cloudflareds_failure_is_passed_on_and_not_taken_for_an_address(with_stand_in):
    assert (
        "failed to request quick Tunnel" in with_stand_in("--share", STAND_IN="offline").refusal()
    )


def test_a_tunnel_that_never_connects_is_not_announced_and_ctrl_c_ends_it(with_stand_in):
    server = with_stand_in("--share", "--log-level", "debug", STAND_IN="firewalled").begin()
    server.until_logged("Failed to dial")
    tunnel = server.descendants()
    server.press_ctrl_c()
    assert server.child.wait(PATIENCE_S) == 0
    assert "PUBLIC" not in server.log
    assert not any(map(is_alive, tunnel))


def test_without_cloudflared_it_says_how_to_get_it(command, redis, tmp_path):
    server = command("--share", "--redis-url", redis.url, env={"PATH": tmp_path})
    assert "brew install cloudflared" in server.refusal()
