"""A party: the server counts down and deals the next game, with a salt that a player has given.

The salt is what keeps the deal checkable, so without one the server waits.
"""

from msgspec.structs import replace

from wartable_engine import MIN_SEATS, commitment_of
from wartable_protocol import requests
from wartable_server.document import Context
from wartable_server.room import playing
from wartable_server.room.state import Outcome, Room, Salt, Table, player, require_no_game

# So that whoever opens the table next week does not set off last week's party.
_SALT_KEEPS_S = 600


def next_salt(room: Room, request: requests.NextSalt, context: Context) -> Outcome:
    player(room, context)
    table = room.table
    if table.next_salt or request.commitment != commitment_of(table.next_secret):
        return room, ()
    require_no_game(room)
    return room.with_table(replace(table, next_salt=Salt(request.salt, context.date))), ()


def deal_next(room: Room, context: Context) -> Outcome:
    return playing.deal(room, None, _absent(room.table), context)


def with_countdown(before: Room, room: Room, context: Context) -> Room:
    """After any change to the table: starts or stops the countdown, or notes what is left of it."""
    table, salt = room.table, room.table.next_salt
    if salt is None and table.next_deal_ms is None:
        return room
    is_deserted = not (before.table.has_company and table.has_company)
    if salt and is_deserted and context.date - salt.given_at > _SALT_KEEPS_S:
        salt = None
    left_ms = None
    if salt and (seconds := table.settings.next_game_s) and _is_due(room):
        left_ms = seconds * 1000
        if table.next_deal_ms is not None:
            measured_ms = left_ms if context.countdown_ms is None else context.countdown_ms
            left_ms = min(left_ms, table.next_deal_ms, measured_ms)
    return room.with_table(replace(table, next_salt=salt, next_deal_ms=left_ms))


def _is_due(room: Room) -> bool:
    table, result = room.table, room.match and room.match.game.result
    if not result or result.reason == "stopped" or any(seat.is_champion for seat in table.seats):
        return False
    return table.has_company and len(table.seats) - len(_absent(table)) >= MIN_SEATS


def _absent(table: Table) -> list[int]:
    people = [seat.number for seat in table.seats if seat.keys and not seat.cards_left]
    return [number for number in people if not table.is_connected(number)]
