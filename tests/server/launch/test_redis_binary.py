import shutil
import subprocess

import pytest
import redis

from tests.support.launching import unavailable
from tests.support.processes import wait_until
from wartable_server.launch import LaunchError
from wartable_server.launch.private_redis import private_redis
from wartable_server.launch.redis_binary import VALKEY_VERSION, find_redis_server


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "cache")
    return tmp_path / "cache"


def go_offline(monkeypatch, dead_port):
    for name in ("https_proxy", "HTTPS_PROXY"):
        monkeypatch.setenv(name, f"http://127.0.0.1:{dead_port}")
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)


def test_valkey_on_the_path_is_used_as_it_is(tmp_path, cache, monkeypatch):
    (tmp_path / "valkey-server").touch(mode=0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert find_redis_server() == tmp_path / "valkey-server"
    assert not cache.exists()


def test_it_is_fetched_once_even_after_a_download_was_killed(
    tmp_path, cache, data_dir, monkeypatch, dead_port
):
    half = cache / "fetching-killed" / "valkey" / "bin" / "valkey-server"
    half.parent.mkdir(parents=True)
    half.write_bytes(b"\x7fEL")
    with monkeypatch.context() as bare:
        bare.setenv("PATH", str(tmp_path))
        try:
            binary = find_redis_server()
        except LaunchError as error:
            unavailable(str(error))
        version = subprocess.check_output([binary, "--version"], text=True)
        assert version.startswith(f"Valkey server v={VALKEY_VERSION} ")
        assert not half.exists()

        go_offline(bare, dead_port)
        with private_redis(data_dir) as url, redis.Redis.from_url(url) as client:
            client.set("kept", "yes")
            client.bgrewriteaof()
            wait_until(lambda: not client.info()["aof_rewrite_in_progress"])

    # An older Redis that is installed later takes over, and must be able to read the files.
    if shutil.which("redis-server"):
        with private_redis(data_dir) as url, redis.Redis.from_url(url) as client:
            assert client.get("kept") == b"yes"


def test_offline_it_says_what_to_do_and_leaves_nothing(tmp_path, cache, monkeypatch, dead_port):
    monkeypatch.setenv("PATH", str(tmp_path))
    go_offline(monkeypatch, dead_port)
    with pytest.raises(LaunchError, match=r"^No Redis is installed.*--redis-url\.$"):
        find_redis_server()
    assert [path.name for path in cache.iterdir()] == ["valkey.lock"]
