import asyncio
import json
import os
import shlex
import sys
from pathlib import Path

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.launching import get, is_alive, until_ended
from tests.support.polling import PollingWire
from tests.support.processes import PATIENCE_S, wait_until
from wartable_server.admin.doctor import check_url

ADDRESS = "https://random-words-1.trycloudflare.com"
SECOND_LINK = "https://random-words-2.trycloudflare.com/"
LOST = "WRN Connection terminated connIndex=0"
FORGOTTEN = 'ERR Register tunnel error from server side error="Unauthorized: Tunnel not found"'
IN_A_HURRY = """
from wartable_server import cli
from wartable_server.launch import tunnel
tunnel.DNS_DELAY_S, tunnel.RECONNECT_TIMEOUT_S = 0, 1
cli.main()
"""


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
    return lambda *flags, program=(sys.executable, "-c", IN_A_HURRY), **env: command(
        "--redis-url", redis.url, *flags, env={"PATH": script.parent, **env}, program=program
    )


def until_idle(server):
    wait_until((server.folder / "cloudflared.idle").exists, "cloudflared's output to be read")


def have_it_say(server, *lines):
    draft = server.folder / "say.draft"
    draft.write_text("\n".join(lines))
    script = draft.rename(server.folder / "say")
    wait_until(lambda: not script.exists(), "cloudflared to say it")


def invites(server):
    """What every worker says."""
    infos = [json.loads(get(server.url + "api/info")) for _ in range(12)]
    return {(info["public"], info["invite_url"]) for info in infos}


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


@pytest.mark.parametrize("workers", [1, 2])
async def test_it_warns_before_the_tunnel_is_full(with_stand_in, connect, workers):
    server = with_stand_in("--share", "--workers", workers).start()

    def crowded():
        return json.loads(get(server.url + "api/info"))["tunnel_crowded"]

    sockets = [await connect(server) for _ in range(147)]
    assert crowded() is False
    polling_child = [await PollingWire.open(server.url) for _ in ("class", "table")]
    await asyncio.to_thread(server.until_logged, "nearly full")
    assert "up to 150 of the 200 requests" in server.log
    assert crowded() is True
    await sockets[0].drop()
    await asyncio.to_thread(wait_until, lambda: crowded() is False)
    assert server.log.count("nearly full") == 1
    for wire in polling_child:
        await wire.close()


def test_it_never_starts_unasked(with_stand_in):
    server = with_stand_in().start()
    assert server.descendants() == []
    assert json.loads(get(server.url + "api/info"))["tunnel_crowded"] is None


def test_no_tunnel_outlives_a_killed_server(with_stand_in):
    server = with_stand_in("--share", STAND_IN="stubborn").start()
    until_idle(server)
    tunnel = server.descendants()
    server.kill()
    assert tunnel
    until_ended(*tunnel)


@pytest.mark.parametrize("how", ["killed", "forgotten", "never back"])
async def test_a_dead_link_leaves_invites_until_there_is_a_new_one(with_stand_in, connect, how):
    server = with_stand_in("--share", "--workers", 2 if how == "forgotten" else 1).start()
    player = await (await connect(server)).create()
    (server.folder / "offline").touch()
    if how == "killed":
        server.descendants()[-1].kill()
    else:
        have_it_say(server, LOST, FORGOTTEN if how == "forgotten" else "")
    server.until_logged("public link no longer works")
    assert invites(server) == {(False, None)}
    assert ADDRESS not in get(server.url)
    [failure] = [each.text for each in await check_url(server.url) if not each.ok]
    assert "tunnel of --share is down" in failure

    (server.folder / "offline").unlink()
    server.until_logged(f"new public link.* {SECOND_LINK}[^█]*█")
    assert invites(server) == {(True, SECOND_LINK)}
    assert server.log.count("no longer works") == 1
    await (await connect(server, origin=SECOND_LINK.rstrip("/"))).join(player.code)


def test_a_tunnel_that_comes_back_keeps_its_link(with_stand_in):
    server = with_stand_in("--share").start()
    have_it_say(server, LOST, "INF Registered tunnel connection connIndex=0")
    with pytest.raises(TimeoutError):
        wait_until(lambda: "no longer works" in server.log, timeout_s=1.5)
    assert invites(server) == {(True, f"{ADDRESS}/")}


async def test_where_udp_is_blocked_the_tunnel_uses_tcp(with_stand_in):
    server = with_stand_in("--share", STAND_IN="no UDP").start()
    assert server.log.count("block UDP") == 1
    assert invites(server) == {(True, SECOND_LINK)}
    assert ADDRESS not in server.log
    findings = await check_url(server.url)
    assert all(finding.ok for finding in findings)
    assert "blocks UDP" in findings[-1].text


def test_where_tcp_is_blocked_too_it_says_what_else_to_try(with_stand_in):
    program = (
        sys.executable,
        "-c",
        IN_A_HURRY.replace("cli.main", "tunnel.TCP_TIMEOUT_S = 1\ncli.main"),
    )
    server = with_stand_in("--share", program=program, STAND_IN="firewalled").begin()
    assert server.child.wait(PATIENCE_S) == 1
    assert "allow outgoing connections to port 7844" in server.log


def test_the_link_is_not_offered_while_its_name_may_be_unknown(with_stand_in):
    server = with_stand_in("--share", program=None).begin()
    server.until_logged("Giving its name 10 s")
    with pytest.raises(TimeoutError):
        wait_until(lambda: "trycloudflare.com" in server.log, timeout_s=2)
    tunnel = server.descendants()
    server.press_ctrl_c()
    assert server.child.wait(PATIENCE_S) == 0
    assert not any(map(is_alive, tunnel))


def test_cloudflareds_failure_is_passed_on_and_not_taken_for_an_address(with_stand_in):
    assert (
        "failed to request quick Tunnel" in with_stand_in("--share", STAND_IN="offline").refusal()
    )


def test_a_tunnel_that_never_connects_is_not_announced_and_ctrl_c_ends_it(with_stand_in):
    server = with_stand_in("--share", "--log-level", "debug", STAND_IN="firewalled").begin()
    server.until_logged("Unable to establish")
    tunnel = server.descendants()
    server.press_ctrl_c()
    assert server.child.wait(PATIENCE_S) == 0
    assert "PUBLIC" not in server.log
    assert not any(map(is_alive, tunnel))


def test_without_cloudflared_it_says_how_to_get_it(command, redis, tmp_path):
    server = command("--share", "--redis-url", redis.url, env={"PATH": tmp_path})
    assert "brew install cloudflared" in server.refusal()
