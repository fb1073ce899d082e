"""One line of what `doctor` has to say."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Finding:
    ok: bool
    text: str  # A sentence. Unless all is well, it names the cure.
    is_note: bool = False  # Play works, but the operator should know.
