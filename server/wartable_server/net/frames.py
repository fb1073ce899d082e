"""Short cuts for the commonest frames: a flip coming in, and an update and its `ok` going out.

Between them they save a seventh of a step. Everything else is left to `websockets`.
"""

from struct import Struct

from websockets.frames import Frame, Opcode, apply_mask  # type: ignore[attr-defined]

from wartable_protocol.encoding import Encoding

_FINAL = _MASKED = 0x80
_LONGEST_SHORT = 125
_TWO_BYTE_LENGTH = 126
_SHORT_HEADER_BYTES = 6  # Two, and the mask.
_short_header = Struct("!BB").pack
_longer_header = Struct("!BBH").pack


def opcode_of(encoding: Encoding) -> Opcode:
    return Opcode.TEXT if encoding.is_text else Opcode.BINARY


def lone_payload(data: bytes, opcode: Opcode) -> bytes | None:
    """The payload, if these bytes are exactly one short, whole message from a client."""
    length = len(data) - _SHORT_HEADER_BYTES
    if 0 <= length <= _LONGEST_SHORT and data[0] == _FINAL | opcode and data[1] == _MASKED | length:
        return apply_mask(data[_SHORT_HEADER_BYTES:], data[2:_SHORT_HEADER_BYTES])
    return None


def least_size_of(frame: Frame) -> int:
    """The fewest bytes in which a client can have sent this frame."""
    length = len(frame.data)
    longer_by = 0 if length <= _LONGEST_SHORT else 2 if length <= 0xFFFF else 8
    return _SHORT_HEADER_BYTES + longer_by + length


def framed(payload: bytes, opcode: Opcode) -> bytes:
    length = len(payload)
    if length <= _LONGEST_SHORT:
        return _short_header(_FINAL | opcode, length) + payload
    if length <= 0xFFFF:
        return _longer_header(_FINAL | opcode, _TWO_BYTE_LENGTH, length) + payload
    return Frame(opcode, payload).serialize(mask=False)
