"""A server's heartbeat, which is also how it learns whether a move could be stored."""

from collections.abc import Awaitable, Callable, Sequence
from hashlib import sha1
from typing import Any

from wartable_server.store.contract import RefusedError, StoreError
from wartable_server.store.failure import FullError, answered

Command = tuple[str | bytes | int, ...]
Run = Callable[[Sequence[Command]], Awaitable[list[Any]]]

# Uses the commands that a commit uses, and leaves nothing behind even if one is refused.
_TRIAL = b"""
for _, command in ipairs({'HMGET', 'HGET', 'HEXISTS', 'HDEL', 'EXPIRE', 'PEXPIREAT'}) do
  redis.call(command, KEYS[1], 1)
end
redis.call('EXISTS', KEYS[1])
redis.call('HGETALL', KEYS[1])
redis.call('PERSIST', KEYS[1])
redis.call('PTTL', KEYS[1])
redis.call('HSET', KEYS[1], 1, 1)
return redis.call('HDEL', KEYS[1], 1)
"""
_TRIAL_HASH = sha1(_TRIAL, usedforsecurity=False).hexdigest()
# Its first line makes Redis 7 refuse it wherever a write would be refused.
_PROBE = b"#!lua\nreturn 1"
# A full Redis hovers at its limit, so it counts as mended only with this much to spare.
_SPARE_BYTES = 256 * 1024


class HeartbeatKey:
    """One copy of it. On a Cluster, `tag` decides which node holds the copy."""

    def __init__(self, run: Run, tag: str = "") -> None:
        self._run = run
        self.tag = tag
        self._trial_key = f"wartable:room:trial{tag}"

    def key(self, server: str) -> str:
        return f"wartable:server:{server}{self.tag}"

    async def send(self, server: str, ttl_ms: int, after: StoreError | None = None) -> None:
        """After a failure, first makes sure of all that a commit needs."""
        if isinstance(after, FullError):
            await self._ask(("SET", self._trial_key, bytes(_SPARE_BYTES), "XX"))
        if after:
            await self._ask(("EVAL", _TRIAL, 1, self._trial_key))
            await self._ask(("EVALSHA", _TRIAL_HASH, 1, self._trial_key))
        await self._ask(("SET", self.key(server), 1, "PX", ttl_ms))

    async def probe(self) -> None:
        """Tries scripting and writing at the price of one command."""
        try:
            await self._ask(("EVAL", _PROBE, 1, self._trial_key))
        except RefusedError as refusal:
            if "compiling" not in str(refusal):  # Redis 6 got that far, so scripts are allowed.
                raise

    async def stop(self, server: str) -> None:
        await self._ask(("DEL", self.key(server)))

    async def found_of(self, servers: Sequence[str]) -> list[str]:
        found = await self._ask(*(("EXISTS", self.key(server)) for server in servers))
        return [server for server, exists in zip(servers, found, strict=True) if exists]

    async def _ask(self, *commands: Command) -> list[Any]:
        return await answered(self._run(commands))
