"""Prometheus metrics, copied from the meter a few times a second, off the path of a flip."""

import asyncio
import io
import os
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from wsgiref.simple_server import WSGIRequestHandler

import prometheus_client as prometheus
from prometheus_client import multiprocess

from wartable_server.config import Plan
from wartable_server.launch.listeners import cannot_listen
from wartable_server.meter import Meter
from wartable_server.net.request_buffer import BadRequestError, RequestBuffer, checked

_SAMPLE_S = 0.25
_BUCKETS_S = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)


@contextmanager
def exposed(plan: Plan) -> Iterator[None]:
    """Answer scrapes, on a port and a thread of their own, with the sums over all workers."""
    assert plan.metrics_port is not None
    with ExitStack() as running:
        registry = prometheus.REGISTRY
        if plan.workers > 1:
            # The workers inherit this, and so keep their values in files that we add up.
            folder = running.enter_context(tempfile.TemporaryDirectory(prefix="wartable-metrics-"))
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
            registry = prometheus.CollectorRegistry()
            multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
        host, port = plan.metrics_host, plan.metrics_port
        try:
            server, _ = prometheus.start_http_server(port, host, registry)
        except (OSError, UnicodeError) as error:
            raise cannot_listen(error, host, port, flag_prefix="--metrics-") from None
        server.RequestHandlerClass = _Scrape
        running.callback(server.server_close)
        running.callback(server.shutdown)
        yield


class _Scrape(WSGIRequestHandler):
    """With the limits of the main port. Python's own are 6 MB of headers, and no deadline."""

    timeout = 15

    def handle(self) -> None:
        unread = RequestBuffer()
        with suppress(OSError):
            try:
                while not (head := unread.take_head()):
                    if not (data := self.connection.recv(4096)):
                        return
                    unread.add(data)
                head = checked(head)
            except BadRequestError:
                self.wfile.write(b"HTTP/1.0 400 Bad Request\r\n\r\n")
                return
            self.rfile.close()
            self.rfile = io.BytesIO(head)
            super().handle()

    def log_message(self, *_: object, **__: object) -> None:
        pass


def forget_worker(pid: int) -> None:
    """Drop an ended worker's connections and rooms. What it counted stays in the totals."""
    multiprocess.mark_process_dead(pid)  # type: ignore[no-untyped-call]


@asynccontextmanager
async def recording(meter: Meter) -> AsyncIterator[None]:
    """Keep this process's metrics up with its meter."""
    recorder = _Recorder(meter)
    sampling = asyncio.create_task(recorder.sample_forever())
    try:
        yield
    finally:
        sampling.cancel()


class _Recorder:
    def __init__(self, meter: Meter) -> None:
        self._meter = meter
        self._counted: dict[prometheus.Counter, int] = {}
        self._connections = _gauge("connections", "Open WebSockets and polling sessions.")
        self._polling = _gauge("polling_sessions", "Clients that poll, for want of a WebSocket.")
        self._relayed = _gauge("relayed_polls", "Polls that wait for another worker's answer.")
        self._rooms = _gauge("rooms", "Rooms in memory, once for each worker that holds them.")
        self._steps = prometheus.Counter("wartable_steps", "Steps played.")
        self._conflicts = prometheus.Counter("wartable_conflicts", "Commits that lost a race.")
        self._resumes = prometheus.Counter("wartable_resumes", "Returns to a seat.")
        self._errors = prometheus.Counter("wartable_errors", "Errors sent to clients.", ["code"])
        self._lag = _histogram("event_loop_lag_seconds", "How late a timer fires.")
        meter.observe_commit = _histogram("commit_seconds", "Round trips of commits.").observe

    async def sample_forever(self) -> None:
        while True:
            due = time.monotonic() + _SAMPLE_S
            await asyncio.sleep(_SAMPLE_S)
            self._lag.observe(max(0.0, time.monotonic() - due))
            self._copy_meter()

    def _copy_meter(self) -> None:
        meter = self._meter
        self._connections.set(meter.connections)
        self._polling.set(meter.polling_sessions)
        self._relayed.set(meter.relayed_polls)
        self._rooms.set(meter.rooms)
        self._raise_to(self._steps, meter.steps_total)
        self._raise_to(self._conflicts, meter.conflicts_total)
        self._raise_to(self._resumes, meter.resumes_total)
        for code, total in meter.errors_total.items():
            self._raise_to(self._errors.labels(code), total)

    def _raise_to(self, counter: prometheus.Counter, total: int) -> None:
        counter.inc(total - self._counted.get(counter, 0))
        self._counted[counter] = total


def _gauge(name: str, meaning: str) -> prometheus.Gauge:
    return prometheus.Gauge(f"wartable_{name}", meaning, multiprocess_mode="livesum")


def _histogram(name: str, meaning: str) -> prometheus.Histogram:
    return prometheus.Histogram(f"wartable_{name}", meaning, buckets=_BUCKETS_S)
