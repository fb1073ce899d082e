"""How soon does an invite open on slow 3G? Run: python -m bench.invite

Each load is a new device's, in Chromium, from the start of the navigation to the frame that shows
"Take a seat". A proxy on loopback slows every byte, so the WebSocket is slowed like the rest.
"""

import argparse
import asyncio
import sys
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.async_api import Browser, async_playwright

from tests.support.chromium import INSECURE_HOST, launch_chromium
from tests.support.processes import RedisProcess, ServerProcess
from tests.support.wire import Wire

ROUND_TRIP_S = 0.4
BYTES_A_SECOND = 50_000
PACKET_BYTES = 1460
CPU_SLOWDOWN = 6
BUDGET_S = 4.0

NOTE_WHEN_SHOWN = """window.shown = new Promise((resolve) => {
    new MutationObserver((_, observer) => {
        const button = document.querySelector(".welcome .primary");
        if (!button?.textContent.includes("Take a seat")) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() / 1000)));
    }).observe(document, { childList: true, subtree: true });
})"""
FETCHED = """performance.getEntriesByType("resource").map(({ startTime, responseEnd, name }) =>
    `${startTime.toFixed().padStart(6)} to ${responseEnd.toFixed().padStart(4)} ms  ${name}`)"""


class Direction:
    """One way along the line, which all connections share, a packet each in turn."""

    def __init__(self) -> None:
        self._free_at = 0.0

    async def carry(self, source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        loop = asyncio.get_running_loop()
        with suppress(ConnectionError):
            while packet := await source.read(PACKET_BYTES):
                starts_at = max(self._free_at, loop.time())
                self._free_at = sent_at = starts_at + len(packet) / BYTES_A_SECOND
                loop.call_at(sent_at + ROUND_TRIP_S / 2, _deliver, sink, packet)
                # The next is queued while this one is sent, so a late timer wastes no bandwidth.
                await asyncio.sleep(starts_at - loop.time())
        await asyncio.sleep(max(0, self._free_at - loop.time()) + ROUND_TRIP_S)
        sink.close()


def _deliver(sink: asyncio.StreamWriter, packet: bytes) -> None:
    if not sink.is_closing():
        sink.write(packet)


async def slow_line(port: int, handshakes: int) -> asyncio.Server:
    up, down = Direction(), Direction()

    async def serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(asyncio.CancelledError):
            await asyncio.sleep(handshakes * ROUND_TRIP_S)
            replies, requests = await asyncio.open_connection("127.0.0.1", port)
            await asyncio.gather(up.carry(reader, requests), down.carry(replies, writer))

    return await asyncio.start_server(serve, "127.0.0.1", 0)


async def open_invite(browser: Browser, port: int, code: str, flags: argparse.Namespace) -> float:
    line = await slow_line(port, flags.handshakes)
    device = await browser.new_context(viewport={"width": 390, "height": 760}, locale="en")
    page = await device.new_page()
    await page.add_init_script(NOTE_WHEN_SHOWN)
    session = await device.new_cdp_session(page)
    await session.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
    host = INSECURE_HOST if flags.plain_http else "127.0.0.1"
    url = f"http://{host}:{line.sockets[0].getsockname()[1]}/?room={code}"
    await page.goto(url, wait_until="commit")
    seconds: float = await asyncio.wait_for(page.evaluate("shown"), 30)
    if flags.requests:
        print(*await page.evaluate(FETCHED), sep="\n")
    await device.close()
    line.close()
    return seconds


async def measure(server: ServerProcess, flags: argparse.Namespace) -> list[float]:
    host = await Wire.open(server.ws_url)
    await host.create("Ada")
    async with async_playwright() as playwright:
        browser = await launch_chromium(playwright)
        times = [
            await open_invite(browser, server.port, host.code, flags) for _ in range(flags.loads)
        ]
        await browser.close()
    await host.drop()
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--loads", type=int, default=5)
    parser.add_argument(
        "--handshakes", type=int, default=0, help="round trips to open a connection: TCP takes 1"
    )
    parser.add_argument("--plain-http", action="store_true", help="so with no service worker")
    parser.add_argument("--requests", action="store_true", help="list what each load fetched")
    flags = parser.parse_args()
    with (
        TemporaryDirectory() as folder,
        RedisProcess(Path(folder, "redis")) as redis,
        ServerProcess(Path(folder, "server"), redis.url) as server,
    ):
        times = asyncio.run(measure(server, flags))
    print(f"Median {median(times):.2f} s, of", ", ".join(f"{each:.2f}" for each in times))
    if not flags.handshakes and median(times) > BUDGET_S:
        sys.exit(f"That is over the budget of {BUDGET_S:.0f} s.")


if __name__ == "__main__":
    main()
