"""One step of a battle: lay cards, compare them, then go to war or take the pot.

The helpers work on the step's own `hands` and `events`. The game that came in never changes.
"""

from wartable_engine.cards import CARDS, STRENGTHS, lowest_first
from wartable_engine.duel import plain_duel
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


def step(game: Game) -> tuple[Game, tuple[Event, ...]]:
    """Everyone in the fight lays cards. Returns the next game, and what happened."""
    return plain_duel(game) or full_step(game)


def full_step(game: Game) -> tuple[Game, tuple[Event, ...]]:
    rules, seed, before, pot, aside, table, _, battles, steps, result = game
    if result:
        raise ValueError("The game is over.")
    hands = {hand.seat: hand for hand in before}
    events: list[Event] = []

    plays, laid = _lay(game, hands, events)
    pot += laid
    leaders = contenders = highest(plays, rules)
    if len(leaders) > 1:
        contenders = _able_to_go_on(leaders, hands, rules)
        for seat in leaders:
            if seat not in contenders:
                pot += _forfeit(seat, rules, hands, events)

    if len(contenders) > 1:
        table += plays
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
        fighting = _knock_out(battles, rules, hands, events)
        if len(fighting) == 1 and pot and rules.mode == "classic":
            _take(fighting[0], pot, game, hands, events)
            pot = b""

    after = tuple(hands.values())
    game = Game(rules, seed, after, pot, aside, table, fighting, battles, steps + 1, None)
    if len(fighting) < 2 and rules.mode == "classic":
        # If nobody has a card left, the seats of the last tie share a draw.
        return end(game, fighting or tuple(leaders), "last_standing", events)
    if len(fighting) < 2:
        return end_by_count(game, "deck_played", events)
    if battles == rules.battle_limit:
        return end_by_count(game, "battle_limit", events)
    return game, tuple(events)


def _lay(game: Game, hands: Hands, events: list[Event]) -> tuple[tuple[Play, ...], bytes]:
    """Returns the face-up cards, and every card laid."""
    plays: tuple[Play, ...] = ()
    laid = b""
    for seat in game.fighting:
        hand = hands[seat]
        deck, won = hand.deck, hand.won
        down = min(game.rules.face_down, _playable(hand, game.rules) - 1) if game.table else 0
        if len(deck) <= down:
            deck, won = deck + shuffled(won, game.seed, game.steps + 1, seat), b""
            events.append(Reshuffled(seat))
        plays += (Play(seat, CARDS[deck[down]], down),)
        laid += deck[: down + 1]
        hands[seat] = Hand(seat, deck[down + 1 :], won, None)
    events.append(Revealed(plays))
    return plays, laid


def highest(plays: tuple[Play, ...], rules: Rules) -> list[int]:
    """The seats that show the highest card."""
    strengths = STRENGTHS[rules.pack]
    best, leaders = -1, []
    for play in plays:
        strength = strengths[play.card[0]]
        if strength > best:
            best, leaders = strength, [play.seat]
        elif strength == best:
            leaders.append(play.seat)
    if rules.twos_beat_aces and best == strengths["A"]:
        return [play.seat for play in plays if play.card[0] == "2"] or leaders
    return leaders


def _able_to_go_on(tied: list[int], hands: Hands, rules: Rules) -> list[int]:
    """The tied seats that can fight or, failing any, the one with strictly the most cards."""
    needed = rules.face_down + 1 if rules.short_war == "lose" else 1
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
    rules, deck, won = game.rules, hands[seat].deck, hands[seat].won
    if rules.won_cards == "under" and rules.mode == "classic":
        deck += shuffled(pot, game.seed, game.steps + 1, seat)
    else:
        won += pot
    hands[seat] = Hand(seat, deck, won, None)
    events.append(Taken(seat, lowest_first(pot, rules)))


def _knock_out(battle: int, rules: Rules, hands: Hands, events: list[Event]) -> tuple[int, ...]:
    """Seats with nothing to play are out. Returns the others."""
    standing: tuple[int, ...] = ()
    for seat, hand in hands.items():
        if hand.deck or _playable(hand, rules):
            standing += (seat,)
        elif hand.out_at is None:
            hands[seat] = hand._replace(out_at=battle)
            events.append(Out(seat))
    return standing


def _playable(hand: Hand, rules: Rules) -> int:
    """In a quick game the won pile is only a score."""
    return len(hand.deck) if rules.mode == "quick" else hand.held
