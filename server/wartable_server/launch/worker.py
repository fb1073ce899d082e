"""One process of `--workers`. Its plan comes on standard input, where `ps` shows no password."""

import logging
import pickle
import socket
import sys
from contextlib import suppress

from wartable_server.launch import LaunchError, lifeline, logs, signals


def main() -> None:
    signals.interrupt_on_stop()
    plan, listener_fds, inbox_fds = pickle.load(sys.stdin.buffer)
    logs.configure(plan)
    logging.root.handlers[0].addFilter(lifeline.divert_warnings)
    from wartable_server.launch.serving import serve_here
    from wartable_server.net.steering import Inbox

    listeners = [socket.socket(fileno=fd) for fd in listener_fds]
    inboxes = [Inbox(*(socket.socket(fileno=fd) for fd in pair)) for pair in inbox_fds]
    try:
        serve_here(plan, listeners, lambda: lifeline.say(lifeline.READY), inboxes)
    except LaunchError as error:
        lifeline.say(str(error))
        sys.exit(1)


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        main()
