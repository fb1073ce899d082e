"""The one place that decides what leaves the server.

War has no private hands, so there is one view for all. Decks go out as counts. Keys never go out,
and a deal's secret only with its result.
"""

from dataclasses import asdict

import wartable_engine as engine
from wartable_protocol import events as public
from wartable_protocol.events import AnyEvent
from wartable_protocol.fields import claim_ticket
from wartable_protocol.messages import Update, Welcome
from wartable_protocol.views import (
    ClaimView,
    GameView,
    PlayerView,
    ResultView,
    RoomView,
    SeatView,
    ShownCard,
    TournamentLink,
)
from wartable_server.room.state import Room, awaited


def welcome(room: Room, seat: int | None) -> Welcome:
    return Welcome(seat, room.seq, room_view(room), game_view(room))


def update(before: Room, after: Room, events: tuple[AnyEvent, ...]) -> Update | None:
    """What to tell everyone of a change, or None if it does not show."""
    room = game = None
    is_new_table = after.table is not before.table
    if is_new_table and (view := room_view(after)) != room_view(before):
        room = view
    if after.match is not before.match or (is_new_table and game_view(after) != game_view(before)):
        game = game_view(after)
    return Update(before.seq + 1, events, room, game) if room or game else None


def room_view(room: Room) -> RoomView:
    table, slot = room.table, room.table.tournament
    return RoomView(
        code=table.code,
        phase=room.phase,
        host=table.host,
        rules=asdict(table.rules),
        settings=asdict(table.settings),
        commitment=engine.commitment_of(table.next_secret),
        seats=[
            SeatView(s.number, s.name, not s.key, table.is_connected(s.number), s.covered, s.auto)
            for s in table.seats
        ],
        claims=[ClaimView(c.seat, c.name, claim_ticket(c.key)) for c in table.claims],
        tournament=TournamentLink(slot.code, slot.round, slot.table, slot.friendly)
        if slot
        else None,
    )


def game_view(room: Room) -> GameView | None:
    match = room.match
    if match is None:
        return None
    deal, game, leavers = match.deal, match.game, room.table.extras.leavers
    time_limit_s = deal.rules.time_limit
    return GameView(
        number=deal.number,
        step=match.step,
        battle=game.battles,
        waiting=[seat for seat in game.fighting if seat not in match.flipped],
        pot=len(game.pot),
        aside=len(game.aside),
        table=[ShownCard(*play) for play in game.table],
        players=[
            PlayerView(
                seat, name, len(deck), len(won), out_at is not None, (deal.number, seat) in leavers
            )
            for (seat, deck, won, out_at), (_, name) in zip(game.hands, deal.players, strict=True)
        ],
        time_left_ms=time_limit_s and max(0, time_limit_s * 1000 - match.played_ms),
        commitment=deal.commitment,
        salt=deal.salt,
        result=ResultView(*game.result, deal.secret) if game.result else None,
        finishing=match.finishing,
        fighting=game.fighting,
        awaited=awaited(room.table, match),
    )


def public_events(events: tuple[engine.Event, ...], step: int) -> tuple[AnyEvent, ...]:
    return tuple([_public_event(event, step) for event in events])


def _public_event(event: engine.Event, step: int) -> AnyEvent:
    match event:
        case engine.Revealed():
            return public.Revealed(step, [ShownCard(*play) for play in event.cards])
        case engine.Taken():
            return public.Taken(event.seat, event.cards)
        case engine.Reshuffled():
            return public.Reshuffled(event.seat)
        case engine.War():
            return public.War(event.seats)
        case engine.Forfeited():
            return public.Forfeited(event.seat, event.count)
        case engine.Carried():
            return public.Carried()
        case engine.Out():
            return public.Out(event.seat)
        case engine.Ended():
            return public.Ended(event.winners, event.reason)
