"""The store on whichever Redis its Sentinels call the primary."""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, Self

from redis.asyncio import Redis
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import AuthenticationError

from wartable_server.advice import Advice
from wartable_server.redis_url import RedisAddress
from wartable_server.store.contract import RefusedError, StoreError
from wartable_server.store.failure import TIMEOUT_S, answered
from wartable_server.store.redis_store import address_of
from wartable_server.store.single import SingleStore, client_of

log = logging.getLogger(__name__)

Place = tuple[str, int]

_PATIENCE_S = 1  # A Sentinel that is frozen delays each heartbeat by this much.


class Sentinels:
    """Unlike redis-py's class, this asks them all, so that one that is behind misleads nobody."""

    def __init__(self, options: dict[str, Any], name: str) -> None:
        self._options = options
        self._name = name
        self._clients: dict[Place, Redis] = {}

    @classmethod
    async def meet(cls, address: RedisAddress, options: dict[str, Any]) -> Self:
        """Finds the rest from any that answers. `options` are those of the primary."""
        login = {word: options[word] for word in ("username", "password") if word in options}
        common = {word: value for word, value in options.items() if word not in (*login, "db")}
        places = address.sentinels or [(options["host"], options.get("port", 6379))]
        sentinels = cls(common | address.sentinel_login, address.primary_name)
        try:
            sentinels._add(places)
            if login and not address.sentinel_login and await sentinels._want_a_password():
                await sentinels.close()
                sentinels = cls(common | login, address.primary_name)
                sentinels._add(places)
            await sentinels._learn()
        except BaseException:
            await sentinels.close()
            raise
        return sentinels

    async def primary(self, timeout_s: float = _PATIENCE_S) -> Place:
        # In this order, a new epoch never comes with the old address.
        answers = await self._ask_all(
            ("MASTER", self._name), ("GET-MASTER-ADDR-BY-NAME", self._name), timeout_s=timeout_s
        )
        _, (host, port) = max(answers, key=lambda both: int(_fields(both[0])["config-epoch"]))
        return host.decode(), int(port)

    async def close(self) -> None:
        for client in self._clients.values():
            await client.aclose()

    def _add(self, places: Iterable[Place]) -> None:
        for host, port in set(places) - set(self._clients):
            self._clients[host, port] = client_of(self._options | {"host": host, "port": port})

    async def _want_a_password(self) -> bool:
        async def wants_one(client: Redis) -> bool:
            try:
                await client.ping()
            except AuthenticationError:
                return True
            return False

        asked = (answered(wants_one(client), _PATIENCE_S) for client in self._clients.values())
        return True in await asyncio.gather(*asked, return_exceptions=True)

    async def _learn(self) -> None:
        answers = await self._ask_all(("MASTERS",))
        names = sorted({_fields(primary)["name"] for [watched] in answers for primary in watched})
        if not self._name and len(names) == 1:
            [self._name] = names
        if self._name not in names:
            raise RefusedError(
                f"its Sentinels watch {', '.join(names) or 'nothing'}: "
                "name the primary, as in redis+sentinel://HOST:PORT/NAME"
            )
        for [others] in await self._ask_all(("SENTINELS", self._name)):
            self._add((other["ip"], int(other["port"])) for other in map(_fields, others))

    async def _ask_all(
        self, *questions: tuple[str, ...], timeout_s: float = TIMEOUT_S
    ) -> list[list[Any]]:
        """The answers of each Sentinel that gives any."""

        async def ask(client: Redis) -> list[Any]:
            return [await client.execute_command("SENTINEL", *words) for words in questions]  # type: ignore[no-untyped-call]

        asked = (answered(ask(client), timeout_s) for client in self._clients.values())
        results = await asyncio.gather(*asked, return_exceptions=True)
        if answers := [result for result in results if isinstance(result, list)]:
            return answers
        raise next(result for result in results if isinstance(result, BaseException))


class SentinelStore(SingleStore):
    def __init__(self, sentinels: Sentinels, options: dict[str, Any], primary: Place) -> None:
        self._sentinels = sentinels
        self._options = options
        self._primary = primary
        self._no_sentinel = Advice(log)
        super().__init__(self._client_of_primary())

    @classmethod
    async def open(cls, address: RedisAddress, options: dict[str, Any]) -> Self:
        sentinels = await Sentinels.meet(address, options)
        try:
            return cls(sentinels, options, await sentinels.primary(TIMEOUT_S))
        except BaseException:
            await sentinels.close()
            raise

    async def beat(self, server: str, ttl_ms: int) -> None:
        # Asked every time: a primary that has been replaced goes on taking writes for a while.
        try:
            await self._follow(await self._sentinels.primary())
        except StoreError as error:
            self._no_sentinel.give(
                "No Sentinel answers (%s), so a failover would not be followed: start one.", error
            )
        await super().beat(server, ttl_ms)

    async def close(self) -> None:
        await super().close()
        await self._sentinels.close()

    async def _follow(self, primary: Place) -> None:
        if primary == self._primary:
            return
        log.warning("The Sentinels have made %s:%d the primary", *primary)
        self._primary = primary
        old_client, old_commits = self._client, self._commits
        self._use(self._client_of_primary())
        for closing in (old_commits.disconnect(nowait=True), old_client.aclose()):
            with suppress(StoreError):
                await answered(closing)

    def _client_of_primary(self) -> Redis:
        return client_of(self._options | dict(zip(("host", "port"), self._primary, strict=True)))

    def _has_inbox_moved(self, connection: AbstractConnection, server: str) -> bool:
        return address_of(connection) != "{}:{}".format(*self._primary)


def _fields(reply: list[bytes]) -> dict[str, str]:
    words = [word.decode() for word in reply]
    return dict(zip(words[::2], words[1::2], strict=True))
