"""What `wartable-admin doctor` finds in a Redis."""

import pytest

from tests.support.processes import free_port
from tests.support.sharded import sharded_redis
from wartable_server.launch.private_redis import private_redis


def failures(result):
    lines = [line for line in result.stdout.splitlines() if line.startswith("FAIL")]
    assert result.exit_code == (1 if lines else 0)
    return lines


async def test_a_sound_redis_passes_and_is_left_as_it_was(admin, own_redis):
    result = await admin("doctor", REDIS_URL=own_redis.url)
    assert failures(result) == []
    assert [line.split()[0] for line in result.stdout.splitlines()] == ["ok"] * 3
    assert own_redis.client.keys() == []


@pytest.mark.parametrize(
    ("harm", "cure"),
    [
        ("ACL SETUSER default -@scripting", "+@scripting"),
        ("ACL SETUSER default resetchannels", "&wartable:* +@pubsub"),
        ("ACL SETUSER default -@pubsub", "polling needs one worker or a sticky proxy"),
        ("ACL SETUSER default -publish", "&wartable:* +@pubsub"),
        ("CONFIG SET maxmemory 1", "raise its maxmemory"),
        ("CONFIG SET maxmemory-policy allkeys-lru", "noeviction"),
        ("CONFIG SET requirepass secret", "Authentication required"),
    ],
)
async def test_each_fault_is_one_line_with_its_cure(admin, own_redis, harm, cure):
    own_redis.client.config_set("maxmemory", "1gb")
    own_redis.client.execute_command(*harm.split())
    [line] = failures(await admin("doctor", "--redis-url", own_redis.url))
    assert cure in line


async def test_a_redis_that_is_not_there_is_named_without_its_password(admin):
    port = free_port()
    result = await admin("doctor", "--redis-url", f"redis://:hunter2@127.0.0.1:{port}")
    [line] = failures(result)
    assert f"127.0.0.1:{port}" in line
    assert "hunter2" not in result.output


@pytest.mark.parametrize(
    ("words", "says"), [(["doctor"], "--redis-url"), (["rooms"], "extra"), ([], "No such command")]
)
async def test_a_redis_url_without_its_flag_is_refused_and_not_repeated(admin, words, says):
    result = await admin(*words, "redis://:hunter2@127.0.0.1:1")
    assert (result.exit_code, result.stdout) == (2, "")
    assert says in result.stderr
    assert "hunter2" not in result.stderr


async def test_what_does_not_stop_play_is_only_noted(admin, tmp_path):
    with sharded_redis(tmp_path) as sharded:
        result = await admin("doctor", "--redis-url", sharded.url)
    assert failures(result) == []
    assert "set appendonly to yes" in result.stdout
    assert "sharded" in result.stdout


async def test_a_private_redis_is_checked_but_none_is_made(admin, tmp_path):
    result = await admin("doctor")
    assert failures(result) == []
    assert "no Redis was checked" in result.stdout
    assert not (tmp_path / "data").exists()

    with private_redis(tmp_path / "data"):
        pass
    result = await admin("doctor")
    assert failures(result) == []
    assert "Moves can be stored" in result.stdout
