"""The addresses by which this machine and its neighbours reach a listening socket."""

import os
import platform
import socket
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Self

# Interfaces of containers, virtual machines and VPNs, which a phone on the Wi-Fi cannot reach.
_VIRTUAL_INTERFACES = (
    *("docker", "br-", "veth", "cni", "podman", "lxc", "lxd"),
    *("virbr", "vmnet", "vmware", "vbox", "virtualbox", "bridge"),
    *("tun", "utun", "tap", "wg", "tailscale", "zt"),
)

WSL_ADVICE = (
    "This is WSL 2, whose own address phones cannot reach, so invites leave it out: use --share, "
    "or set networkingMode=mirrored in .wslconfig and run `wsl --shutdown`, or forward the port "
    "from Windows and give Windows's address with --public-url."
)
_WSL_VARIABLES = ("WSL_DISTRO_NAME", "WSL_INTEROP")


@dataclass(frozen=True, slots=True)
class Endpoint:
    address: IPv4Address | IPv6Address
    port: int

    @classmethod
    def of(cls, listener: socket.socket) -> Self:
        host, port, *_ = listener.getsockname()
        return cls(ip_address(host), port)

    @property
    def local_address(self) -> IPv4Address | IPv6Address:
        """Where a program on this machine connects to."""
        return IPv4Address("127.0.0.1") if self.address.is_unspecified else self.address

    @property
    def local_url(self) -> str:
        return self._url(self.local_address)

    def network_url(self) -> str | None:
        """The address for other machines, if they can connect at all."""
        if self.address.is_loopback:
            return None
        address = likeliest_home(_interfaces()) if self.address.is_unspecified else self.address
        return self._url(address) if address else None

    def _url(self, address: IPv4Address | IPv6Address) -> str:
        host = f"[{address}]" if address.version == 6 else address
        return f"http://{host}:{self.port}/"


def likeliest_home(interfaces: Iterable[tuple[str, IPv4Address]]) -> IPv4Address | None:
    """Of these named interfaces' addresses, the one most likely to be on the home network."""

    def unlikeliness(interface: tuple[str, IPv4Address]) -> tuple[bool, ...]:
        name, address = interface
        return (
            name.lower().startswith(_VIRTUAL_INTERFACES),
            not address.is_private,
            not str(address).startswith("192.168."),
        )

    usable = [(name, ip) for name, ip in interfaces if not (ip.is_loopback or ip.is_link_local)]
    return min(usable, key=unlikeliness)[1] if usable else None


def _interfaces() -> list[tuple[str, IPv4Address]]:
    import psutil

    try:
        down = {name for name, status in psutil.net_if_stats().items() if not status.isup}
        interfaces = psutil.net_if_addrs()
    except OSError:  # Some sandboxes hide their interfaces.
        return []
    return [
        (name, IPv4Address(entry.address))
        for name, entries in interfaces.items()
        for entry in entries
        if entry.family == socket.AF_INET and name not in down
    ]


def is_behind_wsl_nat() -> bool:
    """WSL 2 is a virtual machine. By default its address is one that only Windows can reach."""
    release = platform.release()
    is_wsl = "microsoft" in release.lower() or any(name in os.environ for name in _WSL_VARIABLES)
    if not is_wsl or release.endswith("-Microsoft"):  # The latter is WSL 1, which has no NAT.
        return False
    try:
        mode = subprocess.run(
            ["wslinfo", "--networking-mode"], capture_output=True, text=True, timeout=5, check=True
        ).stdout
    except (OSError, subprocess.SubprocessError):  # A WSL too old for wslinfo has only NAT.
        return True
    return mode.strip() not in ("mirrored", "bridged")
