from contextlib import AsyncExitStack

import pytest

import wartable_client as sdk

NAMES = ["Ada", "Bo", "Cléo", "大卫", "Eve", "Femi", "Gus", "Hana"]
ENCODINGS = ["msgpack", "json"]


@pytest.fixture
async def gather():
    """Fills a room as `seating` says: P for a person, W for a Walter.

    Returns the people's tables and a spectator's. They use the two encodings in turn.
    """
    async with AsyncExitStack() as stack:

        async def fill(server, seating, *, rules=None, settings=None):
            enter, settings = stack.enter_async_context, {**(settings or {}), "pace_ms": 0}
            host = await enter(sdk.create("Ada", rules=rules, settings=settings, server=server.url))
            people = [host]
            for seat, kind in enumerate(seating[1:], start=1):
                if kind == "W":
                    await host.add_walter()
                else:
                    encoding = ENCODINGS[len(people) % 2]
                    people += [
                        await enter(sdk.join(host.invite_link, NAMES[seat], encoding=encoding))
                    ]
            spectator = await enter(sdk.watch(host.watch_link, encoding="json"))
            await host.until(lambda: len(host.room.seats) == len(seating))
            return people, spectator

        yield fill
