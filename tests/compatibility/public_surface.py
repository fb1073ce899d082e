"""Prints, as JSON, the public names, parameters and flags of whichever wartable is installed."""

import inspect
import json
from enum import Enum

import wartable_client
import wartable_engine
from wartable_client.cli import main as wartable
from wartable_server.cli import main as wartable_server


def parameters_of(function):
    """Those that can be given by position have theirs. Nothing that was optional may be needed."""
    return {
        each.name: {
            "position": place if each.kind <= each.POSITIONAL_OR_KEYWORD else None,
            "needed": each.default is each.empty and each.kind is not each.VAR_KEYWORD,
        }
        for place, each in enumerate(inspect.signature(function).parameters.values())
    }


def described(value):
    if inspect.isfunction(value):
        return parameters_of(value)
    if not inspect.isclass(value):
        return {}
    ours = [each for each in reversed(value.__mro__) if each.__module__.startswith("wartable_")]
    members = {
        name: described(member)
        for each in ours
        for name, member in vars(each).items()
        if name[0] != "_"
    }
    # A table comes from the ways of entering, so how it is made is private.
    if issubclass(value, Enum | Exception) or value is wartable_client.Table:
        return members
    return members | {"()": parameters_of(value)}


def variables_of(parameter):
    """Each with its precedence, so that one may be added only behind the others."""
    names = [parameter.envvar] if isinstance(parameter.envvar, str) else parameter.envvar or []
    return {name: place for place, name in enumerate(names)}


def flags_of(command):
    return {
        flag: {"variables": variables_of(each), "needed": each.required}
        for each in command.params
        for flag in (*each.opts, *each.secondary_opts)
    }


def surface():
    packages = {
        package.__name__: {name: described(getattr(package, name)) for name in package.__all__}
        for package in (wartable_client, wartable_engine)
    }
    commands = {name: wartable.get_command(None, name) for name in wartable.list_commands(None)}
    commands["wartable-server"] = wartable_server
    return packages | {name: flags_of(command) for name, command in commands.items()}


if __name__ == "__main__":
    print(json.dumps(surface()))
