"""Checks what clients saw against the promise that whatever anyone has seen has happened.

    histories = Histories()
    line = histories.line("Ada")  # one for each connection
    line.sent(request)            # just before it goes out
    line.heard(message)           # as it arrives
    line.closed()                 # excuses what was still unanswered
    report = histories.check()

Messages are plain decoded dicts, and are kept, so they must not be changed afterwards. The order
of these calls is the only clock. Nothing here knows about the server's code.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple

from tests.support.room_history import (
    BROKEN,
    CHANGED,
    DOUBLED,
    LOST,
    MISCOUNTED,
    Picture,
    RoomHistory,
)

_ENTERING = ("create", "open_room", "join", "resume", "watch")
# An `ok` for these does not say that the store was asked.
_ANSWERED_LOCALLY = ("ping", "emote", "leave")


class Finding(NamedTuple):
    kind: str  # lost, doubled, changed, miscounted, or broken for any other promise
    room: str | None
    text: str

    def __str__(self):
        return f"{self.kind} in {self.room}: {self.text}"


@dataclass(frozen=True)
class Report:
    findings: list[Finding]
    rooms: int
    moves: int  # The joins and flips that were announced.
    games: int  # Those replayed from their seed.
    scored: int  # Those whose effect on the score was checked.
    party_deals: int  # Those dealt with a salt that was given beforehand.

    def _count(self, kind):
        return sum(finding.kind == kind for finding in self.findings)

    lost = property(lambda self: self._count(LOST))
    doubled = property(lambda self: self._count(DOUBLED))
    changed = property(lambda self: self._count(CHANGED))
    miscounted = property(lambda self: self._count(MISCOUNTED))
    broken = property(lambda self: self._count(BROKEN))


class Histories:
    def __init__(self):
        self.rooms = defaultdict(RoomHistory)
        self.findings = []  # Those that are known as soon as a message arrives.
        self._open_lines = {}

    def line(self, name=""):
        line = Line(self, name)
        self._open_lines[line] = None
        return line

    def check(self, secrets=()):
        """Call it once, when all is quiet: a line that is still open must have had its answers.

        A game is replayed if anyone saw it end, or if its secret is among `secrets`.
        """
        for line in list(self._open_lines):
            line.demand_answers()
            line.closed()
        findings, tally = list(self.findings), Counter()
        for code, room in self.rooms.items():
            findings += [Finding(kind, code, text) for kind, text in room.audit(secrets, tally)]
        rooms = sum(bool(room.pictures) for room in self.rooms.values())
        counts = tally["moves"], tally["games"], tally["scored"], tally["party_deals"]
        return Report(list(dict.fromkeys(findings)), rooms, *counts)


def _id_of(key):
    return sha256(f"claim:{sha256(key.encode()).hexdigest()}".encode()).hexdigest()[:16]


class _Asked(NamedTuple):
    request: dict
    code: str | None
    seen_seq: int  # The most that anyone had seen of that room when it was sent.


class Line:
    """One connection. `seq`, `seat`, `room` and `game` are what it knows now."""

    def __init__(self, histories, name):
        self.name = name
        self.is_in_room = False
        # After `left` these still tell of the last room, which a late answer may be about.
        self.code = self.seat = self.seq = self.room = self.game = None
        self._histories = histories
        self._unanswered = {}
        self._entering = None  # The first request to get in since it was last let in or refused.
        self._is_owed_welcome = False

    def sent(self, request):
        is_new_room = request["type"] in ("create", "open_room")
        code = None if is_new_room else request.get("room", self.code)
        asked = _Asked(request, code, self._histories.rooms[code].latest_seq if code else -1)
        if request["type"] in _ENTERING:
            self._entering = self._entering or asked
        if "id" in request:
            self._unanswered[request["id"]] = asked
        else:
            self._may_have_happened(request)

    def heard(self, message):
        match message["type"]:
            case "welcome":
                self._hear_welcome(message)
            case "update":
                self._hear_update(message)
            case "results" if self.is_in_room:
                self._histories.rooms[self.code].result_lists.append((self.seq, message["results"]))
            case "left":
                self.is_in_room = self._is_owed_welcome = False
            case "ok" | "error":
                self._hear_answer(message)

    def closed(self):
        for asked in self._unanswered.values():
            self._may_have_happened(asked.request)
        self._unanswered = {}
        self._histories._open_lines.pop(self, None)

    def demand_answers(self):
        for asked in self._unanswered.values():
            self._find(BROKEN, f"got no answer to {asked.request}")
        if self._is_owed_welcome:
            self._find(BROKEN, "got no welcome after `unavailable`")

    def _hear_welcome(self, welcome):
        code, seq = welcome["room"]["code"], welcome["seq"]
        if self.is_in_room:
            seen_seq = self.seq
        else:
            asked = self._entering
            seen_seq = asked.seen_seq if asked and asked.code == code else -1
        self.code, self.seat, self.seq = code, welcome["seat"], seq
        self.room, self.game = welcome["room"], welcome["game"]
        self.is_in_room, self._is_owed_welcome, self._entering = True, False, None
        if seq < seen_seq:
            self._find(LOST, f"was welcomed at seq {seq}, though {seen_seq} had been seen")
        self._compare_picture()

    def _hear_update(self, update):
        seq = update["seq"]
        if not self.is_in_room:
            self._find(BROKEN, f"got update {seq} while in no room")
            return
        follows = seq == self.seq + 1
        if not follows:
            self._find(LOST if seq > self.seq else DOUBLED, f"got update {seq} after {self.seq}")
        self.seq = seq
        self.room, self.game = update.get("room", self.room), update.get("game", self.game)
        if self._histories.rooms[self.code].updates.setdefault(seq, update) != update:
            self._find_two_contents()
        elif follows:
            self._compare_picture()

    def _hear_answer(self, answer):
        is_unknown = answer.get("code") == "unavailable"
        self._is_owed_welcome |= is_unknown and self.is_in_room
        if answer.get("id") is None:
            return
        first_id = next(iter(self._unanswered), None)
        asked = self._unanswered.pop(answer["id"], None)
        if asked is None:
            self._find(DOUBLED, f"got {answer}, which answers nothing that was open")
            return
        if answer["id"] != first_id:
            self._find(BROKEN, f"had request {answer['id']} answered before {first_id}")
        if asked is self._entering:
            self._entering = None
        if answer["type"] == "ok":
            self._check_effect(asked)
        if (answer["type"] == "ok" or is_unknown) and (code := self._room_for(asked.request)):
            self._histories.rooms[code].allow(asked.request, self.seat)

    def _check_effect(self, asked):
        """An `ok` comes after the welcome or update that it caused, so the effect must show."""
        request, kind = asked.request, asked.request["type"]
        if kind in _ANSWERED_LOCALLY:
            return
        if not self.is_in_room:
            if kind in _ENTERING:
                self._find(BROKEN, f"got an ok but no welcome for {request}")
            return
        if asked.code == self.code and self.seq < asked.seen_seq:
            self._find(LOST, f"got an ok at seq {self.seq}, though {asked.seen_seq} had been seen")
        match kind:
            case "flip":
                game = self.game or {"number": 0, "step": 0}
                now, meant = (game["number"], game["step"]), (request.get("game"), request["step"])
                if meant[0] is None:
                    meant = game["number"], request["step"]
                is_over = "game" in request and game.get("result")
                shows = (
                    is_over or now > meant or (now == meant and self.seat not in game["waiting"])
                )
            case "create" | "join" | "resume":
                shows = any(s["seat"] == self.seat and s["connected"] for s in self.room["seats"])
            case "add_walter":
                shows = any(seat["walter"] for seat in self.room["seats"])
            case "start":
                shows = self.room["phase"] == "playing" and not any(
                    player["seat"] in request.get("without", ()) for player in self.game["players"]
                )
            case "next_salt":
                shows = self.room["next_salt"] or self.room["commitment"] != request["commitment"]
            case "reset_score":
                shows = not (self.room["played"] or any(s["wins"] for s in self.room["seats"]))
            case "queue":
                places = (*self.room["queue"], *self.room["seats"])
                shows = any(place["name"] == request["name"] for place in places)
            case "admit":
                waiters = [each for each in self.room["queue"] if each["name"] == request["name"]]
                shows = all(waiter["admitted"] for waiter in waiters)
            case "restore_seat":
                shows = all(gone["id"] != request["gone"] for gone in self.room["gone"])
            case "make_owner":
                shows = self.room["owner"] == request["seat"]
            case "hand_back" | "drop_key" if "seat" in request:
                seats = [seat for seat in self.room["seats"] if seat["seat"] == request["seat"]]
                ids = [key["id"] for seat in seats for key in seat["keys"]]
                is_dropped = kind == "drop_key"
                shows = (
                    request["key_id"] not in ids if is_dropped else _id_of(request["key"]) in ids
                )
            case "erase":
                shows = False  # Or the line would be in no room.
            case _:
                shows = True
        if not shows:
            self._find(LOST, f"got an ok for {request}, of which seq {self.seq} shows nothing")

    def _may_have_happened(self, request):
        """With no answer to say where, it counts for each room that the line may have been in."""
        entering = [a for a in self._unanswered.values() if a.request["type"] in _ENTERING]
        entering += [self._entering] if self._entering else []
        codes = {self._room_for(request), *(asked.code for asked in entering)} - {None}
        for code in sorted(codes):
            self._histories.rooms[code].allow(request, None if entering else self.seat)

    def _room_for(self, request):
        return request.get("room", self.code)

    def _compare_picture(self):
        history, picture = self._histories.rooms[self.code], Picture(self.seq, self.room, self.game)
        history.latest_seq = max(history.latest_seq, self.seq)
        if history.pictures.setdefault(self.seq, picture) != picture:
            self._find_two_contents()

    def _find_two_contents(self):
        text = f"seq {self.seq} was seen with two contents"
        self._histories.findings.append(Finding(CHANGED, self.code, text))

    def _find(self, kind, text):
        self._histories.findings.append(Finding(kind, self.code, f"{self.name} {text}"))
