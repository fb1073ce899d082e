"""One run of the user's own `cloudflared`, and what its log says of the tunnel."""

import logging
import os
import queue
import re
import shutil
import subprocess
import sys
import threading
import time
from contextlib import suppress
from enum import Enum

from wartable_server.launch import LaunchError, tether

log = logging.getLogger(__name__)

# The address stands alone in a box. Errors mention https://api.trycloudflare.com, which is not it.
_ADDRESS = re.compile(r"\|\s+(https://[a-z0-9-]+\.trycloudflare\.com)\s+\|")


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
