"""Finding, closing and erasing rooms."""

import asyncio
import json
import os
import pty
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

from tests.compatibility import sample
from tests.server.store.rooms import Subject
from tests.support.cluster import Cluster
from tests.support.launching import Launch
from tests.support.processes import PATIENCE_S, RedisProcess, wait_until
from tests.support.redis_versions import needs_redis_7, redis_server
from tests.support.rooms import catch_up
from tests.support.tournaments import Cup, view
from tests.support.wire import play_step
from wartable_server.launch.private_redis import private_redis
from wartable_server.store import open_store
from wartable_server.store.script import room_key

CHILD = "Zoë Quixby"


def files_naming(folder, name):
    return [p.name for p in folder.rglob("*") if p.is_file() and name.encode() in p.read_bytes()]


async def listed(admin, *flags):
    result = await admin("rooms", "--json", *flags)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


async def told_it_is_closed(*players):
    for player in players:
        left = await player.until(lambda player=player: player.of_type("left"))
        assert left == [{"type": "left", "reason": "closed"}]


async def stored_room(backend):
    store = await open_store(backend.url)
    subject = await Subject(store, backend).opened()
    await store.close()
    return subject


async def test_a_child_is_found_and_erased_from_a_private_redis_running_or_not(
    admin, run, connect, tmp_path
):
    folder = tmp_path / "data"
    server = run(Launch(tmp_path / "server", "--data-dir", folder)).start()
    host = await (await connect(server)).create(name="Gran")
    child = await (await connect(server)).join(host.code, name=CHILD)
    watcher = await (await connect(server)).watch(host.code)
    await host.do("add_walter")
    await host.do("start")
    other = await (await connect(server)).create(name="Bystander")
    await other.do("add_walter")
    await other.do("start")
    lobby = await (await connect(server)).create(name="Latecomer")

    entry = {"code": host.code, "kind": "room", "phase": "playing", "names": ["Gran", CHILD]}
    for typed in ("zoe q", " ZOE\u0308\u200b ", "ｑｕｉｘ"):  # noqa: RUF001
        assert await listed(admin, "--name", typed) == [entry]
    await child.do("leave")
    assert await listed(admin, "--name", CHILD) == [entry]
    assert files_naming(folder, CHILD)

    result = await admin("erase", f"{server.url}?room={host.code.lower()}")
    assert result.exit_code == 0, result.output
    await told_it_is_closed(host, watcher)
    assert files_naming(folder, CHILD) == files_naming(folder, "Gran") == []
    await play_step(other)

    await asyncio.to_thread(server.terminate)
    assert (await admin("close", lobby.code)).exit_code == 0
    assert files_naming(folder, "Latecomer")
    assert (await admin("erase", lobby.code)).exit_code == 0
    assert files_naming(folder, "Latecomer") == []
    assert [each["code"] for each in await listed(admin)] == [other.code]
    assert not (folder / "redis.sock").exists()

    server.start()
    await play_step(await (await connect(server)).resume(other.code, other.key))
    answer = await (await connect(server)).ask("resume", room=host.code, key=host.key)
    assert answer["reason"] == "room_closed"


async def test_on_a_cluster_every_node_is_listed_and_cleaned(
    admin, start_server, connect, tmp_path
):
    with Cluster(tmp_path / "cluster", "--appendonly", "yes") as cluster:
        where = ("--redis-url", cluster.url)
        server = start_server(redis=cluster)
        child = await (await connect(server)).create(name=CHILD)
        others = [(await stored_room(cluster)).code for _ in range(12)]
        assert [e["code"] for e in await listed(admin, *where)] == sorted([child.code, *others])
        with cluster.moving_slot_of(room_key(child.code)):
            pass
        cluster.add_replica_of(cluster.node_of(room_key(child.code)))
        wait_until(lambda: files_naming(cluster.nodes[-1].folder, "Quixby"))

        result = await admin("erase", child.code, *where)
        assert result.exit_code == 0, result.output
        await told_it_is_closed(child)
        assert files_naming(tmp_path / "cluster", "Quixby") == []
        assert [e["code"] for e in await listed(admin, *where)] == sorted(others)
        assert (await admin("doctor", *where)).exit_code == 0


@pytest.mark.parametrize("saves", ["", "3600 1"])
async def test_a_snapshot_is_written_anew_but_none_is_added(admin, tmp_path, saves):
    options = ("--appendonly", "no", "--rdbcompression", "no", "--save", saves)
    with RedisProcess(tmp_path / "redis", *options) as redis:
        room = await stored_room(redis)
        if saves:
            redis.client.save()
            assert files_naming(redis.folder, "Ada") == ["dump.rdb"]
        else:
            needs_redis_7(redis.client, "count of its snapshots")
        assert (await admin("erase", room.code, "--redis-url", redis.url)).exit_code == 0
        assert files_naming(redis.folder, "Ada") == []
        assert (redis.folder / "dump.rdb").exists() == bool(saves)


async def test_a_rewrite_that_began_earlier_is_not_trusted(admin, own_redis):
    room = await stored_room(own_redis)
    own_redis.client.config_set("rdb-key-save-delay", 700_000)
    own_redis.client.config_set("rdbcompression", "no")
    own_redis.client.bgrewriteaof()
    assert (await admin("erase", room.code, "--redis-url", own_redis.url)).exit_code == 0
    assert own_redis.client.info("commandstats")["cmdstat_bgrewriteaof"]["calls"] == 2
    assert files_naming(own_redis.folder, "Ada") == []


async def test_the_slow_log_forgets_it_too(admin, own_redis):
    own_redis.client.config_set("slowlog-log-slower-than", 0)
    room = await stored_room(own_redis)
    own_redis.client.config_set("slowlog-log-slower-than", -1)
    assert own_redis.client.slowlog_len()
    await admin("erase", room.code, "--redis-url", own_redis.url)
    assert own_redis.client.slowlog_len() == 0


async def test_a_tournament_is_erased_with_the_tables_of_every_round(
    admin, own_redis, start_server, connect
):
    where = ("--redis-url", own_redis.url)
    cup = await Cup(connect, start_server("--limits", "off", redis=own_redis)).open(3)
    await cup.join(name=CHILD)
    await cup.next_round()
    await cup.play_round()
    await cup.next_round()
    seats = [await cup.sit(player) for player in cup.players]
    found = await listed(admin, "--name", CHILD, *where)
    assert sorted(each["kind"] for each in found) == ["room", "room", "tournament"]
    names = ["Pupil 1", "Pupil 2", "Pupil 3", CHILD]
    assert {"code": cup.code, "kind": "tournament", "phase": "playing", "names": names} in found

    first, second = (table["room"] for table in view(cup.organiser)["tables"])
    assert f"erase {cup.code}" in (await admin("erase", first, *where)).stdout
    survivor = own_redis.client.dump(room_key(second))
    assert (await admin("close", cup.code, *where)).exit_code == 0
    await told_it_is_closed(cup.organiser, *cup.players, *seats)
    assert await listed(admin, *where) == []

    own_redis.client.restore(room_key(second), 0, survivor, replace=True)  # As if cut short.
    assert (await admin("erase", cup.code, *where)).exit_code == 0
    assert await listed(admin, *where) == []
    assert files_naming(own_redis.folder, "Pupil") == files_naming(own_redis.folder, CHILD) == []


async def test_where_the_files_cannot_be_cleaned_it_says_so(admin, own_redis):
    room = await stored_room(own_redis)
    own_redis.client.execute_command("ACL SETUSER default -@dangerous +info")
    result = await admin("erase", room.code, "--redis-url", own_redis.url)
    assert result.exit_code == 1
    assert "cannot be cleaned" in result.stderr
    assert "keep no copy" not in result.output
    assert await listed(admin, "--redis-url", own_redis.url) == []


async def private_room(folder):
    with private_redis(folder) as url:
        return await stored_room(SimpleNamespace(url=url, client=None))


async def test_a_private_redis_6_is_cleaned_and_gets_no_snapshot(admin, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(redis_server(6).parent))
    room = await private_room(folder := tmp_path / "data")
    assert files_naming(folder, "Ada") == ["appendonly.aof"]
    assert (await admin("erase", room.code)).exit_code == 0
    assert files_naming(folder, "Ada") == list(folder.glob("*.rdb")) == []


async def test_a_stray_copy_in_the_private_folder_is_pointed_out(admin, tmp_path):
    room = await private_room(folder := tmp_path / "data")
    shutil.copy(
        max(folder.rglob("*.aof"), key=lambda path: path.stat().st_size), folder / "old.aof"
    )
    result = await admin("erase", room.code)
    assert result.exit_code == 1
    assert f"{folder}/old.aof is not a file that Redis uses" in result.stderr


async def test_names_stay_text_and_a_damaged_room_is_listed_and_closed(admin, own_redis):
    where = ("--redis-url", own_redis.url)
    odd, damaged = await stored_room(own_redis), await stored_room(own_redis)
    table = own_redis.client.hget(odd.key, "table")
    own_redis.client.hset(odd.key, "table", table.replace(b"\xa3Ada", b"\xa8\x1b[2J\n\xc2\x9bA"))
    own_redis.client.set(damaged.key, "not a hash")
    assert sorted((await admin("rooms", *where)).stdout.splitlines()) == sorted(
        [
            rf"{odd.code}  room        lobby    \x1b[2J\n\x9bA",
            f"{damaged.code}  room        damaged",
        ]
    )
    assert (await admin("rooms", "--json", *where)).stdout.strip().isprintable()
    assert (await admin("close", damaged.code, *where)).exit_code == 0
    assert [each["names"] for each in await listed(admin, *where)] == [["\x1b[2J\n\x9bA"]]


async def test_a_wrong_code_or_folder_changes_nothing(admin, own_redis, tmp_path):
    for command in ("close", "erase"):
        for where in (("--redis-url", own_redis.url), ()):
            result = await admin(command, "BCDFGH", *where)
            assert result.exit_code == 1
            assert "No room or tournament BCDFGH" in result.stderr
        assert (await admin(command, "*")).exit_code == 2
    assert await listed(admin) == []
    assert own_redis.client.keys() == []
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("field", ["room", "watch", "tournament"])
async def test_any_link_to_it_will_do(admin, field):
    result = await admin("close", f"Come! https://example.org/?from=x&{field}=bcdfgh and play")
    assert "No room or tournament BCDFGH" in result.stderr


async def test_the_redis_may_be_named_before_the_command_too(admin, own_redis, tmp_path):
    for flag, value, said in (
        ("--redis-url", own_redis.url, f":{own_redis.port}"),
        ("--data-dir", tmp_path / "other", "other"),
    ):
        assert said in (await admin(flag, value, "rooms")).stderr


async def test_a_tilde_that_no_shell_expanded_means_home(admin, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    home = {"HOME": str(tmp_path / "home")}
    assert f"{tmp_path}/home/war" in (await admin("rooms", "--data-dir=~/war", **home)).stderr
    (tmp_path / "~" / "war").mkdir(parents=True)  # As version 1.0 made it.
    assert f"{tmp_path}/~/war" in (await admin("rooms", "--data-dir=~/war", **home)).stderr


@pytest.mark.parametrize("words", [["rooms"], ["erase", "BCDFGH"], ["doctor"]])
async def test_a_folder_that_cannot_be_read_is_not_taken_for_an_empty_one(admin, tmp_path, words):
    (tmp_path / "data").symlink_to("data")  # Unlike a lack of rights, this stops root too.
    result = await admin(*words)
    assert result.exit_code == 1
    assert "Cannot look into" in result.output


async def test_in_a_terminal_it_asks_first(own_redis):
    room = await stored_room(own_redis)
    command = [sys.executable, "-m", "wartable_server.admin", "close", room.code]
    for answer, kind in ((b"\n", b"room"), (b"y\n", b"closed")):
        keyboard, terminal = pty.openpty()
        os.write(keyboard, answer)
        await asyncio.to_thread(
            subprocess.run,
            [*command, "--redis-url", own_redis.url],
            stdin=terminal,
            stdout=terminal,
            timeout=PATIENCE_S,
        )
        os.close(keyboard)
        os.close(terminal)
        assert own_redis.client.hget(room.key, "kind") == kind


async def test_those_who_wait_and_those_in_past_results_are_found(admin, redis, server, connect):
    host = await (await connect(server)).create(name="Gran", rules={"battle_limit": 1})
    gone = await (await connect(server)).join(host.code, name="Long Gone")
    await host.do("start")
    await catch_up(host, gone)
    while not host.game["result"]:
        await play_step(host, gone)
    await gone.do("leave")
    await host.do("add_walter")
    for _ in range(2):
        await host.do("start")
        while not host.game["result"]:
            await play_step(host)
    await host.do("start")
    waiting = await (await connect(server)).watch(host.code)
    await waiting.do("queue", name="Next Up", key=waiting.key)

    found = await listed(admin, "--name", "long gone", "--redis-url", redis.url)
    assert [sorted(each["names"]) for each in found] == [["Gran", "Long Gone", "Next Up"]]


async def test_closing_a_tournament_of_an_old_format_closes_its_tables(admin, own_redis):
    saved = sample.read(sample.FOLDER / "1.2" / "redis" / "rounds_in_mid_round.json")
    sample.copy_in(own_redis, saved)
    where = ("--redis-url", own_redis.url)
    assert len(saved["hashes"]) > 1
    assert (await admin("close", saved["code"], *where)).exit_code == 0
    for code in saved["hashes"]:
        assert own_redis.client.hmget(room_key(code), "kind", "extras") == [b"closed", None]
    assert await listed(admin, *where) == []
