"""Rules and settings as the maps that a view shows."""

from dataclasses import asdict
from functools import lru_cache
from typing import Any

from wartable_engine import Rules
from wartable_protocol.settings import Settings


@lru_cache(maxsize=1024)
def as_map(options: Rules | Settings) -> dict[str, Any]:
    """Shared between views, so it must never be changed. `asdict` is most of a view's cost."""
    return asdict(options)
