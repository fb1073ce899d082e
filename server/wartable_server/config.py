"""What an operator decides about a server."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path
from typing import Self

import msgspec

UNLIMITED = 1 << 40
# Room for everyone to reconnect in the same instant. The kernel caps it at its own maximum.
BACKLOG = 4096


def _limit(default: int, meaning: str, *, is_size: bool = False) -> int:
    return field(default=default, metadata={"help": meaning, "is_size": is_size})


@dataclass(frozen=True, slots=True)
class Limits:
    """Each field is a flag. Counts are kept by each worker process for itself."""

    max_frame_bytes: int = _limit(4096, "The largest message a client may send.", is_size=True)
    max_queued_bytes: int = _limit(
        512 * 1024, "Unsent bytes at which a client that does not read is dropped.", is_size=True
    )
    max_held_bytes_per_address: int = _limit(
        48 * 1024 * 1024,
        "Bytes that may wait for one address's connections. Then those who hold most are dropped.",
        is_size=True,
    )
    max_messages_per_s: int = _limit(60, "Messages a second from one connection.")
    max_connections: int = _limit(50_000, "Open WebSockets and polling sessions.")
    max_connections_per_address: int = _limit(5000, "The same, from one address.")
    max_rooms_per_hour: int = _limit(1000, "New rooms an hour from one address.")
    max_wrong_codes_per_minute: int = _limit(120, "Wrong room codes a minute from one address.")
    max_unjoined_s: int = _limit(120, "Seconds that a connection may stay outside any room.")
    max_spectators: int = _limit(2000, "Spectators in one room, over all servers.")
    max_timed_steps_per_s: int = _limit(
        500, "Steps a second that the server plays by itself for one address. More are slowed."
    )
    max_replayed_steps_per_s: int = _limit(
        3000, "Steps a second replayed for one address's charts and records. More are slowed."
    )
    max_turn_ms: int = _limit(
        5, "Milliseconds of work at a stretch, after which clients are served in fair turns."
    )

    def lifted(self) -> Self:
        """These limits as `--limits off` leaves them: sizes stay, rates and counts go."""
        return replace(
            self, **{f.name: UNLIMITED for f in fields(self) if not f.metadata["is_size"]}
        )


@dataclass(frozen=True, slots=True)
class Retention:
    """How long this server keeps what people have made."""

    is_private: bool = False  # Its Redis is its own, so a family's table costs nobody else.
    most_days: int | None = None


@dataclass(frozen=True, slots=True)
class Worker:
    """Which of `--workers` this process is. Players of one room are steered to one worker."""

    index: int = 0
    count: int = 1

    def index_for(self, code: str) -> int:
        return zlib.crc32(code.encode()) % self.count

    def owns(self, code: str) -> bool:
        """Only a matter of speed: any worker can serve any room."""
        return self.index_for(code) == self.index


class ShareLink(msgspec.Struct, frozen=True):
    """The state of `--share`'s tunnel. It changes as the server runs, so workers read a file."""

    url: str | None = None  # None while the tunnel is down
    is_udp_blocked: bool = False

    def write(self, file: Path) -> None:
        draft = file.with_suffix(".new")
        draft.write_bytes(msgspec.json.encode(self))
        draft.replace(file)

    @classmethod
    def read(cls, file: Path) -> Self:
        try:
            return msgspec.json.decode(file.read_bytes(), type=cls)
        except OSError:
            return cls()


@dataclass(frozen=True, slots=True)
class Config:
    redis_url: str
    # Where the operator says that the page is. It ends in a slash.
    public_url: str | None = None
    # Under `--share`, where the tunnel's present address is kept instead.
    share_link_file: Path | None = None
    # Gives this machine's present address on the home network, if it listens there.
    home_address: Callable[[], str | None] | None = None
    # Whether it listens there, but inside a WSL that keeps the home network out.
    is_behind_wsl_nat: bool = False
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    # Pages that may open a socket besides our own, as "https://host[:port]", or "*" for all.
    allowed_origins: tuple[str, ...] = ()
    limits: Limits = field(default_factory=Limits)
    # Whether a room may set `pace_ms` below its usual minimum, as benchmarks do.
    any_pace: bool = False
    retention: Retention = Retention()
    worker: Worker = Worker()

    @property
    def network_url(self) -> str | None:
        """Where the home network reaches the page at this moment. It ends in a slash."""
        return self.home_address() if self.home_address else None

    def current_public_url(self) -> str | None:
        """Where anyone can reach the page at this moment, if anywhere."""
        return ShareLink.read(self.share_link_file).url if self.share_link_file else self.public_url


@dataclass(frozen=True, slots=True)
class Plan:
    """All that the command line asked for: the server, and what is started around it."""

    # Starting fills in what is not known before: the private Redis (an empty `redis_url` asks
    # for it), the tunnel's address and the home network's.
    config: Config
    host: str
    port: int
    share: bool
    home_network: bool
    data_dir: Path | None
    workers: int
    metrics_host: str
    metrics_port: int | None
    log_level: str
    json_logs: bool
