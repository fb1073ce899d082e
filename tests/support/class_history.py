"""Checks all that clients saw of one class. Like histories.py, it knows only the protocol.

An answer whose `ok` came before the next reveal must be in the report. One whose reply was lost,
or that raced a reveal, may be. Nothing else may, and nothing twice.
"""

from collections import Counter
from dataclasses import dataclass

from tests.support.room_history import BROKEN, CHANGED, DOUBLED, LOST

NEVER_RIGHT = -1
_REPORTED_FACTS = 20
_NUMBERS = dict(zip("A23456789T", range(1, 11), strict=True))
_WORTH = {
    "sum": sum,
    "difference": lambda numbers: numbers[0] - numbers[1],
    "product": lambda numbers: numbers[0] * numbers[1],
}


@dataclass
class Answer:
    """What a child first said to one question. It is said again until it has its `ok`."""

    player: int
    value: int | None
    is_certain: bool = False
    doubts: int = 0  # The times that it was sent, less those that it was refused.


class ClassHistory:
    def __init__(self, levels):
        self.latest = None  # The teacher's picture.
        self.answers = {}  # By (room, seat, step).
        self.tables = {}  # Every code that anyone was shown.
        self.reports = []  # Each with the last lesson that was over when it was asked for.
        self._levels = levels  # Each child's way to compare.
        self._findings = []
        self._dates = {}  # By lesson.
        self._dealt = {}  # By room: its lesson and way to compare.
        self._reveals = {}  # By (room, step): each seat's numbers, largest first.
        self._room_of, self._last_seq = {}, {}  # By connection.

    def heard(self, connection, message):
        match message["type"]:
            case "tournament":
                seq, picture = message["seq"], message["tournament"]
                if seq < self._last_seq.get(connection, 0):
                    self.find(LOST, f"seq {seq} came after {self._last_seq[connection]}")
                self._last_seq[connection] = seq
                self.tables |= dict.fromkeys(table["room"] for table in picture["tables"])
                if picture["lesson"]:
                    self._dates[picture["round"]] = picture["lesson"]["date"]
                if message["organiser"]:
                    self.latest = picture
                elif [message["you"] in t["players"] for t in picture["tables"]] not in (
                    [],
                    [True],
                ):
                    self.find(DOUBLED, f"child {message['you']} was shown {picture['tables']}")
            case "welcome":
                room = message["room"]
                self._room_of[connection] = room["code"]
                self._dealt[room["code"]] = room["tournament"]["round"], room["rules"]["compare"]
            case "update":
                for event in message["events"]:
                    if event["type"] == "revealed":
                        numbers = {shown["seat"]: _numbers(shown) for shown in event["cards"]}
                        self._reveals[self._room_of[connection], event["step"]] = numbers

    def question(self, room, seat, step):
        """The solution and the fact, or None if nobody saw this seat turn anything up."""
        numbers, (_, compare) = self._reveals.get((room, step), {}), self._dealt[room]
        if seat not in numbers:
            return None
        if compare != "card":
            return _WORTH[compare](numbers[seat]), numbers[seat]
        best = [each for each in numbers if numbers[each] == max(numbers.values())]
        fact = tuple(sorted((cards[0] for cards in numbers.values()), reverse=True))
        return best[0] if len(best) == 1 else None, fact

    def lesson_at(self, room):
        return self._dealt[room][0]

    def tally(self):
        certain = sum(self._is_certain(place) for place in self.answers)
        possible = sum(bool(a.is_certain or a.doubts) for a in self.answers.values())
        return Counter(answers=certain, doubtful=possible - certain)

    def audit(self):
        """Returns (kind, text) for each fault."""
        for (room, _, _), answer in self.answers.items():
            if self._dealt[room][1] != self._levels[answer.player]:
                self.find(BROKEN, f"child {answer.player} played {room}, not at their level")
        for lesson, report in self.reports:
            for child in report:
                self._audit_child(child, lesson)
        return list(dict.fromkeys(self._findings))

    def find(self, kind, text):
        self._findings.append((kind, text))

    def _is_certain(self, place):
        return self.answers[place].is_certain and self.question(*place) is not None

    def _audit_child(self, child, last_lesson):
        least, most, unseen = self._bounds(child["player"], last_lesson)
        told = Counter()
        for day in child["days"]:
            told["right", day["date"], day["compare"]] += day["right"]
            told["wrong", day["date"], day["compare"]] += day["answered"] - day["right"]
        for fact in child["missed"]:
            told["missed", fact["compare"], tuple(fact["cards"])] += fact["times"]
        is_cut_short = len(child["missed"]) == _REPORTED_FACTS
        for what in dict.fromkeys([*least, *told]):
            is_fact = what[0] == "missed"
            said = f"the report has {told[what]} of {what} for child {child['player']}"
            if told[what] > most[what] + unseen * is_fact:
                self.find(DOUBLED, f"{said}, who gave at most {most[what]}")
            elif told[what] < least[what] and not (is_fact and is_cut_short and not told[what]):
                self.find(LOST, f"{said}, who gave at least {least[what]}")
        wrong = sum(day["answered"] - day["right"] for day in child["days"])
        if not is_cut_short and wrong != sum(fact["times"] for fact in child["missed"]):
            self.find(CHANGED, f"the facts missed are not the wrong answers in {child}")

    def _bounds(self, player, last_lesson):
        """What must be in a report, what may be, and how many answers were to unseen cards."""
        least, most, unseen = Counter(), Counter(), 0
        for place, answer in self.answers.items():
            if answer.player == player and (answer.is_certain or answer.doubts):
                (lesson, compare), question = self._dealt[place[0]], self.question(*place)
                is_right = question and question[0] == answer.value
                marks = [("right" if is_right else "wrong", self._dates[lesson], compare)]
                if question and not is_right:
                    marks.append(("missed", compare, question[1]))
                unseen += not question
                most.update(marks)
                if self._is_certain(place) and lesson <= last_lesson:
                    least.update(marks)
        return least, most, unseen


def _numbers(shown):
    cards = shown.get("cards") or [shown["card"]]
    return tuple(sorted((_NUMBERS[card[0]] for card in cards), reverse=True))
