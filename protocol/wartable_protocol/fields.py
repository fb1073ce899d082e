"""Room codes, names and keys: what each may be, and how it is tidied."""

import hashlib
import re
import unicodedata

CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # no vowels, so that a code never spells a word
CODE_LENGTH = 6
MAX_NAME_LENGTH = 24

_CODE = re.compile(f"[{CODE_LETTERS}]{{{CODE_LENGTH}}}", re.ASCII | re.IGNORECASE)
# East Asian keyboards type a wide twin of each ASCII character.
_TO_ASCII = {0xFEE0 + point: point for point in range(0x21, 0x7F)}
# All but letters and digits. U+30FC counts as a letter, but is a Japanese keyboard's hyphen.
_PUNCTUATION = re.compile(r"[\W_\u30fc]")
# Control characters, line breaks, lone surrogates, and the marks that reorder the text after them.
CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def tidy_pasted(text: str) -> str:
    """Without the invisible marks that chat programs add, and with wide characters made plain."""
    return "".join(each for each in text if unicodedata.category(each) != "Cf").translate(_TO_ASCII)


def tidy_code(typed: str) -> str | None:
    """The room code that someone meant, or None if this cannot be one."""
    code = _PUNCTUATION.sub("", typed.translate(_TO_ASCII))
    return code.upper() if _CODE.fullmatch(code) else None


def tidy_name(typed: str) -> str:
    """The name as it is shown. Raises ValueError if it cannot be one."""
    name = typed.strip()
    if not 1 <= len(name) <= MAX_NAME_LENGTH:
        raise ValueError(f"A name is 1 to {MAX_NAME_LENGTH} characters long")
    if CONTROL_CHARACTERS.search(name):
        raise ValueError("A name cannot hold control characters")
    return name


def hash_key(key: str) -> bytes:
    """All that a server keeps of a key."""
    return hashlib.sha256(key.encode()).digest()


def public_id(key_hash: bytes) -> str:
    """Names a key in public: a claim's ticket, or a seat's key. Its maker can work it out."""
    return hashlib.sha256(b"claim:" + key_hash.hex().encode()).hexdigest()[:16]
