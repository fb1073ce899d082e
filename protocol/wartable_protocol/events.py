"""What happened in an update, in the order in which an update lists it."""

from collections.abc import Sequence

from wartable_protocol.views import ShownCard, View


class Event(View, frozen=True, tag_field="type"):
    pass


class Dealt(Event, frozen=True, tag="dealt"):
    pass


class Flipped(Event, frozen=True, tag="flipped"):
    seat: int


class Reshuffled(Event, frozen=True, tag="reshuffled"):
    seat: int


class Revealed(Event, frozen=True, tag="revealed"):
    step: int
    cards: Sequence[ShownCard]


class Forfeited(Event, frozen=True, tag="forfeited"):
    seat: int
    count: int


class War(Event, frozen=True, tag="war"):
    seats: Sequence[int]


class Taken(Event, frozen=True, tag="taken"):
    seat: int
    cards: Sequence[str]


class Carried(Event, frozen=True, tag="carried"):
    pass


class Out(Event, frozen=True, tag="out"):
    seat: int


class Ended(Event, frozen=True, tag="ended"):
    winners: Sequence[int]
    reason: str


AnyEvent = Dealt | Flipped | Reshuffled | Revealed | Forfeited | War | Taken | Carried | Out | Ended
