"""What the server says as it starts: whether it is ready, where to play, and what is kept."""

import io
import logging
import os
import sys
from contextlib import suppress

from wartable_server.config import Plan
from wartable_server.launch.addresses import Endpoint

log = logging.getLogger(__name__)

_PUBLIC_NOTICE = "This server is now PUBLIC: anyone with the link can reach it, until you stop it."
_WHITE_ON_BLACK, _PLAIN = "\x1b[97;40m", "\x1b[0m"


class Banner:
    def __init__(self, plan: Plan, endpoint: Endpoint) -> None:
        self._plan = plan
        self._endpoint = endpoint
        self._open = f"Open {endpoint.local_url.replace('//127.0.0.1:', '//localhost:')}"
        self._ready = f"wartable is ready. {self._open}"
        self._is_waiting = False

    def announce(self, is_healthy: bool, durability: str) -> None:
        self._is_waiting = not is_healthy
        paused = f"wartable runs, but games are paused until Redis can store moves. {self._open}"
        lines, invite_url = _invitation(self._plan, self._endpoint)
        lines = [self._ready if is_healthy else paused, *lines, durability]
        if not self._plan.json_logs:
            lines.append("Ctrl-C stops the server.")
        _say(self._plan, lines, invite_url)

    def note_health(self, is_healthy: bool) -> None:
        """Outages that come after it was ready are for the log."""
        if is_healthy and self._is_waiting:
            self._is_waiting = False
            _say(self._plan, [self._ready], None)


def _invitation(plan: Plan, endpoint: Endpoint) -> tuple[list[str], str | None]:
    public_url = plan.config.current_public_url()
    invite_url = public_url or plan.config.network_url
    lines = []
    if public_url:
        lines.append(f"Players anywhere open {invite_url}")
    elif invite_url:
        lines.append(f"Players on your network open {invite_url}")
    elif endpoint.address.is_loopback:
        lines.append(
            "Only this machine can reach it. For your home network start it with --host 0.0.0.0 "
            "(make run HOST=0.0.0.0), and for anyone, anywhere, with --share (make share)."
        )
    elif plan.home_network and not plan.config.is_behind_wsl_nat:
        lines.append("This machine has no network address to invite others to.")
    if plan.share:
        lines.append(_PUBLIC_NOTICE)
    return lines, invite_url


def announce_new_link(plan: Plan, url: str) -> None:
    _say(plan, [f"There is a new public link. Players anywhere open {url}"], url)


def _say(plan: Plan, lines: list[str], invite_url: str | None) -> None:
    if plan.json_logs:
        for line in lines:
            log.info("%s", line)
        return
    # A closed pipe, or a console that has no block characters, is no reason to stop serving.
    with suppress(OSError, UnicodeEncodeError):
        print(*lines, sep="\n", flush=True)
        if invite_url:
            print(_qr_code(invite_url), flush=True)


def _qr_code(url: str) -> str:
    import segno

    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, compact=True, border=2)
    rows = drawing.getvalue().splitlines()
    if sys.stdout.isatty() and not os.environ.get("NO_COLOR"):
        # The blocks are the light squares, so a light terminal would show a negative.
        rows = [f"{_WHITE_ON_BLACK}{row}{_PLAIN}" for row in rows]
    return "\n".join(["", *rows])
