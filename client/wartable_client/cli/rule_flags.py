"""A command-line flag for each house rule, made from the engine's declarations."""

from collections.abc import Callable, Collection
from functools import wraps
from typing import Any

import click

from wartable_engine import RULE_OPTIONS, Option, Rules

Command = Callable[..., Any]


def rule_flags(*, without: Collection[str] = ()) -> Callable[[Command], Command]:
    """Give a command the flags, and pass it `rules`: a dict of just those that were typed."""
    options = [option for option in RULE_OPTIONS if option.name not in without]

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_rules(*args: Any, **values: Any) -> Any:
            flags = {option.name: values.pop(option.name) for option in options}
            typed = {name: value for name, value in flags.items() if value is not None}
            return command(*args, rules=typed, **values)

        decorated: Command = with_rules
        for option in reversed(options):
            decorated = _flag_for(option)(decorated)
        return decorated

    return decorate


def _flag_for(option: Option) -> Callable[[Command], Command]:
    name = _flag_name(option)
    if option.kind == "flag":
        return click.option(name, is_flag=True, default=None, help=option.description)
    default = "" if option.default is None else f" Default: {option.default}."
    if option.kind == "choice":
        choices = click.Choice(option.choices, case_sensitive=False)
        return click.option(name, type=choices, help=option.description + default)
    numbers = click.IntRange(option.minimum, option.maximum)
    return click.option(name, type=numbers, metavar="N", help=option.description + default)


def describe_rules(rules: Rules) -> str:
    """The flags that would choose these rules."""
    flags = [
        _flag_name(option) if value is True else f"{_flag_name(option)} {value}"
        for option in RULE_OPTIONS
        if (value := getattr(rules, option.name)) != option.default
    ]
    return " ".join(flags) or "the defaults"


def _flag_name(option: Option) -> str:
    return "--" + option.name.replace("_", "-")
