"""Many clients and many rooms, and what they leave behind."""

import asyncio
import json
import signal
import socket
import sys
import time
from pathlib import Path

import psutil
import pytest

from tests.faults.seeing import eventually, sees_spectators
from tests.support.processes import ServerProcess, wait_until
from tests.support.wire import Wire, play_step
from wartable_server.launch.listeners import raise_open_files_limit

MB = 1 << 20


async def test_a_spectator_who_stops_reading_is_dropped_and_costs_the_others_nothing(
    lobby, connect, start_server
):
    server = start_server("--limits", "off", "--max-queued-bytes", "65536")
    [host] = await lobby(server)
    for _ in range(7):
        await host.do("add_walter")
    reader = await (await connect(server)).watch(host.code)

    async def chatter():
        for _ in range(20):
            await host.send("start")
            await host.send("finish")
        await host.do("ping")
        await reader.until(lambda: reader.seq == host.seq)

    await chatter()
    memory = psutil.Process(server.pid).memory_info
    rss_before = memory().rss
    for _ in range(10):
        narrow = socket.socket()
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        narrow.connect(("127.0.0.1", server.port))
        stalled = await (await connect(server, "json", sock=narrow)).watch(host.code)
        stalled.socket.transport.pause_reading()
    await sees_spectators(host, 11)

    while host.of_type("spectators")[-1]["count"] > 1:
        await chatter()
        assert memory().rss - rss_before < 8 * MB
    assert not host.gaps + reader.gaps


async def test_a_thousand_clients_that_reconnect_at_once_all_get_their_seats(
    lobby, come_back, start_server
):
    raise_open_files_limit()
    doomed, survivor = (start_server("--max-connections-per-address", "1010") for _ in range(2))

    async def deal():
        players = await lobby(*[doomed] * 4)
        await players[0].do("start")
        return players

    async def return_and_play(players):
        back = await asyncio.gather(*(come_back(p, survivor, open_timeout=60) for p in players))
        assert [player.seat for player in back] == [0, 1, 2, 3]
        await play_step(*back)

    tables = await asyncio.gather(*(deal() for _ in range(250)))
    doomed.kill()
    await asyncio.gather(*map(return_and_play, tables))


class CountedServer(ServerProcess):
    def command(self):
        census = Path(__file__).with_name("census.py")
        return [sys.executable, census, self.folder / "census", *super().command()[3:]]

    def census_if_idle(self):
        """None until it has noticed that everyone is gone, and swept up after them."""
        path = self.folder / "census"
        path.unlink(missing_ok=True)
        self.child.send_signal(signal.SIGUSR1)
        wait_until(path.exists, "a census")
        census = json.loads(path.read_text())
        if census["ours"].keys() & {"RoomChannel", "Connection", "AddressQuota"}:
            time.sleep(0.25)
            return None
        return census


async def come_and_go(servers, rooms):
    """Rooms on one server and on two, whose people leave or vanish, some with a timer running."""
    host, guest = [await Wire.open(server.ws_url) for server in servers]
    for number in range(rooms):
        await host.create(settings={"cover_after_s": 3600})
        if number % 5 == 0:
            await guest.join(host.code)
            await host.do("start")
            await host.flip()
            await guest.do("leave")
        if number % 10 == 0:
            await host.drop()
            host = await Wire.open(servers[0].ws_url)
        else:
            await host.do("leave")
    await host.drop()
    await guest.drop()


@pytest.mark.timeout(600)
async def test_ten_thousand_rooms_leave_nothing_behind(run, tmp_path, redis):
    servers = [run(CountedServer(tmp_path / name, redis.url, "--limits", "off")) for name in "ab"]

    async def churn(rooms):
        await asyncio.gather(*(come_and_go(servers, rooms // 50) for _ in range(50)))
        return [await eventually(server.census_if_idle) for server in servers]

    def subscriptions():
        return sorted(redis.client.pubsub_channels()), redis.client.pubsub_numpat()

    baselines, subscribed = await churn(500), subscriptions()
    for before, after in zip(baselines, await churn(10_000), strict=True):
        assert after["ours"] == before["ours"]
        assert after["tasks"] == before["tasks"]
        assert after["blocks"] - before["blocks"] < 1000, "a tenth of a block a room"
    assert subscriptions() == subscribed
