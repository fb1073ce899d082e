"""The open connections of one process, all told and by address, and how many it can hold."""

import sys
from collections import OrderedDict
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple, Protocol

from wartable_server.config import UNLIMITED, Config, Limits
from wartable_server.hub.quota import AddressQuota
from wartable_server.net.client import Address, limit_key
from wartable_server.net.client_link import ClientLink
from wartable_server.net.crowd import Crowd

# Never given to clients: for the event loop, for connections to Redis, for starting the private
# Redis again, and for reading the page's files.
_SPARE_FILES = 56
# Never given to players, so that a full server can still show the page and say that it is full.
_HTTP_ONLY_FILES = 24

# A browser opens up to six connections for a page, and may open more in advance.
_HTTP_PER_PLAYER = 8
# How long an unfinished request may keep a newcomer waiting for its place.
_GRACE_S = 2
_MOST_TO_SEARCH = 64


class Capacity(NamedTuple):
    """Each socket is an open file, and those are limited."""

    file_limit: int
    sockets: int  # of every kind
    websockets: int  # and held polls, as far as files go


def capacity(config: Config) -> Capacity:
    """Asks the system each time, so that `prlimit` can raise the limit of a running server."""
    file_limit = _file_limit()
    # A server that may open more files may also have more Cluster nodes and pages to serve.
    share = file_limit // 100
    inboxes = 2 * (config.worker.count - 1)
    for_clients = max(2, file_limit - _SPARE_FILES - share - inboxes)
    return Capacity(
        file_limit,
        sockets=min(for_clients, 2 * config.limits.max_connections + 100),
        websockets=max(1, for_clients - _HTTP_ONLY_FILES - share),
    )


def _file_limit() -> int:
    if sys.platform == "win32":
        return UNLIMITED
    import resource

    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return UNLIMITED if soft == resource.RLIM_INFINITY else soft


class OpenConnection(Protocol):
    def tick(self, seconds: float) -> None:
        """Time has passed: ping, or give up on the client, if either is due."""

    def shutdown(self) -> None:
        """The server is stopping: close politely."""

    def abort(self) -> None: ...


class OpenHttpConnection(OpenConnection, Protocol):
    limit_key: str | None  # None for a proxy, which speaks for many
    active_at: float

    @property
    def is_idle(self) -> bool:
        """It has been answered, and closing it would cost its client nothing."""

    def evict(self) -> None: ...


_LeastRecentFirst = OrderedDict[OpenHttpConnection, None]


class Registry:
    """Sessions are limited by their `Crowd`. HTTP connections are counted apart, and always make
    way for newer ones: a newcomer may be a player, and nobody knows before its request is
    read. One that holds a poll is a player's, and makes way for nobody.
    """

    def __init__(self, limits: Limits) -> None:
        self.websockets: set[OpenConnection] = set()
        self.polling_links: set[OpenConnection] = set()  # These have no socket of their own.
        self.held_polls: set[OpenHttpConnection] = set()
        self.everyone = Crowd()
        self.crowds: dict[AddressQuota, Crowd] = {}
        self._limits = limits
        self._quotas: dict[str, AddressQuota] = {}
        self._http = _LeastRecentFirst()
        self._http_by_address: dict[str | None, _LeastRecentFirst] = {}

    def __len__(self) -> int:
        return len(self.websockets) + len(self.held_polls) + len(self._http)

    def connections(self) -> list[OpenConnection]:
        return [*self.websockets, *self.polling_links, *self.held_polls, *self._http]

    def quota_of(self, address: Address) -> AddressQuota:
        key = limit_key(address)
        if key not in self._quotas:
            self._quotas[key] = AddressQuota(self._limits)
        return self._quotas[key]

    def add_link(self, link: ClientLink, quota: AddressQuota) -> None:
        if quota not in self.crowds:
            self.crowds[quota] = Crowd()
        self.everyone.links[link] = self.crowds[quota].links[link] = None

    def remove_link(self, link: ClientLink, quota: AddressQuota) -> None:
        if link in self.everyone.links:
            del self.everyone.links[link], self.crowds[quota].links[link]
            if not self.crowds[quota].links:
                del self.crowds[quota]

    def forget_unused_quotas(self, now: float) -> None:
        self._quotas = {k: a for k, a in self._quotas.items() if not a.is_as_new(now)}
        for crowd in (self.everyone, *self.crowds.values()):
            crowd.forget_count()

    def add_http(self, connection: OpenHttpConnection) -> None:
        neighbours = self._http_by_address.setdefault(connection.limit_key, _LeastRecentFirst())
        most = _HTTP_PER_PLAYER * self._limits.max_connections_per_address + 100
        if connection.limit_key and len(neighbours) >= most:
            self._evict(_first_idle(neighbours) or next(iter(neighbours)))
        self._http[connection] = neighbours[connection] = None

    def note_activity(self, connection: OpenHttpConnection) -> None:
        if connection in self._http:
            self._http.move_to_end(connection)
            self._http_by_address[connection.limit_key].move_to_end(connection)

    def hold(self, connection: OpenHttpConnection) -> None:
        self.remove_http(connection)
        self.held_polls.add(connection)

    def release(self, connection: OpenHttpConnection) -> None:
        if connection in self.held_polls:
            self.held_polls.remove(connection)
            self.add_http(connection)

    def remove_http(self, connection: OpenHttpConnection) -> None:
        self.held_polls.discard(connection)
        if connection in self._http:
            neighbours = self._http_by_address[connection.limit_key]
            del self._http[connection], neighbours[connection]
            if not neighbours:
                del self._http_by_address[connection.limit_key]

    def evict_one_http(self, now: float) -> bool:
        """Frees a socket, if one is idle or has had its time."""
        victim = _first_idle(self._http)
        if not victim and (oldest := next(iter(self._http), None)):
            victim = oldest if now - oldest.active_at > _GRACE_S else None
        if victim:
            self._evict(victim)
        return victim is not None

    def _evict(self, connection: OpenHttpConnection) -> None:
        self.remove_http(connection)
        connection.evict()


def _first_idle(connections: Iterable[OpenHttpConnection]) -> OpenHttpConnection | None:
    return next((each for each in islice(connections, _MOST_TO_SEARCH) if each.is_idle), None)
