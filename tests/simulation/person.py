"""Someone with a client: always finds the way back to their seat, and meanwhile does anything."""

import itertools

from tests.simulation.cable import Cable
from tests.simulation.whims import house_rules, whim

_TICK_S = 0.05  # Everyone acts on the same beat, so that requests collide.
_PATIENCE_S = 5
_MOST_UNANSWERED = 6
_ENTERING = ("create", "open_room", "join", "resume", "watch")


class Person:
    def __init__(self, town, name, way_in=None):
        self.name = name
        self.cable = self.line = None
        self.spectators = 0
        self.way_in = way_in  # The request that gets this person to where they mean to be.
        self.lost_place = None  # The room and key of the last seat that they left or lost.
        self.unanswered = {}  # By id: the request, and when it was sent.
        self._town = town
        self._world = town.world
        self._dice = town.world.dice
        self._numbers = itertools.count(1)
        self._most_ticks = self._dice.choice((3, 10, 25))
        self._tick()

    @property
    def is_in_room(self):
        return bool(self.line and self.line.is_in_room)

    def identity(self):
        """A fresh name and key. The name is fresh so that a lost seat cannot hide behind it."""
        name = f"{self.name}{next(self._numbers)}"
        return {"name": name, "key": f"{name}-key".ljust(16, "-")}

    def ask(self, kind, **fields):
        request = {"type": kind, "id": next(self._numbers), **fields}
        self._world.note(self.name, "asks", request)
        self.unanswered[request["id"]] = request, self._world.now
        if kind == "flip":
            self._town.referee.flips_asked.add((self.line.code, fields["step"]))
        self.line.sent(request)
        self.cable.request(request)

    def enter(self, kind, **fields):
        self.way_in = {"kind": kind, **fields}
        self.ask(kind, **fields)

    def come_back(self):
        place, self.lost_place = self.lost_place, None
        undo_leave = self._dice.random() < 0.6
        self.enter("join", name=self.identity()["name"], undo_leave=undo_leave, **place)

    def hang_up(self):
        if cable := self.cable:
            cable.close_from_client()
            self.lose(cable)

    def lose(self, cable):
        if cable is self.cable:
            self._world.note(self.name, "is off the line")
            self.line.closed()
            self.cable = self.line = None
            self.unanswered = {}

    def hear(self, cable, message):
        if cable is not self.cable:
            return
        self._world.note(self.name, "hears", message)
        self.line.heard(message)
        match message["type"]:
            case "welcome":
                self.spectators = 0
                self._town.codes[self.line.code] = None
            case "spectators":
                self.spectators = message["count"]
            case "left":
                if self.way_in and "key" in self.way_in:
                    self.lost_place = {"room": self.line.code, "key": self.way_in["key"]}
                self.way_in = None
            case "ok" | "error" if message.get("id") in self.unanswered:
                request, _ = self.unanswered.pop(message["id"])
                if request["type"] in _ENTERING:
                    self._remember_way_in(request, message)

    def _remember_way_in(self, request, answer):
        if answer["type"] == "ok" and "key" in request:
            self.way_in = {"kind": "resume", "room": self.line.code, "key": request["key"]}
            self.way_in["take_back"] = self._dice.random() < 0.5
        elif answer["type"] == "ok":
            self.way_in = {"kind": "watch", "room": self.line.code}
        elif answer["type"] == "error" and answer["code"] != "unavailable" and not self.is_in_room:
            is_at_door = answer["reason"] == "unattended"
            self.way_in = {"kind": "watch", "room": request["room"]} if is_at_door else None

    def _tick(self):
        world = self._world
        if self._town.is_deserted:
            self.hang_up()
            return
        beat = int(world.now / _TICK_S) + 1 + self._dice.randint(1, self._most_ticks)
        world.at(round(beat * _TICK_S, 3), self._tick)
        waited_s = world.now - next((at for _, at in self.unanswered.values()), world.now)
        if self.cable is None:
            self._dial()
        elif waited_s > _PATIENCE_S and self._town.is_stormy:
            self.hang_up()
        elif not self.is_in_room:
            self._find_a_room()
        elif not self._town.is_stormy:
            self._play_on()
        elif len(self.unanswered) < _MOST_UNANSWERED:
            whim(self, self._dice)

    def _dial(self):
        if servers := [server for server in self._town.servers if server.is_accepting]:
            self.cable = Cable(self._world, self, self._dice.choice(servers))
            self.line = self._town.histories.line(self.name)
            self._world.note(self.name, f"dials {self.cable.server.name}")
            self._find_a_room()

    def _find_a_room(self):
        if self.unanswered:
            return
        if self.way_in:
            self.ask(**self.way_in)
            return
        if not self._town.is_stormy:
            return
        dice, codes = self._dice, list(self._town.codes)[-self._town.busy_rooms :]
        other = dice.choice(self._town.people).way_in
        if self.lost_place and dice.random() < 0.4:
            self.come_back()
        elif dice.random() < (0.3 if len(codes) < self._town.busy_rooms else 0.02):
            if dice.random() < 0.1:
                self.enter("open_room", rules=house_rules(dice)["rules"])
            else:
                self.enter("create", **self.identity(), **house_rules(dice))
        elif other and other["kind"] == "resume" and dice.random() < 0.1:
            self.enter(**other)  # A second device for the same seat.
        elif codes and dice.random() < 0.15:
            self.enter("watch", room=dice.choice(codes))
        elif codes:
            self.enter("join", room=dice.choice(codes), **self.identity())

    def _play_on(self):
        """Does only what no server would do for them, so that a timer that is lost shows."""
        room, game = self.line.room, self.line.game
        if self.unanswered or self.line.seat is None or room["phase"] != "playing":
            return
        for seat in room["seats"]:
            is_due = seat["seat"] in game["waiting"] and not (seat["walter"] or seat["cards_left"])
            is_deserted = not (seat["connected"] or seat["covered"])
            if seat["seat"] == self.line.seat:
                if seat["covered"] or (is_due and not seat["auto"]):
                    self.ask("flip", step=game["step"])
            elif is_due and is_deserted and room["settings"]["cover_after_s"] is None:
                self.ask("cover", seat=seat["seat"])
