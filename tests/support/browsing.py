"""A person at a browser, and a room arranged for them by raw clients."""

import json
import re

from playwright.async_api import expect

from tests.support.deals import peaceful_for, salt_where, steps_of
from tests.support.wire import play_step

PATIENCE_MS = 30_000
PHONE = {"width": 390, "height": 760}
ONE_BATTLE = {"rules": {"battle_limit": 1}, "settings": {"pace_ms": 0}}

expect.set_options(timeout=PATIENCE_MS)

# A socket, and the service worker's script.
_UNREACHABLE = ("WebSocket connection to", "An unknown error occurred when fetching the script")


class Person:
    def __init__(self, page):
        self.page = page
        self.errors = []
        self.expected_errors = None  # A pattern.
        self.status = page.locator(".status")
        self.health = page.locator("#health")
        self.heard = page.get_by_role("log")
        self.dialog = page.get_by_role("dialog").last
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))
        page.on("console", self._note)

    def _note(self, message):
        # The browser itself logs each failed attempt to reach a server that a test took away.
        is_unreachable = message.text.startswith(_UNREACHABLE) or (
            re.search("/(api|art|assets)/", message.location["url"]) and "net::" in message.text
        )
        # And each poll of a session that has gone.
        is_unreachable = is_unreachable or (
            "/poll/" in message.location["url"] and re.search("net::|410|50[23]", message.text)
        )
        error = f"{message.text} at {message.location['url']}"
        is_expected = self.expected_errors and re.search(self.expected_errors, error)
        if message.type == "error" and not (is_unreachable or is_expected):
            self.errors.append(error)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def seat(self, name):
        return self.page.get_by_role("group", name=name, exact=True)

    async def press(self, *names):
        for name in names:
            await self.button(name).last.click()
            if name == "Settings":  # It is fetched first, and has namesakes of the buttons below.
                await self.page.locator("dialog[open]").last.wait_for()

    async def place_of(self, name):
        """The middle of a button, once it is ready to be pressed."""
        await self.button(name).click(trial=True)
        box = await self.button(name).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    async def hold_time(self):
        """From here the page's time passes only when the test says so."""
        now_s = await self.page.evaluate("Date.now() / 1000")
        await self.page.clock.pause_at(now_s + 5)

    async def wait_through(self, duration_ms):
        """Hurries the page's time on, a little at a time so that its pings are answered."""
        for _ in range(duration_ms // 2000):
            await self.page.clock.run_for(2000)
            await expect(self.health).to_be_empty()

    async def sees(self, text):
        await expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    async def sees_battle(self, number):
        await expect(self.page.locator(".facts span").first).to_have_text(f"Battle {number}")

    async def sees_the_end(self):
        await expect(self.button("Past games")).to_be_visible()

    async def flip(self):
        await expect(self.status).to_contain_text("Tap")
        await self.press(re.compile("^Flip your cards?$"))

    async def catch_up(self, wire):
        """Waits until the server has dealt with all that this page has sent as its first seat."""
        seen = len(wire.of_type("emote"))
        await self.button("Send a face").dispatch_event("click")
        await self.button("Wow").first.dispatch_event("click")
        await wire.until(lambda: len(wire.of_type("emote")) > seen)

    async def code(self):
        await self.page.wait_for_url("**/?room=*")
        return self.page.url.rpartition("=")[2]

    async def keys(self):
        item = f"wartable.room.{await self.code()}"
        return json.loads(await self.page.evaluate("item => localStorage[item]", item))["keys"]


def deck_of(name):
    return f"Flip {name}\N{RIGHT SINGLE QUOTATION MARK}s card"


def seat_link(url, wire):
    """The link that continues this raw client's seat in a browser."""
    return f"{url}?room={wire.code}#key={wire.key}"


async def deal(server, host, suits):
    """Has a raw client deal a game that `suits`."""
    seats = tuple(seat["seat"] for seat in host.room["seats"])
    rules = host.room["rules"]
    await host.do(
        "start", salt=salt_where(server.redis_url, host.code, suits, seats=seats, rules=rules)
    )


async def play_a_game(server, winner, *wires):
    """In a room made with `ONE_BATTLE`. Gives the secret."""

    def suits(game):
        return peaceful_for(1)(game) and next(steps_of(game))[0].result.winners == (winner,)

    await deal(server, wires[0], suits)
    for wire in wires:
        await wire.until(lambda wire=wire: wire.room["phase"] == "playing")
    await play_step(*wires)
    return (await wires[0].until(lambda: wires[0].game["result"]))["secret"]


def opens_with_one_war(*seats):
    """Suits a game whose first battle is a single war between these seats."""

    def suits(game):
        steps = steps_of(game)
        (tied, _), (settled, _) = next(steps), next(steps)
        return bool(tied.table) and tied.fighting == seats and settled.battles == 1

    return suits
