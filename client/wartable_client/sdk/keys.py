"""The secrets that hold seats, and the personal links that carry them."""

import re
import secrets

from wartable_protocol.fields import hash_key, public_id, tidy_pasted

_SHORTEST = 16
_IN_LINK = re.compile(r"#key=([A-Za-z0-9_-]*)")


def new_key() -> str:
    """A secret for one seat. Make and store it first, if the seat must outlive a crash."""
    return secrets.token_urlsafe(24)


def id_of(key: str) -> str:
    """What the room calls a key, in a seat's `keys` and as a claim's ticket."""
    return public_id(hash_key(key))


def personal_link(invite_link: str, key: str) -> str:
    return f"{invite_link}#key={key}"


def key_in(link: str) -> str | None:
    """None unless it is a personal link. Raises ValueError."""
    if (found := _IN_LINK.search(tidy_pasted(link))) is None:
        return None
    if len(found[1]) < _SHORTEST:
        raise ValueError("That personal link is cut short. Copy the whole of it.")
    return found[1]


def key_of(link: str) -> str:
    """The key in a personal link, for `resume` or `resume_tournament`. Raises ValueError."""
    if key := key_in(link):
        return key
    raise ValueError("That is not a personal link, which ends in #key= and a key.")
