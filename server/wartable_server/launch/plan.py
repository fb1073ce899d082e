"""What the command line asked for."""

from dataclasses import dataclass
from pathlib import Path

from wartable_server.config import Config


@dataclass(frozen=True, slots=True)
class Plan:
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
