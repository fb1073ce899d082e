"""A loopback TCP proxy that misbehaves on demand. It runs on threads, so any test can use it.

    with Proxy(server.port) as proxy:
        ...  # connect to proxy.port
        proxy.black_hole()
        proxy.heal()

A fault applies to every line, and to new ones until `heal()`. With `opened_with=b"SUBSCRIBE"` it
applies only to the lines now open whose first requests held those bytes.
"""

import socket
import threading
import time
from contextlib import suppress

from tests.support.processes import free_port

_OPENING_BYTES = 2048


class Line:
    """One connection through the proxy."""

    def __init__(self, client, target):
        self.client, self.target = client, target
        self.opening = b""
        self.is_black_hole = self.swallows_replies = False

    def cut(self):
        for end in (self.client, self.target):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)


class Trap:
    """Waits for one request. `line` is set once that has come."""

    def __init__(self, marker, *, holds):
        self.marker, self.holds = marker, holds
        self.line = None
        self.released = threading.Event()
        self.answered = threading.Event()


class Proxy:
    def __init__(self, target_port):
        self.port = free_port()
        self.target_port = target_port
        self._lines = set()
        self._traps = []
        self._delay_s = 0
        self._is_refusing = self._is_black_hole = False

    def url_for(self, url):
        """That URL of the target's, by way of this proxy."""
        return url.replace(f":{self.target_port}", f":{self.port}")

    def cut(self, opened_with=b""):
        """Closes the open lines. New ones are let through."""
        for line in self._open_lines(opened_with):
            line.cut()

    def refuse(self):
        """Closes the open lines, and every new one."""
        self._is_refusing = True
        self.cut()

    def black_hole(self, opened_with=b""):
        """Nothing passes any more, not even a close. These lines never recover."""
        self._is_black_hole = not opened_with
        for line in self._open_lines(opened_with):
            line.is_black_hole = True

    def delay(self, seconds):
        """Holds up each piece of data, in both directions."""
        self._delay_s = seconds

    def swallow_reply_to(self, marker):
        """The next request with these bytes gets through, but no more replies on its line do."""
        self._traps.append(trap := Trap(marker, holds=False))
        return trap

    def hold_request(self, marker):
        """The next request with these bytes waits for `trap.released`, even if its sender goes."""
        self._traps.append(trap := Trap(marker, holds=True))
        return trap

    def heal(self):
        self._delay_s = 0
        self._is_refusing = self._is_black_hole = False

    def __enter__(self):
        self._listener = socket.create_server(("127.0.0.1", self.port), backlog=1024)
        self._acceptor = _spawn(self._accept)
        return self

    def __exit__(self, *_):
        listener, self._listener = self._listener, None
        socket.create_connection(("127.0.0.1", self.port)).close()  # Wakes the acceptor.
        self._acceptor.join()
        listener.close()
        for trap in self._traps:
            trap.released.set()
        self.cut()

    def _open_lines(self, opened_with):
        return [line for line in list(self._lines) if opened_with in line.opening]

    def _accept(self):
        while listener := self._listener:
            _spawn(self._serve, listener.accept()[0])

    def _serve(self, client):
        with client, suppress(OSError):
            if self._is_refusing or not self._listener:
                return
            with socket.create_connection(("127.0.0.1", self.target_port)) as target:
                for end in (client, target):
                    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                line = Line(client, target)
                self._lines.add(line)
                line.is_black_hole = self._is_black_hole
                replies = _spawn(self._pump, line, target, client, self._passes_reply)
                self._pump(line, client, target, self._passes_request)
                replies.join()
                self._lines.discard(line)

    def _pump(self, line, source, sink, passes):
        with suppress(OSError):
            while data := source.recv(65536):
                time.sleep(self._delay_s)
                if passes(line, data) and not line.is_black_hole:
                    sink.sendall(data)
        if not line.is_black_hole:
            with suppress(OSError):
                sink.shutdown(socket.SHUT_WR)

    def _passes_request(self, line, data):
        line.opening += data[: _OPENING_BYTES - len(line.opening)]
        for trap in self._traps:
            if trap.line is None and trap.marker in data:
                line.swallows_replies = not trap.holds
                trap.line = line
                if trap.holds:
                    trap.released.wait()
        return True

    def _passes_reply(self, line, data):
        for trap in self._traps:
            if trap.line is line:
                trap.answered.set()
        return not line.swallows_replies


def _spawn(work, *arguments):
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread
