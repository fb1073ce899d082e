"""The score, and the games that a room keeps. A game is counted by the commit that ends it."""

from collections.abc import Collection

from msgspec.structs import replace

from wartable_engine import Game
from wartable_engine.ending import STOP_REASONS
from wartable_protocol import requests
from wartable_server.document import Context
from wartable_server.room.state import (
    Deal,
    Outcome,
    PastGame,
    Room,
    Table,
    Tally,
    host,
    require_no_game,
)

KEPT_RESULTS = 50


def reset_score(room: Room, request: requests.ResetScore, context: Context) -> Outcome:
    host(room, context)
    require_no_game(room)
    return room.with_table(started_again(room.table)), ()


def started_again(table: Table) -> Table:
    seats = tuple(replace(seat, wins=0, is_champion=False) for seat in table.seats)
    return replace(table, seats=seats, played=0, is_decided=False)


def count(room: Room, deal: Deal, game: Game, stayed: Collection[int]) -> Room:
    """`stayed` is the seats that still have the players who were dealt into that game."""
    table, result = room.table, game.result
    assert result is not None
    tally = None
    # A tournament keeps its own score.
    if not table.tournament and (game.battles or result.reason != "stopped"):
        faces = {seat.number: seat.face for seat in table.seats if seat.number in stayed}
        tally = Tally(
            faces=tuple(faces.get(hand.seat, "") for hand in game.hands),
            cards=tuple(hand.held for hand in game.hands),
            winners=result.winners,
            reason=result.reason,
            battles=game.battles,
        )
        table = _with_wins(table, faces.keys() & result.winners)
    return replace(room, table=table, past=_kept(as_past(deal, game, tally), *room.past))


def as_past(deal: Deal, game: Game, tally: Tally | None = None) -> PastGame:
    reason = game.result.reason if game.result else None
    return PastGame(deal, (game.battles, reason) if reason in STOP_REASONS else None, tally)


def _with_wins(table: Table, winners: Collection[int]) -> Table:
    seats = [replace(seat, wins=seat.wins + (seat.number in winners)) for seat in table.seats]
    most = max((seat.wins for seat in seats), default=0)
    leaders = [seat for seat in seats if seat.wins == most]
    first_to = table.settings.first_to
    is_decided = first_to is not None and most >= first_to and len(leaders) == 1
    table = replace(table, seats=tuple(seats), played=table.played + 1, is_decided=is_decided)
    return table.with_seat(replace(leaders[0], is_champion=True)) if is_decided else table


def _kept(*games: PastGame) -> tuple[PastGame, ...]:
    """The latest two, whose records may be asked for, and the latest that counted."""
    counted = {game.deal.number for game in [game for game in games if game.tally][:KEPT_RESULTS]}
    return games[:2] + tuple(game for game in games[2:] if game.deal.number in counted)
