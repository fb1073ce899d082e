"""The one place that decides what leaves the server.

War has no private hands, so there is one view for all. Decks go out as counts. Keys never go out,
and a deal's secret only with its result.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import filterfalse, starmap

from msgspec import to_builtins

import wartable_engine as engine
from wartable_protocol import events as public
from wartable_protocol import requests
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.events import AnyEvent
from wartable_protocol.fields import hash_key, public_id
from wartable_protocol.messages import PastResults, Peeked, Queued, Update, Welcome
from wartable_protocol.people import GIVEN_NAME, WALTER_FACE
from wartable_protocol.views import (
    ClaimView,
    FinalHand,
    GameView,
    GoneView,
    KeyView,
    PastResult,
    PlayerView,
    ResultView,
    RoomView,
    SeatView,
    ShownCard,
    TournamentLink,
    WaiterView,
)
from wartable_server import naming
from wartable_server.plain_options import as_map
from wartable_server.room.state import Claim, Deal, Gone, Room, Seat, Table, Tally, awaited

# Every update of a game repeats it.
_commitment_of = lru_cache(maxsize=10_000)(engine.commitment_of)

# From each of the engine's events but the two that every step has.
_PUBLIC: dict[type, Callable[..., AnyEvent]] = {
    engine.Reshuffled: lambda event: public.Reshuffled(event.seat),
    engine.War: lambda event: public.War(event.seats),
    engine.Forfeited: lambda event: public.Forfeited(event.seat, event.count),
    engine.Carried: lambda _: public.Carried(),
    engine.Out: lambda event: public.Out(event.seat),
    engine.Ended: lambda event: public.Ended(event.winners, event.reason),
}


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
        rules=as_map(table.rules),  # to_builtins leaves out a rule that was not stored.
        settings=to_builtins(table.settings),
        commitment=engine.commitment_of(table.next_secret),
        seats=[_seat_view(room, seat) for seat in table.seats],
        claims=[_claim_view(table, claim) for claim in table.claims],
        played=table.played,
        queue=[WaiterView(waiter.name, waiter.face, waiter.is_admitted) for waiter in table.queue],
        champion=next((seat.number for seat in table.seats if seat.is_champion), None),
        tournament=TournamentLink(
            slot.code, slot.round, slot.table, slot.friendly, room.quiz is not None
        )
        if slot
        else None,
        next_salt=table.next_salt.text if table.next_salt else None,
        next_deal_ms=table.next_deal_ms,
        owner=table.in_charge,
        absent_owner=None if table.acting_owner is None else table.owner,
        unattended=room.is_unattended,
        gone=[_gone_view(table, each) for each in table.gone],
        keep_days=table.kept.days,
    )


def game_view(room: Room) -> GameView | None:
    match = room.match
    if match is None:
        return None
    deal, leavers = match.deal, room.table.leavers
    rules, _, hands, pot, aside, shown, fighting, battles, _, result = match.game
    players: list[PlayerView] = []
    for seat, deck, won, out_at in hands:
        _, name = deal.players[len(players)]
        players.append(
            PlayerView(seat, name, len(deck), len(won), out_at is not None, seat in leavers)
        )
    waiting = list(filterfalse(match.flipped.__contains__, fighting) if match.flipped else fighting)
    time_left_ms = rules.time_limit and max(0, rules.time_limit * 1000 - match.played_ms)
    return GameView(  # By position, since so many keywords are slow to match.
        deal.number,
        match.step,
        battles,
        waiting,
        len(pot),
        len(aside),
        _shown(shown) if shown else [],
        players,
        time_left_ms,
        _commitment_of(deal.secret),
        deal.salt,
        ResultView(*result, deal.secret) if result else None,
        match.finishing,
        fighting,
        awaited(room.table, match),
    )


def results(room: Room, request: requests.Results) -> PastResults:
    return PastResults([_past_result(each.deal, each.tally) for each in room.past if each.tally])


def peeked(room: Room, request: requests.Peek) -> Peeked:
    seat, _, face = _place_of(room.table, hash_key(request.key))
    return Peeked(room_view(room), seat, face)


def queued(room: Room, request: requests.Queue) -> Queued:
    _, name, face = _place_of(room.table, hash_key(request.key))
    return Queued(name, face)


def public_events(
    events: tuple[engine.Event, ...], step: int, told: tuple[AnyEvent, ...] = ()
) -> tuple[AnyEvent, ...]:
    """After those that are `told` already."""
    for event in events:
        if type(event) is engine.Revealed:
            told += (public.Revealed(step, _shown(event.cards)),)
        elif type(event) is engine.Taken:
            told += (public.Taken(event.seat, event.cards),)
        else:
            told += (_PUBLIC[type(event)](event),)
    return told


def _shown(plays: tuple[engine.Play, ...]) -> list[ShownCard]:
    if "+" not in plays[0].card:  # One card each, which is nearly every step.
        return [*starmap(ShownCard, plays)]
    return [ShownCard(play.seat, play.face_up[0], play.down, play.face_up) for play in plays]


def _seat_view(room: Room, seat: Seat) -> SeatView:
    return SeatView(
        seat=seat.number,
        name=seat.name,
        walter=not seat.keys,
        connected=room.table.is_connected(seat.number),
        covered=seat.covered,
        auto=seat.auto,
        face=seat.face,
        wins=seat.wins,
        claimed=bool(seat.claimed) and len(seat.keys) > 1,
        total=seat.total,
        regular=room.is_regular(seat),
        cards_left=seat.cards_left,
        keys=[KeyView(public_id(key), seat.is_on_trial(key)) for key in seat.keys],
        person=seat.person,
        emote=seat.emote,
    )


def _gone_view(table: Table, gone: Gone) -> GoneView:
    name, face, keys = gone.seat.name, gone.seat.face, gone.seat.keys
    if keys and table.settings.given_names and not GIVEN_NAME.fullmatch(name):
        name = naming.given_name(face, (), keys[0])
    return GoneView(gone.id, name, face, any(key in table.banned for key in keys))


def _claim_view(table: Table, claim: Claim) -> ClaimView:
    seat = table.seat_at(claim.seat)
    name = seat.name if seat and table.settings.given_names else claim.name
    return ClaimView(claim.seat, name, public_id(claim.key), claim.pictures)


def _past_result(deal: Deal, tally: Tally) -> PastResult:
    unknown = [None] * len(deal.players)
    hands = zip(
        deal.players,
        tally.faces,
        tally.cards,
        tally.people or unknown,
        tally.in_person or unknown,
        strict=True,
    )
    players = [
        FinalHand(*player, face or WALTER_FACE, cards, person, in_person)
        for player, face, cards, person, in_person in hands
    ]
    return PastResult(
        deal.number, players, tally.winners, tally.reason, tally.battles, tally.ended_at
    )


def _place_of(table: Table, key: bytes) -> tuple[int | None, str, str]:
    if seat := table.seat_of(key):
        return seat.number, seat.name, seat.face
    if waiter := table.waiter_of(key):
        return None, waiter.name, waiter.face
    raise RefusalError(Reason.KEPT_OUT if key in table.banned else table.why_unseated(key))
