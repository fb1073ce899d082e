"""The house rules. Flags, forms, records and summaries all follow from what is declared here."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any, Literal, Self

from wartable_engine.comparison import Comparison, comparison_of
from wartable_engine.options import RuleError, check_changes, choice, flag, number, options_of

MIN_SEATS = 2
MAX_SEATS = 8
MAX_FACE_DOWN = 3

# A rule changes nothing while any of the others that are listed for it has the value given.
NO_EFFECT_WITH: dict[str, dict[str, object]] = {
    "twos_beat_aces": {"pack": "numbers", "lowest_wins": True}
}
# A rule can leave its default only while all of the others that are listed for it are as given.
NEEDS: dict[str, dict[str, object]] = {
    "compare": {"mode": "quick", "pack": "numbers", "jokers": False}
}


@dataclass(frozen=True)
class Rules:
    mode: Literal["classic", "quick"] = choice(
        "Game",
        "Classic goes on until one player has every card; quick goes once through the deck.",
        "classic",
        "quick",
    )
    face_down: int = number(
        "Cards face down in a war",
        "How many cards each player stakes in a war. Fewer makes a classic game longer.",
        default=3,
        minimum=1,
        maximum=MAX_FACE_DOWN,
    )
    won_cards: Literal["pile", "under"] = choice(
        "Won cards",
        "They wait on a pile until your deck runs out, or go straight under it. Both are shuffled.",
        "pile",
        "under",
    )
    short_war: Literal["last_card", "lose"] = choice(
        "Too few cards for a war",
        "Fight with your last card face up, or lose the war and the cards you have left.",
        "last_card",
        "lose",
    )
    jokers: bool = flag("Jokers", "Two jokers join the pack. They beat every other card.")
    twos_beat_aces: bool = flag(
        "Twos beat aces", "When an ace is the highest card showing, a two beats it."
    )
    deal: Literal["even", "all"] = choice(
        "Deal",
        "Deal even hands and set the rest aside, or deal all, so early seats may get one more.",
        "even",
        "all",
    )
    battle_limit: int | None = number(
        "Battle limit",
        "Stop after this many battles. Most cards wins.",
        default=None,
        minimum=1,
        maximum=1_000_000,
    )
    time_limit: int | None = number(
        "Time limit",
        "Stop after this many seconds of play, not counting breaks. Most cards wins.",
        default=None,
        minimum=1,
        maximum=1_000_000,
    )
    pack: Literal["standard", "numbers"] = choice(
        "Pack",
        "The standard 52 cards, or the 40 numbers from 1 to 10, where the ace is the 1.",
        "standard",
        "numbers",
    )
    lowest_wins: bool = flag(
        "Lowest wins", "The lowest takes the pot, and a tie for lowest is war."
    )
    compare: Literal["card", "sum", "difference", "product", "fraction", "tens", "hundreds"] = (
        choice(
            "Compare",
            "One card each, or what two cards make, or three for hundreds. "
            "All but card need a quick game with the numbers pack and no jokers.",
            *("card", "sum", "difference", "product", "fraction", "tens", "hundreds"),
        )
    )

    def __post_init__(self) -> None:
        for option in RULE_OPTIONS:
            option.check(getattr(self, option.name))
        for name, needs in NEEDS.items():
            value = getattr(self, name)
            is_met = all(getattr(self, other) == needed for other, needed in needs.items())
            if value != _DEFAULTS[name] and not is_met:
                *first, last = (f"{other} {needed}".lower() for other, needed in needs.items())
                raise RuleError(f"{name} {value} needs {', '.join(first)} and {last}.")

    def changed(self, changes: Mapping[str, Any]) -> Self:
        """These rules with the named ones replaced. Raises RuleError."""
        check_changes(RULE_OPTIONS, changes, "rule")
        return replace(self, **changes)

    def in_effect(self) -> Self:
        """The same game, with each rule that changes nothing in it put back to its default."""
        values = asdict(self)
        return type(self)(**{name: values[name] for name in values if has_effect(name, values)})

    @cached_property
    def comparison(self) -> Comparison:
        return comparison_of(
            self.compare,
            self.pack,
            twos_beat_aces=self.twos_beat_aces and has_effect("twos_beat_aces", vars(self)),
            lowest_wins=self.lowest_wins,
        )


def has_effect(name: str, rules: Mapping[str, object]) -> bool:
    return all(rules.get(other) != value for other, value in NO_EFFECT_WITH.get(name, {}).items())


def needed_by(changes: Mapping[str, object]) -> dict[str, object]:
    """The values that other rules must have before these changes can be made."""
    return {
        other: needed
        for name, needs in NEEDS.items()
        if changes.get(name, _DEFAULTS[name]) != _DEFAULTS[name]
        for other, needed in needs.items()
    }


RULE_OPTIONS = options_of(Rules)
_DEFAULTS = {option.name: option.default for option in RULE_OPTIONS}
