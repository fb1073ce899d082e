"""Names and faces that tell the people of a room or a tournament apart."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable
from functools import lru_cache

import regex

from wartable_protocol.fields import MAX_NAME_LENGTH
from wartable_protocol.people import ADJECTIVES, FACES, GIVEN_NAME

WALTER = "Walter"

_LIKE_WALTER = regex.compile(r"walter ?[0-9]*")
_IGNORABLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
# U+2800 is a blank cell of Braille, and a mark needs a letter to sit on.
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cf}\p{M}\s\u2800]*")
_GRAPHEME = regex.compile(r"\X")


def free_face(wish: str | None, taken: Collection[str], start: int = 0) -> str:
    """The wish, or else `FACES[start]`, or else the first, among the faces that are used least."""
    uses = Counter(taken)
    wishes = [wish] if wish else []
    return min([*wishes, FACES[start % len(FACES)], *FACES], key=uses.__getitem__)


class Names:
    """Names that are taken. Giving out many from one of these costs little more than one does."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._used = set(map(folded, taken))
        self._free_from: dict[tuple[str, int], int] = {}  # By folded stem and count of digits.

    def add(self, name: str) -> None:
        self._used.add(folded(name))

    def name_for(self, typed: str | None, face: str, dice: bytes) -> str:
        if typed is None or is_invisible(typed):
            return self.given(face, dice)
        if _LIKE_WALTER.fullmatch(folded(typed)):
            typed = f"{_cut(typed, by=2)} 🙂".lstrip()  # A person, unlike his namesake.
        return self.numbered(typed)

    def given(self, face: str, dice: bytes) -> str:
        first = int.from_bytes(dice[:4]) % len(ADJECTIVES)
        names = (f"{each} {face}".title() for each in ADJECTIVES[first:] + ADJECTIVES[:first])
        free = (name for name in names if folded(name) not in self._used)
        return next(free, None) or self.numbered(f"{ADJECTIVES[first]} {face}".title())

    def numbered(self, name: str) -> str:
        if folded(name) not in self._used:
            return name
        digits = 0
        while True:
            digits += 1
            stem = _cut(name, by=1 + digits)
            alike, end = folded(stem), 10**digits
            number = self._free_from.get((alike, digits), max(2, end // 10))
            while number < end and f"{alike} {number}".lstrip() in self._used:
                number += 1
            self._free_from[alike, digits] = number
            if number < end:
                return f"{stem} {number}".lstrip()


def name_for(typed: str | None, face: str, taken: Iterable[str], dice: bytes) -> str:
    """What someone who typed this is called: always visible, and unlike any that is taken."""
    return Names(taken).name_for(typed, face, dice)


def is_invisible(name: str) -> bool:
    return bool(_INVISIBLE.fullmatch(name))


def given_name(face: str, taken: Iterable[str], dice: bytes) -> str:
    return Names(taken).given(face, dice)


def with_face(name: str, face: str) -> str:
    """A given name follows its owner's face. Any other stays as it is."""
    given = GIVEN_NAME.fullmatch(name)
    return f"{given['adjective']} {face.title()}" if given else name


def numbered(name: str, taken: Iterable[str]) -> str:
    """The name itself if it is free, or else "Mia 2", "Mia 3" and so on."""
    return Names(taken).numbered(name)


def _cut(name: str, *, by: int) -> str:
    """As many whole graphemes of it as leave room for that many more characters."""
    graphemes, length = _GRAPHEME.findall(name), len(name)
    while length + by > MAX_NAME_LENGTH:
        length -= len(graphemes.pop())
    return name[:length].rstrip()


@lru_cache(maxsize=4096)  # A tournament folds every name for each of its 256 arrivals.
def folded(name: str) -> str:
    """Alike for names that differ only in case, Unicode form, spacing or what cannot be seen."""
    plain = unicodedata.normalize("NFKD", _IGNORABLE.sub("", name))
    return " ".join(unicodedata.normalize("NFKD", plain.casefold()).split())
