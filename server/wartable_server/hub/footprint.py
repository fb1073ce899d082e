"""Roughly how much memory a document takes while it is open, with its views."""

from wartable_server.room.state import Room
from wartable_server.tournament.state import Tournament

# A person's share of a document is counted beyond this, which a class of 40 stays under.
UNCOUNTED_SHARE_BYTES = 32 * 1024

_PERSON_BYTES = 700
_TABLE_BYTES = 300
_PAST_GAME_BYTES = 600
_PAST_SEAT_BYTES = 130


def footprint(document: Room | Tournament) -> int:
    """A class's answers are left out: they take real lessons, and must never cost it its place."""
    if isinstance(document, Tournament):
        tables = sum(len(played.tables) for played in document.rounds)
        return (len(document.players) + len(document.gone)) * _PERSON_BYTES + tables * _TABLE_BYTES
    people = len(document.table.seats) + len(document.table.gone)
    seats = sum(len(past.deal.players) for past in document.past)
    return people * _PERSON_BYTES + len(document.past) * _PAST_GAME_BYTES + seats * _PAST_SEAT_BYTES
