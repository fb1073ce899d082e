"""How to reach a server, for each way of entering a room."""

from dataclasses import dataclass
from ssl import SSLContext
from typing import Literal, TypedDict

from wartable_client.sdk.address import DEFAULT_SERVER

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
