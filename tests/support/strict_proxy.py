"""A school's filter in front of a load balancer: no WebSocket works, and servers are asked in turn.

`upgrades` is "refused", "hung" (never answered), "mute" (opened, and then nothing passes) or
"passed". It runs on threads, and notes every poll in `polls`.
"""

import http.client
import itertools
import json
import socket
import threading
from contextlib import closing, suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.processes import free_port

_PER_HOP = {"connection", "content-length", "transfer-encoding", "keep-alive"}


@dataclass
class Poll:
    verb: str
    asked: dict
    server: object = None
    status: int | None = None  # None while it is held.
    answer: dict | None = None


class StrictProxy:
    def __init__(self, *servers, upgrades="refused"):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}/"
        self.servers, self.upgrades = servers, upgrades
        self.refuses_polls = False
        self.upgrades_asked = 0
        self.polls = []
        self.killed = None
        self._fatal, self._fatal_arrives = None, True
        self._turns = itertools.count()

    def kill_at_next(self, kind, *, arrives=True):
        """The server that holds its session dies before that request arrives, or else just after.
        Then the answer is lost."""
        self._fatal, self._fatal_arrives = kind, arrives

    def sent(self, kind):
        """The sends that carried a request of this kind."""
        return [poll for poll in self.polls if _carries(poll, kind)]

    def heard(self):
        """The messages of each session, in order."""
        sessions = {}
        for poll in self.polls:
            if poll.verb == "receive" and poll.answer:
                numbered = enumerate(poll.answer["messages"], poll.answer["from"])
                sessions.setdefault(poll.asked["session"], {}).update(numbered)
        return [[each[number] for number in sorted(each)] for each in sessions.values()]

    def __enter__(self):
        self._listener = _Listener(("127.0.0.1", self.port), _Handler)
        self._listener.proxy = self
        threading.Thread(target=self._listener.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._listener.shutdown()
        self._listener.server_close()

    def _connect(self):
        """Like nginx, it passes over a server that refuses the connection."""
        turn = next(self._turns) % len(self.servers)
        for server in self.servers[turn:] + self.servers[:turn]:
            with suppress(ConnectionRefusedError):
                return server, socket.create_connection(("127.0.0.1", server.port))
        raise ConnectionRefusedError

    def _kill_if_fatal(self, poll):
        if not _carries(poll, self._fatal):
            return False
        self._fatal = None
        opened = {"session": poll.asked["session"]}.items()
        holder = next(each.server for each in self.polls if opened <= (each.answer or {}).items())
        holder.kill()
        self.killed = holder
        return True


def _carries(poll, kind):
    return any(request["type"] == kind for request in poll.asked.get("messages", ()))


class _Listener(ThreadingHTTPServer):
    request_queue_size = 128


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(OSError):  # The browser hung up.
            super().handle()

    def log_message(self, *_):
        pass

    def do_GET(self):
        proxy = self.server.proxy
        if "Upgrade" in self.headers:
            return self._upgrade(proxy)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        folder, _, verb = self.path.partition("?")[0].rpartition("/")
        poll = Poll(verb, json.loads(body) if folder == "/poll" else {})
        if folder == "/poll":
            proxy.polls.append(poll)
            if proxy.refuses_polls:
                return self._answer(403)
        if not proxy._fatal_arrives:
            proxy._kill_if_fatal(poll)
        try:
            poll.server, line = proxy._connect()
            status, headers, answer = self._ask(line, body)
        except (OSError, http.client.HTTPException):
            status, headers, answer = 502, (), b""
        if proxy._kill_if_fatal(poll):
            status, headers, answer = 502, (), b""
        if folder == "/poll" and status == 200:
            poll.answer = json.loads(answer)
        poll.status = status
        return self._answer(status, headers, answer)

    do_HEAD = do_POST = do_PUT = do_GET  # noqa: N815

    def _ask(self, line, body):
        with closing(http.client.HTTPConnection("127.0.0.1")) as upstream:
            upstream.sock = line
            line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            headers = {k: v for k, v in self.headers.items() if k.lower() not in _PER_HOP}
            if self.path.startswith("/poll/"):
                headers["Accept-Encoding"] = "identity"
            upstream.request(self.command, self.path, body or None, headers)
            response = upstream.getresponse()
            return response.status, response.getheaders(), response.read()

    def _answer(self, status, headers=(), body=b""):
        self.send_response_only(status)
        for name, value in headers:
            if name.lower() not in _PER_HOP:
                self.send_header(name, value)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def _upgrade(self, proxy):
        proxy.upgrades_asked += 1
        self.close_connection = True
        way = proxy.upgrades
        if way == "refused":
            return self._answer(403)
        if way == "hung":
            return _pump(self.connection, None)
        with proxy._connect()[1] as line:
            head = [self.requestline, *(f"{k}: {v}" for k, v in self.headers.items()), "", ""]
            line.sendall("\r\n".join(head).encode())
            threading.Thread(target=_pump, args=(line, self.connection), daemon=True).start()
            _pump(self.connection, line if way == "passed" else None)
            return line.shutdown(socket.SHUT_RDWR)


def _pump(source, sink):
    with suppress(OSError):
        while data := source.recv(65536):
            if sink:
                sink.sendall(data)
        if sink:
            sink.shutdown(socket.SHUT_WR)
