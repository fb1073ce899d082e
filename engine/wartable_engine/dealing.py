"""How a game begins."""

from collections.abc import Mapping, Sequence

from wartable_engine.cards import pack_of
from wartable_engine.rules import MAX_SEATS, MIN_SEATS, Rules
from wartable_engine.shuffle import shuffled
from wartable_engine.state import Game, Hand


def deal(rules: Rules, seats: Sequence[int], seed: bytes) -> Game:
    """Shuffle the pack and deal it one card at a time, from the lowest seat."""
    check_seats(seats)
    cards = shuffled(pack_of(rules), seed, step=0, seat=0)
    dealt = len(cards) if rules.deal == "all" else len(cards) - len(cards) % len(seats)
    decks = {seat: cards[turn : dealt : len(seats)] for turn, seat in enumerate(sorted(seats))}
    return game_of(rules, decks, seed, aside=cards[dealt:])


def game_of(rules: Rules, decks: Mapping[int, bytes], seed: bytes, aside: bytes = b"") -> Game:
    """A new game in which each seat holds the deck given for it."""
    seats = tuple(sorted(decks))
    hands = tuple(Hand(seat, decks[seat], won=b"", out_at=None) for seat in seats)
    return Game(
        rules, seed, hands, b"", aside, table=(), fighting=seats, battles=0, steps=0, result=None
    )


def check_seats(seats: Sequence[int]) -> None:
    if len(seats) < MIN_SEATS or len(set(seats) & set(range(MAX_SEATS))) != len(seats):
        raise ValueError(
            f"A game needs {MIN_SEATS} or more different seats, numbered 0 to {MAX_SEATS - 1}."
        )
