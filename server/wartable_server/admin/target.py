"""The Redis that a command works on, chosen as the server chooses it."""

import os
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from wartable_server import redis_url
from wartable_server.admin import AdminError
from wartable_server.launch.private_redis import private_redis
from wartable_server.launch.redis_folder import is_locked
from wartable_server.store import open_store
from wartable_server.store.redis_store import RedisStore


@dataclass(frozen=True)
class Target:
    url: str | None
    folder: Path  # The private Redis's, which counts only if there is no URL.

    def __str__(self) -> str:
        return f"the Redis at {redis_url.parse(self.url).where}" if self.url else str(self.folder)

    @property
    def was_never_used(self) -> bool:
        """Then there is nothing to look at, and no reason to make a folder or fetch a Redis."""
        if self.url:
            return False
        try:
            return not any(path.name.startswith("appendonly") for path in self.folder.iterdir())
        except FileNotFoundError:
            return True
        except OSError as error:
            raise AdminError(
                f"Cannot look into {self.folder} ({error.strerror}): "
                "check --data-dir, and run this as the server's user."
            ) from None

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[RedisStore]:
        """A private Redis that is not running is run for the time being."""
        with ExitStack() as running:
            url = self.url
            if not url:
                self._check_owner()
                url = running.enter_context(private_redis(self.folder))
            store = await open_store(url)
            try:
                yield store
            finally:
                await store.close()

    def _check_owner(self) -> None:
        life_lock = self.folder / "redis.lock"
        if not life_lock.exists() or (owner := life_lock.stat().st_uid) == os.geteuid():
            return
        # A Redis that root started would write files which the server cannot read.
        if os.geteuid() != 0 or not is_locked(life_lock):
            raise AdminError(
                f"The games in {self.folder} belong to another user: "
                f"run this as that user, as with sudo -u '#{owner}'."
            )
