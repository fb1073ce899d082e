"""Carries the fields that a newer server stored, and we do not know, over into what we write."""

from collections.abc import Callable
from typing import Any

from msgspec import msgpack

# A map is the same seat, claim, deal or presence as before while these fields are the same.
_IDENTITY = ("number", "seat", "key", "server")


def unless_understood(stored: bytes, decoded: object) -> bytes:
    """What to keep for `carried_over`: nothing, if we would have written the same."""
    return b"" if msgpack.encode(decoded) == stored else stored


def carried_over(ours: bytes, stored: bytes, decode: Callable[[bytes], Any]) -> bytes:
    """`ours`, with whatever `decode` passes over in `stored`. An empty `stored` has nothing."""
    if not stored:
        return ours
    understood = msgpack.encode(decode(stored))
    return msgpack.encode(_merged(*map(msgpack.decode, (ours, stored, understood))))


def _merged(ours: Any, stored: Any, understood: Any) -> Any:
    match ours, stored, understood:
        case dict(), dict(), dict() if _identity(ours) == _identity(understood):
            unknown = {name: value for name, value in stored.items() if name not in understood}
            return unknown | {
                name: _merged(value, stored.get(name), understood.get(name))
                for name, value in ours.items()
            }
        case [dict(), *_], list(), list():
            before = {_identity(u): (s, u) for s, u in zip(stored, understood, strict=False)}
            return [_merged(item, *before.get(_identity(item), (None, None))) for item in ours]
        case list(), list(), list() if len(ours) == len(understood) <= len(stored):
            return [*map(_merged, ours, stored, understood), *stored[len(understood) :]]
    return ours


def _identity(item: dict[str, Any]) -> tuple[Any, ...]:
    return tuple(item.get(name) for name in _IDENTITY)
