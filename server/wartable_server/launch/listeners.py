"""Binding the port, before anything slower is started."""

import errno
import os
import socket
import sys
import time
from contextlib import ExitStack, suppress
from typing import Any

from wartable_server.config import BACKLOG
from wartable_server.launch import LaunchError

# The workers of a server that was just killed need a moment to let go of the port.
_BUSY_PATIENCE_S = 1.0
# What to ask for where the hard limit is higher than the kernel grants: Linux's most, then macOS's.
_OPEN_FILES = (1 << 20, 10_240)
_KERNEL_BYTES = 16 * 1024
# By number, since a Python that was built to run on old systems, as conda's is, lacks the name.
_TCP_NOTSENT_LOWAT = {"linux": 25, "darwin": 0x201}

_Address = tuple[socket.AddressFamily, tuple[Any, ...]]


def listen(host: str, port: int, workers: int) -> list[list[socket.socket]]:
    """For each worker, a listening socket on each address of `host`."""
    try:
        sockets = _bind_patiently(_resolve(host, port))
        if workers == 1 or sys.platform != "linux":
            return [sockets] * workers
        # Workers that share a socket race for connections, and one wins most of them. Linux deals
        # them out evenly among SO_REUSEPORT sockets, but would let those join another server's:
        # the plain bind above has shown that there is none.
        addresses = [(plain.family, plain.getsockname()) for plain in sockets]
        for plain in sockets:
            plain.close()
        return [_bind(addresses, reuse_port=True) for _ in range(workers)]
    except (OSError, UnicodeError) as error:
        raise cannot_listen(error, host, port, flag_prefix="--") from None


def cannot_listen(error: Exception, host: str, port: int, *, flag_prefix: str) -> LaunchError:
    code = getattr(error, "errno", None)
    if code == errno.EADDRINUSE:
        return LaunchError(
            f"Port {port} is already in use: stop what is using it, "
            f"or choose another with {flag_prefix}port."
        )
    if code == errno.EACCES:
        return LaunchError(
            f"You may not listen on port {port}: choose one above 1023 with {flag_prefix}port."
        )
    if code == errno.EADDRNOTAVAIL or code is None or isinstance(error, socket.gaierror):
        return LaunchError(f"{flag_prefix}host {host!r} is not an address of this machine.")
    return LaunchError(f"Cannot listen on {host} port {port}: {os.strerror(code)}.")


def raise_open_files_limit() -> None:
    """Each player is an open file, and the usual soft limit is 1,024 or even 256."""
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in _OPEN_FILES:
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
            return


def _resolve(host: str, port: int) -> list[_Address]:
    found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
    return sorted({(family, address) for family, _, _, _, address in found})


def _bind_patiently(addresses: list[_Address]) -> list[socket.socket]:
    deadline = time.monotonic() + _BUSY_PATIENCE_S
    while True:
        try:
            return _bind(addresses, reuse_port=False)
        except OSError as error:
            if error.errno != errno.EADDRINUSE or time.monotonic() > deadline:
                raise
            time.sleep(0.05)


def _keep_buffers_small(listener: socket.socket) -> None:
    """Each connection inherits these. Left alone, the kernel would keep megabytes for it."""
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _KERNEL_BYTES)
    if option := _TCP_NOTSENT_LOWAT.get(sys.platform):
        # Unlike a small send buffer, this does not slow a line with a long round trip.
        listener.setsockopt(socket.IPPROTO_TCP, option, _KERNEL_BYTES)


def _bind(addresses: list[_Address], *, reuse_port: bool) -> list[socket.socket]:
    sockets: list[socket.socket] = []
    with ExitStack() as on_failure:
        for family, (host, port, *scope) in addresses:
            try:
                listener = socket.create_server(
                    # Port 0 must become the same port on every address.
                    (host, sockets[0].getsockname()[1] if sockets else port, *scope),
                    family=family,
                    backlog=BACKLOG,
                    reuse_port=reuse_port,
                    dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6(),
                )
            except OSError as error:
                # "localhost" names ::1 even on a machine with IPv6 switched off.
                if sockets and error.errno in (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT):
                    continue
                raise
            sockets.append(on_failure.enter_context(listener))
            _keep_buffers_small(listener)
        on_failure.pop_all()
    return sockets
