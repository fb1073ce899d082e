"""Tournaments or classes on real sockets: one after another for as long as the faults last."""

import asyncio
import random
import time
from collections import Counter, deque

from tests.chaos import polling
from tests.chaos.person import LINE_TROUBLE
from tests.support.tournament_people import HANG_UP, Event
from tests.support.wire import Wire

THINKING_S = 0.2  # The mean.
_PATIENCE_S = 10


class RoleWire(Wire):
    role = None

    def __init__(self, socket, encoding):
        super().__init__(socket, encoding)
        self.frames = self.messages = deque(maxlen=0)  # The history keeps what matters.

    def _note(self, message):
        if self.role:
            self.role.heard(message)
        super()._note(message)


class Series:
    def __init__(self, dice, stuck_after_s, new_event=Event):
        self.findings, self.stuck = [], []
        self.totals = Counter()  # Of what was checked.
        self.people = []  # Their open connections, for a fault to cut.
        self.round_asked_for = asyncio.Event()
        self._dice, self._stuck_after_s = dice, stuck_after_s
        self._new_event, self._event = new_event, None
        self._is_stormy = True

    def calm_down(self):
        """The one in hand is the last, and must end with no help."""
        self._is_stormy = False
        if self._event:
            self._event.is_stormy = False

    async def run(self, servers):
        while self._is_stormy or not self._event:
            self._event = event = self._new_event(random.Random(self._dice.random()))
            event.is_stormy = self._is_stormy
            async with asyncio.TaskGroup() as group:
                roles = enumerate(event.roles, start=self._dice.randrange(polling.ONE_IN))
                lives = [
                    group.create_task(self._live(role, servers, polls=n % polling.ONE_IN == 0))
                    for n, role in roles
                ]
                await self._see_out(event)
                for life in lives:
                    life.cancel()
            if event.is_audited:
                self.totals += event.tally()
            self.findings += [f"{kind} in {event.code}: {x}" for kind, x in event.history.audit()]

    async def _see_out(self, event):
        seen, since = None, time.monotonic()
        while not event.is_audited:
            games = [role.game for role in event.roles]
            now = event.history.latest, games, event.auditor.tables_to_see()
            if now != seen or self._is_stormy:
                seen, since = now, time.monotonic()
            elif time.monotonic() - since > self._stuck_after_s + event.patience_s:
                self.stuck.append(f"{event.code} stands still at {event.history.latest}")
                return
            await asyncio.sleep(0.25)

    async def _live(self, role, servers, polls):
        while True:
            await self._think()
            if role.wants_line:
                try:
                    await self._use_a_line(role, await self._dial(servers, polls))
                except LINE_TROUBLE:
                    continue

    async def _dial(self, servers, polls):
        if polls:
            return RoleWire(await polling.FleetSocket.open_on(servers, self._dice), "json")
        return await RoleWire.open(self._dice.choice(servers).ws_url, open_timeout=2)

    async def _use_a_line(self, role, wire):
        wire.role = role
        self.people.append(line := _Cuttable(wire))
        try:
            while role.wants_line and not wire.is_closed:
                request = role.next_request()
                if request == HANG_UP:
                    wire.role = None  # They may have a new key, and this line is the old one's.
                    break
                if request:
                    fields = {name: value for name, value in request.items() if name != "type"}
                    if request["type"] == "next_round":
                        self.round_asked_for.set()
                    async with asyncio.timeout(_PATIENCE_S):
                        answer = await wire.ask(request["type"], **fields)
                    role.answered(request, answer)
                    if polling.is_polled_move(wire, request["type"], answer):
                        self.totals["polled_moves"] += 1
                await self._think()
            if isinstance(wire.socket, polling.FleetSocket) and not wire.is_closed:
                async with asyncio.timeout(_PATIENCE_S):
                    await wire.socket.close()  # As a page does, or it would seem to stay a while.
        finally:
            self.people.remove(line)
            await wire.drop()
            role.lost()

    async def _think(self):
        await asyncio.sleep(self._dice.uniform(0, 2 * THINKING_S))


class _Cuttable:
    def __init__(self, wire):
        self.cut_line = wire.socket.transport.abort
