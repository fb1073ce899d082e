"""Plain tallies of what a server does, cheap enough to keep on the path of a flip."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field


@dataclass(slots=True)
class Meter:
    connections: int = 0  # By either transport.
    polling_sessions: int = 0
    relayed_polls: int = 0  # That wait here for another worker's answer.
    rooms: int = 0
    steps_total: int = 0
    conflicts_total: int = 0
    resumes_total: int = 0
    errors_total: Counter[str] = field(default_factory=Counter)
    # Called with the seconds that each round trip of commits took.
    observe_commit: Callable[[float], None] = lambda seconds: None
