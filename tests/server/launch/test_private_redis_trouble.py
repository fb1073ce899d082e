"""The private Redis on a machine that is set up against it."""

import asyncio
import os
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
import redis

from tests.support.processes import PATIENCE_S, ServerProcess, wait_until
from tests.support.redis_versions import needs_redis_7, redis_server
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
    [fault] = await faults_of(disk)
    assert "is full" in fault

    step = player.game["step"]
    (disk / "films").unlink()
    await player.until(lambda: len(player.of_type("welcome")) == 2)
    assert player.game["step"] == step
    await play_step(player)
    assert server.log.count("is full") == 1
    log = (disk / "redis.log").read_text()
    assert log.startswith(first_log)
    assert len(log) > len(first_log)


@pytest.fixture(params=["real", "stand-in"])
def redis_6(request, tmp_path, data_dir, monkeypatch):
    """Redis 6, after a newer Redis wrote the folder. The stand-in only says its version."""
    monkeypatch.setattr("wartable_server.advice.REPEAT_AFTER_S", 0)  # Each test wants its line.
    if request.param == "real":
        program, newer = redis_server(6), redis_server(8)
    else:
        program, newer = tmp_path / "old" / "redis-server", find_redis_server()
        program.parent.mkdir()
        program.write_text("#!/bin/sh\necho 'Redis server v=6.2.6 sha=00000000:0 bits=64'\n")
        program.chmod(0o755)
    monkeypatch.setenv("PATH", str(newer.parent))
    with private_redis(data_dir) as url, redis.Redis.from_url(url) as client:
        needs_redis_7(client, "newer files")
        client.set("kept", "yes")
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "cache")
    return program


async def faults_of(data_dir):
    return [each.text for each in await check_redis(Target(None, data_dir)) if not each.ok]


async def test_redis_6_is_not_started_on_the_folder_of_a_newer_one(redis_6, data_dir, monkeypatch):
    monkeypatch.setenv("PATH", str(redis_6.parent))
    with (
        pytest.raises(LaunchError, match=r"too old.*Redis 7 or newer") as refusal,
        private_redis(data_dir),
    ):
        pass
    assert await faults_of(data_dir) == [str(refusal.value)]
    assert not (data_dir / "appendonly.aof").exists()


async def test_redis_6_is_passed_over_for_a_newer_one(redis_6, data_dir, monkeypatch, caplog):
    monkeypatch.setenv("PATH", str(redis_6.parent), prepend=os.pathsep)
    with private_redis(data_dir) as url, redis.Redis.from_url(url) as client:
        assert client.get("kept") == b"yes"
    [line] = caplog.messages
    assert re.match(f"{re.escape(str(redis_6))} is too old.*Redis 7 or newer", line)
    assert await faults_of(data_dir) == [line]


async def test_a_folder_that_redis_6_wrote_moves_on_to_redis_8(data_dir, monkeypatch):
    for major in (6, 6, 8):
        monkeypatch.setenv("PATH", str(redis_server(major).parent))
        with private_redis(data_dir) as url, redis.Redis.from_url(url) as client:
            client.rpush("starts", client.info()["redis_version"][0])
            starts = client.lrange("starts", 0, -1)
    assert starts == [b"6", b"6", b"8"]
    assert all(each.ok and not each.is_note for each in await check_redis(Target(None, data_dir)))


@pytest.fixture(params=["real", "stand-in"])
def redis_8(request, tmp_path):
    """The stand-in is whichever Redis this machine has, made as strict about locales."""
    if request.param == "real":
        return redis_server(8)
    strict = tmp_path / "redis-server"
    check = f"{sys.executable} -c 'import locale; locale.setlocale(locale.LC_COLLATE, \"\")'"
    strict.write_text(f'#!/bin/sh\n{check} && exec {find_redis_server()} "$@"\n')
    strict.chmod(0o755)
    return strict


@pytest.mark.parametrize("variable", ["LANG", "LC_ALL"])
async def test_redis_8_starts_though_the_locale_is_not_installed(
    redis_8, variable, data_dir, tmp_path, monkeypatch
):
    monkeypatch.setenv("PATH", str(redis_8.parent))
    for name in ("LC_COLLATE", "LC_ALL"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv(variable, "xx_XX.UTF-8")
    alone = [redis_8, "--port", "0", "--unixsocket", "alone.sock"]
    ended = await asyncio.to_thread(
        subprocess.run, alone, cwd=tmp_path, capture_output=True, timeout=PATIENCE_S
    )
    assert b"locale" in ended.stdout + ended.stderr

    with private_redis(data_dir) as url, redis.Redis.from_url(url) as client:
        assert client.ping()
    assert await faults_of(data_dir) == []
