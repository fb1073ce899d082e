"""The people of one tournament, with no I/O. The simulation and the chaos run both drive them.

Each `Role` is one connection. Whoever drives it asks it for `next_request` now and then, waits for
the answer, and tells it of all that is `heard`, and when the line is `lost`.
"""

from collections import Counter

from tests.support.tournament_history import TournamentHistory

HANG_UP = "hang up"


class Gathering:
    """What a tournament and a class share."""

    patience_s = 0  # How much longer than a game it may rightly stand still.

    def __init__(self, dice):
        self.dice = dice
        self.code = None
        self.is_stormy = True  # Afterwards nobody helps a round along, so that a stuck one shows.
        self.is_redis_forgetful = False

    def new_key(self):
        return f"{self.dice.getrandbits(128):032x}"

    def feels_like(self, chance):
        return self.is_stormy and self.dice.random() < chance


class Event(Gathering):
    def __init__(self, dice):
        super().__init__(dice)
        self.history = TournamentHistory()
        self.choices = {
            "format": dice.choice(["rounds", "knockout"]),
            "rounds": dice.randint(2, 6),
            "table_size": dice.choice([2, 2, 3, 4]),
            "rules": {"battle_limit": dice.choice([1, 3, 5])},
            "settings": {"pace_ms": 200, "cover_after_s": 2},
        }
        self.pupils = [Pupil(self, f"Pupil{n}") for n in range(dice.randint(3, 7))]
        self.organiser, self.auditor = Organiser(self, "Teacher"), Auditor(self, "Auditor")
        self.roles = [self.organiser, self.auditor, *self.pupils, *map(Sitter, self.pupils)]

    @property
    def is_over(self):
        picture = self.organiser.picture
        return bool(picture and picture["phase"] == "over")

    @property
    def is_audited(self):
        return self.organiser.has_all_rounds and not self.auditor.tables_to_see()

    def tally(self):
        return Counter(tournaments=1, rounds=self.history.latest["round"])


class Role:
    def __init__(self, event, name):
        self.event, self.name = event, name
        self.key = event.new_key()
        self.you = self.picture = self.room = self.game = self.seat = None
        self.lost()

    @property
    def wants_line(self):
        return True

    def lost(self):
        self.is_inside, self._line = False, object()

    def heard(self, message):
        self.event.history.heard(self._line, message)
        match message["type"]:
            case "tournament":
                self.is_inside, self.you, self.picture = True, message["you"], message["tournament"]
                self.event.code = self.picture["code"]
            case "welcome":
                self.is_inside, self.seat = True, message["seat"]
                self.room, self.game = message["room"]["code"], message["game"]
            case "update":
                self.game = message.get("game", self.game)
            case "left":
                self.is_inside, self.you = False, None

    def answered(self, request, answer):
        pass


class Organiser(Role):
    def __init__(self, event, name):
        super().__init__(event, name)
        self._given_up = set()  # Places whose pupils have played on under a new one.

    @property
    def has_all_rounds(self):
        return self.event.is_over and not self._unreported()

    def next_request(self):
        event, picture = self.event, self.picture
        if not event.code:
            return {"type": "create_tournament", "key": self.key, **event.choices}
        if not self.is_inside:
            return {"type": "resume_tournament", "tournament": event.code, "key": self.key}
        if event.is_over:
            return next(({"type": "round_tables", "round": n} for n in self._unreported()), None)
        for player in picture["players"]:
            if player["id"] in self._given_up:
                return {"type": "remove_player", "player": player["id"]}
        for pupil in event.pupils:
            if pupil.lost_place and pupil.you not in (None, pupil.lost_place):
                return {"type": "hand_back", "player": pupil.lost_place, "newcomer": pupil.you}
        number = picture["round"]
        if number and event.feels_like(0.1):  # A double tap, or a tab that was left open.
            return {"type": "next_round", "round": number}
        # After Redis has lost a joining or a removal, some children never come.
        gives_up = event.is_redis_forgetful and not event.is_stormy
        fewest = 1 if number else 2 if gives_up else 3
        if picture["phase"] != "playing" and len(picture["players"]) >= fewest:
            event.history.asking_for_round(number + 1)
            return {"type": "next_round", "round": number + 1, "salt": event.new_key()}
        if gives_up and self._has_empty_table():
            return {"type": "end_round", "round": number}
        return self._whim() if number else None

    def answered(self, request, answer):
        if answer.get("reason") == "has_played":
            self._given_up.add(request["player"])

    def _has_empty_table(self):
        here = {player["id"] for player in self.picture["players"] if player["connected"]}
        tables = self.picture["tables"]
        return any(t["winners"] is None and here.isdisjoint(t["players"]) for t in tables)

    def _whim(self):
        event, picture = self.event, self.picture
        someone = event.dice.choice(picture["players"])["id"]
        is_moving = any(someone in (p.you, p.lost_place) for p in event.pupils if p.lost_place)
        if event.feels_like(0.07):
            return {"type": "end_round", "round": picture["round"]}
        if event.feels_like(0.03) and len(picture["players"]) > 2 and not is_moving:
            return {"type": "remove_player", "player": someone}
        if event.feels_like(0.05):
            return {"type": "rename_player", "player": someone, "name": event.new_key()[:8]}
        return None

    def _unreported(self):
        reports = self.event.history.reports
        return [n for n in range(1, self.picture["round"] + 1) if n not in reports]


class Pupil(Role):
    """Their connection to the tournament."""

    def __init__(self, event, name):
        super().__init__(event, name)
        self.lost_place = None  # Their id from before they lost their key.
        self._is_shut_out = False
        self._is_late = event.dice.random() < 0.25 and not name.endswith(("0", "1", "2"))

    @property
    def wants_line(self):
        has_begun = self.event.history.latest and self.event.history.latest["round"]
        return self.event.code and not self._is_shut_out and (has_begun or not self._is_late)

    @property
    def table(self):
        tables = self.picture["tables"] if self.picture and self.you else []
        return next((t for t in tables if self.you in t["players"] and t["winners"] is None), None)

    def heard(self, message):
        super().heard(message)
        if message["type"] == "tournament":
            ids = [player["id"] for player in self.picture["players"]]
            if self.lost_place == self.you or self.lost_place not in ids:
                self.lost_place = None

    def next_request(self):
        if not self.is_inside:
            entry = {"tournament": self.event.code, "key": self.key, "name": self.name}
            return {"type": "join_tournament", **entry}
        if not (self.lost_place or self.event.is_over) and self.event.feels_like(0.004):
            self.lost_place, self.you, self.key = self.you, None, self.event.new_key()
            return HANG_UP
        return None

    def answered(self, request, answer):
        self._is_shut_out = answer.get("code") in ("banned", "game_started")


class Sitter(Role):
    """A pupil's connection to their table."""

    def __init__(self, pupil):
        super().__init__(pupil.event, f"{pupil.name}'s seat")
        self._pupil = pupil
        self._player = None  # Who they took themselves to be when they asked for the seat.

    @property
    def wants_line(self):
        return bool(self._pupil.table)

    def next_request(self):
        pupil = self._pupil
        if not self.is_inside:
            self._player = pupil.you
            return {"type": "resume", "room": pupil.table["room"], "key": pupil.key}
        if (self.room, self._player) != (pupil.table["room"], pupil.you):
            return HANG_UP
        if self.seat in self.game["waiting"]:
            # It counts for the seat that the key has by then, which may be their old one here.
            may_move = pupil.lost_place in pupil.table["players"]
            seats = [each["seat"] for each in self.game["players"]] if may_move else [self.seat]
            self.event.history.may_have_flipped.update((self.room, seat) for seat in seats)
            return {"type": "flip", "step": self.game["step"], "game": 1}
        return None

    def answered(self, request, answer):
        is_taken = request["type"] == "flip" and answer["type"] == "ok" and self.is_inside
        if is_taken and self.game["step"] == request["step"] and not self.game["result"]:
            self.event.history.have_flipped.add((self.room, self.seat))
        if request["type"] == "resume" and answer.get("code") in ("no_such_room", "seat_gone"):
            self.event.history.turned_away(self._player, request["room"], answer["code"])


class Auditor(Role):
    """At the end, looks in on each table whose game nobody saw end."""

    def __init__(self, event, name):
        super().__init__(event, name)
        self._visited = set()

    @property
    def wants_line(self):
        return self.event.organiser.has_all_rounds and bool(self.tables_to_see())

    def tables_to_see(self):
        return [room for room in self.event.history.unseen_endings() if room not in self._visited]

    def next_request(self):
        return HANG_UP if self.is_inside else {"type": "watch", "room": self.tables_to_see()[0]}

    def answered(self, request, answer):
        if answer.get("code") not in ("unavailable", "rate_limited"):
            self._visited.add(request["room"])
