"""The faces that people can have, and the names that a server gives."""

import re
from typing import Literal, cast, get_args

# The first eight are those that the first release drew for seats 0 to 7.
Face = Literal[
    "fox", "panda", "frog", "cat", "owl", "pig", "lion", "rabbit",
    "bear", "dog", "monkey", "penguin", "koala", "tiger", "mouse", "elephant",
]  # fmt: skip
FACES: tuple[str, ...] = get_args(Face)
WALTER_FACE = "walter"

ADJECTIVES = (
    "brave", "bright", "calm", "cheery", "clever", "cosy", "daring", "eager",
    "gentle", "happy", "jolly", "kind", "lucky", "merry", "speedy", "sunny",
)  # fmt: skip

# As in "Brave Fox" or "Brave Fox 2". The form is fixed, so that a client can translate it.
GIVEN_NAME = re.compile(
    f"(?P<adjective>{'|'.join(ADJECTIVES).title()}) ({'|'.join(FACES).title()})( [0-9]+)?"
)


def checked_face(face: str | None) -> Face | None:
    """Raises ValueError."""
    if face is not None and face not in FACES:
        raise ValueError(f"A face is one of {', '.join(FACES)}")
    return cast(Face | None, face)
