"""Requests to frames, and frames to messages.

MessagePack goes through the reference library, so every game checks the server's own encoder.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, get_args

import msgpack
import msgspec

from wartable_protocol.encoding import JSON, MSGPACK, Encoding
from wartable_protocol.events import AnyEvent
from wartable_protocol.messages import AnyMessage
from wartable_protocol.requests import Request

_MESSAGE_TYPES = [kind.__struct_config__.tag for kind in get_args(AnyMessage)]
_EVENT_TYPES = [kind.__struct_config__.tag for kind in get_args(AnyEvent)]


class Codec(NamedTuple):
    encoding: Encoding
    dumps: Callable[[Any], bytes]
    loads: Callable[[Any], Any]

    def encode(self, request: Request) -> bytes:
        return self.dumps(msgspec.to_builtins(request))

    def decode(self, frame: bytes | str) -> AnyMessage | None:
        """A message without the events that we don't know, or None if we don't know it.

        Raises ValueError if it is malformed, and TypeError for text where bytes belong.
        """
        raw = self.loads(frame)
        if not isinstance(raw, dict) or raw.get("type") not in _MESSAGE_TYPES:
            return None
        if isinstance(events := raw.get("events"), list):
            raw["events"] = [
                e for e in events if isinstance(e, dict) and e.get("type") in _EVENT_TYPES
            ]
        message: AnyMessage = msgspec.convert(raw, AnyMessage)
        return message


CODECS = {
    # `unpackb` takes its other limits from the length of the frame.
    "msgpack": Codec(MSGPACK, msgpack.packb, partial(msgpack.unpackb, max_ext_len=0)),
    "json": Codec(JSON, msgspec.json.encode, msgspec.json.decode),
}
