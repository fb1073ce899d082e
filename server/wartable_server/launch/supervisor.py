"""`--workers N`: keep N server processes on one port. They share nothing but Redis and sockets."""

import asyncio
import json
import logging
import pickle
import socket
import sys
import time
from collections.abc import Coroutine, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import Any

from wartable_server.advice import REPEAT_AFTER_S
from wartable_server.config import Plan, Worker
from wartable_server.launch import LaunchError, signals, worker
from wartable_server.launch.banner import Banner

log = logging.getLogger(__name__)

_RETRY_S = 1.0
# Under the ten seconds that container engines wait before they kill.
_DRAIN_S = 7.0


def serve_in_workers(
    plan: Plan, listeners: Sequence[Sequence[socket.socket]], banner: Banner
) -> None:
    asyncio.run(_supervise(plan, listeners, banner))


async def _supervise(
    plan: Plan, listeners: Sequence[Sequence[socket.socket]], banner: Banner
) -> None:
    # For steering: see net/steering.py. Like the listeners, they outlive a worker.
    inboxes = [socket.socketpair(type=socket.SOCK_DGRAM) for _ in listeners]
    for end in chain.from_iterable(inboxes):
        end.setblocking(False)
    relay = _Relay(banner)
    slots = relay.slots = [
        _WorkerSlot(plan, index, own, inboxes, relay) for index, own in enumerate(listeners)
    ]

    async def keep_all_running() -> None:
        await _all(slot.start() for slot in slots)
        banner.announce(relay.is_healthy, slots[0].durability)
        await _all(slot.keep_running() for slot in slots)

    with signals.stop_event() as stop:
        work = asyncio.create_task(keep_all_running())
        work.add_done_callback(lambda _: stop.set())
        await stop.wait()
        work.cancel()
        try:
            with suppress(asyncio.CancelledError):
                await work
        finally:
            # While our copies are open, the kernel goes on accepting connections for nobody.
            for sock in chain(*listeners, *inboxes):
                sock.close()
            await _all(slot.stop() for slot in slots)


async def _all(jobs: Iterable[Coroutine[None, None, None]]) -> None:
    """Run the jobs together. The first to fail cancels the rest, and its error is raised."""
    try:
        async with asyncio.TaskGroup() as group:
            for job in jobs:
                group.create_task(job)
    except* LaunchError as failures:
        raise failures.exceptions[0] from None


class _Relay:
    """Acts on what workers say: see worker.py."""

    def __init__(self, banner: Banner) -> None:
        self._banner = banner
        self.slots: list[_WorkerSlot] = []
        self._warned: dict[str, tuple[_WorkerSlot, float]] = {}  # By kind: who last did, and when.

    @property
    def is_healthy(self) -> bool:
        return all(slot.is_healthy for slot in self.slots)

    def note_health(self, speaker: "_WorkerSlot", word: str) -> None:
        speaker.is_healthy = word == worker.HEALTHY
        self._banner.note_health(self.is_healthy)

    def hear(self, speaker: "_WorkerSlot", line: str) -> None:
        if line.startswith(worker.WARNING):
            self._warn(speaker, json.loads(line))
        elif line in (worker.HEALTHY, worker.UNHEALTHY):
            self.note_health(speaker, line)
            for slot in self.slots:
                if slot is not speaker:
                    slot.tell(line)

    def _warn(self, speaker: "_WorkerSlot", fields: dict[str, Any]) -> None:
        """Unless another worker has just given the same warning."""
        now = time.monotonic()
        earlier_speaker, at = self._warned.get(fields["kind"], (speaker, now))
        if earlier_speaker is speaker or now - at >= REPEAT_AFTER_S:
            self._warned[fields["kind"]] = speaker, now
            level = {"levelno": logging.WARNING, "levelname": "WARNING"}
            log.handle(logging.makeLogRecord(fields | level))


class _WorkerSlot:
    """A worker's place. Its sockets outlive it, so arrivals wait there for its replacement."""

    def __init__(
        self,
        plan: Plan,
        index: int,
        listeners: Sequence[socket.socket],
        inboxes: Sequence[Sequence[socket.socket]],
        relay: _Relay,
    ) -> None:
        self.is_healthy = False
        self.durability = ""
        self._relay = relay
        self._plan = replace(plan, config=replace(plan.config, worker=Worker(index, plan.workers)))
        self._listener_fds = [listener.fileno() for listener in listeners]
        self._inbox_fds = [[end.fileno() for end in inbox] for inbox in inboxes]
        self._process: asyncio.subprocess.Process | None = None

    async def start(self) -> None:
        """Start a worker, and wait until it serves."""
        try:
            self._process = process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", worker.__name__),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                pass_fds=[*chain(self._listener_fds, *self._inbox_fds)],
            )
        except OSError as error:
            raise LaunchError(f"Cannot start a worker: {error.strerror}.") from None
        assert process.stdin is not None
        process.stdin.write(pickle.dumps((self._plan, self._listener_fds, self._inbox_fds)))
        while (answer := await _line_of(process)).startswith(worker.WARNING):
            self._relay.hear(self, answer)
        if not answer.startswith(worker.STARTED):
            raise LaunchError(answer or "A worker ended before it was ready.")
        health, _, self.durability = answer.removeprefix(f"{worker.STARTED} ").partition(" ")
        self._relay.note_health(self, health)

    async def keep_running(self) -> None:
        while self._process:
            status = await self._read_until_exit(self._process)
            log.warning("Worker %d ended with status %d; replacing it.", self._process.pid, status)
            await self._restart()

    def tell(self, line: str) -> None:
        if self._process and (pipe := self._process.stdin) and not pipe.is_closing():
            pipe.write(f"{line}\n".encode())

    async def _read_until_exit(self, process: asyncio.subprocess.Process) -> int:
        """Returns its exit status."""
        while line := await _line_of(process):
            self._relay.hear(self, line)
        return await process.wait()

    async def _restart(self) -> None:
        last_failure = None
        while True:
            await self.stop()
            try:
                return await self.start()
            except LaunchError as error:
                if str(error) != last_failure:
                    log.error("%s Trying again until it works.", error)
                last_failure = str(error)
                await asyncio.sleep(_RETRY_S)

    async def stop(self) -> None:
        """Have the worker drain and end, by closing its input."""
        if (process := self._process) is None:
            return
        assert process.stdin is not None
        process.stdin.close()
        try:
            await asyncio.wait_for(self._read_until_exit(process), _DRAIN_S)
        except TimeoutError:
            log.warning("Worker %d did not stop; killing it.", process.pid)
            process.kill()
            await process.wait()
        if self._plan.metrics_port:
            from wartable_server.launch import metrics

            metrics.forget_worker(process.pid)
        self._process = None


async def _line_of(process: asyncio.subprocess.Process) -> str:
    """Empty once it has ended, even in the middle of a line."""
    assert process.stdout is not None
    line = (await process.stdout.readline()).decode(errors="replace")
    return line.strip() if line.endswith("\n") else ""
