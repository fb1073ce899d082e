"""`--share`: keeps a Cloudflare quick tunnel open, and the server's public link true."""

import logging
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from wartable_server import share_link
from wartable_server.advice import Advice
from wartable_server.launch import LaunchError
from wartable_server.launch.cloudflared import Cloudflared, Event, find_cloudflared
from wartable_server.share_link import ShareLink

log = logging.getLogger(__name__)

# A new name enters the DNS some seconds after its tunnel connects. We wait rather than ask, because
# a resolver that is asked too early may remember for half an hour that there is no such name.
DNS_DELAY_S = 10.0
RECONNECT_TIMEOUT_S = 60.0
QUIC_TIMEOUT_S = 20
TCP_TIMEOUT_S = 40
_LONGEST_RETRY_S = 60


@contextmanager
def quick_tunnel(local_url: str, on_new_link: Callable[[str], None]) -> Iterator[Path]:
    """Publishes `local_url`. Gives the file that holds the link, which a new tunnel changes."""
    program = find_cloudflared()
    with tempfile.TemporaryDirectory(prefix="wartable-share-") as folder:
        file = Path(folder, "link.json")
        tunnel = _Tunnel(program, local_url, file)
        keeper = threading.Thread(target=tunnel.keep_open, args=[on_new_link], name="tunnel")
        try:
            log.info("Asking cloudflared for a public address.")
            tunnel.open()
            keeper.start()
            yield file
        finally:
            tunnel.close()
            if keeper.is_alive():
                keeper.join()


class _Tunnel:
    def __init__(self, program: str, local_url: str, file: Path) -> None:
        self._program = program
        self._local_url = local_url
        self._file = file
        self._over_tcp = False
        self._cloudflared: Cloudflared | None = None
        self._closed = threading.Event()
        self._replacing = threading.Lock()
        self._is_down = Advice(log)

    def open(self) -> str:
        """Returns the link once it can be expected to work. Raises LaunchError."""
        cloudflared = self._connect()
        log.info("The tunnel is open. Giving its name %g s to become known.", DNS_DELAY_S)
        if cloudflared.wait_for(timeout_s=DNS_DELAY_S) or not cloudflared.address:
            raise LaunchError(f"cloudflared has ended, and last said: {cloudflared.last_line}")
        share_link.write(self._file, ShareLink(cloudflared.address, self._over_tcp))
        return cloudflared.address

    def keep_open(self, on_new_link: Callable[[str], None]) -> None:
        while True:
            trouble = self._wait_until_dead()
            share_link.write(self._file, ShareLink(None, self._over_tcp))
            if (link := self._reopen(trouble)) is None:
                return
            on_new_link(link)

    def close(self) -> None:
        with self._replacing:
            self._closed.set()
            if self._cloudflared:
                self._cloudflared.stop()

    def _connect(self) -> Cloudflared:
        if not self._over_tcp:
            cloudflared = self._restart()
            wanted = (Event.CONNECTED, Event.QUIC_FAILED)
            event = cloudflared.wait_for(*wanted, timeout_s=QUIC_TIMEOUT_S)
            if event is Event.CONNECTED:
                return cloudflared
            if event is Event.ENDED or not cloudflared.address:
                raise LaunchError(
                    f"cloudflared opened no tunnel, and last said: {cloudflared.last_line}"
                )
            log.warning(
                "This network seems to block UDP to port 7844, so the tunnel will use TCP instead."
            )
            self._over_tcp = True
        cloudflared = self._restart()
        if cloudflared.wait_for(Event.CONNECTED, timeout_s=TCP_TIMEOUT_S) is Event.CONNECTED:
            return cloudflared
        raise LaunchError(
            "cloudflared opened no tunnel by UDP or by TCP: allow outgoing connections to port "
            "7844, try another network, or play on this one with --host 0.0.0.0. "
            f"It last said: {cloudflared.last_line}"
        )

    def _restart(self) -> Cloudflared:
        with self._replacing:
            if self._cloudflared:
                self._cloudflared.stop()
            if self._closed.is_set():
                raise LaunchError("The server is stopping.")
            try:
                started = Cloudflared(self._program, self._local_url, over_tcp=self._over_tcp)
            except OSError as error:
                raise LaunchError(f"Cannot start cloudflared: {error.strerror}.") from None
            self._cloudflared = started
            return started

    def _wait_until_dead(self) -> str:
        """A tunnel that connects again in time keeps its link, which is worth waiting for."""
        cloudflared = self._cloudflared
        assert cloudflared is not None
        event: Event | None = Event.CONNECTED
        while event is Event.CONNECTED:
            event = cloudflared.wait_for(Event.FORGOTTEN, Event.DISCONNECTED, Event.QUIC_FAILED)
            if event in (Event.DISCONNECTED, Event.QUIC_FAILED):
                wanted = (Event.FORGOTTEN, Event.CONNECTED)
                event = cloudflared.wait_for(*wanted, timeout_s=RECONNECT_TIMEOUT_S)
        return f"cloudflared last said: {cloudflared.last_line}"

    def _reopen(self, trouble: str) -> str | None:
        """None if the server stops first."""
        delay_s = 1
        while not self._closed.is_set():
            self._is_down.give(
                "The public link no longer works, and is left out of invites. A new one will be "
                "printed here once this machine is online: send it to your players. (%s)",
                trouble,
            )
            try:
                return self.open()
            except LaunchError as error:
                trouble = str(error)
            self._closed.wait(delay_s)
            delay_s = min(2 * delay_s, _LONGEST_RETRY_S)
        return None
