"""At a lesson's table, each reveal is a question for whoever turned cards up in it."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from wartable_client.sdk.comparing import best_seats, worth_of
from wartable_protocol.views import ShownCard

_ASKS_WHO_WINS = ("card", "fraction")


@dataclass(frozen=True, slots=True)
class Question:
    step: int
    seat: int  # Who is asked.
    cards: Sequence[ShownCard]  # Everyone's.
    rules: Mapping[str, Any]

    @property
    def solution(self) -> int | None:
        """The worth of the seat's own cards or else the seat that wins, with None for a tie."""
        if self.rules["compare"] in _ASKS_WHO_WINS:
            best = best_seats(self.cards, self.rules)
            return best[0] if len(best) == 1 else None
        own = next(shown for shown in self.cards if shown.seat == self.seat)
        return int(worth_of(own, self.rules))


Answerer = Callable[[Question], int | Awaitable[int | None] | None]
