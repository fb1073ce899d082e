"""Play many games on the engine, over all cores, and count what happened."""

from collections import Counter
from collections.abc import Generator
from dataclasses import dataclass, field
from functools import partial

from wartable_client.cli.simulate_workers import map_in_workers
from wartable_engine import Event, Game, Revealed, Rules, Taken, deal, seed_of, step
from wartable_engine.battle import best_seats
from wartable_engine.dealing import game_of
from wartable_engine.shuffle import shuffled

_GAMES_PER_BATCH = 100


@dataclass(frozen=True, slots=True)
class Study:
    """What to play. Game number n is the same game wherever and whenever it is played."""

    rules: Rules
    players: int
    seed: str
    hands: tuple[bytes, ...] = ()  # In place of a deal.
    shuffle_hands: bool = False
    textbook: bool = False  # Pots go under the deck unshuffled.


@dataclass(slots=True)
class Tally:
    """Whole numbers only, so that the order in which batches are added cannot matter."""

    lengths: Counter[int] = field(default_factory=Counter)  # Finished games, by their battles.
    wins: Counter[int] = field(default_factory=Counter)  # Games won alone, by seat.
    wars: int = 0
    draws: int = 0
    loops: int = 0

    @property
    def games(self) -> int:
        return self.lengths.total() + self.loops

    def add(self, other: "Tally") -> None:
        self.lengths += other.lengths
        self.wins += other.wins
        self.wars += other.wars
        self.draws += other.draws
        self.loops += other.loops


def play_batches(study: Study, games: int, workers: int) -> Generator[Tally, None, None]:
    starts = range(0, games, _GAMES_PER_BATCH)
    batches = (range(start, min(start + _GAMES_PER_BATCH, games)) for start in starts)
    workers = min(workers, len(starts))
    if workers == 1:
        yield from map(partial(play_games, study), batches)
    else:
        yield from map_in_workers(partial(play_games, study), batches, workers)


def play_games(study: Study, numbers: range) -> Tally:
    tally = Tally()
    for number in numbers:
        game, wars = _opening(study, number), 0
        textbook = _Textbook() if study.textbook else None
        while not game.result and not (textbook and textbook.is_repeat(game)):
            game, events = textbook.step(game) if textbook else step(game)
            wars += _was_tie(events, study.rules)
        if not game.result:
            tally.loops += 1
            continue
        tally.lengths[game.battles] += 1
        tally.wars += wars
        if len(game.result.winners) == 1:
            tally.wins[game.result.winners[0]] += 1
        else:
            tally.draws += 1
    return tally


def _opening(study: Study, number: int) -> Game:
    seed = seed_of(study.seed, str(number))
    if not study.hands:
        return deal(study.rules, range(study.players), seed)
    decks = {
        seat: shuffled(hand, seed, step=0, seat=seat) if study.shuffle_hands else hand
        for seat, hand in enumerate(study.hands)
    }
    return game_of(study.rules, decks, seed)


def _was_tie(events: tuple[Event, ...], rules: Rules) -> bool:
    """Published figures count every tie for the pot as a war, whether or not it was fought."""
    for event in events:
        if isinstance(event, Revealed):
            return len(best_seats(event.cards, rules)) > 1
    return False


class _Textbook:
    """Plays one game with no shuffling, by putting each pot that the engine took back in order."""

    def __init__(self) -> None:
        self._positions: set[tuple[bytes, ...]] = set()
        self._pickup_order = b""

    def is_repeat(self, game: Game) -> bool:
        if game.pot:
            return False
        position = tuple([hand.deck for hand in game.hands])
        is_repeat = position in self._positions
        self._positions.add(position)
        return is_repeat

    def step(self, game: Game) -> tuple[Game, tuple[Event, ...]]:
        if not game.pot:
            # Cards leave a deck from the top, so this is seat by seat, each in the order laid.
            self._pickup_order = b"".join([hand.deck for hand in game.hands])
        game, events = step(game)
        for event in events:
            if isinstance(event, Taken) and game.rules.mode == "classic":
                game = self._unshuffled(game, event.seat, len(event.cards))
        return game, events

    def _unshuffled(self, game: Game, taker: int, taken: int) -> Game:
        hands = list(game.hands)
        kept, pot = hands[taker].deck[:-taken], hands[taker].deck[-taken:]
        deck = kept + bytes(sorted(pot, key=self._pickup_order.index))
        hands[taker] = hands[taker]._replace(deck=deck)
        return game._replace(hands=tuple(hands))
