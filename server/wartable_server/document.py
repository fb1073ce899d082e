"""What rooms and tournaments have in common: both are documents that commands change.

A command may be applied more than once, to a newer document each time, until one commit succeeds.
So it carries its dice already rolled and its clocks already read.
"""

from collections.abc import Iterator, Sequence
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
from wartable_server.config import Worker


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

    @property
    def servers(self) -> Sequence[str]:
        return ()


class Context(Value, frozen=True):
    """Who sent a request, and what was drawn or measured for it. A flip needs the first four."""

    key: bytes | None = None  # The hash of the sender's. A watcher or a timer has none.
    server: str = ""
    date: int = 0  # In Unix seconds. It dates things, and never times a move.
    elapsed_ms: int = 0  # How long the step has been open.
    code: str = ""
    dice: str = ""  # A fresh secret.
    countdown_ms: int | None = None  # What is left of a party's, by this server's timer.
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
        return (
            rules.changed(request.rules or {}),
            settings.changed(request.settings or {}, any_pace=True),
        )
    except RuleError as error:
        raise RefusalError(Reason.BAD_RULES, str(error)) from None


def codes_from(dice: str, worker: Worker) -> Iterator[str]:
    """Different codes without end, each of which is steered to that worker."""
    letters, drawn = len(CODE_LETTERS), set()
    for attempt in count():
        number = int.from_bytes(sha256(f"code:{dice}:{attempt}".encode()).digest()[:16])
        code = "".join(CODE_LETTERS[number // letters**i % letters] for i in range(CODE_LENGTH))
        if worker.owns(code) and code not in drawn:
            drawn.add(code)
            yield code
