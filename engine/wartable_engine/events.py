"""What a step tells the table, in the order in which it happens. None holds a hidden card."""

from dataclasses import dataclass

from wartable_engine.state import Play


@dataclass(frozen=True, slots=True)
class Reshuffled:
    """This seat's won pile became its deck."""

    seat: int


@dataclass(frozen=True, slots=True)
class Revealed:
    cards: tuple[Play, ...]


@dataclass(frozen=True, slots=True)
class Forfeited:
    """This seat had too few cards for a war, and they joined the pot."""

    seat: int
    count: int


@dataclass(frozen=True, slots=True)
class War:
    """These seats, and only these, fight the next step."""

    seats: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Taken:
    """The pot, lowest card first, which says nothing of the order in which they come back."""

    seat: int
    cards: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Carried:
    """Nobody could take the pot, so it stays in the middle."""


@dataclass(frozen=True, slots=True)
class Out:
    seat: int


@dataclass(frozen=True, slots=True)
class Ended:
    winners: tuple[int, ...]
    reason: str


Event = Reshuffled | Revealed | Forfeited | War | Taken | Carried | Out | Ended
