"""How a game ends: who has won, and everyone's place."""

from collections.abc import Sequence
from itertools import groupby

from wartable_engine.events import Ended, Event
from wartable_engine.state import Game, Hand, Result

STOP_REASONS = ("time_limit", "stopped")


def stop(game: Game, reason: str) -> tuple[Game, tuple[Event, ...]]:
    """Cut a game short between battles. The engine has no clock, so time is the caller's."""
    if reason not in STOP_REASONS:
        raise ValueError(f"The reason for a stop is {' or '.join(STOP_REASONS)}.")
    if game.result or game.table:
        raise ValueError("Only a running game can be stopped, and not during a war.")
    return end_by_count(game, reason, ())


def end_by_count(
    game: Game, reason: str, events: Sequence[Event]
) -> tuple[Game, tuple[Event, ...]]:
    most = max(hand.held for hand in game.hands)
    return end(game, tuple(hand.seat for hand in game.hands if hand.held == most), reason, events)


def end(
    game: Game, winners: tuple[int, ...], reason: str, events: Sequence[Event]
) -> tuple[Game, tuple[Event, ...]]:
    others = sorted((hand for hand in game.hands if hand.seat not in winners), key=_standing)
    places = [tuple(hand.seat for hand in equals) for _, equals in groupby(others, _standing)]
    result = Result(winners, reason, (winners, *places))
    return game._replace(fighting=(), result=result), (*events, Ended(winners, reason))


def _standing(hand: Hand) -> tuple[int, int]:
    """Sorts the best first: by cards held and, among those with none, the latest out."""
    return -hand.held, 0 if hand.held else -(hand.out_at or 0)
