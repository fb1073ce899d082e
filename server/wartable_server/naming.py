"""Names and faces that tell the people of a room or a tournament apart."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import count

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


def name_for(typed: str | None, face: str, taken: Iterable[str], dice: bytes) -> str:
    """What someone who typed this is called: always visible, and unlike any that is taken."""
    if typed is None or is_invisible(typed):
        return given_name(face, taken, dice)
    if _LIKE_WALTER.fullmatch(folded(typed)):
        typed = _with_suffix(typed, " 🙂")  # A person, unlike his namesake.
    return numbered(typed, taken)


def is_invisible(name: str) -> bool:
    return bool(_INVISIBLE.fullmatch(name))


def given_name(face: str, taken: Iterable[str], dice: bytes) -> str:
    first = int.from_bytes(dice[:4]) % len(ADJECTIVES)
    names = [f"{each} {face}".title() for each in ADJECTIVES[first:] + ADJECTIVES[:first]]
    used = set(map(folded, taken))
    free = (name for name in names if folded(name) not in used)
    return next(free, None) or numbered(names[0], used)


def with_face(name: str, face: str) -> str:
    """A given name follows its owner's face. Any other stays as it is."""
    given = GIVEN_NAME.fullmatch(name)
    return f"{given['adjective']} {face.title()}" if given else name


def numbered(name: str, taken: Iterable[str]) -> str:
    """The name itself if it is free, or else "Mia 2", "Mia 3" and so on."""
    used = set(map(folded, taken))
    if folded(name) not in used:
        return name
    names = (_with_suffix(name, f" {number}") for number in count(2))
    return next(each for each in names if folded(each) not in used)


def _with_suffix(name: str, suffix: str) -> str:
    graphemes = _GRAPHEME.findall(name)
    while sum(map(len, graphemes)) + len(suffix) > MAX_NAME_LENGTH:
        graphemes.pop()
    return ("".join(graphemes).rstrip() + suffix).lstrip()


@lru_cache(maxsize=4096)  # A tournament folds every name for each of its 256 arrivals.
def folded(name: str) -> str:
    """Alike for names that differ only in case, Unicode form, spacing or what cannot be seen."""
    plain = unicodedata.normalize("NFKD", _IGNORABLE.sub("", name))
    return " ".join(unicodedata.normalize("NFKD", plain.casefold()).split())
