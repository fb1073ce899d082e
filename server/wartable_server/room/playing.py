"""A game at the table: the deal, who has flipped, the reveal and the end."""

from msgspec.structs import replace

import wartable_engine as engine
from wartable_protocol.errors import ErrorCode, RefusalError
from wartable_protocol.events import AnyEvent, Dealt, Flipped
from wartable_server.room.replay import as_past
from wartable_server.room.state import (
    Deal,
    Match,
    Outcome,
    Room,
    Seat,
    Table,
    host,
    player,
    require_no_game,
    running,
)
from wartable_server.room.view import public_events

# No step counts for more than this, so that a break costs no playing time.
MAX_STEP_MS = 15_000


def start(room: Room, key: bytes, salt: str, next_secret: str) -> Outcome:
    host(room, key)
    require_no_game(room)
    table, last = room.table, room.match
    if len(table.seats) < engine.MIN_SEATS:
        raise RefusalError(ErrorCode.TOO_FEW_PLAYERS, "It takes two to play. Add Walter?")
    deal = Deal(
        number=last.deal.number + 1 if last else 1,
        rules=table.rules,
        players=tuple((seat.number, seat.name) for seat in table.seats),
        secret=table.next_secret,
        commitment=engine.commitment_of(table.next_secret),
        salt=salt,
        first_step=last.step if last else 1,
    )
    table = replace(table, next_secret=next_secret, previous=as_past(last) if last else None)
    return Room(room.seq, table, Match(deal, deal.dealt(), deal.first_step)), (Dealt(),)


def flip(room: Room, key: bytes, step: int, elapsed_ms: int) -> Outcome:
    """`elapsed_ms` is how long the step has been open."""
    seat = player(room, key)
    match = room.match
    if match and (step < match.step or (step == match.step and seat.number in match.flipped)):
        return take_back(room, seat), ()
    match = running(room)
    if step > match.step:
        raise RefusalError(ErrorCode.BAD_STEP, "It is not time for that flip yet.")
    room = take_back(room, seat)
    if seat.number not in match.game.fighting:
        return room, ()
    match = replace(match, flipped=(*match.flipped, seat.number))
    if awaited(room.table, match):
        return Room(room.seq, room.table, match), (Flipped(seat.number),)
    return reveal(room, match, elapsed_ms, (Flipped(seat.number),))


def set_auto(room: Room, key: bytes, *, on: bool) -> Outcome:
    seat = player(room, key)
    changed = replace(seat, auto=on, covered=False)
    return (room if changed == seat else replace(room, table=room.table.with_seat(changed))), ()


def cover(room: Room, key: bytes, number: int) -> Outcome:
    player(room, key)
    if number not in awaited(room.table, running(room)):
        raise RefusalError(ErrorCode.BAD_SEAT, "The game is not waiting for that player.")
    return hand_to_walter(room, number), ()


def finish(room: Room, key: bytes) -> Outcome:
    host(room, key)
    return cut_short(room)


def awaited(table: Table, match: Match) -> list[int]:
    """The seats whose people have yet to flip by hand. Walter keeps nobody waiting."""
    return [
        seat.number
        for seat in table.seats
        if seat.key
        and seat.number not in match.flipped
        and seat.number in match.game.fighting
        and not (seat.covered or (seat.auto and table.is_connected(seat.number)))
    ]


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


def _with_match(room: Room, match: Match) -> Room:
    if match.game.result is None:
        return Room(room.seq, room.table, match)
    # Cover, Auto play and stand-ins all last until the game ends.
    seats = tuple(replace(s, covered=False, auto=False) for s in room.table.seats if not s.vacated)
    return Room(room.seq, replace(room.table, seats=seats), replace(match, finishing=False))
