"""A request that is declared can be decoded, and reaches the one handler that is meant for it."""

from typing import get_args, get_type_hints

import pytest

from wartable_protocol import requests
from wartable_server.room import apply as room
from wartable_server.room import tournament_table
from wartable_server.tournament import apply as tournament

DECLARED = [
    kind
    for kind in vars(requests).values()
    if isinstance(kind, type) and issubclass(kind, requests.Request) and kind.__struct_config__.tag
    if kind is not requests.Request and not kind.__name__.startswith("_")
]
ROUTES = {
    "opens a room": room.OPENERS,
    "room": room.HANDLERS,
    "opens a tournament": [requests.CreateTournament],
    "tournament": tournament.HANDLERS,
    "answered by the hub, with nothing stored": [requests.Ping, requests.Emote],
}
TABLES = (
    *(room.OPENERS, room.HANDLERS, room.REPLIES, tournament_table.HANDLERS),
    *(tournament.HANDLERS, tournament.REPLIES),
)


def test_every_request_is_in_the_union_that_is_decoded():
    assert set(DECLARED) == set(get_args(requests.AnyRequest))


@pytest.mark.parametrize("kind", DECLARED)
def test_every_request_has_one_route(kind):
    routes = [name for name, kinds in ROUTES.items() if kind in kinds]
    if kind in (requests.Leave, requests.HandBack, requests.Erase):  # Wherever its sender is.
        assert routes == ["room", "tournament"]
    else:
        assert len(routes) == 1, routes
        assert ("tournament" in routes[0]) == issubclass(kind, requests.TournamentRequest)


def test_every_handler_takes_the_request_that_it_is_listed_for():
    """The tables hold any callable, so the type checker cannot see this."""
    for table in TABLES:
        for kind, handler in table.items():
            takes = list(get_type_hints(handler).values())[0 if table is room.OPENERS else 1]
            assert issubclass(kind, takes), f"{handler.__name__} is listed for {kind.__name__}"


def test_replies_and_a_tables_own_handlers_are_for_requests_that_get_there():
    assert room.REPLIES.keys() <= room.HANDLERS.keys()
    assert tournament.REPLIES.keys() <= tournament.HANDLERS.keys()
    assert tournament_table.HANDLERS.keys() <= room.HANDLERS.keys() | room.OPENERS.keys()
