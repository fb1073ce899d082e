"""Roughly how much memory a document takes while it is open, with its views."""

from wartable_server.room.state import Room
from wartable_server.tournament.state import Tournament

# A person's share of a document is counted beyond this, which a class of 40 stays under.
UNCOUNTED_SHARE_BYTES = 32 * 1024

_PERSON_BYTES = 700
_TABLE_BYTES = 300
# A fifth of what a child's day takes, so that a whole school's year never costs a class its place.
_DAY_BYTES = 38
_PAST_GAME_BYTES = 600
_PAST_SEAT_BYTES = 130


def footprint(document: Room | Tournament) -> int:
    if isinstance(document, Tournament):
        tables = sum(len(played.tables) for played in document.rounds)
        people = len(document.players) + len(document.gone)
        days = sum(len(child.days) for child in document.progress)
        return people * _PERSON_BYTES + tables * _TABLE_BYTES + days * _DAY_BYTES
    people = len(document.table.seats) + len(document.table.gone)
    seats = sum(len(past.deal.players) for past in document.past)
    return people * _PERSON_BYTES + len(document.past) * _PAST_GAME_BYTES + seats * _PAST_SEAT_BYTES
