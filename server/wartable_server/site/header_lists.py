"""Headers that list a client's wishes. Only as much is read as a real client would send."""

import re

MOST_ITEMS = 32
LONGEST_ITEM = 128

_WISH = re.compile(r"([\w-]++)\s*+(?:;\s*+q=([01](?:\.\d*+)?))?", re.ASCII | re.IGNORECASE)


def items_of(header: str) -> list[str]:
    items = header.split(",", MOST_ITEMS)[:MOST_ITEMS]
    return [item.strip() for item in items if len(item) <= LONGEST_ITEM]


def wishes_of(header: str) -> list[str]:
    """What an Accept-Language or Accept-Encoding accepts, in lower case, the best first."""
    found = filter(None, map(_WISH.fullmatch, items_of(header)))
    qualities = {wish[1].lower(): float(wish[2] or 1) for wish in found}
    return sorted(filter(qualities.get, qualities), key=lambda name: -qualities[name])
