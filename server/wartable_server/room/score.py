"""The score, and the games that a room keeps. A game is counted by the commit that ends it."""

from collections.abc import Collection

from msgspec.structs import replace

from wartable_engine import Game
from wartable_engine.ending import STOP_REASONS
from wartable_protocol import requests
from wartable_server.document import Context
from wartable_server.room.state import (
    Deal,
    Match,
    Outcome,
    PastGame,
    Room,
    Table,
    Tally,
    host,
    owner,
    require_no_game,
)

KEPT_RESULTS = 50


def reset_score(room: Room, request: requests.ResetScore, context: Context) -> Outcome:
    host(room, context)
    table = started_again(room.table)
    if request.total:
        owner(room, context)
        gone = tuple(replace(each, seat=replace(each.seat, total=0)) for each in table.gone)
        table = replace(table, seats=tuple(replace(s, total=0) for s in table.seats), gone=gone)
    require_no_game(room)
    return room.with_table(table), ()


def started_again(table: Table) -> Table:
    seats = tuple(replace(seat, wins=0, is_champion=False) for seat in table.seats)
    gone = tuple(replace(g, seat=replace(g.seat, wins=0, is_champion=False)) for g in table.gone)
    return replace(table, seats=seats, gone=gone, played=0, is_decided=False)


def count(room: Room, match: Match, stayed: Collection[int], date: int | None) -> Room:
    """`stayed` is the seats that still have the players who were dealt into that game."""
    table, game, result = room.table, match.game, match.game.result
    assert result is not None
    tally = None
    # A tournament keeps its own score.
    if not table.tournament and (game.battles or result.reason != "stopped"):
        seats = {seat.number: seat for seat in table.seats if seat.number in stayed}
        dealt = [seats.get(hand.seat) for hand in game.hands]
        regulars = sum(1 << seat.number for seat in seats.values() if seat.is_regular)
        tally = Tally(
            faces=tuple(seat.face if seat else "" for seat in dealt),
            cards=tuple(hand.held for hand in game.hands),
            winners=result.winners,
            reason=result.reason,
            battles=game.battles,
            people=tuple(seat.person if seat else 0 for seat in dealt),
            in_person=tuple(match.was_in_person(hand.seat) for hand in game.hands),
            ended_at=date,
            is_among_guests=not match.in_person & regulars,
        )
        table = _with_wins(table, seats.keys() & result.winners)
    return replace(room, table=table, past=_kept(as_past(match.deal, game, tally), room.past))


def as_past(deal: Deal, game: Game, tally: Tally | None = None) -> PastGame:
    reason = game.result.reason if game.result else None
    return PastGame(deal, (game.battles, reason) if reason in STOP_REASONS else None, tally)


def _with_wins(table: Table, winners: Collection[int]) -> Table:
    seats = [
        replace(seat, wins=seat.wins + 1, total=seat.total + 1) if seat.number in winners else seat
        for seat in table.seats
    ]
    most = max((seat.wins for seat in seats), default=0)
    leaders = [seat for seat in seats if seat.wins == most]
    first_to = table.settings.first_to
    is_decided = first_to is not None and most >= first_to and len(leaders) == 1
    table = replace(table, seats=tuple(seats), played=table.played + 1, is_decided=is_decided)
    return table.with_seat(replace(leaders[0], is_champion=True)) if is_decided else table


def _kept(latest: PastGame, earlier: tuple[PastGame, ...]) -> tuple[PastGame, ...]:
    """The last two, whose records may be asked for, and the last fifty that counted."""
    games = [latest, *earlier]
    counted = [place for place, game in enumerate(games) if game.tally]
    if len(counted) > KEPT_RESULTS:
        # However long guests play on, they push out no game of the table's own people.
        if _is_among_guests(latest):
            counted = [place for place in counted if _is_among_guests(games[place])]
        games[counted[-1]] = replace(games[counted[-1]], tally=None)
    return (*games[:2], *(game for game in games[2:] if game.tally))


def _is_among_guests(game: PastGame) -> bool:
    return bool(game.tally and game.tally.is_among_guests)
