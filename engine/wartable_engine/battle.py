"""One step of a battle: lay cards, compare them, then go to war or take the pot.

The helpers work on the step's own `hands` and `events`. The game that came in never changes.
"""

from wartable_engine.cards import CARDS, lowest_first, names_of, stack_of
from wartable_engine.ending import end, end_by_count
from wartable_engine.events import (
    Carried,
    Event,
    Forfeited,
    Out,
    Reshuffled,
    Revealed,
    Taken,
    War,
)
from wartable_engine.rules import Rules
from wartable_engine.shuffle import shuffled
from wartable_engine.state import Game, Hand, Play

Hands = dict[int, Hand]

# `_new(Hand, fields)` is `Hand(*fields)` at half the cost, for the tuples that every step makes.
_new = tuple.__new__


def step(game: Game) -> tuple[Game, tuple[Event, ...]]:
    """Everyone in the fight lays cards. Returns the next game, and what happened."""
    rules, seed, before, pot, aside, table, fighting, battles, steps, result = game
    if result:
        raise ValueError("The game is over.")
    comparison = rules.comparison
    cards_up, worth = comparison.cards_up, comparison.worth
    hands: Hands = {}
    events: list[Event] = []

    plays: list[Play] = []
    worths = []
    may_be_out = bool(table)  # Only a tie or a spent deck can change who is fighting.
    for hand in before:
        seat, deck, won, _ = hand
        if seat not in fighting:
            hands[seat] = hand
            continue
        down = min(rules.face_down, _playable(hand, rules) - cards_up) if table else 0
        laid = down + cards_up
        if len(deck) < laid + cards_up:
            if len(deck) < laid:
                deck, won = deck + shuffled(won, seed, steps + 1, seat), b""
                events.append(Reshuffled(seat))
            may_be_out |= len(won) < cards_up or rules.mode == "quick"
        up = deck[down:laid]
        shown = CARDS[up[0]] if cards_up == 1 else "+".join(names_of(up))
        plays.append(_new(Play, (seat, shown, down)))
        worths.append(worth(up))
        pot += deck[:laid] if down else up
        hands[seat] = _new(Hand, (seat, deck[laid:], won, None))
    events.append(Revealed(tuple(plays)))

    winning = comparison.best(worths)
    if worths.count(winning) == 1:
        leaders = contenders = [fighting[worths.index(winning)]]
    else:
        may_be_out = True
        leaders = [seat for seat, each in zip(fighting, worths, strict=True) if each == winning]
        if rules.short_war == "last_card":
            contenders = [seat for seat in leaders if _playable(hands[seat], rules) >= cards_up]
        else:
            contenders = _fit_for_full_war(leaders, hands, rules)
            for seat in leaders:
                if seat not in contenders:
                    pot += _forfeit(seat, rules, hands, events)

    if len(contenders) > 1:
        table += tuple(plays)
        fighting = tuple(contenders)
        events.append(War(fighting))
    else:
        if contenders:
            _take(contenders[0], pot, game, hands, events)
            pot = b""
        else:
            events.append(Carried())
        table = ()
        battles += 1
        if may_be_out:
            fighting = _knock_out(battles, rules, hands, events)
        if pot and len(fighting) == 1 and rules.mode == "classic":
            _take(fighting[0], pot, game, hands, events)
            pot = b""

    after = tuple(hands.values())
    game = _new(Game, (rules, seed, after, pot, aside, table, fighting, battles, steps + 1, None))
    if len(fighting) < 2:
        if rules.mode == "quick":
            return end_by_count(game, "deck_played", events)
        # If nobody has a card left, the seats of the last tie share a draw.
        return end(game, fighting or tuple(leaders), "last_standing", events)
    if battles == rules.battle_limit:
        return end_by_count(game, "battle_limit", events)
    return game, tuple(events)


def best_seats(plays: tuple[Play, ...], rules: Rules) -> list[int]:
    """The seats whose face-up cards win. Several are a tie."""
    worths = [rules.comparison.worth(stack_of(play.face_up)) for play in plays]
    winning = rules.comparison.best(worths)
    return [play.seat for play, each in zip(plays, worths, strict=True) if each == winning]


def _fit_for_full_war(tied: list[int], hands: Hands, rules: Rules) -> list[int]:
    """The tied seats that can fight or, failing any, the one with strictly the most cards."""
    needed = rules.comparison.cards_up + rules.face_down
    counts = {seat: _playable(hands[seat], rules) for seat in tied}
    if able := [seat for seat in tied if counts[seat] >= needed]:
        return able
    richest = [seat for seat in tied if counts[seat] == max(counts.values())]
    return richest if len(richest) == 1 else []


def _forfeit(seat: int, rules: Rules, hands: Hands, events: list[Event]) -> bytes:
    _, deck, won, _ = hands[seat]
    lost, kept = (deck, won) if rules.mode == "quick" else (deck + won, b"")
    if lost:
        hands[seat] = Hand(seat, b"", kept, None)
        events.append(Forfeited(seat, len(lost)))
    return lost


def _take(seat: int, pot: bytes, game: Game, hands: Hands, events: list[Event]) -> None:
    rules = game.rules
    _, deck, won, _ = hands[seat]
    if rules.won_cards == "under" and rules.mode == "classic":
        deck += shuffled(pot, game.seed, game.steps + 1, seat)
    else:
        won += pot
    hands[seat] = _new(Hand, (seat, deck, won, None))
    events.append(Taken(seat, lowest_first(pot, rules.pack)))


def _knock_out(battle: int, rules: Rules, hands: Hands, events: list[Event]) -> tuple[int, ...]:
    """Seats with too few cards to turn up are out. Returns the others."""
    standing: tuple[int, ...] = ()
    for seat, hand in hands.items():
        if _playable(hand, rules) >= rules.comparison.cards_up:
            standing += (seat,)
        elif hand.out_at is None:
            hands[seat] = hand._replace(out_at=battle)
            events.append(Out(seat))
    return standing


def _playable(hand: Hand, rules: Rules) -> int:
    """In a quick game the won pile is only a score."""
    return len(hand.deck) if rules.mode == "quick" else len(hand.deck) + len(hand.won)
