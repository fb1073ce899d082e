"""A room's settings: what the host may change at any time, because it decides no card."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from wartable_engine.options import check_changes, flag, number, options_of

__all__ = ["SETTING_OPTIONS", "Settings"]


@dataclass(frozen=True, slots=True)
class Settings:
    pace_ms: int = number(
        "Pace",
        "Milliseconds between steps when nobody has to flip by hand.",
        default=1000,
        minimum=50,
        maximum=10_000,
    )
    cover_after_s: int | None = number(
        "Walter steps in after",
        "Walter plays for anyone who has kept the others waiting this many seconds.",
        default=None,
        minimum=1,
        maximum=3600,
    )
    locked: bool = flag("Locked", "No new players. Anyone with the code can still watch.")
    first_to: int | None = number(
        "First to",
        "The first to have this many wins, and more than anyone else, is the champion.",
        default=None,
        minimum=1,
        maximum=99,
    )
    next_game_s: int | None = number(
        "Next game after",
        "The next game is dealt this many seconds after the last, until there is a champion.",
        default=None,
        minimum=1,
        maximum=60,
    )
    given_names: bool = flag("Given names", "Everyone is given a name, and cannot type one.")
    practice: bool = flag("Practice", "Asks which card is higher, before it says who takes them.")

    def changed(self, changes: Mapping[str, Any], *, any_pace: bool = False) -> Self:
        """These settings with the named ones replaced. Raises RuleError."""
        check_changes(_ANY_PACE_OPTIONS if any_pace else SETTING_OPTIONS, changes, "setting")
        return replace(self, **changes)


SETTING_OPTIONS = options_of(Settings)
_ANY_PACE_OPTIONS = tuple(
    replace(option, minimum=0) if option.name == "pace_ms" else option for option in SETTING_OPTIONS
)
