"""Servers of several versions share a room, and none erases what another stored."""

import msgpack
from msgspec.structs import replace

from tests.server.store.rooms import KEY, add_walter, flip, start
from wartable_server.room import commands
from wartable_server.store.contract import Sync, Verdict
from wartable_server.store.room_format import write_of

PEERS = ["elsewhere"]


def part(subject, name):
    return msgpack.unpackb(subject.redis.hget(subject.key, name))


def put(subject, name, value):
    subject.redis.hset(subject.key, name, msgpack.packb(value))


def with_pack(pack):
    return lambda room: commands.Configure(KEY, {"pack": pack}, {})


async def reload(subject):
    subject.room = (await subject.read()).document


async def change_extras(subject, leavers):
    table = subject.room.table
    after = replace(
        subject.room, table=replace(table, extras=replace(table.extras, leavers=leavers))
    )
    write = write_of(subject.room, after, b"%8d" % len(leavers), PEERS)
    assert await subject.send(Sync(subject.code, subject.commit_id, write)) is Verdict.CURRENT
    subject.room, subject.commit_id = after, write.commit_id


async def test_what_a_newer_server_stored_is_kept_at_every_depth(subject):
    await subject.commit(add_walter, start)
    table, play = part(subject, "table"), part(subject, "play")
    for each in (table, table["settings"], table["seats"][0], table["deal"]):
        each["future"] = [1, {"a": b"b"}]
    put(subject, "table", table)
    put(subject, "play", [play[0], [*play[1], "future"]])
    put(subject, "extras", {"future": 1})
    subject.redis.hset(subject.key, "future", "field")

    await reload(subject)
    await subject.commit(lambda room: commands.Watch("away", 9), flip)
    await change_extras(subject, ((1, 1),))
    table = part(subject, "table")
    for each in (table, table["settings"], table["seats"][0], table["deal"]):
        assert each["future"] == [1, {"a": b"b"}]
    assert "future" not in table["seats"][1]
    assert table["presence"][-1] == {"server": "away", "spectators": 1}
    assert part(subject, "play")[1][-1] == "future"
    assert part(subject, "extras")["future"] == 1
    assert subject.redis.hget(subject.key, "future") == b"field"


async def test_an_unknown_field_does_not_pass_to_the_next_person_in_a_seat(subject):
    await subject.commit(lambda room: commands.Join("Ben", b"ben", "home"))
    table = part(subject, "table")
    table["seats"][1]["future"] = "Ben's"
    put(subject, "table", table)
    await reload(subject)
    await subject.commit(
        lambda room: commands.Leave(b"ben"), lambda room: commands.Join("Cy", b"cy", "home")
    )
    assert "future" not in part(subject, "table")["seats"][1]


async def test_a_room_has_the_lowest_format_that_can_hold_it(subject):
    formats = []
    for command in (add_walter, with_pack("numbers"), with_pack("standard")):
        await subject.commit(command)
        formats.append(subject.redis.hget(subject.key, "format"))
        assert (await subject.read()).document == subject.room
    assert formats == [b"1", b"2", b"1"]


async def test_extras_are_read_again_only_if_they_have_changed(subject):
    await subject.commit(add_walter, start, peers=PEERS)
    behind = Sync(subject.code, subject.commit_id, known=subject.room)
    await change_extras(subject, ((1, 1),))
    level = Sync(subject.code, subject.commit_id, known=subject.room)
    await subject.commit(flip, peers=PEERS)
    assert (await subject.send(behind)).document == subject.room
    assert (await subject.send(level)).document.table.extras is level.known.table.extras


async def test_an_older_servers_update_is_passed_on_with_our_views(subject):
    await subject.commit(add_walter, start, peers=PEERS)
    known = subject.commit_id
    await subject.commit(flip, peers=PEERS)
    [update] = msgpack.unpackb(subject.redis.hget(subject.key, b"after:" + known)[8:])
    del update["game"]["awaited"]
    subject.redis.hset(subject.key, b"after:" + known, subject.commit_id + msgpack.packb([update]))
    [passed_on] = (await subject.read(since=known)).missed
    assert (passed_on.game.awaited, len(passed_on.events)) == ([0], len(update["events"]))


async def test_a_reservation_keeps_the_next_turn_and_runs_out_by_itself(subject):
    stale, _ = subject.proposal(add_walter)
    await subject.commit(add_walter)
    for is_taken_up in (True, False):
        await subject.send(replace(stale, reserve_for="far"))
        sync, _ = subject.proposal(add_walter)
        assert subject.redis.hget(subject.key, "reserved").endswith(b" far")
        subject.redis.hset(subject.key, "reserved", f"{now_ms(subject) + 999} far")
        assert await subject.send(sync) is Verdict.RESERVED
        if is_taken_up:
            await subject.send(Sync(subject.code, subject.commit_id, reserve_for="far"))
            assert not subject.redis.hexists(subject.key, "reserved")
        else:
            while await subject.send(sync) is Verdict.RESERVED:
                pass
            assert (await subject.read()).commit_id == sync.write.commit_id


def now_ms(subject):
    seconds, microseconds = subject.redis.time()
    return seconds * 1000 + microseconds // 1000
