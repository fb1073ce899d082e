"""Finding every stored code, on any kind of Redis."""

from collections.abc import AsyncGenerator

from wartable_server.store.redis_store import RedisStore, ask
from wartable_server.store.script import room_key

# Redis does nothing else while it reads a batch, so games wait for this many rooms at most.
_BATCH = 100
_KEY_START, _, _KEY_END = room_key("*").partition("*")


async def all_codes(store: RedisStore) -> AsyncGenerator[list[str], None]:
    """A batch at a time, each from one shard. A code may come twice."""
    connections = store.connect_to_primaries()
    try:
        for connection in connections:
            cursor = None
            while cursor != b"0":
                words = ("SCAN", cursor or 0, "MATCH", room_key("*"), "COUNT", _BATCH)
                cursor, keys = await ask(connection, *words)
                if keys:
                    texts = (key.decode(errors="replace") for key in keys)
                    yield [text[len(_KEY_START) : -len(_KEY_END)] for text in texts]
    finally:
        for connection in connections:
            await connection.disconnect(nowait=True)
