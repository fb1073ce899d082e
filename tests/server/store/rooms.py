"""Real rooms to put in a store, made by the room's own handlers."""

import secrets

from wartable_protocol import requests
from wartable_protocol.fields import CODE_LENGTH, CODE_LETTERS, hash_key
from wartable_server.document import Command, Context
from wartable_server.room.apply import draft
from wartable_server.store.contract import NO_COMMIT, Sync, Verdict
from wartable_server.store.format import write_of
from wartable_server.store.script import room_key

KEY = "the key of Ada"


def new_code():
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def add_walter(room):
    return requests.AddWalter()


def start(room):
    return requests.Start("salt")


def flip(room):
    return requests.Flip(room.match.step)


class Subject:
    """One server's idea of one room. `redis` is a plain client of the node that holds it."""

    def __init__(self, store, backend, code=None):
        self.store = store
        self.code = code or new_code()
        self.key = room_key(self.code)
        self.redis = (backend.node_of(self.key) if hasattr(backend, "nodes") else backend).client
        self.room, self.commit_id = None, NO_COMMIT
        self.updates = []
        self._room_at = {}  # By commit id. A server always holds the copy that it asks about.

    def proposal(self, command=None, peers=()):
        """The Sync that would store a command, or else the opening, and the change it makes."""
        request = command(self.room) if command else requests.Create("Ada", KEY)
        dice = ("2" if self.room else "1") * 64
        context = Context(hash_key(KEY), "home", elapsed_ms=10, code=self.code, dice=dice)
        [change] = draft(self.room, [Command(request, context)])
        updates = [change.update] if change.update else []
        write = write_of(self.room, change.document, secrets.token_bytes(8), peers, updates)
        self._room_at[write.commit_id] = change.document
        return Sync(self.code, self.commit_id, write, known=self.room), change

    async def send(self, sync):
        [reply] = await self.store.sync([sync])
        return reply

    async def commit(self, *commands, peers=()):
        for command in commands:
            sync, change = self.proposal(command, peers)
            assert await self.send(sync) is Verdict.CURRENT
            self.room, self.commit_id = change.document, sync.write.commit_id
            self.updates += [change.update] if change.update else []

    async def opened(self):
        await self.commit(None)
        return self

    async def read(self, since=NO_COMMIT):
        return await self.send(Sync(self.code, since, known=self._room_at.get(since)))
