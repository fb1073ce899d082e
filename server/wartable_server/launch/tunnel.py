"""`--share`: a Cloudflare quick tunnel, run by the user's own `cloudflared`."""

import logging
import os
import re
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from wartable_server.launch import LaunchError, tether

log = logging.getLogger(__name__)

_OPEN_TIMEOUT_S = 60
# The address stands alone in a box. Errors mention https://api.trycloudflare.com, which is not it.
_ADDRESS = re.compile(r"\|\s+(https://[a-z0-9-]+\.trycloudflare\.com)\s+\|")
# It is handed out before the tunnel has connected, which a firewall may never let it do.
_CONNECTED = re.compile(r"\bRegistered tunnel connection|\bConnection \S+ registered")


@contextmanager
def quick_tunnel(local_url: str) -> Iterator[str]:
    """Publish `local_url`, and give the public address."""
    command = _command(local_url)
    log.info("Asking cloudflared for a public address.")
    with subprocess.Popen(
        [sys.executable, "-P", tether.__file__, *command],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        # Settings for the user's other tunnels could publish something else, or hide the address.
        env={name: value for name, value in os.environ.items() if not name.startswith("TUNNEL_")},
        # Out of Ctrl-C's reach, so that players still hear the server's goodbye through it.
        start_new_session=True,
    ) as process:
        assert process.stdin is not None
        assert process.stdout is not None
        output = _Output(process.stdout)
        output.start()
        try:
            yield output.wait_for_address()
        finally:
            output.is_needed = False
            process.stdin.close()
            output.join()


def _command(local_url: str) -> list[str]:
    cloudflared = shutil.which("cloudflared")
    if cloudflared is None:
        raise LaunchError(
            "--share needs cloudflared, which is not installed: get it with "
            "`brew install cloudflared`, with `winget install Cloudflare.cloudflared`, or from "
            "https://github.com/cloudflare/cloudflared/releases"
        )
    return [
        *(cloudflared, "tunnel", "--no-autoupdate"),
        # The ingress rules of a configuration file would win over --url.
        *("--config", os.devnull),
        *("--url", local_url.rstrip("/")),
    ]


class _Output(threading.Thread):
    """Reads cloudflared's log to its end, since a full pipe would stall the tunnel."""

    def __init__(self, lines: Iterable[str]) -> None:
        super().__init__(name="cloudflared-output", daemon=True)
        self.is_needed = True
        self._lines = lines
        self._last_line = "nothing"
        self._address: str | None = None
        self._is_connected = False
        self._settled = threading.Event()

    def run(self) -> None:
        for line in filter(None, map(str.strip, self._lines)):
            log.debug("cloudflared: %s", line)
            self._last_line = line
            if found := _ADDRESS.search(line):
                self._address = found[1]
            elif self._address and _CONNECTED.search(line):
                self._is_connected = True
                self._settled.set()
        if self._is_connected and self.is_needed:
            log.error(
                "cloudflared has ended, so the public link no longer works: restart the server "
                "for a new one. It last said: %s",
                self._last_line,
            )
        self._settled.set()

    def wait_for_address(self) -> str:
        self._settled.wait(_OPEN_TIMEOUT_S)
        if not self._is_connected:
            raise LaunchError(f"cloudflared opened no tunnel, and last said: {self._last_line}")
        return f"{self._address}/"
