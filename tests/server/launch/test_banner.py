"""The banner and `doctor` promise no more than is known."""

import pytest

from tests.support.processes import RedisProcess, ServerProcess
from wartable_server.admin.doctor import check_redis
from wartable_server.admin.target import Target

NO_CONFIG = ("--rename-command", "CONFIG", "")
NO_FILE = ("--appendonly", "no")
SET_UPS = {
    "every write": ((), "Games are kept."),
    "every second": (("--appendfsync", "everysec"), "can lose the latest moves"),
    "a file, and no CONFIG": (NO_CONFIG, "does not say how often"),
    "snapshots": ((*NO_FILE, "--save", "60 1"), "every move since the last one"),
    "nothing": (NO_FILE, "saves nothing, so every game is lost"),
    "no file, and no CONFIG": ((*NO_FILE, *NO_CONFIG), "or every game if it takes none"),
}


@pytest.mark.parametrize("set_up", SET_UPS)
async def test_both_say_what_a_restart_of_redis_loses(command, tmp_path, set_up):
    options, says = SET_UPS[set_up]
    is_safe = not options
    with RedisProcess(tmp_path / "redis", *options) as redis:
        server = command("--redis-url", redis.url).start()
        server.until_logged("Ctrl-C.*\n")
        notes = [f.text for f in await check_redis(Target(redis.url, None)) if f.is_note]
    assert says in server.log
    assert ("Games are kept." in server.log) == is_safe
    assert [says in note for note in notes] == ([] if is_safe else [True])


@pytest.mark.parametrize("workers", [1, 2])
async def test_it_is_called_ready_only_once_it_is(command, own_redis, connect, workers):
    own_redis.client.config_set("maxmemory", 1)
    own_redis.client.config_set("appendonly", "no")
    server = command("--redis-url", own_redis.url, "--workers", workers).begin()
    server.until_logged("Ctrl-C.*\n")
    assert "games are paused until" in server.log
    assert "saves nothing" in server.log
    assert "is ready" not in server.log
    assert ServerProcess.health(server) == 503

    await connect(server)  # An idle server would look only every ten seconds.
    own_redis.client.config_set("maxmemory", 0)
    server.until_logged("is ready. Open http")
    assert {ServerProcess.health(server) for _ in range(10)} == {200}
    assert server.log.count("is ready") == 1
