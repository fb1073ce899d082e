"""Options that are declared once, on a dataclass field.

Validation, command-line flags, the page's settings form and the docs all follow from that.
"""

import reprlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Literal


class RuleError(ValueError):
    """An unknown option, or a wrong value for one. The message names it, for a person."""


@dataclass(frozen=True, slots=True)
class Option:
    name: str
    kind: Literal["choice", "flag", "number"]
    default: str | bool | int | None
    label: str
    description: str
    choices: tuple[str, ...] = ()
    minimum: int | None = None
    maximum: int | None = None
    optional: bool = False

    def check(self, value: object) -> None:
        if not self._allows(value):
            raise RuleError(f"{self.name} must be {self.allowed}.")

    @property
    def allowed(self) -> str:
        """The values that it may have, in words."""
        if self.kind == "choice":
            return " or ".join(self.choices)
        if self.kind == "flag":
            return "true or false"
        numbers = f"a whole number from {self.minimum:,} to {self.maximum:,}"
        return f"{numbers}, or unset" if self.optional else numbers

    def _allows(self, value: object) -> bool:
        if value is None:
            return self.optional
        if self.kind == "choice":
            return value in self.choices
        if self.kind == "flag":
            return type(value) is bool
        assert self.minimum is not None
        assert self.maximum is not None
        # Not isinstance(), for which True is a number.
        return type(value) is int and self.minimum <= value <= self.maximum


def choice(label: str, description: str, *choices: str) -> Any:
    """Declare a field that is one of some words. The first is the default."""
    return _declare(choices[0], label, description, kind="choice", choices=choices)


def flag(label: str, description: str) -> Any:
    """Declare a field that is off unless switched on."""
    return _declare(False, label, description, kind="flag")


def number(label: str, description: str, *, default: int | None, minimum: int, maximum: int) -> Any:
    """Declare a whole number. One whose default is None may be unset."""
    bounds = {"minimum": minimum, "maximum": maximum, "optional": default is None}
    return _declare(default, label, description, kind="number", **bounds)


def _declare(default: object, label: str, description: str, **details: object) -> Any:
    metadata = {"default": default, "label": label, "description": description, **details}
    return field(default=default, metadata=metadata)


def options_of(declaring_class: type[Any]) -> tuple[Option, ...]:
    return tuple(Option(each.name, **each.metadata) for each in fields(declaring_class))


def check_changes(options: Iterable[Option], changes: Mapping[str, object], noun: str) -> None:
    by_name = {option.name: option for option in options}
    for name, value in changes.items():
        if name not in by_name:
            known = ", ".join(by_name)
            raise RuleError(f"There is no {noun} {reprlib.repr(name)}. The {noun}s are {known}.")
        by_name[name].check(value)
