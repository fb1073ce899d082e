"""A game at one moment. These are tuples because every step makes new ones."""

from typing import NamedTuple

from wartable_engine.rules import Rules


class Hand(NamedTuple):
    seat: int
    deck: bytes  # A byte a card, top first.
    won: bytes
    out_at: int | None  # The battle that knocked it out.

    @property
    def held(self) -> int:
        return len(self.deck) + len(self.won)


class Play(NamedTuple):
    """What a seat turned up, and how many cards went face down beneath it."""

    seat: int
    card: str  # Several are spelt as in a record's digest, "7H+5C".
    down: int

    @property
    def face_up(self) -> tuple[str, ...]:
        """Each of its face-up cards, in the order drawn."""
        return tuple(self.card.split("+"))


class Result(NamedTuple):
    winners: tuple[int, ...]
    reason: str
    places: tuple[tuple[int, ...], ...]  # Best first. Equals share a place.


class Game(NamedTuple):
    rules: Rules
    seed: bytes
    hands: tuple[Hand, ...]  # By seat number, which may have holes.
    pot: bytes
    aside: bytes
    table: tuple[Play, ...]  # What the unfinished battle has shown: empty unless in a war.
    fighting: tuple[int, ...]  # The seats that lay cards in the next step.
    battles: int  # Finished so far, as are the steps.
    steps: int
    result: Result | None
