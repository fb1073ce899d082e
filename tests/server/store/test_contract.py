"""What the hub relies on. Every test runs on a single Redis and on a three-node Cluster."""

import asyncio
import random
import secrets
from contextlib import aclosing

import pytest
from msgspec.structs import replace

from tests.server.store.rooms import Subject, add_walter, flip, new_code, start
from wartable_protocol import requests
from wartable_server.store import open_store
from wartable_server.store.contract import (
    NO_COMMIT,
    TOO_NEW,
    UNREADABLE,
    Changed,
    Damaged,
    EmoteNotice,
    Listening,
    Parcel,
    Snapshot,
    StoreError,
    Sync,
    Verdict,
)
from wartable_server.store.format import FORMAT

DAY_S = 24 * 60 * 60
LOG_LENGTH = 32
PEERS = ["elsewhere"]


def nodes_of(backend):
    return getattr(backend, "nodes", [backend])


def new_server():
    return secrets.token_hex(6)


async def test_a_room_that_was_never_stored_is_absent(store, backend):
    absent = Subject(store, backend)
    assert await absent.read() is Verdict.CURRENT
    assert await absent.read(since=b"somehash") == Snapshot(NO_COMMIT, None, None)
    assert not absent.redis.exists(absent.key)


async def test_a_room_comes_back_as_it_was_stored(subject):
    for command in (add_walter, start, flip, flip):
        await subject.commit(command)
        assert await subject.read() == Snapshot(subject.commit_id, subject.room, None)
        assert await subject.read(since=subject.commit_id) is Verdict.CURRENT


async def test_a_write_from_a_stale_copy_changes_nothing(subject):
    stale, _ = subject.proposal(add_walter)
    await subject.commit(add_walter, start)
    stored = subject.redis.hgetall(subject.key)
    assert await subject.send(stale) == Snapshot(subject.commit_id, subject.room, None)
    assert subject.redis.hgetall(subject.key) == stored


async def test_a_new_room_cannot_take_a_code_that_is_in_use(subject, store, backend):
    rival, _ = Subject(store, backend, subject.code).proposal()
    assert await subject.send(rival) == Snapshot(subject.commit_id, subject.room, None)


async def test_a_write_does_not_bring_back_a_room_that_has_expired(subject):
    subject.redis.delete(subject.key)
    assert await subject.send(subject.proposal(add_walter)[0]) == Snapshot(NO_COMMIT, None, None)
    assert not subject.redis.exists(subject.key)


async def test_of_many_servers_that_write_at_once_exactly_one_succeeds(subject, backend):
    stores = [await open_store(backend.url) for _ in range(4)]
    syncs = [subject.proposal(add_walter)[0] for _ in stores]
    batches = await asyncio.gather(*(s.sync([sync]) for s, sync in zip(stores, syncs, strict=True)))
    replies = [reply for [reply] in batches]
    for store in stores:
        await store.close()
    winner = syncs[replies.index(Verdict.CURRENT)]
    replies.remove(Verdict.CURRENT)
    assert [reply.commit_id for reply in replies] == [winner.write.commit_id] * 3


async def test_each_room_of_a_batch_has_its_own_fate(store, backend):
    subjects = [await Subject(store, backend).opened() for _ in range(30)]
    syncs = [subject.proposal(add_walter)[0] for subject in subjects]
    expected = [Verdict.CURRENT] * len(syncs)
    for i in range(0, 30, 3):
        moved_on, damaged = subjects[i], subjects[i + 1]
        await moved_on.commit(add_walter)
        damaged.redis.set(damaged.key, "not a hash")
        expected[i : i + 2] = Snapshot(moved_on.commit_id, moved_on.room, None), UNREADABLE
    assert await store.sync(syncs) == expected
    for subject, sync in zip(subjects[2::3], syncs[2::3], strict=True):
        assert (await subject.read()).commit_id == sync.write.commit_id


async def test_rooms_share_a_shard_exactly_when_they_share_a_node(store, backend):
    subjects = [Subject(store, backend) for _ in range(60)]
    pairs = {(store.shard_of(subject.code), subject.redis) for subject in subjects}
    assert len(pairs) == len(dict(pairs)) == len(nodes_of(backend))


async def test_a_server_that_is_behind_gets_the_updates_that_it_missed(subject):
    await subject.commit(add_walter, peers=PEERS)
    known = subject.commit_id
    await subject.commit(start, flip, flip, peers=PEERS)
    missed = (await subject.read(since=known)).missed
    assert [update.seq for update in missed] == [2, 3, 4]
    assert missed[-1].game.step == subject.room.match.step


async def test_the_log_keeps_only_the_latest_commits(subject):
    await subject.commit(add_walter, start, peers=PEERS)
    ids = []
    for _ in range(LOG_LENGTH + 1):
        ids.append(subject.commit_id)
        await subject.commit(flip, peers=PEERS)
    assert (await subject.read(since=ids[0])).missed is None
    assert len((await subject.read(since=ids[1])).missed) == LOG_LENGTH
    assert sum(f.startswith(b"after:") for f in subject.redis.hkeys(subject.key)) == LOG_LENGTH


async def test_the_log_goes_when_the_room_is_no_longer_shared(subject):
    known = subject.commit_id
    await subject.commit(add_walter, start, peers=PEERS)
    await subject.commit(flip)
    assert (await subject.read(since=known)).missed is None
    assert not any(field.startswith(b"after:") for field in subject.redis.hkeys(subject.key))


async def test_a_log_that_cannot_be_read_costs_only_the_updates(subject):
    known = subject.commit_id
    await subject.commit(add_walter, peers=PEERS)
    subject.redis.hset(subject.key, b"after:" + known, subject.commit_id + b"\xc1")
    assert await subject.read(since=known) == Snapshot(subject.commit_id, subject.room, None)


@pytest.mark.parametrize("on_top", [(), (start, flip)], ids=["at once", "after other commits"])
async def test_a_call_that_arrives_twice_is_stored_once(subject, on_top):
    sync, change = subject.proposal(add_walter, PEERS)
    assert await subject.send(sync) is Verdict.CURRENT
    subject.room, subject.commit_id = change.document, sync.write.commit_id
    await subject.commit(*on_top, peers=PEERS)
    assert await subject.send(sync) is Verdict.CURRENT
    assert (await subject.read()).document == subject.room


async def test_a_room_lasts_7_days_from_its_last_visit_and_90_once_it_has_dealt(subject):
    for command, days in ((add_walter, 7), (start, 90)):
        subject.redis.expire(subject.key, 1000)
        await subject.read()
        assert subject.redis.ttl(subject.key) <= 1000
        await subject.commit(command)
        assert days * DAY_S - 600 < subject.redis.ttl(subject.key) <= days * DAY_S
    await subject.commit(flip)
    assert subject.redis.ttl(subject.key) > 89 * DAY_S


async def test_a_commit_is_hinted_to_the_servers_that_it_names_and_no_others(subject, store):
    named, other = new_server(), new_server()
    async with aclosing(store.listen(named)) as inbox, aclosing(store.listen(other)) as quiet:
        assert [await anext(inbox), await anext(quiet)] == [Listening(), Listening()]
        await subject.commit(add_walter, peers=[named])
        assert await anext(inbox) == Changed([subject.code])
        emote = EmoteNotice(subject.code, 3, "wave")
        await store.tell([named, other], emote)
        assert [await anext(inbox), await anext(quiet)] == [emote, emote]


async def test_a_parcel_arrives_byte_for_byte(store):
    server, parcel = new_server(), Parcel("sender", b" \xff\r\n changed ")
    async with aclosing(store.listen(server)) as inbox:
        await anext(inbox)
        assert await store.send_parcel(server, parcel)
        assert await anext(inbox) == parcel


async def test_a_subscription_ignores_what_it_does_not_know(store, backend):
    server, publish = new_server(), nodes_of(backend)[0].client.publish
    async with aclosing(store.listen(server)) as inbox:
        await anext(inbox)
        for message in (b"", b"\xff\xfe", b"from the future", b"emote X y z", b"changed BCDFGH"):
            publish(f"wartable:inbox:{server}", message)
        assert await anext(inbox) == Changed(["BCDFGH"])


async def test_a_broken_subscription_is_reported_and_not_quietly_mended(store, backend):
    async with aclosing(store.listen(new_server())) as inbox:
        await anext(inbox)
        for node in nodes_of(backend):
            node.client.client_kill_filter(_type="pubsub")
        with pytest.raises(StoreError):
            await anext(inbox)


async def test_a_heartbeat_lasts_until_it_runs_out_or_is_retired(store):
    steady, fading, retiring, unknown = servers = [new_server() for _ in range(4)]
    for server in (steady, fading, retiring):
        await store.beat(server, 600_000)
    assert set(await store.beating(servers)) == set(servers) - {unknown}
    await store.retire(retiring)
    await store.beat(fading, 1)
    while fading in (beating := await store.beating(servers)):
        pass
    assert list(beating) == [steady]


async def test_a_redis_that_has_lost_its_scripts_is_given_them_again(subject, backend):
    for node in nodes_of(backend):
        node.client.script_flush()
    await subject.commit(add_walter)
    assert (await subject.read()).document == subject.room


DAMAGE = {
    "another type of key": (lambda r, key: r.set(key, "text"), UNREADABLE),
    "another program's hash": (lambda r, key: (r.delete(key), r.hset(key, "a", 1)), UNREADABLE),
    "no id": (lambda r, key: r.hdel(key, "id"), UNREADABLE),
    "no format": (lambda r, key: r.hdel(key, "format"), UNREADABLE),
    "no table": (lambda r, key: r.hdel(key, "table"), UNREADABLE),
    "no kind": (lambda r, key: r.hdel(key, "kind"), UNREADABLE),
    "no archive": (lambda r, key: r.hdel(key, "archive"), UNREADABLE),
    "half a play": (lambda r, key: r.hset(key, "play", r.hget(key, "play")[:30]), UNREADABLE),
    "a format that is no number": (lambda r, key: r.hset(key, "format", "one"), UNREADABLE),
    "a newer format": (lambda r, key: r.hset(key, "format", FORMAT + 1), TOO_NEW),
}


@pytest.mark.parametrize(("damage", "verdict"), DAMAGE.values(), ids=DAMAGE)
async def test_a_room_that_cannot_be_read_is_left_as_it_is(
    subject, store, backend, damage, verdict
):
    await subject.commit(add_walter, start)
    damage(subject.redis, subject.key)
    subject.redis.expire(subject.key, 1000)
    damaged = subject.redis.dump(subject.key)
    assert await subject.read() == verdict
    assert await subject.send(Subject(store, backend, subject.code).proposal()[0]) == verdict
    assert subject.redis.dump(subject.key) == damaged
    assert 0 < subject.redis.ttl(subject.key) <= 1000


async def test_a_newer_format_is_not_overwritten_even_from_the_right_commit(subject):
    subject.redis.hset(subject.key, "format", FORMAT + 1)
    stored = subject.redis.hgetall(subject.key)
    assert await subject.send(subject.proposal(add_walter)[0]) == TOO_NEW
    assert subject.redis.hgetall(subject.key) == stored


async def test_no_garbling_of_a_room_makes_the_store_raise(subject):
    known = subject.commit_id
    await subject.commit(add_walter, start, flip, peers=PEERS)
    sound = subject.redis.hgetall(subject.key)
    dice = random.Random(1)
    replies = set()
    for _ in range(400):
        field = dice.choice([b"table", b"archive", b"play", b"after:" + known])
        garbled = bytearray(sound[field])
        at = dice.randrange(len(garbled))
        garbled[at : at + dice.randint(1, 5)] = dice.choice(
            [dice.randbytes(1), b"\xdd\xff\xff\xff\xff", b"\xdf\xff\xff\xff\xff", b"\x91" * 5000]
        )
        subject.redis.hset(subject.key, mapping=sound | {field: bytes(garbled)})
        replies.add(type(await subject.read(since=known)))
    assert replies == {Snapshot, Damaged}


async def test_a_connection_that_redis_has_closed_costs_no_call(subject, store, backend):
    await store.beat(server := new_server(), 1000)
    for node in nodes_of(backend):
        node.client.client_kill_filter(_type="normal", skipme=True)
    await asyncio.to_thread(subject.redis.ping)  # Meanwhile our loop hears of it.
    assert await store.sync([Sync(new_code(), NO_COMMIT)]) == [Verdict.CURRENT]
    await store.beat(server, 1000)


async def test_the_archive_is_read_again_only_if_it_has_changed(subject):
    await subject.commit(add_walter, start, peers=PEERS)
    behind = Sync(subject.code, subject.commit_id, known=subject.room)
    await subject.commit(lambda room: requests.Finish(), peers=PEERS)
    level = Sync(subject.code, subject.commit_id, known=subject.room)
    await subject.commit(start, flip, peers=PEERS)
    assert subject.room.past
    assert (await subject.send(behind)).document == subject.room
    assert (await subject.send(level)).document.past is level.known.past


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
