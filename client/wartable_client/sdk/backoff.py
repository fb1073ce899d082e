"""How long to wait before trying again."""

import random
from collections.abc import Iterator

# Eight tries fit in the first two seconds, as a proxy may need a few to find a live server.
_FIRST_S = 0.1
_GROWTH = 1.25
_LONGEST_S = 5.0
_MAKING_WAY_S = 3.0


def after_making_way_s() -> float:
    """A full server closed us for a newcomer, and coming straight back would close another."""
    return random.uniform(_MAKING_WAY_S, 2 * _MAKING_WAY_S)


def delays_s() -> Iterator[float]:
    """Growing waits, with jitter so that a dead server's clients don't all return at once."""
    ceiling_s = _FIRST_S
    while True:
        yield random.uniform(ceiling_s / 2, ceiling_s)
        ceiling_s = min(ceiling_s * _GROWTH, _LONGEST_S)
