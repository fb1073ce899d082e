"""`--share`: keeps a Cloudflare quick tunnel open, and the server's public link true."""

import logging
import os
import queue
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from enum import Enum
from pathlib import Path

from wartable_server.advice import Advice
from wartable_server.config import ShareLink
from wartable_server.launch import LaunchError, tether

log = logging.getLogger(__name__)

# The address stands alone in a box. Errors mention https://api.trycloudflare.com, which is not it.
_ADDRESS = re.compile(r"\|\s+(https://[a-z0-9-]+\.trycloudflare\.com)\s+\|")

# A new name enters the DNS some seconds after its tunnel connects. We wait rather than ask, because
# a resolver that is asked too early may remember for half an hour that there is no such name.
DNS_DELAY_S = 10.0
RECONNECT_TIMEOUT_S = 60.0
QUIC_TIMEOUT_S = 20
TCP_TIMEOUT_S = 40
_LONGEST_RETRY_S = 60


class Event(Enum):
    """Each with the lines that tell of it. The first to match counts."""

    CONNECTED = r"\bRegistered tunnel connection|\bConnection \S+ registered"
    # Cloudflare has forgotten the tunnel. cloudflared does not exit, but asks again for ever.
    FORGOTTEN = r"\b(ERR|WRN) .*\bUnauthorized: "
    QUIC_FAILED = r"(?i)failed to (dial|create new) (a |to edge with )?quic"
    DISCONNECTED = r"\bConnection terminated|\bRetrying connection"
    ENDED = None


def find_cloudflared() -> str:
    if program := shutil.which("cloudflared"):
        return program
    raise LaunchError(
        "--share needs cloudflared, which is not installed: get it with "
        "`brew install cloudflared`, with `winget install Cloudflare.cloudflared`, or from "
        "https://github.com/cloudflare/cloudflared/releases"
    )


class Cloudflared:
    """One run of the user's own `cloudflared`, and what its log says of the tunnel."""

    def __init__(self, program: str, local_url: str, *, over_tcp: bool) -> None:
        self.address: str | None = None  # It is handed out before the tunnel has connected.
        self.last_line = "nothing"
        self._events: queue.SimpleQueue[Event] = queue.SimpleQueue()
        self._process = subprocess.Popen(
            [
                *(sys.executable, "-P", tether.__file__, program, "tunnel", "--no-autoupdate"),
                # A quick tunnel uses QUIC, over UDP, and does not fall back by itself.
                *(("--protocol", "http2") if over_tcp else ()),
                # The ingress rules of a configuration file would win over --url.
                *("--config", os.devnull),
                *("--url", local_url.rstrip("/")),
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            # Settings for the user's other tunnels could publish something else, or hide the link.
            env={k: v for k, v in os.environ.items() if not k.startswith("TUNNEL_")},
            # Out of Ctrl-C's reach, so that players still hear the server's goodbye through it.
            start_new_session=True,
        )
        self._reader = threading.Thread(target=self._read, name="cloudflared-log", daemon=True)
        self._reader.start()

    def wait_for(self, *wanted: Event, timeout_s: float | None = None) -> Event | None:
        """The next of these events, or ENDED. None if the time is up first."""
        deadline = None if timeout_s is None else time.monotonic() + timeout_s
        with suppress(queue.Empty):
            while True:
                left_s = None if deadline is None else max(0, deadline - time.monotonic())
                if (event := self._events.get(timeout=left_s)) in (*wanted, Event.ENDED):
                    return event
        return None

    def stop(self) -> None:
        assert self._process.stdin is not None
        self._process.stdin.close()
        self._reader.join()
        self._process.wait()

    def _read(self) -> None:
        """To the end, since a full pipe would stall the tunnel."""
        assert self._process.stdout is not None
        with self._process.stdout as lines:
            for line in filter(None, map(str.strip, lines)):
                log.debug("cloudflared: %s", line)
                self.last_line = line
                if found := _ADDRESS.search(line):
                    self.address = f"{found[1]}/"
                elif self.address and (event := _event_in(line)):
                    self._events.put(event)
        self._events.put(Event.ENDED)


def _event_in(line: str) -> Event | None:
    return next((event for event in Event if event.value and re.search(event.value, line)), None)


@contextmanager
def quick_tunnel(local_url: str, on_new_link: Callable[[str], None]) -> Iterator[Path]:
    """Publishes `local_url`. Gives the file that holds the link, which a new tunnel changes."""
    program = find_cloudflared()
    with tempfile.TemporaryDirectory(prefix="wartable-share-") as folder:
        file = Path(folder, "link.json")
        tunnel = _Tunnel(program, local_url, file)
        keeper = threading.Thread(target=tunnel.keep_open, args=[on_new_link], name="tunnel")
        try:
            log.info("Asking cloudflared for a public address.")
            tunnel.open()
            keeper.start()
            yield file
        finally:
            tunnel.close()
            if keeper.is_alive():
                keeper.join()


class _Tunnel:
    def __init__(self, program: str, local_url: str, file: Path) -> None:
        self._program = program
        self._local_url = local_url
        self._file = file
        self._over_tcp = False
        self._cloudflared: Cloudflared | None = None
        self._closed = threading.Event()
        self._replacing = threading.Lock()
        self._is_down = Advice(log)

    def open(self) -> str:
        """Returns the link once it can be expected to work. Raises LaunchError."""
        cloudflared = self._connect()
        log.info("The tunnel is open. Giving its name %g s to become known.", DNS_DELAY_S)
        if cloudflared.wait_for(timeout_s=DNS_DELAY_S) or not cloudflared.address:
            raise LaunchError(f"cloudflared has ended, and last said: {cloudflared.last_line}")
        ShareLink(cloudflared.address, self._over_tcp).write(self._file)
        return cloudflared.address

    def keep_open(self, on_new_link: Callable[[str], None]) -> None:
        while True:
            trouble = self._wait_until_dead()
            ShareLink(None, self._over_tcp).write(self._file)
            if (link := self._reopen(trouble)) is None:
                return
            on_new_link(link)

    def close(self) -> None:
        with self._replacing:
            self._closed.set()
            if self._cloudflared:
                self._cloudflared.stop()

    def _connect(self) -> Cloudflared:
        if not self._over_tcp:
            cloudflared = self._restart()
            wanted = (Event.CONNECTED, Event.QUIC_FAILED)
            event = cloudflared.wait_for(*wanted, timeout_s=QUIC_TIMEOUT_S)
            if event is Event.CONNECTED:
                return cloudflared
            if event is Event.ENDED or not cloudflared.address:
                raise LaunchError(
                    f"cloudflared opened no tunnel, and last said: {cloudflared.last_line}"
                )
            log.warning(
                "This network seems to block UDP to port 7844, so the tunnel will use TCP instead."
            )
            self._over_tcp = True
        cloudflared = self._restart()
        if cloudflared.wait_for(Event.CONNECTED, timeout_s=TCP_TIMEOUT_S) is Event.CONNECTED:
            return cloudflared
        raise LaunchError(
            "cloudflared opened no tunnel by UDP or by TCP: allow outgoing connections to port "
            "7844, try another network, or play on this one with --host 0.0.0.0. "
            f"It last said: {cloudflared.last_line}"
        )

    def _restart(self) -> Cloudflared:
        with self._replacing:
            if self._cloudflared:
                self._cloudflared.stop()
            if self._closed.is_set():
                raise LaunchError("The server is stopping.")
            try:
                started = Cloudflared(self._program, self._local_url, over_tcp=self._over_tcp)
            except OSError as error:
                raise LaunchError(f"Cannot start cloudflared: {error.strerror}.") from None
            self._cloudflared = started
            return started

    def _wait_until_dead(self) -> str:
        """A tunnel that connects again in time keeps its link, which is worth waiting for."""
        cloudflared = self._cloudflared
        assert cloudflared is not None
        event: Event | None = Event.CONNECTED
        while event is Event.CONNECTED:
            event = cloudflared.wait_for(Event.FORGOTTEN, Event.DISCONNECTED, Event.QUIC_FAILED)
            if event in (Event.DISCONNECTED, Event.QUIC_FAILED):
                wanted = (Event.FORGOTTEN, Event.CONNECTED)
                event = cloudflared.wait_for(*wanted, timeout_s=RECONNECT_TIMEOUT_S)
        return f"cloudflared last said: {cloudflared.last_line}"

    def _reopen(self, trouble: str) -> str | None:
        """None if the server stops first."""
        delay_s = 1
        while not self._closed.is_set():
            self._is_down.give(
                "The public link no longer works, and is left out of invites. A new one will be "
                "printed here once this machine is online: send it to your players. (%s)",
                trouble,
            )
            try:
                return self.open()
            except LaunchError as error:
                trouble = str(error)
            self._closed.wait(delay_s)
            delay_s = min(2 * delay_s, _LONGEST_RETRY_S)
        return None
