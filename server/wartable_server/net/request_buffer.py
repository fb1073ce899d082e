"""What an HTTP client has sent and h11 has not yet seen, given out in pieces that are safe for it.

h11 checks the size of only what is unfinished, parses all that it is given in one go, and takes
quadratic time to refuse a line of blanks that ends in a stray control character. No piece runs
into the next request, so none of a head reaches it unchecked.
"""

from urllib.parse import quote_from_bytes

MAX_HEAD_BYTES = 32 * 1024
MAX_REQUEST_LINE_BYTES = 16 * 1024
MAX_HEADER_LINES = 128
# For what lies between two chunks, or after the last.
MAX_FRAMING_BYTES = 512

_ASCII = bytes(range(128))


class BadRequestError(Exception):
    """It is malformed, or too long."""


class RequestBuffer:
    __slots__ = ("_bytes", "_searched")

    def __init__(self) -> None:
        self._bytes = bytearray()
        self._searched = 0

    def __len__(self) -> int:
        return len(self._bytes)

    def add(self, data: bytes) -> None:
        self._bytes += data

    def take_head(self) -> bytes | None:
        """A request's line and headers, unchecked, once all are here. Raises BadRequestError."""
        if self._bytes and self._bytes[0] <= ord(" "):  # Such as TLS, which would wait in vain.
            raise BadRequestError
        end, is_whole = MAX_HEAD_BYTES, False
        for blank_line in (b"\n\r\n", b"\n\n"):
            if (at := self._bytes.find(blank_line, self._searched, end)) >= 0:
                end, is_whole = at + len(blank_line), True
        if is_whole:
            return self.take(end)
        if len(self._bytes) >= MAX_HEAD_BYTES:
            raise BadRequestError
        self._searched = max(0, len(self._bytes) - 2)
        return None

    def peek(self, most: int) -> bytes:
        return bytes(self._bytes[:most])

    def take_line(self) -> bytes:
        """Of a body in chunks, which can end only where a line does. A long one comes in parts."""
        return self.take(self._bytes.find(b"\n", 0, MAX_FRAMING_BYTES) + 1 or MAX_FRAMING_BYTES)

    def take_all(self) -> bytes:
        return self.take(len(self._bytes))

    def take(self, most: int) -> bytes:
        piece, self._searched = bytes(self._bytes[:most]), 0
        del self._bytes[:most]
        return piece


def checked(head: bytes) -> bytes:
    """The head as h11 may have it. Raises BadRequestError."""
    line, _, headers = head.partition(b"\n")
    if (
        len(line) > MAX_REQUEST_LINE_BYTES
        or headers.count(b"\n") - 1 > MAX_HEADER_LINES
        or head.count(b"\r") != head.count(b"\r\n")
        or any(stray in head for stray in b"\0\v\f")
    ):
        raise BadRequestError
    if line.isascii():
        return head
    # h11 refuses `/?name=Zoë`, which curl and some link previewers send as it was typed.
    return checked(quote_from_bytes(line, safe=_ASCII).encode() + b"\n" + headers)
