"""The Caddyfile in deploy/, run by the real Caddy in front of two real servers."""

import asyncio
import shutil
from pathlib import Path

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.launching import get, unavailable
from tests.support.processes import ServerProcess
from tests.support.wire import play_step

CADDYFILE = Path(__file__).parents[2] / "deploy" / "Caddyfile"


class Caddy(ServerProcess):
    def __init__(self, folder, *servers):
        super().__init__(folder, redis_url=None)
        self.upstreams = " ".join(f"127.0.0.1:{server.port}" for server in servers)

    def command(self):
        return [
            "env",
            f"WARTABLE_SITE=http://127.0.0.1:{self.port}",
            f"WARTABLE_SERVERS={self.upstreams}",
            *(f"{name}={self.folder}" for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME")),
            *("caddy", "run", "--adapter", "caddyfile", "--config", CADDYFILE),
        ]


@pytest.fixture(autouse=True)
def _needs_caddy():
    if not shutil.which("caddy"):
        unavailable("caddy is not installed")


async def test_a_game_goes_on_through_the_proxy_as_servers_go(start_server, connect, tmp_path):
    servers = [start_server("--trusted-proxy", "127.0.0.1") for _ in range(2)]
    with Caddy(tmp_path / "caddy", *servers) as proxy:
        assert proxy.url in get(proxy.url)
        origin = proxy.url.rstrip("/")
        with pytest.raises(InvalidStatus, match="403"):
            await connect(proxy, origin="https://elsewhere.example")
        host = await (await connect(proxy, origin=origin)).create()
        guest = await (await connect(proxy, origin=origin)).join(host.code)
        await host.do("start")
        await guest.until(lambda: guest.game)
        await play_step(host, guest)

        # The two were spread over both servers, so one of them loses theirs.
        await asyncio.to_thread(servers[0].kill)
        closings = [asyncio.create_task(player.closed()) for player in (host, guest)]
        _, [still_connected] = await asyncio.wait(closings, return_when=asyncio.FIRST_COMPLETED)
        still_connected.cancel()
        players = [await (await connect(proxy)).resume(host.code, p.key) for p in (host, guest)]
        assert players[0].game == host.game
        await play_step(*players)
