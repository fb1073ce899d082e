"""A game at the table: the deal, who has flipped, the reveal and the end."""

from collections.abc import Collection

from msgspec.structs import replace

import wartable_engine as engine
from wartable_protocol import requests
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.events import AnyEvent, Dealt, Flipped
from wartable_server.document import Context
from wartable_server.room import ownership, presence, quiz, score
from wartable_server.room.state import (
    ON_TRIAL,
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
_FLIPPED = [(Flipped(number),) for number in range(engine.MAX_SEATS)]


def start(room: Room, request: requests.Start, context: Context) -> Outcome:
    host(room, context)
    require_no_game(room)
    return deal(room, request.salt, request.without or (), context)


def deal(room: Room, salt: str | None, without: Collection[int], context: Context) -> Outcome:
    """With no `salt`, it takes any that a player has given beforehand."""
    table, last = room.table, room.match
    players = tuple((seat.number, seat.name) for seat in table.seats if seat.number not in without)
    if len(players) < engine.MIN_SEATS:
        raise RefusalError(Reason.TOO_FEW_PLAYERS)
    salt = salt or (table.next_salt.text if table.next_salt else "")
    dealt = Deal(last.deal.number + 1 if last else 1, table.rules, players, table.next_secret, salt)
    table = replace(
        score.started_again(table) if table.is_decided else table,
        next_secret=context.dice,
        next_salt=None,
        leavers=(),
        interrupted_hosts=(),
    )
    if last is None:
        table = ownership.with_regulars(table, [number for number, _ in players])
    match = Match(dealt, dealt.dealt(), last.step if last else 1)
    return replace(room, table=table, match=match), (Dealt(),)


def flip(room: Room, request: requests.Flip, context: Context) -> Outcome:
    seat = player(room, context)
    if request.game is not None and _has_passed(room, request.game):
        return room, ()
    if (match := room.match) is None:
        raise RefusalError(Reason.NO_GAME_RUNNING)
    game, step, number = match.game, request.step, seat.number
    if step < match.step or (number in match.flipped and step == match.step):
        return _by_hand(room, seat), ()
    if game.result or step > match.step:
        raise RefusalError(Reason.NO_GAME_RUNNING if game.result else Reason.TOO_EARLY)
    if seat.covered or seat.cards_left:
        room = _by_hand(room, seat)
    if number not in (fighting := game.fighting):
        return room, ()
    in_person = match.in_person | 1 << (seat.id_of(context.key) if seat.claimed else number)
    if in_person != match.in_person:
        room = ownership.with_owners_company(room, in_person)
    flipped = (*match.flipped, number)
    match = Match(match.deal, game, step, flipped, match.played_ms, match.finishing, in_person)
    if len(flipped) < len(fighting) and awaited(room.table, match):
        return Room(room.seq, room.table, match, room.past, room.quiz), _FLIPPED[number]
    return reveal(room, match, context, _FLIPPED[number])


def auto(room: Room, request: requests.Auto, context: Context) -> Outcome:
    return room.with_seat(replace(player(room, context), auto=request.on, covered=False)), ()


def leave_cards(room: Room, request: requests.LeaveCards, context: Context) -> Outcome:
    seat, emote = player(room, context), request.emote if request.on else None
    seat = replace(seat, cards_left=request.on, emote=emote, covered=False)
    return room.with_table(presence.settled(room.table.with_seat(seat))), ()


def cover(room: Room, request: requests.Cover, context: Context) -> Outcome:
    player(room, context)
    if _has_passed(room, request.game, request.step):
        return room, ()
    if request.seat not in awaited(room.table, running(room)):
        raise RefusalError(Reason.SEAT_NOT_AWAITED)
    return hand_to_walter(room, request.seat), ()


def finish(room: Room, request: requests.Finish, context: Context) -> Outcome:
    player(room, context)
    if _has_passed(room, request.game):
        return room, ()
    host(room, context)
    return cut_short(room, context)


def hand_to_walter(room: Room, number: int) -> Room:
    seats = tuple(replace(s, covered=True) if s.number == number else s for s in room.table.seats)
    return room.with_table(replace(room.table, seats=seats))


def take_back(room: Room, seat: Seat) -> Room:
    return room.with_seat(replace(seat, covered=False)) if seat.covered else room


def reveal(room: Room, match: Match, context: Context, flips: tuple[AnyEvent, ...] = ()) -> Outcome:
    """Flips for every seat that has not, and plays the step."""
    game, flipped, in_person = match.game, match.flipped, match.in_person
    if len(flipped) < len(game.fighting):
        for number in game.fighting:
            if number not in flipped:
                flips += _FLIPPED[number]
        if (in_person := in_person | _on_auto_play(room, match)) != match.in_person:
            room = ownership.with_owners_company(room, in_person)
    game, events = engine.step(game)
    if room.quiz:
        room = replace(room, quiz=quiz.after_reveal(room.quiz, events))
    played_ms, time_limit_s, out_of_time = match.played_ms, match.deal.rules.time_limit, False
    if time_limit_s:
        played_ms += min(context.elapsed_ms, MAX_STEP_MS)
        out_of_time = played_ms >= time_limit_s * 1000
    if (out_of_time or match.finishing) and not (game.table or game.result):
        game, ending = engine.stop(game, "time_limit" if out_of_time else "stopped")
        events += ending
    after = Match(match.deal, game, match.step + 1, (), played_ms, match.finishing, in_person)
    room = (
        _ended(room, after, context)
        if game.result
        else Room(room.seq, room.table, after, room.past, room.quiz)
    )
    return room, public_events(events, match.step, flips)


def cut_short(room: Room, context: Context) -> Outcome:
    """Stops the game now or, in a war, when that battle is over."""
    match = running(room)
    if match.finishing:
        return room, ()
    if match.game.table:  # A war is on.
        return replace(room, match=replace(match, finishing=True)), ()
    game, events = engine.stop(match.game, "stopped")
    return _ended(room, replace(match, game=game), context), public_events(events, match.step)


def _by_hand(room: Room, seat: Seat) -> Room:
    """Even a flip that the server got ahead of shows that its player is back."""
    seat = replace(seat, covered=False, cards_left=False, emote=None)
    return room.with_table(presence.settled(room.table.with_seat(seat)))


def _on_auto_play(room: Room, match: Match) -> int:
    """As bits of `in_person`."""
    table, bits = room.table, 0
    for seat in table.seats:
        if seat.auto and seat.number in match.game.fighting:
            bits |= sum(
                1 << each
                for each in (seat.number, seat.number + ON_TRIAL)
                if table.is_present(each)
            )
    return bits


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


def _ended(room: Room, match: Match, context: Context) -> Room:
    # Cover, Auto play and stand-ins all last until the end of the game that they were for.
    seats = tuple(
        replace(seat, covered=False, auto=False) if match.deal.includes(seat.number) else seat
        for seat in room.table.seats
        if not seat.vacated
    )
    table, match = replace(room.table, seats=seats), replace(match, finishing=False)
    stayed = {seat.number for seat in seats}
    return score.count(replace(room, table=table, match=match), match, stayed, context.date)
