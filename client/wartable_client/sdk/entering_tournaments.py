"""The ways into a tournament or a class. Each is used with `async with`, for a `Tournament`."""

from collections.abc import AsyncIterator, Mapping
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Any, Unpack

from wartable_client.sdk.address import Address, locate, word_in
from wartable_client.sdk.connection import Connection
from wartable_client.sdk.keys import new_key
from wartable_client.sdk.options import OptionArguments, Options
from wartable_client.sdk.tournament import Tournament
from wartable_client.sdk.tournament_state import TournamentState
from wartable_protocol import requests
from wartable_protocol.people import checked_face

Entering = AbstractAsyncContextManager[Tournament]

_LINK_FIELDS = ("tournament",)


def create_tournament(
    format: requests.Format = "rounds",  # noqa: A002
    *,
    rounds: int | None = None,
    table_size: int | None = None,
    rules: Mapping[str, Any] | None = None,
    settings: Mapping[str, Any] | None = None,
    key: str | None = None,
    **options: Unpack[OptionArguments],
) -> Entering:
    """Opens a tournament or a class, as its organiser."""
    chosen, key = Options(**options), key or new_key()
    entry = requests.CreateTournament(
        key, format, rounds, table_size, dict(rules or {}), dict(settings or {})
    )
    return _tournament(Address.parse(chosen.server), None, key, chosen, entry)


def join_tournament(
    tournament: str,
    name: str | None = None,
    *,
    face: str | None = None,
    key: str | None = None,
    patient: bool = False,
    **options: Unpack[OptionArguments],
) -> Entering:
    """Enters as a player, by a code or a link. Without a name, the server gives one."""
    chosen, key = Options(**options), key or new_key()
    address, code = locate(tournament, chosen.server, _LINK_FIELDS)
    entry = requests.JoinTournament(code, key, name, checked_face(face), patient)
    return _tournament(address, code, key, chosen, entry)


def resume_tournament(tournament: str, key: str, **options: Unpack[OptionArguments]) -> Entering:
    """Comes back as the player or the organiser whose key this is."""
    chosen = Options(**options)
    address, code = locate(tournament, chosen.server, _LINK_FIELDS)
    return _tournament(address, code, key, chosen, requests.ResumeTournament(code, key))


def take_place(
    tournament: str,
    player: int,
    *,
    word: str | None = None,
    key: str | None = None,
    **options: Unpack[OptionArguments],
) -> Entering:
    """Enters a lesson as the child with this id. A lesson's link brings its word."""
    chosen, key = Options(**options), key or new_key()
    address, code = locate(tournament, chosen.server, _LINK_FIELDS)
    if not (word := word or word_in(tournament)):
        raise ValueError("A class's code opens nothing by itself. Give the lesson's word or link.")
    return _tournament(address, code, key, chosen, requests.TakePlace(code, word, player, key))


def watch_tournament(
    tournament: str, *, word: str | None = None, **options: Unpack[OptionArguments]
) -> Entering:
    """A class shows its children only to whoever has the lesson's word, or its link."""
    chosen = Options(**options)
    address, code = locate(tournament, chosen.server, _LINK_FIELDS)
    entry = requests.WatchTournament(code, word or word_in(tournament))
    return _tournament(address, code, new_key(), chosen, entry)


@asynccontextmanager
async def _tournament(
    address: Address, code: str | None, key: str, options: Options, entry: requests.Request
) -> AsyncIterator[Tournament]:
    state = TournamentState(code)
    connection = Connection(address, key, options, state)
    async with connection.entered(entry):
        yield Tournament(connection, state, options)
