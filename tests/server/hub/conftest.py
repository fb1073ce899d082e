"""A hub in this process, on a real Redis, so that a test can reach in and break it."""

import asyncio
import secrets
import time
from contextlib import AsyncExitStack

import msgpack
import pytest

from wartable_protocol.encoding import MSGPACK
from wartable_server.config import Config, Limits
from wartable_server.hub.hub import Hub
from wartable_server.hub.quota import AddressQuota
from wartable_server.meter import Meter
from wartable_server.store import open_store


class Client:
    """A session's link. `writes` has a list of messages for each write that a socket would see."""

    def __init__(self, hub, quota):
        self.key = secrets.token_hex(16)
        self.writes = []
        self.session = hub.new_session(self, quota)
        self._unsent = []
        self._heard = asyncio.Event()

    @property
    def messages(self):
        return [message for write in self.writes for message in write]

    def of_type(self, kind):
        return [message for message in self.messages if message["type"] == kind]

    def latest(self, view):
        return next(m[view] for m in reversed(self.messages) if isinstance(m.get(view), dict))

    async def ask(self, kind, **fields):
        request_id = secrets.randbits(32)
        payload = msgpack.packb({"type": kind, "id": request_id, **fields})
        self.session.receive(MSGPACK.decode_request(payload))
        [answer] = await self.until(lambda: [m for m in self.messages if m.get("id") == request_id])
        return answer.get("code", "ok")

    async def create(self, **fields):
        assert await self.ask("create", name="Host", key=self.key, **fields) == "ok"
        return self.latest("room")["code"]

    async def until(self, condition):
        async with asyncio.timeout(30):
            while not (value := condition()):
                self._heard.clear()
                await self._heard.wait()
        return value

    def send(self, outgoing):
        if not self._unsent:
            asyncio.get_running_loop().call_soon(self._write_unsent)
        self._unsent.append(msgpack.unpackb(MSGPACK.encode(outgoing.message)))

    def _write_unsent(self):
        self.writes.append(self._unsent)
        self._unsent = []
        self._heard.set()


@pytest.fixture
def stopwatch():
    return time.perf_counter


@pytest.fixture
async def hub(redis, stopwatch):
    async with AsyncExitStack() as stack:
        store = await open_store(redis.url)
        stack.push_async_callback(store.close)
        hub = Hub(store, Config(redis.url), Meter(), stopwatch=stopwatch)
        ready, stop = asyncio.Event(), asyncio.Event()

        async def run():
            async with hub.running():
                ready.set()
                await stop.wait()

        running = asyncio.create_task(run())
        await ready.wait()
        yield hub
        stop.set()
        await running


@pytest.fixture
def client(hub):
    return lambda quota=None: Client(hub, quota or AddressQuota(Limits()))


@pytest.fixture
async def pair(client):
    """Two people at a game that has just been dealt."""
    host, guest = client(), client()
    code = await host.create()
    assert await guest.ask("join", room=code, name="Guest", key=guest.key) == "ok"
    assert await host.ask("start") == "ok"
    return host, guest


@pytest.fixture
def spectator(client):
    async def watch(player):
        watcher = client()
        assert await watcher.ask("watch", room=player.latest("room")["code"]) == "ok"
        return watcher

    return watch
