"""Virtual time and seeded dice, and an event loop for each simulated process."""

import asyncio
import contextvars
import heapq
import itertools
import random
from collections import Counter


class World:
    def __init__(self, seed):
        self.dice = random.Random(seed)
        self.now = 0.0
        self.trace = []  # (time, who, what, details), put into words only when someone reads it
        self.problems = []
        self.faults = Counter()
        self.chances = {}  # For each kind of mishap that is in the air, how often it strikes.
        self._agenda = []
        self._order = itertools.count()

    def at(self, when, action, *args):
        heapq.heappush(self._agenda, (max(when, self.now), next(self._order), action, args))

    def after(self, delay_s, action, *args):
        # Whole milliseconds, so that things do happen at the same instant.
        self.at(round(self.now + delay_s, 3), action, *args)

    def run_for(self, seconds):
        end, agenda = self.now + seconds, self._agenda
        while agenda and agenda[0][0] <= end:
            self.now, _, action, args = heapq.heappop(agenda)
            action(*args)
        self.now = end

    def note(self, who, what, *details):
        self.trace.append((self.now, who, what, details))

    def complain(self, problem):
        self.note("referee", problem)
        self.problems.append(problem)

    def count_fault(self, kind, victim):
        self.faults[kind] += 1
        self.note(victim, f"FAULT {kind}")

    def strikes(self, mishap, victim):
        if mishap not in self.chances or self.dice.random() >= self.chances[mishap]:
            return False
        self.count_fault(mishap, victim)
        return True


class _Handle:
    __slots__ = ("args", "callback", "context", "is_input")

    def __init__(self, callback, args, context, is_input=False):
        self.callback, self.args, self.is_input = callback, args, is_input
        self.context = contextvars.copy_context() if context is None else context

    def cancel(self):
        self.callback = self.args = None

    def cancelled(self):
        return self.callback is None


class ProcessLoop(asyncio.AbstractEventLoop):
    """One process's view of the world. Its clock agrees with no other, and it can be frozen."""

    def __init__(self, world, name):
        self._world = world
        self._name = name
        self._skew_s = world.dice.randrange(100_000)
        self._held = None  # While frozen, what has come due.
        self._frozen_at = 0
        self.freezes = []  # (from, to)

    @property
    def is_frozen(self):
        return self._held is not None

    def freeze(self):
        if not self.is_frozen:
            self._held, self._frozen_at = [], self._world.now

    def thaw(self):
        if not self.is_frozen:
            return
        held, self._held = self._held, None
        self.freezes.append((self._frozen_at, self._world.now))
        # A real loop may wake to its sockets first, or to its overdue timers.
        input_last = self._world.dice.random() < 0.5
        for handle in sorted(held, key=lambda handle: handle.is_input == input_last):
            self._run(handle)

    def deliver(self, callback, *args):
        """Something has arrived from outside."""
        self._run(_Handle(callback, args, None, is_input=True))

    def time(self):
        return self._world.now + self._skew_s

    def call_soon(self, callback, *args, context=None):
        return self._schedule(self._world.now, _Handle(callback, args, context))

    def call_later(self, delay, callback, *args, context=None):
        return self._schedule(self._world.now + delay, _Handle(callback, args, context))

    def call_at(self, when, callback, *args, context=None):
        return self._schedule(when - self._skew_s, _Handle(callback, args, context))

    def create_future(self):
        return asyncio.Future(loop=self)

    def create_task(self, coro, **options):
        return asyncio.Task(coro, loop=self, **options)

    def get_debug(self):
        return False

    def is_running(self):
        return True

    def is_closed(self):
        return False

    def call_exception_handler(self, context):
        self._world.complain(f"{self._name}: {context['message']}: {context.get('exception')!r}")

    def _schedule(self, when, handle):
        self._world.at(when, self._run, handle)
        return handle

    def _run(self, handle):
        if handle.callback is None:
            return
        if self._held is not None:
            self._held.append(handle)
            return
        asyncio._set_running_loop(self)  # The documented hook for loops outside asyncio.
        try:
            handle.context.run(handle.callback, *handle.args)
        finally:
            asyncio._set_running_loop(None)
