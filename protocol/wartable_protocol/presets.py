"""Ready-made choices of rules and settings. Each names only what differs from the defaults."""

from dataclasses import dataclass, field

__all__ = ["PRESETS", "Preset"]


@dataclass(frozen=True, slots=True)
class Preset:
    name: str
    label: str
    description: str
    rules: dict[str, str | int | bool] = field(default_factory=dict)
    settings: dict[str, int | bool] = field(default_factory=dict)
    age: int | None = None  # From which a maths game suits most children.


def _maths(name: str, label: str, description: str, compare: str, age: int) -> Preset:
    rules: dict[str, str | int | bool] = {"mode": "quick", "pack": "numbers"}
    if compare != "card":
        rules["compare"] = compare
    return Preset(name, label, description, rules, {"practice": True}, age)


PRESETS = (
    Preset("classic", "Classic", "Play until one player has every card."),
    Preset("quick", "Quick", "Once through the deck. Most cards wins.", rules={"mode": "quick"}),
    Preset(
        "speed",
        "Speed War",
        "The classic game at a gallop, with no pause after a reveal.",
        settings={"pace_ms": 300},
    ),
    Preset(
        "one_card",
        "One-card War",
        "One card face down in a war. Smaller stakes, and a longer game.",
        rules={"face_down": 1},
    ),
    Preset("jokers", "Jokers", "Two jokers that beat everything.", rules={"jokers": True}),
    Preset(
        "bedtime",
        "Bedtime",
        "Ten minutes on the clock, then most cards wins.",
        rules={"time_limit": 600},
    ),
    Preset(
        "party",
        "Party",
        "Quick games, one after another. The first to win three is the champion.",
        rules={"mode": "quick", "face_down": 1},
        settings={"first_to": 3, "next_game_s": 5},
    ),
    Preset("lowest", "Lowest wins", "The lowest card takes the rest.", rules={"lowest_wins": True}),
    _maths("numbers", "Numbers 1 to 10", "No picture cards. Which is higher?", "card", 4),
    _maths("sums", "Sums", "Add your two cards.", "sum", 6),
    _maths("differences", "Differences", "Take the smaller card from the larger.", "difference", 6),
    _maths("tens", "Tens", "Make the biggest number from two digits.", "tens", 6),
    _maths("hundreds", "Hundreds", "Make the biggest number from three digits.", "hundreds", 7),
    _maths("times_tables", "Times tables", "Multiply your two cards.", "product", 8),
    _maths("fractions", "Fractions", "The smaller card over the larger.", "fraction", 9),
)
