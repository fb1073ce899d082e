"""The private Redis on a machine that is set up against it."""

import asyncio
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
import redis

from tests.support.launching import unavailable
from tests.support.processes import ServerProcess, wait_until
from tests.support.wire import play_step
from wartable_server.admin.doctor import check_redis
from wartable_server.admin.target import Target
from wartable_server.launch import LaunchError
from wartable_server.launch.private_redis import private_redis
from wartable_server.launch.redis_binary import find_redis_server


@pytest.fixture
def on_small_disk(data_dir):
    """The start of a command that sees a file system of 2 MB as the data folder."""
    data_dir.mkdir()
    mount = ["sh", "-c", 'mount -t tmpfs -o size=2m small "$0" && exec "$@"', str(data_dir)]
    words = ["unshare", "--map-root-user", "--mount", *mount]
    if not shutil.which("unshare") or subprocess.run([*words, "true"]).returncode:
        pytest.skip("This machine lets no user mount a file system")
    return words


async def test_a_full_disk_pauses_games_steadily_and_says_so_once(
    command, connect, data_dir, on_small_disk
):
    server = command(program=[*on_small_disk, sys.executable, "-m", "wartable_server"]).start()
    disk = Path(f"/proc/{server.pid}/root{data_dir}")
    player = await (await connect(server)).create()
    await player.do("add_walter")
    await player.do("start")
    first_log = (disk / "redis.log").read_text()

    with suppress(OSError):
        (disk / "films").write_bytes(bytes(3_000_000))
    while (await player.ask("flip", step=player.game["step"]))["type"] != "error":
        pass
    server.until_logged("is full.*free some space")
    wait_until(lambda: ServerProcess.health(server) == 503)
    for _ in range(25):  # Several times as long as a restart takes.
        assert (ServerProcess.health(server), server.descendants()) == (503, [])
        await asyncio.sleep(0.1)
    [fault] = await check_redis(Target(None, disk))
    assert (fault.ok, "is full" in fault.text) == (False, True)

    step = player.game["step"]
    (disk / "films").unlink()
    await player.until(lambda: len(player.of_type("welcome")) == 2)
    assert player.game["step"] == step
    await play_step(player)
    assert server.log.count("is full") == 1
    log = (disk / "redis.log").read_text()
    assert log.startswith(first_log)
    assert len(log) > len(first_log)


@pytest.fixture
def redis_6(tmp_path, data_dir, monkeypatch):
    """A folder that a newer Redis wrote, and a program that calls itself Redis 6."""
    with private_redis(data_dir) as url, redis.Redis.from_url(url) as client:
        client.set("kept", "yes")
    if not (data_dir / "appendonlydir").exists():
        unavailable("The Redis on PATH is older than 7")
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "cache")
    program = tmp_path / "old" / "redis-server"
    program.parent.mkdir()
    program.write_text("#!/bin/sh\necho 'Redis server v=6.2.6 sha=00000000:0 bits=64'\n")
    program.chmod(0o755)
    monkeypatch.setattr("wartable_server.advice.REPEAT_AFTER_S", 0)  # Each test wants its line.
    return program


def test_redis_6_is_not_started_on_the_folder_of_a_newer_one(redis_6, data_dir, monkeypatch):
    monkeypatch.setenv("PATH", str(redis_6.parent))
    with pytest.raises(LaunchError, match=r"too old.*Redis 7 or newer"), private_redis(data_dir):
        pass


async def test_the_doctor_finds_redis_6(redis_6, data_dir, monkeypatch):
    for path in (str(redis_6.parent), f"{redis_6.parent}:{os.environ['PATH']}"):
        monkeypatch.setenv("PATH", path)
        [fault] = [each for each in await check_redis(Target(None, data_dir)) if not each.ok]
        assert "Redis 7 or newer" in fault.text


def test_redis_6_is_passed_over_for_a_newer_one(redis_6, data_dir, monkeypatch, caplog):
    monkeypatch.setenv("PATH", str(redis_6.parent), prepend=os.pathsep)
    with private_redis(data_dir) as url, redis.Redis.from_url(url) as client:
        assert client.get("kept") == b"yes"
    assert f"{redis_6} is too old" in caplog.text


def test_a_locale_that_is_not_installed_does_not_reach_it(tmp_path, data_dir, monkeypatch):
    # Fails as Redis 8 does, whichever Redis this machine has.
    strict = tmp_path / "redis-server"
    check = f"{sys.executable} -c 'import locale; locale.setlocale(locale.LC_COLLATE, \"\")'"
    strict.write_text(f'#!/bin/sh\n{check} && exec {find_redis_server()} "$@"\n')
    strict.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    for name in ("LANG", "LC_COLLATE", "LC_ALL"):
        monkeypatch.setenv(name, "xx_XX.UTF-8")
    with private_redis(data_dir) as url, redis.Redis.from_url(url) as client:
        assert client.ping()
