"""How to reach a server, for each way of entering a room."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from ssl import SSLContext
from typing import Literal, TypedDict

from wartable_client.sdk.address import DEFAULT_SERVER

logger = logging.getLogger(__name__)

EncodingName = Literal["msgpack", "json"]


@dataclass(frozen=True, slots=True)
class Options:
    server: str = DEFAULT_SERVER
    encoding: EncodingName = "msgpack"
    # For a request's answer, reconnecting included.
    timeout_s: float = 30.0
    # A socket that has been silent for this long is given up for a new one.
    silence_s: float = 15.0
    ssl: SSLContext | None = None
    # Gets a sentence if entering must wait for a server that cannot save. It may raise, to give up.
    on_wait: Callable[[str], object] = logger.warning

    def __post_init__(self) -> None:
        if self.encoding not in ("msgpack", "json"):
            raise ValueError(f"The encoding is 'msgpack' or 'json', not {self.encoding!r}.")
        if not (self.timeout_s > 0 and self.silence_s > 0):
            raise ValueError("timeout_s and silence_s must be more than 0.")


class OptionArguments(TypedDict, total=False):
    """The same as keyword arguments, so that a caller's type checker knows them."""

    server: str
    encoding: EncodingName
    timeout_s: float
    silence_s: float
    ssl: SSLContext | None
    on_wait: Callable[[str], object]
