import asyncio
import os
import shutil
import signal
import stat
from contextlib import suppress

import psutil
import pytest
import redis

from tests.support.launching import is_alive, until_ended
from tests.support.processes import PATIENCE_S, wait_until
from tests.support.redis_versions import needs_redis_7
from tests.support.wire import play_step
from wartable_server.launch import LaunchError
from wartable_server.launch.private_redis import private_redis


def redis_of(data_dir):
    return psutil.Process(int((data_dir / "redis.pid").read_text()))


def until_replaced(data_dir, old):
    def replacement():
        with suppress(OSError, ValueError, psutil.NoSuchProcess):
            return (new := redis_of(data_dir)) != old and new

    return wait_until(replacement, "a new Redis")


def ask(url, *words):
    with redis.Redis.from_url(url, decode_responses=True) as client:
        return client.execute_command(*words)


async def game_under_way(connect, server):
    player = await (await connect(server)).create()
    await player.do("add_walter")
    await player.do("start")
    await play_step(player)
    return player


async def assert_carries_on(connect, server, before):
    player = await (await connect(server)).resume(before.code, before.key)
    assert player.game == before.game
    await play_step(player)


def test_it_is_durable_and_closed_to_everyone_else(data_dir):
    with private_redis(data_dir) as url:
        with redis.Redis.from_url(url) as client:
            settings = client.config_get()
        assert (settings["appendonly"], settings["appendfsync"]) == ("yes", "always")
        assert redis_of(data_dir).net_connections("inet") == []
        for path in (data_dir, data_dir / "redis.sock", *data_dir.rglob("*.aof")):
            assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0, path


async def test_ctrl_c_drains_first_then_stops_redis_and_keeps_the_game(command, connect, data_dir):
    server = command().start()
    private = redis_of(data_dir)
    assert os.getpgid(private.pid) != os.getpgid(server.pid)
    player = await game_under_way(connect, server)
    server.press_ctrl_c()
    server.press_ctrl_c()
    assert await player.closed() == 1012
    assert await asyncio.to_thread(server.child.wait, PATIENCE_S) == 0
    assert not is_alive(private)
    await assert_carries_on(connect, server.start(), player)


async def test_after_kill_9_the_next_start_adopts_it_and_stops_it(command, connect, data_dir):
    server = command().start()
    private = redis_of(data_dir)
    player = await game_under_way(connect, server)
    server.restart()
    assert redis_of(data_dir) == private
    assert server.descendants() == []
    await assert_carries_on(connect, server, player)
    assert await asyncio.to_thread(server.terminate) == 0
    until_ended(private)


async def test_it_is_restarted_when_it_dies_and_play_goes_on(command, connect, data_dir):
    server = command().start()
    player = await game_under_way(connect, server)
    (private := redis_of(data_dir)).kill()
    until_replaced(data_dir, private)
    step = player.game["step"]
    if (await player.ask("flip", step=step))["type"] == "error":
        await player.until(lambda: player.messages[-1]["type"] == "welcome")
        await player.do("flip", step=step)
    assert player.game["step"] == step + 1


async def test_two_servers_share_it_and_the_last_one_stops_it(command, connect, data_dir):
    first, second = command().begin(), command().begin()
    wait_until(lambda: first.is_ready() and second.is_ready(), "both servers")
    [private] = first.descendants() + second.descendants()
    parent, other = (first, second) if private.ppid() == first.pid else (second, first)
    player = await game_under_way(connect, parent)
    assert await asyncio.to_thread(parent.terminate) == 0
    assert is_alive(private)
    await assert_carries_on(connect, other, player)
    assert await asyncio.to_thread(other.terminate) == 0
    until_ended(private)


@pytest.mark.parametrize("name", ["long" * 40, 'it\'s "odd" #1 ?a=%41\n--port 1', "Спільні ігри"])
def test_any_folder_name_will_do(tmp_path, name):
    with private_redis(tmp_path / name) as url:
        ask(url, "SET", "kept", "yes")
    with private_redis(tmp_path / name) as url:
        assert ask(url, "GET", "kept") == "yes"


def test_a_folder_that_cannot_be_made_is_refused(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(LaunchError, match="--data-dir"), private_redis(tmp_path / "file" / "data"):
        pass


def write_then_append(data_dir, tail):
    with private_redis(data_dir) as url:
        ask(url, "SET", "kept", "yes")
    journal = max(data_dir.rglob("*.aof"), key=lambda path: path.stat().st_size)
    journal.write_bytes(journal.read_bytes() + tail)
    return journal


def test_a_write_cut_short_by_a_crash_is_dropped_and_the_rest_is_kept(data_dir):
    write_then_append(data_dir, b"*3\r\n$3\r\nSET\r\n$4\r\nkept\r\n$2\r\nn")
    with private_redis(data_dir) as url:
        assert ask(url, "GET", "kept") == "yes"


def test_a_damaged_file_is_explained_and_left_alone(data_dir):
    journal = write_then_append(data_dir, b"rubbish\r\n*1\r\n$4\r\nPING\r\n")
    damaged = journal.read_bytes()
    with pytest.raises(LaunchError, match=r"could not start.*check-aof"), private_redis(data_dir):
        pass
    assert journal.read_bytes() == damaged


def test_a_frozen_one_is_never_doubled(command, data_dir, monkeypatch):
    monkeypatch.setattr(f"{private_redis.__module__}._SILENCE_TIMEOUT_S", 0)
    monkeypatch.setattr(f"{private_redis.__module__}._REPLY_TIMEOUT_S", 0.05)
    monkeypatch.setattr(f"{private_redis.__module__}._STOP_TIMEOUT_S", 0)
    command().start().kill()
    (private := redis_of(data_dir)).send_signal(signal.SIGSTOP)
    with pytest.raises(LaunchError, match="does not answer"), private_redis(data_dir):
        pass
    assert redis_of(data_dir) == private


def test_a_frozen_one_does_not_keep_the_server_from_stopping(data_dir, monkeypatch):
    monkeypatch.setattr(f"{private_redis.__module__}._REPLY_TIMEOUT_S", 0.05)
    monkeypatch.setattr(f"{private_redis.__module__}._STOP_TIMEOUT_S", 0)
    with private_redis(data_dir):
        (private := redis_of(data_dir)).send_signal(signal.SIGSTOP)
    assert not is_alive(private)


async def test_a_copy_of_the_folder_is_a_backup(command, connect, data_dir, tmp_path):
    server = command().start()
    player = await game_under_way(connect, server)
    await asyncio.to_thread(server.terminate)
    shutil.copytree(data_dir, tmp_path / "backup")
    shutil.rmtree(data_dir)
    await assert_carries_on(connect, command("--data-dir", tmp_path / "backup").start(), player)


async def test_a_snapshot_restores_as_the_manual_says(command, connect, data_dir, tmp_path):
    server = command().start()
    player = await game_under_way(connect, server)
    with redis.Redis.from_url(f"unix://{data_dir}/redis.sock") as client:
        needs_redis_7(client, "folder of append-only files")
        client.save()
    journals = tmp_path / "restored" / "appendonlydir"
    journals.mkdir(parents=True)
    shutil.copy(data_dir / "dump.rdb", journals / "wartable.rdb")
    (journals / "appendonly.aof.manifest").write_text("file wartable.rdb seq 1 type b\n")
    await assert_carries_on(connect, command("--data-dir", journals.parent).start(), player)


def test_it_is_stopped_even_if_its_folder_was_deleted(data_dir, monkeypatch):
    monkeypatch.setattr(f"{private_redis.__module__}._STOP_TIMEOUT_S", 0)
    with private_redis(data_dir):
        private = redis_of(data_dir)
        shutil.rmtree(data_dir)
    assert not is_alive(private)
