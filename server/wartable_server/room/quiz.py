"""At a lesson's table, each reveal is a question. The answers are tallied out of sight."""

from msgspec.structs import replace

import wartable_engine as engine
from wartable_engine.battle import best_seats
from wartable_engine.cards import NUMBERS, stack_of
from wartable_protocol import requests
from wartable_protocol.errors import Reason, RefusalError
from wartable_server.document import Context
from wartable_server.room.state import Outcome, Quiz, Room, Sheet, player

_ASKS_WHO_WINS = ("card", "fraction")
_HAS_DIGITS = ("tens", "hundreds")


def answer(room: Room, request: requests.Answer, context: Context) -> Outcome:
    seat, quiz, match = player(room, context), room.quiz, room.match
    if quiz is None or match is None:
        raise RefusalError(Reason.ONLY_IN_CLASS)
    if is_sealed(room):
        raise RefusalError(Reason.TABLE_SEALED)
    if request.step >= match.step:
        raise RefusalError(Reason.TOO_EARLY)
    if request.step < match.step - 1 or not owes_answer(quiz, seat.number):
        return room, ()
    if request.skip:
        return replace(room, quiz=replace(quiz, answered=(*quiz.answered, seat.number))), ()
    own = next(play for play in quiz.shown if play.seat == seat.number)
    others = [s for s in quiz.sheets if (s.seat, s.person) != (seat.number, seat.person)]
    sheet = next((s for s in quiz.sheets if s not in others), Sheet(seat.number, seat.person))
    if request.value == _solution(own, quiz.shown, match.deal.rules):
        sheet = replace(sheet, right=sheet.right + 1, wrong_in_a_row=0)
    else:
        missed = (*sheet.missed, _fact(own, quiz.shown, match.deal.rules))
        sheet = replace(sheet, wrong_in_a_row=sheet.wrong_in_a_row + 1, missed=missed)
    sheets = (*others, replace(sheet, answered=sheet.answered + 1))
    return replace(room, quiz=Quiz(quiz.shown, (*quiz.answered, seat.number), sheets)), ()


def after_reveal(quiz: Quiz, events: tuple[engine.Event, ...]) -> Quiz:
    shown = next(event.cards for event in events if isinstance(event, engine.Revealed))
    return replace(quiz, shown=shown, answered=())


def owes_answer(quiz: Quiz, number: int) -> bool:
    return number not in quiz.answered and any(play.seat == number for play in quiz.shown)


def is_sealed(room: Room) -> bool:
    """Once true it stays true, and the sheets are final."""
    quiz = room.quiz
    if quiz is None or room.running:
        return False
    return quiz.is_closed or not any(
        s.keys and owes_answer(quiz, s.number) for s in room.table.seats
    )


def _solution(own: engine.Play, shown: tuple[engine.Play, ...], rules: engine.Rules) -> int | None:
    if rules.compare in _ASKS_WHO_WINS:
        best = best_seats(shown, rules)
        return best[0] if len(best) == 1 else None
    return int(rules.comparison.worth(stack_of(own.face_up)))


def _fact(own: engine.Play, shown: tuple[engine.Play, ...], rules: engine.Rules) -> tuple[int, ...]:
    """The numbers that were asked about, largest first. One card alone would say nothing."""
    cards = [play.card for play in shown] if rules.compare == "card" else own.face_up
    numbers = [NUMBERS[rules.pack][card[0]] for card in cards]
    return tuple(
        sorted((n % 10 if rules.compare in _HAS_DIGITS else n for n in numbers), reverse=True)
    )
