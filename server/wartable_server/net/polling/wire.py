"""The bodies of polls, and the answers that they get. docs/protocol.md describes both."""

import asyncio
from collections.abc import Sequence
from http import HTTPStatus
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Struct, field

# For a batch of messages, on top of the largest single one.
BATCH_BYTES = 64 * 1024

_Count = Annotated[int, msgspec.Meta(ge=0, le=1 << 53)]


class Open(Struct):
    pass


class Send(Struct):
    session: str
    first: _Count = field(name="from")
    messages: list[msgspec.Raw]  # Each is decoded in its turn, as a frame would be.


class Receive(Struct):
    session: str
    first: _Count = field(name="from")


class Close(Struct):
    session: str


Poll = Open | Send | Receive | Close
_DECODERS: dict[str, msgspec.json.Decoder[Poll]] = {
    kind.__name__.lower(): msgspec.json.Decoder(kind) for kind in (Open, Send, Receive, Close)
}
VERBS = tuple(_DECODERS)


def decode(verb: str, body: bytes) -> Poll:
    """Raises ValueError, with words that quote no value of the body."""
    try:
        return _DECODERS[verb].decode(body)
    except msgspec.ValidationError as error:
        raise ValueError(str(error)) from None
    except (msgspec.DecodeError, ValueError, RecursionError):
        raise ValueError("it is not JSON") from None


def session_in(body: bytes) -> str:
    """Of a body that is known to be a poll. Its messages are passed over, which is quick."""
    return msgspec.json.decode(body, type=Close).session


class Opened(Struct):
    session: str


class Answer(NamedTuple):
    status: int
    body: bytes = b""  # JSON with a 200, and a sentence with a refusal.


class Closed(NamedTuple):
    code: int
    reason: str


Pending = asyncio.Future[Answer]


def refusal(status: int, sentence: str) -> Answer:
    return Answer(int(status), f"{sentence}\n".encode())


DONE = Answer(HTTPStatus.NO_CONTENT.value)
GONE = refusal(HTTPStatus.GONE, "That session is gone. Open a new one.")
TRY_AGAIN = refusal(HTTPStatus.SERVICE_UNAVAILABLE, "Send that again.")


def opened(secret: str) -> Answer:
    return Answer(HTTPStatus.OK.value, msgspec.json.encode(Opened(secret)))


def delivery(first: int, messages: Sequence[bytes] = (), closed: Closed | None = None) -> Answer:
    ending = b',"closed":%b' % msgspec.json.encode(closed._asdict()) if closed else b""
    body = b'{"from":%d,"messages":[%b]%b}' % (first, b",".join(messages), ending)
    return Answer(HTTPStatus.OK.value, body)


def settle(pending: Pending | None, answer: Answer) -> None:
    """The first answer stands."""
    if pending and not pending.done():
        pending.set_result(answer)
