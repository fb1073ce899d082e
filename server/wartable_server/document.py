"""What rooms and tournaments have in common: both are documents that commands change.

A command may be applied more than once, to a newer document each time, until one commit succeeds.
So it carries its dice already rolled and its clocks already read.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from hashlib import sha256
from itertools import count
from typing import Generic, Protocol, TypeVar

from msgspec import Struct

from wartable_engine import RuleError, Rules
from wartable_protocol import requests
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.fields import CODE_LENGTH, CODE_LETTERS
from wartable_protocol.messages import Update
from wartable_protocol.settings import Settings
from wartable_server.config import Retention, Worker


class Value(Struct, frozen=True, gc=False, omit_defaults=True):
    """Immutable and free of cycles, so the cycle collector need not track it."""


class Document(Protocol):
    """Whatever is stored under a code."""

    @property
    def servers(self) -> Sequence[str]:
        """Those that have someone connected to it."""


D = TypeVar("D", bound=Document)


class Closed(Value, frozen=True):
    """What is left for a while in place of a document that was closed."""

    tables: tuple[str, ...] = ()  # A tournament's, so that closing them can be finished later.
    is_erased: bool = False  # By its own people, and not by the operator.
    is_brief: bool = False  # Of a lesson's table, which nobody will come back to.

    @property
    def servers(self) -> Sequence[str]:
        return ()


class ErasedError(Exception):
    """Raised by the handler of a request that leaves nothing of its document."""

    def __init__(self, request: object, *, is_brief: bool = False) -> None:
        self.request = request
        self.marker = Closed(is_erased=True, is_brief=is_brief)


class Kept(Value, frozen=True):
    """How long a document is kept. Each visit makes a new one, and storing that starts it over."""

    days: int | None  # None for good.
    visited_at: int = 0  # Unknown in what a release stored.


UNDEALT_DAYS, DEALT_DAYS, CLASS_DAYS, SHARED_DAYS = 7, 90, 400, 730


def kept_for(days: int | None, context: "Context") -> Kept:
    """From now, within the operator's limit."""
    limits = [each for each in (days, context.retention.most_days) if each]
    return Kept(min(limits, default=None), context.date)


class Context(Value, frozen=True):
    """Who sent a request, and what was drawn or measured for it. A flip needs the first five."""

    key: bytes | None = None  # The hash of the sender's. A watcher or a timer has none.
    server: str = ""
    date: int = 0  # In Unix seconds. It dates things, and never times a move.
    elapsed_ms: int = 0  # How long the step has been open.
    retention: Retention = Retention()
    code: str = ""
    dice: str = ""  # A fresh secret.
    countdown_ms: int | None = None  # What is left of a party's, by this server's timer.
    today: str = ""  # The date again, in UTC, as 2027-01-31.
    max_watchers: int = 0
    worker: Worker = Worker()


class Command(Value, frozen=True):
    """A client's request as it came or, for a timer or a roll call, one of the server's own."""

    request: object
    context: Context


class Change(Struct, Generic[D], gc=False):
    """The document after the next few commands, and the update that tells of it."""

    document: D | None
    update: Update | None
    refusals: list[RefusalError | None]  # One for each of those commands, in their order.
    erased: Closed | None = None  # Stored in place of the document.


ChoosesOptions = (
    requests.Create
    | requests.OpenRoom
    | requests.Configure
    | requests.CreateTournament
    | requests.ConfigureTournament
)


def chosen_options(
    request: ChoosesOptions, rules: Rules, settings: Settings
) -> tuple[Rules, Settings]:
    """The request's choices over these. The session has held `pace_ms` to the server's limit."""
    try:
        return _shared(
            rules.changed(request.rules or {}),
            settings.changed(request.settings or {}, any_pace=True),
        )
    except RuleError as error:
        raise RefusalError(Reason.BAD_RULES, str(error)) from None


@lru_cache(maxsize=256)
def _shared(rules: Rules, settings: Settings) -> tuple[Rules, Settings]:
    """Most rooms choose alike. One copy saves memory, and stays in the processor's cache."""
    return rules, settings


def codes_from(dice: str, worker: Worker) -> Iterator[str]:
    """Different codes without end, each of which is steered to that worker."""
    letters, drawn = len(CODE_LETTERS), set()
    for attempt in count():
        number = int.from_bytes(sha256(f"code:{dice}:{attempt}".encode()).digest()[:16])
        code = "".join(CODE_LETTERS[number // letters**i % letters] for i in range(CODE_LENGTH))
        if worker.owns(code) and code not in drawn:
            drawn.add(code)
            yield code
