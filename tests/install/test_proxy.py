"""The configurations in deploy/, and the usual mistakes in them, in the real Caddy and nginx."""

import asyncio
from http.cookiejar import CookieJar
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import psutil
import pytest
from websockets.exceptions import InvalidStatus

from tests.support.http import fetch
from tests.support.launching import get
from tests.support.polling import PollingWire
from tests.support.processes import wait_until
from tests.support.reverse_proxies import Caddy, Nginx
from tests.support.steering import hinted
from tests.support.wire import play_step
from wartable_client import create, join
from wartable_server.admin.doctor import check_url
from wartable_server.site.seat_backup import MAX_BYTES
from wartable_server.store.script import room_key, snapshot_of_hash

TRUSTED = ("--trusted-proxy", "127.0.0.1")
IN_CADDY = "health_timeout 2s"


async def failures(url):
    return [finding.text for finding in await check_url(url) if not finding.ok]


def warnings(server):
    return [line for line in server.log.splitlines() if " warning " in line]


async def gainers(servers, dial):
    """The servers that get a good share of 60 sockets. A few others may come and go."""
    before = [psutil.Process(server.pid).num_fds() for server in servers]
    for _ in range(60):
        await dial()
    after = [psutil.Process(server.pid).num_fds() for server in servers]
    return [s for s, old, new in zip(servers, before, after, strict=True) if new - old > 5]


@pytest.mark.parametrize("kind", [Caddy, Nginx])
async def test_a_room_is_steered_to_one_server_and_outlives_it(
    kind, start_server, connect, tmp_path
):
    servers = [start_server(*TRUSTED) for _ in range(2)]
    with kind(tmp_path / "proxy", *servers) as proxy:
        assert proxy.url in get(proxy.url)
        assert await failures(proxy.url) == []
        # Caddy takes a server out if it closes without an answer.
        assert {fetch(proxy, "/", "POST", body=b"hi")[0] for _ in range(10)} == {405}
        creator = await (await connect(proxy, origin=proxy.origin)).create()
        code = creator.code
        room = hinted(proxy, code)
        host = await (await connect(room, origin=proxy.origin)).resume(code, creator.key)
        guest = await (await connect(room)).join(code)
        [chosen] = await gainers(servers, lambda: connect(room))
        await host.do("start")
        await guest.until(lambda: guest.game)
        await play_step(host, guest)
        assert await gainers(servers, lambda: connect(proxy)) == servers, "unhinted, they spread"
        poller = await PollingWire.open(proxy.url, headers={"Origin": proxy.origin})
        await asyncio.gather(*(poller.do("ping", padding="x" * 4000) for _ in range(16)))
        await poller.close()
        assert [line for server in servers for line in warnings(server)] == []
        with pytest.raises(InvalidStatus, match="403"):
            await connect(proxy, origin="https://elsewhere.example")

        await asyncio.to_thread(chosen.kill)
        players = [await (await connect(room)).resume(code, p.key) for p in (host, guest)]
        assert players[0].game == host.game
        await play_step(*players)


async def test_the_sdk_follows_its_new_room_to_its_server(start_server, own_redis, tmp_path):
    servers = [start_server(*TRUSTED, redis=own_redis) for _ in range(2)]
    with Nginx(tmp_path / "proxy", *servers) as proxy:
        for _ in range(12):
            async with create("Ada", server=proxy.url) as host, join(host.invite_link, "Bo"):
                await host.until(lambda: len(host.room.seats) == 2)
                assert [seat.connected for seat in host.room.seats] == [True, True]
                await asyncio.to_thread(wait_until, lambda: len(servers_of(own_redis, host)) == 1)


def servers_of(redis, table):
    stored = redis.client.hgetall(room_key(table.room.code))
    return snapshot_of_hash([each for pair in stored.items() for each in pair]).document.servers


MISTAKES = {
    "the upgrade is dropped": (
        "pass the Upgrade and Connection headers",
        TRUSTED,
        {
            Caddy: {IN_CADDY: "header_up -Upgrade"},
            Nginx: {"proxy_set_header Upgrade $http_upgrade;": ""},
        },
    ),
    "the host is rewritten": (
        "pass the Host header",
        TRUSTED,
        {
            Caddy: {IN_CADDY: "header_up Host {upstream_hostport}\nheader_up -X-Forwarded-Host"},
            Nginx: {"proxy_set_header Host $http_host;": ""},
        },
    ),
    "the proxy is not trusted": ("--trusted-proxy 127.0.0.1", (), {Caddy: {}, Nginx: {}}),
    "the address is not forwarded": (
        "set X-Forwarded-For",
        (*TRUSTED, "--allow-origin", "*"),
        {
            Caddy: {IN_CADDY: "header_up -X-Forwarded-For"},
            Nginx: {"proxy_set_header X-Forwarded-For $remote_addr;": ""},
        },
    ),
}


@pytest.mark.parametrize("mistake", MISTAKES)
async def test_a_mistake_is_logged_once_and_found_by_the_doctor(
    mistake, start_server, connect, tmp_path
):
    cure, flags, edits = MISTAKES[mistake]
    for kind in edits:
        server = start_server(*flags)
        with kind(tmp_path / kind.__name__, server, edits=edits[kind]) as proxy:
            origin = "https://games.test" if "*" in flags else proxy.origin
            attempts = [connect(proxy, origin=origin) for _ in range(3)]
            await asyncio.gather(*attempts, return_exceptions=True)
            [line] = warnings(server)
            [failure] = await failures(proxy.url)
            assert cure in line
            assert cure in failure
            assert ("fall back on polling" in line) == ("upgrade" in mistake)
            assert ("fall back on polling" in failure) == ("upgrade" in mistake)


async def test_the_doctor_finds_a_proxy_that_refuses_polls(start_server, tmp_path):
    edits = {"location / {": "location /poll/ { return 403; } location / {"}
    with Nginx(tmp_path / "proxy", start_server(*TRUSTED), edits=edits) as proxy:
        [failure] = await failures(proxy.url)
    assert "pass POST requests to poll/" in failure


async def test_under_a_sub_path_the_cookie_stays_on_its_own_route(server, tmp_path):
    with Nginx.under("/games/war/", tmp_path, server) as proxy:
        page, jar = proxy.url, CookieJar()
        browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(jar))
        longest = b"x" * MAX_BYTES
        browser.open(Request(f"{page}api/seats/backup", longest, method="PUT")).close()
        with browser.open(f"{page}api/seats/backup") as response:
            assert response.read() == longest
        assert [cookie.path for cookie in jar] == ["/games/war/api/seats"]
        findings = await check_url(f"{page}?room=BCDFGH")
        assert [finding.ok for finding in findings] == [True, True, True, False], "only not trusted"


@pytest.mark.parametrize("kind", [Caddy, Nginx])
async def test_without_redis_the_page_loads_and_its_players_are_told(
    kind, start_server, own_redis, connect, tmp_path
):
    dead, alive = [start_server(*TRUSTED, redis=own_redis) for _ in range(2)]
    player = await (await connect(alive)).create()
    own_redis.kill()
    dead.kill()
    wait_until(lambda: alive.health() == 503)
    proxy = kind(tmp_path / "proxy", dead, alive)
    proxy.is_ready = lambda: proxy.health() == 503
    with proxy:
        if kind is Caddy:
            wait_until(lambda: "status code out of tolerances" in proxy.log)
        assert {fetch(proxy, "/")[0] for _ in range(10)} == {200}
        for wire in (await connect(proxy), await PollingWire.open(proxy.url)):
            refusal = await wire.ask("resume", room=player.code, key=player.key)
            assert refusal["code"] == "unavailable"
            await wire.drop()


def test_caddy_prefers_a_server_that_can_store_moves(start_server, own_redis, tmp_path):
    cut_off, sound = start_server(*TRUSTED, redis=own_redis), start_server(*TRUSTED)
    own_redis.kill()
    wait_until(lambda: cut_off.health() == 503)
    with Caddy(tmp_path / "proxy", cut_off, sound) as proxy:
        wait_until(lambda: "status code out of tolerances" in proxy.log)
        assert {proxy.health() for _ in range(20)} == {200}
