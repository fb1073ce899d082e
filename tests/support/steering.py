"""Dialling with the hint of a room, and seeing which process a socket ended up in."""

from types import SimpleNamespace


def hinted(server, code):
    return SimpleNamespace(ws_url=f"{server.ws_url}?room={code}")


def holders(wire, processes):
    """Those of these processes that have the server's end of this client's socket."""
    ours = wire.socket.local_address
    return [p for p in processes if any(each.raddr == ours for each in p.net_connections())]
