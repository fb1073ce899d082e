"""Plain HTTP to a server of ours, by the book or byte by byte."""

import socket
from http.client import HTTPConnection

from tests.support.processes import PATIENCE_S


def fetch(server, path, method="GET", headers=None, body=None):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE_S)
    try:
        connection.request(method, path, body, headers or {})
        response = connection.getresponse()
        return response.status, response.headers, response.read()
    finally:
        connection.close()


def dial(server):
    return socket.create_connection(("127.0.0.1", server.port), PATIENCE_S)


def exchange(server, request):
    """All that comes back, which `http.client` would cut to what the request should get."""
    with dial(server) as line, line.makefile("rb") as reply:
        line.sendall(request)
        return reply.read()


def upgrade_request(target="/ws", *more_headers):
    lines = [
        f"GET {target} HTTP/1.1",
        *("Host: table.test", "Connection: Upgrade", "Upgrade: websocket"),
        *("Sec-WebSocket-Version: 13", f"Sec-WebSocket-Key: {'A' * 22}==", *more_headers),
    ]
    return "\r\n".join([*lines, "", ""]).encode()
