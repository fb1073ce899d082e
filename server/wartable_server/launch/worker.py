"""One process of `--workers`, as the supervisor runs it.

Its plan comes on standard input, where `ps` cannot show a password. The pipe then stays open as a
lifeline: however the supervisor ends, `kill -9` included, it closes, and the worker drains. The
worker answers with one line on standard output: READY, or why it cannot serve.
"""

import pickle
import socket
import sys
from contextlib import suppress

from wartable_server.launch import LaunchError, logs, signals

READY = "ready"


def main() -> None:
    signals.interrupt_on_stop()
    plan, listener_fds, inbox_fds = pickle.load(sys.stdin.buffer)
    logs.configure(plan)
    from wartable_server.launch.serving import serve_here
    from wartable_server.net.steering import Inbox

    listeners = [socket.socket(fileno=fd) for fd in listener_fds]
    inboxes = [Inbox(*(socket.socket(fileno=fd) for fd in pair)) for pair in inbox_fds]
    try:
        serve_here(plan, listeners, lambda: _answer(READY), inboxes, lifeline_fd=sys.stdin.fileno())
    except LaunchError as error:
        _answer(str(error))
        sys.exit(1)


def _answer(line: str) -> None:
    with suppress(BrokenPipeError):  # The supervisor is gone, as the lifeline will tell.
        print(line, flush=True)


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        main()
