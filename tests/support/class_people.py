"""The people of one class, with no I/O. They are driven as those of tournament_people.py are."""

from collections import Counter

from tests.support.class_history import NEVER_RIGHT, Answer, ClassHistory
from tests.support.room_history import BROKEN, DOUBLED, LOST
from tests.support.tournament_people import HANG_UP, Gathering, Role

_LEVELS = ("sum", "product", "difference", "card")
_PASSING = ("unavailable", "rate_limited")
SHORTEST_LESSON_S = 60


class Course(Gathering):
    """A few lessons. Without `has_time`, none waits for the clock or for a child's last answer."""

    def __init__(self, dice, *, has_time=True):
        super().__init__(dice)
        self.has_time = has_time
        self.patience_s = SHORTEST_LESSON_S * has_time
        self.lessons = dice.randint(2, 3) if has_time else 2
        self.by_the_clock = dice.choice([None, 1, 1, 2]) if has_time else None
        levels = dice.sample(_LEVELS, dice.randint(2, 3))
        self.levels = {child: dice.choice(levels) for child in range(1, dice.randint(4, 7) + 1)}
        self.history = ClassHistory(self.levels)
        self.choices = {
            "format": "class",
            "rules": {"pack": "numbers", "battle_limit": dice.choice([1, 2, 4])},
            "settings": {"pace_ms": 200, "cover_after_s": dice.choice([2, 5])},
        }
        count = len(self.levels) - dice.randint(0, 2)
        self.tablets = [Tablet(self, f"Tablet{n}") for n in range(count)]
        self.organiser, self.auditor = Teacher(self, "Teacher"), Auditor(self, "Auditor")
        self.roles = [self.organiser, self.auditor, *self.tablets, *map(Child, self.tablets)]

    @property
    def is_audited(self):
        return self.organiser.is_done and not self.auditor.tables_to_see()

    def tally(self):
        lessons = self.organiser.picture["round"]
        by_the_clock = len(set(range(1, lessons + 1)) - self.organiser.ended)
        totals = Counter(classes=1, lessons=lessons, by_the_clock=by_the_clock)
        return totals + self.history.tally() + Counter(deleted=len(self.history.tables))


class Teacher(Role):
    def __init__(self, course, name):
        super().__init__(course, name)
        self.ended = set()  # The lessons that she has asked to end.
        self._reported = self._asked_after = 0

    @property
    def is_done(self):
        picture = self.picture
        return bool(
            picture
            and not picture["lesson"]
            and self.event.lessons <= picture["round"] <= self._reported
        )

    def heard(self, message):
        super().heard(message)
        if message["type"] == "report":
            self.event.history.reports.append((self._asked_after, message["report"]))
            self._reported = self._asked_after

    def next_request(self):
        course, picture = self.event, self.picture
        if not course.code:
            return {"type": "create_tournament", "key": self.key, **course.choices}
        if not self.is_inside:
            return {"type": "resume_tournament", "tournament": course.code, "key": self.key}
        if chore := self._keep_the_list():
            return chore
        if picture["lesson"]:
            return self._teach()
        number = picture["round"]
        # She may start the next lesson while the last one's tables are still being counted.
        if self._reported < number and not (number < course.lessons and course.feels_like(0.3)):
            return self._ask_for_report(number)
        if number < course.lessons:
            minutes = 1 if number + 1 == course.by_the_clock else 240
            date = f"2027-01-{11 + number - course.dice.randint(0, 1)}"
            return {"type": "start_lesson", "minutes": minutes, "date": date}
        return None

    def _keep_the_list(self):
        levels, picture = self.event.levels, self.picture
        if picture["removed"]:
            return {"type": "restore_player", "player": picture["removed"][0]["id"]}
        if not picture["players"]:
            return {"type": "add_players", "names": [f"Child{n}" for n in levels], "batch": 1}
        for child in picture["players"]:
            if child["level"] != (rules := {"compare": levels[child["id"]]}):
                alike = [each for each in levels if levels[each] == rules["compare"]]
                return {"type": "set_level", "players": alike, "rules": rules}
        return None

    def _teach(self):
        course, number = self.event, self.picture["round"]
        someone = course.dice.choice(self.picture["players"])["id"]
        is_timed = self.picture["lesson"]["time_left_ms"] <= 2000 * SHORTEST_LESSON_S
        # With all calm she waits for every tablet, so that a child who gets no table shows.
        has_played = all(tablet.answers[number] >= 3 for tablet in course.tablets)
        if not is_timed and (has_played or course.feels_like(0.01)):
            self.ended.add(number)
            return {"type": "end_lesson"}
        if course.feels_like(0.02):
            return {"type": "free_place", "player": someone}
        if course.feels_like(0.01):
            return {"type": "remove_player", "player": someone}
        if course.feels_like(0.02):
            return self._ask_for_report(number - 1)
        return None

    def _ask_for_report(self, last_lesson):
        self._asked_after = last_lesson
        return {"type": "report"}


class Tablet(Role):
    """Its connection to the class. One child after another picks it up."""

    def __init__(self, course, name):
        super().__init__(course, name)
        self.answers = Counter()  # By lesson.
        self._put_down()

    @property
    def wants_line(self):
        return bool(self._has_place or self._lesson)

    @property
    def table(self):
        tables = self.picture["tables"] if self._has_place else []
        return tables[0]["room"] if tables else None

    @property
    def _lesson(self):
        picture = self.event.organiser.picture
        return picture and picture["lesson"]

    def heard(self, message):
        super().heard(message)
        if message["type"] == "tournament":
            self._has_place = True
        elif message["type"] == "left":
            self._put_down()

    def next_request(self):
        course = self.event
        entry = {"tournament": course.code, "key": self.key}
        if not self._has_place:
            word = self._lesson["word"]
            return {"type": "take_place", **entry, "word": word, "player": self.child}
        if not self.is_inside:
            return {"type": "resume_tournament", **entry}
        if course.feels_like(0.01):
            return {"type": "leave"}
        if course.feels_like(0.01):  # Its battery is flat, and the child finds another.
            self._put_down()
            return HANG_UP
        return None

    def answered(self, request, answer):
        is_refused = answer["type"] == "error" and answer["code"] not in _PASSING
        if is_refused and request.get("key") == self.key:
            self._put_down()

    def _put_down(self):
        self._has_place, self.key = False, self.event.new_key()
        self.child = self.event.dice.choice(list(self.event.levels))


class Child(Role):
    """A tablet's connection to a table. It plays on there for as long as the server lets it."""

    def __init__(self, tablet):
        super().__init__(tablet.event, f"{tablet.name}'s seat")
        self._tablet = tablet
        self._player = None
        self._asked = None  # The answer that is on its way, if it is one that may count.
        self._settled = set()  # The questions that need no more answering, with the key that tried.
        self._was_sent_on = False

    @property
    def wants_line(self):
        return bool(self.is_inside or self._tablet.table)

    def next_request(self):
        course, tablet = self.event, self._tablet
        if not self.is_inside:
            self.key, self._player = tablet.key, tablet.child
            return {"type": "resume", "room": tablet.table, "key": self.key}
        step, is_over = self.game["step"], self.game["result"]
        if step > 1 and (self.room, step - 1, self.key) not in self._settled:
            if (course.has_time or not is_over) and course.feels_like(0.05):
                self._settled.add((self.room, step - 1, self.key))
                return None
            return self._answer(step - 1)
        if step > 1 and course.feels_like(0.1) and (nonsense := self._second_thought(step - 1)):
            return nonsense
        if is_over:
            return None if (tablet.table, tablet.key) == (self.room, self.key) else HANG_UP
        if self.key != tablet.key and not course.feels_like(0.8):
            return HANG_UP
        self._was_sent_on = self.key == tablet.key and tablet.table not in (None, self.room)
        return {"type": "flip", "step": step} if self.seat in self.game["waiting"] else None

    def answered(self, request, answer):
        history, is_ok = self.event.history, answer["type"] == "ok"
        if request["type"] == "flip" and is_ok and self._was_sent_on and not self.game["result"]:
            history.find(DOUBLED, f"child {self._player} has a new table, and plays {self.room}")
        if request["type"] != "answer" or not self._asked or answer.get("code") == "unavailable":
            return
        self._settled.add((self.room, request["step"], self.key))
        if not is_ok:
            self._asked.doubts -= 1
        elif self.game["step"] == request["step"] + 1:
            self._asked.is_certain = True
            self._tablet.answers[history.lesson_at(self.room)] += 1
        if answer.get("code") == "bad_step":
            history.find(LOST, f"{self.room} went back to before step {request['step']}")

    def _answer(self, step):
        history, place = self.event.history, (self.room, self.seat, step)
        question = history.question(*place)
        value = question[0] if question and self.event.dice.random() < 0.6 else NEVER_RIGHT
        self._asked = history.answers.setdefault(place, Answer(self._player, value))
        self._asked.doubts += 1
        return {"type": "answer", "step": step, "value": self._asked.value}

    def _second_thought(self, step):
        """An answer that must count nothing: to an older question, or to the same one again."""
        history, self._asked = self.event.history, None
        given = history.answers.get((self.room, self.seat, step))
        if not (given and given.is_certain):
            step -= 1
        question = history.question(self.room, self.seat, step)
        return question and {"type": "answer", "step": step, "value": question[0]}


class Auditor(Role):
    """At the end, makes sure that no table can be opened."""

    def __init__(self, course, name):
        super().__init__(course, name)
        self._visited = set()

    @property
    def wants_line(self):
        return self.event.organiser.is_done and bool(self.tables_to_see())

    def tables_to_see(self):
        return [room for room in self.event.history.tables if room not in self._visited]

    def next_request(self):
        return HANG_UP if self.is_inside else {"type": "watch", "room": self.tables_to_see()[0]}

    def answered(self, request, answer):
        if answer.get("code") not in _PASSING:
            self._visited.add(request["room"])
        if answer["type"] == "ok" and self.event.organiser.is_done:
            self.event.history.find(BROKEN, f"{request['room']} was not deleted")
