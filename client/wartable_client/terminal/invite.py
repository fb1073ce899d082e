"""Links that work on a friend's machine, which "localhost" does not."""

import asyncio
from dataclasses import dataclass
from http.client import HTTPException
from urllib.request import ProxyHandler, build_opener

import msgspec

from wartable_client.sdk.address import Address
from wartable_client.terminal.words import printable

_TIMEOUT_S = 3
_MAX_INFO_BYTES = 1 << 20


@dataclass(frozen=True, slots=True)
class Invite:
    play_link: str
    watch_link: str
    is_local: bool  # Only this machine can follow them.


class _Info(msgspec.Struct):
    invite_url: str | None = None


async def find_invite(address: Address, code: str) -> Invite:
    if address.is_loopback:
        address = await asyncio.to_thread(_outer_address, address)
    links = address.invite_link(code), address.watch_link(code)
    return Invite(printable(links[0]), printable(links[1]), address.is_loopback)


def _outer_address(local: Address) -> Address:
    direct = build_opener(ProxyHandler({}))
    try:
        with direct.open(f"{local.page_url}api/info", timeout=_TIMEOUT_S) as response:
            info = msgspec.json.decode(response.read(_MAX_INFO_BYTES), type=_Info)
        return Address.parse(info.invite_url) if info.invite_url else local
    except (OSError, HTTPException, ValueError, msgspec.DecodeError):
        return local
