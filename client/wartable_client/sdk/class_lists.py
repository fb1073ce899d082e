"""Cuts a list of any length into requests of a size that the server takes."""

import secrets
from collections.abc import Iterable
from typing import TypeVar

from wartable_protocol import requests

_NAMES_AT_ONCE = 30
_REPORTS_AT_ONCE = 10

_Item = TypeVar("_Item")


def additions(names: Iterable[str]) -> list[requests.AddPlayers]:
    """All are made before any is sent, so that a bad name adds nobody."""
    if isinstance(names, str):
        raise TypeError("names is a list of names, not one text.")
    return [
        requests.AddPlayers(names=part, batch=secrets.token_hex(8))
        for part in _parts(list(names), _NAMES_AT_ONCE)
    ]


def reports(players: Iterable[int]) -> list[requests.Report]:
    return [requests.Report(players=part) for part in _parts(list(players), _REPORTS_AT_ONCE)]


def _parts(whole: list[_Item], size: int) -> list[list[_Item]]:
    return [whole[start : start + size] for start in range(0, len(whole), size)]
