"""The simulated store is worth something only if it answers as the real script does."""

import random
import secrets
from collections import Counter, defaultdict

import pytest
from msgspec.structs import replace

from tests.simulation.keyspace import LOG_LENGTH, Keyspace
from wartable_engine import Rules
from wartable_protocol.messages import Update
from wartable_protocol.settings import Settings
from wartable_server.room.state import Deal, PastGame, Room, Table
from wartable_server.store import open_store
from wartable_server.store.contract import NO_COMMIT, Listening, Snapshot, Sync, Verdict
from wartable_server.store.format import write_of


class Callers:
    """Makes the calls of servers that are up to date, behind, mistaken or repeating themselves."""

    def __init__(self, dice, model, peers):
        self._dice, self._model, self._peers = dice, model, peers
        self._landed = defaultdict(list)
        self._rooms = {}  # By commit id.

    def sync_for(self, code):
        dice, landed, stored = self._dice, self._landed[code], self._model.rooms.get(code)
        roll = dice.random()
        if landed and roll < 0.1:
            return dice.choice(landed[-3:])
        known = stored.commit_id if stored else NO_COMMIT
        if roll < 0.4:
            past = [sync.commit_id for sync in landed[-LOG_LENGTH - 2 :]]
            known = dice.choice([*past, *past[:3] * 5, NO_COMMIT, dice.randbytes(8)])
        write = self._write(code, known) if dice.random() < 0.8 else None
        return Sync(code, known, write, known=self._rooms.get(known))

    def note(self, sync, reply):
        if sync.write and reply is Verdict.CURRENT and sync not in self._landed[sync.code]:
            self._landed[sync.code].append(sync)
            self._rooms[sync.write.commit_id] = self._model.rooms[sync.code].snapshot().document

    def _write(self, code, known):
        dice = self._dice
        seq, before = dice.randrange(1000), self._rooms.get(known)
        table = Table(code, Rules(), Settings(), dice.randbytes(4).hex())
        past = (PastGame(Deal(seq, Rules(), (), "secret", "salt"), None),)
        room = Room(seq, table, None, past)
        # A part that is the very same as before is not written.
        if before and dice.random() < 0.7:
            room = replace(room, table=before.table)
        if before and dice.random() < 0.7:
            room = replace(room, past=before.past)
        peers = dice.sample(self._peers, dice.randint(1, 2)) if dice.random() < 0.98 else []
        return write_of(before, room, dice.randbytes(8), peers, [Update(seq, ())])


@pytest.fixture
async def store(redis):
    store = await open_store(redis.url)
    yield store
    await store.close()


async def test_it_gives_the_replies_and_hints_that_redis_gives(store):
    dice, model, seen = random.Random(1), Keyspace(), Counter()
    # The Redis is shared with other tests, so these names are not left to the seed.
    codes, peers = ([secrets.token_hex(6) for _ in range(2)] for _ in range(2))
    callers = Callers(dice, model, peers)
    inboxes = {peer: store.listen(peer, lambda: True) for peer in peers}
    for inbox in inboxes.values():
        assert await anext(inbox) == Listening()

    for _ in range(600):
        syncs = [callers.sync_for(code) for code in dice.sample(codes, dice.randint(1, 2))]
        replies, hints = model.sync(syncs)
        assert list(await store.sync(syncs)) == replies
        for peer, hinted in hints.items():
            assert (await anext(inboxes[peer])).codes == hinted
        for sync, reply in zip(syncs, replies, strict=True):
            callers.note(sync, reply)
            if isinstance(reply, Snapshot):
                seen[reply.missed and len(reply.missed)] += 1

    for inbox in inboxes.values():
        await inbox.aclose()
    assert {None, 1, LOG_LENGTH} <= set(seen)
