"""What becomes of the hash that a release left. tests/compatibility checks what players see."""

import pytest

from tests.compatibility import sample
from tests.support.rooms import Rooms
from wartable_server.store.format import FORMAT
from wartable_server.store.script import room_key, snapshot_of_hash

FIELDS = {b"format", b"id", b"kind", b"table", b"archive", b"archive_id", b"play"}
WATCH = {"room": "watch", "tournament": "watch_tournament"}


@pytest.fixture
def rooms(own_redis, start_server, connect):
    return Rooms(start_server("--limits", "off", redis=own_redis), connect)


def restore(redis, name):
    """Returns its key, and a request to watch it, which is a write."""
    saved = sample.read(sample.FOLDER / "1.2" / "redis" / f"{name}.json")
    sample.copy_in(redis, saved | {"heartbeats": {}})
    kind, code = saved["kind"], saved["code"]
    return room_key(code), WATCH[kind], {kind: code}


def document_in(fields):
    return snapshot_of_hash([each for pair in fields.items() for each in pair]).document


@pytest.mark.parametrize(
    ("name", "archive"), [("fifty_results", "past"), ("rounds_in_mid_round", "rounds")]
)
async def test_the_first_write_brings_every_part_and_removes_the_old_ones(
    rooms, own_redis, name, archive
):
    key, watch, where = restore(own_redis, name)
    old_log = {"trail": b"earlier1", "after:earlier1": b"earlier2\x90"}
    own_redis.client.hset(key, mapping=old_log)
    old = own_redis.client.hgetall(key)
    assert b"extras" in old
    await (await rooms.connect()).do(watch, **where)
    new = own_redis.client.hgetall(key)
    # While the old server is still named in the document, a new log is kept for it.
    assert {field for field in new if not field.startswith((b"after:", b"trail"))} == FIELDS
    assert b"after:earlier1" not in new
    assert b"earlier1" not in new.get(b"trail", b"")
    assert int(new[b"format"]) == FORMAT
    assert getattr(document_in(new), archive) == getattr(document_in(old), archive) != ()


@pytest.mark.parametrize("name", ["fifty_results", "rounds_in_mid_round"])
async def test_an_old_format_that_is_damaged_is_left_as_it_is(rooms, own_redis, name):
    for part in ("table", "extras", "play"):
        key, watch, where = restore(own_redis, name)
        own_redis.client.hset(key, part, own_redis.client.hget(key, part)[:-1])
        damaged = own_redis.client.hgetall(key)
        assert await (await rooms.connect()).refused(watch, **where) == "room_damaged", part
        assert own_redis.client.hgetall(key) == damaged
