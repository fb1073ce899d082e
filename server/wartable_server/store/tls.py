"""TLS to nodes that are announced by address, while their certificates bear a name."""

from collections.abc import Mapping
from typing import Any

from redis.asyncio.connection import SSLConnection


def expecting(name: str) -> type[SSLConnection]:
    """redis-py can only skip the check of the name, and then takes any site's certificate."""

    class NamedConnection(SSLConnection):
        def _connection_arguments(self) -> Mapping[str, Any]:
            return {**super()._connection_arguments(), "server_hostname": name}

    return NamedConnection
