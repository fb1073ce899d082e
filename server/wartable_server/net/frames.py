"""Short cuts for the commonest frames: a flip coming in, and an update and its `ok` going out.

Between them they save a seventh of a step. Everything else is left to `websockets`.
"""

from struct import Struct

from websockets.frames import Frame, Opcode, apply_mask  # type: ignore[attr-defined]

from wartable_protocol.encoding import Encoding

_FINAL = _MASKED = 0x80
_LONGEST_SHORT = 125
_TWO_BYTE_LENGTH = 126
_BARE_HEADER_BYTES = 2
_MASK_BYTES = 4
_SHORT_HEADER_BYTES = _BARE_HEADER_BYTES + _MASK_BYTES
_short_header = Struct("!BB").pack
_longer_header = Struct("!BBH").pack


def opcode_of(encoding: Encoding) -> int:
    return int(Opcode.TEXT if encoding.is_text else Opcode.BINARY)


def lone_payload(data: bytes, opcode: int) -> bytes | None:
    """The payload, if these bytes are exactly one short, whole message from a client."""
    length = len(data) - _SHORT_HEADER_BYTES
    if 0 <= length <= _LONGEST_SHORT and data[0] == _FINAL | opcode and data[1] == _MASKED | length:
        return apply_mask(data[_SHORT_HEADER_BYTES:], data[2:_SHORT_HEADER_BYTES])
    return None


def size_of_first(data: bytearray) -> int:
    """Of the frame that these bytes begin with, or 0 if too few have come to tell."""
    if len(data) < _BARE_HEADER_BYTES:
        return 0
    length, header_bytes = data[1] & ~_MASKED, _BARE_HEADER_BYTES
    if length > _LONGEST_SHORT:
        header_bytes += 2 if length == _TWO_BYTE_LENGTH else 8
        length = int.from_bytes(data[_BARE_HEADER_BYTES:header_bytes])
    return header_bytes + _MASK_BYTES + length if len(data) >= header_bytes else 0


def is_control(data: bytearray) -> bool:
    """Whether these bytes begin with a ping, a pong or a close."""
    return bool(data[0] & Opcode.CLOSE)


def framed(payload: bytes, opcode: int) -> bytes:
    length = len(payload)
    if length <= _LONGEST_SHORT:
        return _short_header(_FINAL | opcode, length) + payload
    if length <= 0xFFFF:
        return _longer_header(_FINAL | opcode, _TWO_BYTE_LENGTH, length) + payload
    return Frame(Opcode(opcode), payload).serialize(mask=False)
