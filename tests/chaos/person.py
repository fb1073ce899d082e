"""A player who does what the protocol asks of a client, and nothing more.

While the line is up and nothing is asked of them they wait, however long. So a server that
forgets to go on leaves a stuck game, which no reconnect papers over.
"""

import asyncio
import secrets
from collections import deque

from websockets.exceptions import WebSocketException

from tests.chaos import polling
from tests.support.recorded_wire import RecordedWire
from wartable_protocol.people import FACES

THINKING_S = 0.5  # The mean.
IDLE = "nothing to do until the room changes"
_ROOM_FOR_WALTER = 5  # With fewer seats taken, one more leaves room for every person.
LINE_TROUBLE = (OSError, TimeoutError, WebSocketException)


class LeanWire(RecordedWire):
    def __init__(self, socket, encoding):
        super().__init__(socket, encoding)
        self.frames = self.messages = deque(maxlen=0)  # The history keeps what matters.
        self.welcomes = 0

    def _note(self, message):
        self.welcomes += message["type"] == "welcome"
        super()._note(message)


async def open_line(server, histories, name, encoding="msgpack", timeout_s=2, hint=None):
    url = f"{server.ws_url}?room={hint}" if hint else server.ws_url
    wire = await LeanWire.open(url, encoding, open_timeout=timeout_s)
    wire.line = histories.line(name)
    return wire


def _own_seat(wire):
    return next(seat for seat in wire.room["seats"] if seat["seat"] == wire.seat)


class Person:
    def __init__(self, party, dice):
        self.wire = None
        self.polled_moves = 0
        self._party = party
        self._dice = dice
        self._encoding = dice.choice(["msgpack", "json"])
        self._patience_s = dice.choice([2, 10, 30])  # For an answer, before trying elsewhere.
        self._polls = dice.randrange(polling.ONE_IN) == 0
        self._last_turn = None
        self._become_someone_new()

    def __str__(self):
        line = f"seq {self.wire.seq}" if self.wire and self.wire.line.is_in_room else "no room"
        return f"{self._name} {'polls' if self._polls else 'dials'}, has {line}, {self._last_turn}"

    @property
    def game(self):
        return self.wire.game if self.wire and self.wire.line.is_in_room else None

    def cut_line(self):
        if self.wire:
            self.wire.socket.transport.abort()

    async def live(self, servers, histories):
        """Until cancelled, which leaves the line open."""
        while True:
            try:
                self.wire = await self._dial(servers, histories)
                while True:
                    await (self._take_turn() if self.wire.line.is_in_room else self._enter())
            except LINE_TROUBLE:
                if wire := self.wire:
                    await wire.drop()
                    wire.line.closed()
                    self.wire = None
                await asyncio.sleep(self._dice.uniform(0.05, 0.5))

    async def _dial(self, servers, histories):
        if self._polls:
            wire = LeanWire(await polling.FleetSocket.open_on(servers, self._dice), "json")
            wire.line = histories.line(f"{self._name}, who polls,")
            return wire
        server, hint = self._choose_way_in(servers)
        return await open_line(server, histories, self._name, self._encoding, hint=hint)

    def _choose_way_in(self, servers):
        """With steering, most go where a proxy that hashes on the room would send them."""
        code = self._party.code
        if code and servers[0].is_steering and self._dice.random() < 0.8:
            return servers[sum(code.encode()) % len(servers)], code
        return self._dice.choice(servers), None

    def _become_someone_new(self):
        self._name = self._party.new_name()
        self._key = secrets.token_hex(16)
        self._has_sat_down = self._is_leaving = self._undoes_leave = False
        self._prefers_auto = self._dice.random() < 0.2
        self._leaves_cards = self._dice.random() < 0.1

    async def _enter(self):
        party = self._party
        if self._is_leaving:
            # Back to the seat first, if it is still there: `leave` may have been lost on the way.
            if await self._ask("resume", room=party.code, key=self._key) == "seat_gone":
                self._go_or_think_again()
        elif self._has_sat_down:
            error = await self._ask("resume", room=party.code, key=self._key, take_back=False)
            # A `leave` that was held up on an old line may land after the one that was undone.
            self._has_sat_down = not (self._undoes_leave and error == "seat_gone")
        elif party.code:
            if await self._join() in ("game_started", "room_full", "room_locked"):
                await self._ask("watch", room=party.code)
        elif self is party.people[0]:
            if not await self._ask("create", name=self._name, key=self._key, **party.house_rules):
                party.code, self._has_sat_down = self.wire.code, True
        else:
            await self._think()

    def _go_or_think_again(self):
        if self._dice.random() < 0.3:
            self._has_sat_down = self._is_leaving = False
            self._undoes_leave = True
        else:
            self._become_someone_new()

    async def _join(self):
        who = {"name": self._name, "key": self._key, "undo_leave": self._undoes_leave}
        error = await self._ask("join", room=self._party.code, **who)
        self._has_sat_down = not error
        return error

    async def _take_turn(self):
        wire = self.wire
        await self._think()
        welcomes, seq = wire.welcomes, wire.seq
        if not wire.line.is_in_room:
            return
        self._last_turn = f"is asking since seq {seq}"
        error = await self._act(wire)
        self._last_turn = f"had {error or 'ok'} at seq {seq}"
        if error == "unavailable":
            await wire.until(lambda: wire.welcomes > welcomes or not wire.line.is_in_room, None)
        elif error == IDLE:
            await wire.until(lambda: wire.seq != seq or not wire.line.is_in_room, None)

    async def _act(self, wire):
        is_playing = wire.room["phase"] == "playing"
        if wire.seat is None:
            return await self._wait_for_a_seat(wire, is_playing)
        if self._is_leaving or self._feels_like_leaving(is_playing):
            self._is_leaving = True
            return await self._ask("leave")
        if self._dice.random() < 0.02:
            return await self._ask("profile", face=self._dice.choice(FACES))
        if chore := self._chore(wire):
            return await self._ask(**chore)
        if is_playing:
            return await self._play(wire)
        room = wire.room
        if room["next_deal_ms"] is not None or not self._party.wants_game_after(wire.game):
            return IDLE
        if wire.game and room["settings"]["next_game_s"] and not room["next_salt"]:
            salt = f"{self._dice.random()}"
            return await self._ask("next_salt", salt=salt, commitment=room["commitment"])
        return await self._host(wire) if room["host"] == wire.seat else IDLE

    async def _wait_for_a_seat(self, wire, is_playing):
        is_open = not (is_playing or wire.room["unattended"])
        if is_open or any(seat["name"] == self._name for seat in wire.room["seats"]):
            return await self._join()
        if any(waiter["name"] == self._name for waiter in wire.room["queue"]):
            return IDLE
        return await self._ask("queue", name=self._name, key=self._key)

    def _chore(self, wire):
        """A request that looks after the table or the seat, if one is due."""
        room, mine, dice = wire.room, _own_seat(wire), self._dice
        at_the_door = [waiter["name"] for waiter in room["queue"] if not waiter["admitted"]]
        if at_the_door and mine["regular"]:
            return {"kind": "admit", "name": at_the_door[0]}
        if self._leaves_cards and not mine["cards_left"]:
            return {"kind": "leave_cards", "on": True, "emote": "wave"}
        if dice.random() > 0.06:
            return None
        chores = [{"kind": "hand_back", "seat": wire.seat, "key": secrets.token_hex(16)}]
        for key in mine["keys"][1:]:
            chores.append({"kind": "drop_key", "seat": wire.seat, "key_id": key["id"]})
        if room["owner"] == wire.seat:
            chores.append({"kind": "make_owner", "seat": dice.choice(room["seats"])["seat"]})
            # A person who has gone for good would hold up every game.
            walters = [gone["id"] for gone in room["gone"] if gone["face"] == "walter"]
            if walters and len(room["seats"]) < _ROOM_FOR_WALTER:
                chores.append({"kind": "restore_seat", "gone": walters[-1]})
        return dice.choice(chores)

    def _feels_like_leaving(self, is_playing):
        chance = 0.002 if is_playing else 0.1
        return self is not self._party.people[0] and self._dice.random() < chance

    async def _play(self, wire):
        mine = _own_seat(wire)
        if mine["cards_left"]:
            return IDLE
        if self._prefers_auto:
            return IDLE if mine["auto"] else await self._ask("auto", on=True)
        if wire.seat not in wire.game["waiting"]:
            return IDLE
        step, game = wire.game["step"], wire.game["number"]
        if self._dice.random() < 0.1:  # A double tap.
            await wire.send("flip", step=step)
        return await self._ask("flip", step=step, game=game)

    async def _host(self, wire):
        seats = wire.room["seats"]
        walters = [seat["seat"] for seat in seats if seat["walter"]]
        if len(walters) < self._party.walters:
            return await self._ask("add_walter")
        if walters and self._dice.random() < 0.2:
            return await self._ask("remove", seat=self._dice.choice(walters))
        if len(seats) < 2:
            return IDLE
        if self._dice.random() < 0.5:  # Others may be about to sit down.
            return None
        if self._dice.random() < 0.05:
            return await self._ask("reset_score")
        away = [seat["seat"] for seat in seats if not (seat["connected"] or seat["walter"])]
        without = away if self._dice.random() < 0.5 else []
        return await self._ask("start", salt=f"{self._dice.random()}", without=without)

    async def _ask(self, kind, **fields):
        """Returns the error's code, if there is one."""
        async with asyncio.timeout(self._patience_s):
            answer = await self.wire.ask(kind, **fields)
        self.polled_moves += polling.is_polled_move(self.wire, kind, answer)
        if "code" in answer and not self.wire.line.is_in_room:
            await self._think()
        return answer.get("code")

    async def _think(self):
        await asyncio.sleep(self._dice.uniform(0, 2 * THINKING_S))
