"""A game at the table: the deal, who has flipped, the reveal and the end."""

from collections.abc import Collection

from msgspec.structs import replace

import wartable_engine as engine
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.events import AnyEvent, Dealt, Flipped
from wartable_server.room.replay import as_past
from wartable_server.room.state import (
    Deal,
    Match,
    Outcome,
    Room,
    Seat,
    awaited,
    host,
    player,
    require_no_game,
    running,
)
from wartable_server.room.view import public_events

# No step counts for more than this, so that a break costs no playing time.
MAX_STEP_MS = 15_000


def start(
    room: Room, key: bytes, salt: str, next_secret: str, without: Collection[int] = ()
) -> Outcome:
    host(room, key)
    require_no_game(room)
    table, last = room.table, room.match
    players = tuple((seat.number, seat.name) for seat in table.seats if seat.number not in without)
    if len(players) < engine.MIN_SEATS:
        raise RefusalError(Reason.TOO_FEW_PLAYERS)
    deal = Deal(
        number=last.deal.number + 1 if last else 1,
        rules=table.rules,
        players=players,
        secret=table.next_secret,
        commitment=engine.commitment_of(table.next_secret),
        salt=salt,
        first_step=last.step if last else 1,
    )
    table = replace(table, next_secret=next_secret, previous=as_past(last) if last else None)
    if table.extras.interrupted_hosts:
        table = table.with_extras(interrupted_hosts=())
    return Room(room.seq, table, Match(deal, deal.dealt(), deal.first_step)), (Dealt(),)


def flip(room: Room, key: bytes, step: int, elapsed_ms: int, game: int | None = None) -> Outcome:
    """`elapsed_ms` is how long the step has been open."""
    seat = player(room, key)
    if game is not None and _has_passed(room, game):
        return room, ()
    match = room.match
    if match and (step < match.step or (step == match.step and seat.number in match.flipped)):
        return take_back(room, seat), ()
    match = running(room)
    if step > match.step:
        raise RefusalError(Reason.TOO_EARLY)
    room = take_back(room, seat)
    if seat.number not in match.game.fighting:
        return room, ()
    flipped = (*match.flipped, seat.number)
    match = Match(match.deal, match.game, step, flipped, match.played_ms, match.finishing)
    if awaited(room.table, match):
        return Room(room.seq, room.table, match), (Flipped(seat.number),)
    return reveal(room, match, elapsed_ms, (Flipped(seat.number),))


def set_auto(room: Room, key: bytes, *, on: bool) -> Outcome:
    seat = player(room, key)
    changed = replace(seat, auto=on, covered=False)
    return (room if changed == seat else replace(room, table=room.table.with_seat(changed))), ()


def cover(
    room: Room, key: bytes, number: int, game: int | None = None, step: int | None = None
) -> Outcome:
    player(room, key)
    if _has_passed(room, game, step):
        return room, ()
    if number not in awaited(room.table, running(room)):
        raise RefusalError(Reason.SEAT_NOT_AWAITED)
    return hand_to_walter(room, number), ()


def finish(room: Room, key: bytes, game: int | None = None) -> Outcome:
    player(room, key)
    if _has_passed(room, game):
        return room, ()
    host(room, key)
    return cut_short(room)


def hand_to_walter(room: Room, number: int) -> Room:
    seats = tuple(replace(s, covered=True) if s.number == number else s for s in room.table.seats)
    return replace(room, table=replace(room.table, seats=seats))


def take_back(room: Room, seat: Seat) -> Room:
    if not seat.covered:
        return room
    return replace(room, table=room.table.with_seat(replace(seat, covered=False)))


def reveal(room: Room, match: Match, elapsed_ms: int, flips: tuple[AnyEvent, ...] = ()) -> Outcome:
    """Flips for every seat that has not, and plays the step."""
    for number in match.game.fighting:
        if number not in match.flipped:
            flips += (Flipped(number),)
    game, events = engine.step(match.game)
    played_ms = match.played_ms + min(elapsed_ms, MAX_STEP_MS)
    is_between_battles = not (game.table or game.result)
    if is_between_battles:
        time_limit_s = game.rules.time_limit
        out_of_time = time_limit_s is not None and played_ms >= time_limit_s * 1000
        if out_of_time or match.finishing:
            game, ending = engine.stop(game, "time_limit" if out_of_time else "stopped")
            events += ending
    after = Match(match.deal, game, match.step + 1, (), played_ms, match.finishing)
    return _with_match(room, after), flips + public_events(events, match.step)


def cut_short(room: Room) -> Outcome:
    """Stops the game now or, in a war, when that battle is over."""
    match = running(room)
    if match.finishing:
        return room, ()
    if match.game.table:  # A war is on.
        return replace(room, match=replace(match, finishing=True)), ()
    game, events = engine.stop(match.game, "stopped")
    return _with_match(room, replace(match, game=game)), public_events(events, match.step)


def _has_passed(room: Room, game: int | None, step: int | None = None) -> bool:
    """Whether the game or step that a sender was looking at is over. Refuses one yet to come."""
    match = room.match
    if match is None:
        return False
    for seen, current in ((game, match.deal.number), (step, match.step)):
        if seen is None:
            continue
        if seen > current:
            raise RefusalError(Reason.TOO_EARLY)
        if seen < current or match.game.result:
            return True
    return False


def _with_match(room: Room, match: Match) -> Room:
    if match.game.result is None:
        return Room(room.seq, room.table, match)
    # Cover, Auto play and stand-ins all last until the end of the game that they were for.
    seats = tuple(
        replace(seat, covered=False, auto=False) if match.deal.includes(seat.number) else seat
        for seat in room.table.seats
        if not seat.vacated
    )
    return Room(room.seq, replace(room.table, seats=seats), replace(match, finishing=False))
