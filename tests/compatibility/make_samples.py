"""Samples what a release stores: python -m tests.compatibility.make_samples VERSION.

Add the version to scripts/release.py first. Stored data is never made anew: a sample that exists
keeps its hashes, and only has its looks taken again by that release. A pattern such as "stale_*"
after the version says whose.
"""

import asyncio
import sys
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.compatibility import devices, scenes, scenes_with_1_0
from tests.compatibility import sample as samples
from tests.compatibility.visit import visit
from tests.support.processes import RedisProcess
from tests.support.release import Release
from tests.support.rooms import Rooms
from tests.support.tournaments import Cup, view
from tests.support.wire import Wire


class Stage:
    """A release's server on a Redis of its own."""

    def __init__(self, release, folder, stack):
        self.release, self.folder, self._stack = release, folder, stack
        self.redis = stack.enter_context(RedisProcess(folder / "redis", "--appendonly", "no"))
        self.keeps_running = False
        self._serve(release)

    def _serve(self, release):
        server = release.server(self.folder / release.version, self.redis.url, "--limits", "off")
        self.server = self._stack.enter_context(server)
        self.rooms = Rooms(self.server, self.connect)

    async def connect(self, server, encoding="msgpack"):
        wire = await Wire.open(server.ws_url, encoding)
        self._stack.push_async_callback(wire.drop)
        return wire

    def cup(self):
        return Cup(self.connect, self.server)

    async def close(self, code):
        flags = ("--redis-url", self.redis.url, "--yes")
        closed = await self.release.run("wartable-admin", "close", code, *flags)
        assert closed.returncode == 0, closed.stderr

    async def go_back(self, *players):
        """Stops the server, and moves these players to one of version 1.0."""
        await asyncio.to_thread(self.server.terminate)
        self._serve(Release("1.0"))
        return [await self.rooms.second_line(player) for player in players]


@asynccontextmanager
async def staged(release):
    async with AsyncExitStack() as stack:
        yield Stage(release, Path(stack.enter_context(TemporaryDirectory())), stack)


async def take(stage, scene):
    people = await scene(stage)
    organiser, client = people.get("organiser"), stage.redis.client
    hashes = samples.copy_out(stage.redis)
    sample = {
        "kind": "tournament" if organiser else "room",
        "code": view(organiser)["code"] if organiser else next(iter(hashes)),
        "keys": {name: wire.key for name, wire in people.items()},
        "hashes": hashes,
    }
    if stage.keeps_running:
        beating = client.keys("wartable:server:*")
        sample["heartbeats"] = {name.decode(): client.get(name).decode() for name in beating}
    return sample


async def main(version, pattern="*"):
    release, folder = Release(version), samples.FOLDER / version / "redis"
    for device in (devices.browser, devices.terminal):
        if not (path := folder.with_name(f"{device.__name__}.json")).exists():
            async with staged(release) as stage:
                samples.write(path, await device(stage) | {"hashes": samples.copy_out(stage.redis)})
    for scene in scenes.SCENES + (scenes_with_1_0.SCENES if version == "1.2" else []):
        if not (path := folder / f"{scene.__name__}.json").exists():
            async with staged(release) as stage:
                samples.write(path, await take(stage, scene))
    async with staged(release) as stage:
        for path in sorted(folder.glob(f"{pattern}.json")):
            print(path.stem)
            samples.copy_in(stage.redis, sample := samples.read(path))
            looks = [look async for look in visit(sample, partial(stage.connect, stage.server))]
            samples.write(path, sample | {"looks": looks})


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
