import asyncio
import socket

import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.launching import get
from tests.support.processes import free_port, wait_until
from tests.support.wire import play_step


def scrape(port):
    return {
        ":".join([sample.name.removeprefix("wartable_"), *sample.labels.values()]): sample.value
        for family in text_string_to_metric_families(get(f"http://127.0.0.1:{port}/metrics"))
        for sample in family.samples
    }


async def until_scraped(port, expected):
    await asyncio.to_thread(wait_until, lambda: expected.items() <= scrape(port).items(), expected)


def test_a_scrape_has_the_same_limit_on_headers(command, redis):
    port = free_port()
    command("--redis-url", redis.url, "--metrics-port", port).start()
    for size, status in [(30_000, b"200"), (33_000, b"400")]:
        with socket.create_connection(("127.0.0.1", port)) as line:
            line.sendall(b"GET /metrics HTTP/1.0\r\nA: %b\r\n\r\n" % (b"x" * size))
            assert line.recv(12) == b"HTTP/1.0 " + status


@pytest.mark.parametrize("workers", [1, 2])
async def test_metrics_add_up_what_happened(command, redis, connect, workers):
    port = free_port()
    flags = ("--redis-url", redis.url, "--workers", workers, "--metrics-port", port)
    server = command(*flags).start()
    players = [await (await connect(server)).create() for _ in range(12)]
    for player in players:
        assert await player.refused("start") == "too_few_players"
        await player.do("add_walter")
        await player.do("start")
        await play_step(player)
    totals = {"steps_total": 12, "errors_total:too_few_players": 12}
    await until_scraped(port, totals | {"connections": 12, "rooms": 12})
    await (await connect(server)).resume(players[0].code, players[0].key)
    await until_scraped(port, totals | {"connections": 13, "resumes_total": 1})
    assert scrape(port)["commit_seconds_count"] >= 12
    sockets = psutil.Process(server.pid).net_connections()
    assert {each.laddr.ip for each in sockets if each.laddr.port == port} == {"127.0.0.1"}

    if workers > 1:
        for worker in server.descendants():
            worker.kill()
        await until_scraped(port, totals | {"connections": 0, "rooms": 0})


async def test_a_stall_shows_as_event_loop_lag(command, redis):
    port = free_port()
    server = command("--redis-url", redis.url, "--metrics-port", port).start()
    server.freeze()
    await asyncio.sleep(1)  # The stall itself.
    server.thaw()
    wait_until(lambda: scrape(port)["event_loop_lag_seconds_sum"] > 0.7, "the lag")


def test_a_busy_metrics_port_is_refused(command):
    with socket.create_server(("127.0.0.1", 0)) as other:
        assert "--metrics-port" in command("--metrics-port", other.getsockname()[1]).refusal()
