"""The two encodings, which carry the same values, as the server reads and writes them.

It uses msgspec, not msgpack, because that decodes and validates a stranger's frame in one pass.
"""

from collections.abc import Callable
from types import ModuleType

import msgspec

from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.messages import AnyMessage
from wartable_protocol.requests import AnyRequest, Integer

# Bad UTF-8 is a ValueError, deep nesting a RecursionError, and a wild timestamp an OverflowError.
_UNREADABLE = (msgspec.DecodeError, ValueError, RecursionError, OverflowError)
_MAX_COMPLAINT_LENGTH = 160


class BadMessageError(RefusalError):
    """A frame that is not a request. `id` is the one that it carried, if that much was readable."""

    def __init__(self, complaint: str, request_id: int | None = None) -> None:
        # The complaint may quote the frame, which could be long, and hold anything.
        shown = complaint[:_MAX_COMPLAINT_LENGTH].encode("ascii", "backslashreplace").decode()
        super().__init__(Reason.BAD_MESSAGE, f"That message was not understood: {shown}.")
        self.id = request_id


class _AnyMapWithId(msgspec.Struct):
    id: Integer | None = None


class Encoding:
    def __init__(self, subprotocol: str, codec: ModuleType, *, is_text: bool) -> None:
        self.subprotocol = subprotocol
        self.is_text = is_text
        self.encode: Callable[[AnyMessage], bytes] = codec.Encoder().encode
        self._requests = codec.Decoder(AnyRequest)
        self._ids = codec.Decoder(_AnyMapWithId)

    def decode_request(self, payload: bytes | bytearray) -> AnyRequest:
        """Raises BadMessageError, and nothing else, whatever the payload."""
        try:
            request: AnyRequest = self._requests.decode(payload)
        except _UNREADABLE as error:
            raise BadMessageError(str(error), self.id_in(payload)) from None
        return request

    def id_in(self, payload: bytes | bytearray) -> int | None:
        """The `id` of a request that may be wrong in every other way."""
        try:
            request: _AnyMapWithId = self._ids.decode(payload)
        except _UNREADABLE:
            return None
        return request.id


MSGPACK = Encoding("wartable.v1.msgpack", msgspec.msgpack, is_text=False)
JSON = Encoding("wartable.v1.json", msgspec.json, is_text=True)
ENCODINGS = {encoding.subprotocol: encoding for encoding in (MSGPACK, JSON)}
