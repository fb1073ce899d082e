"""One browser serves every test, so tests here are marked to share the session's event loop."""

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright

from tests.support.browsing import PHONE, Person
from tests.support.chromium import find_chromium, launch_chromium
from tests.support.launching import unavailable
from tests.support.site import Site
from tests.support.wire import Wire


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    if not find_chromium():
        unavailable("The browser tests need chromium on PATH.")
    async with async_playwright() as playwright:
        chromium = await launch_chromium(playwright)
        yield chromium
        await chromium.close()


@pytest_asyncio.fixture(loop_scope="session")
async def visit(browser):
    """Opens a page on a new device, or `beside` someone's. Any console error fails the test.

    With `clock`, the test can hold and advance the page's time.
    """
    people = []

    async def open_page(url=None, *, beside=None, idles=False, clock=False, **options):
        options = {"viewport": PHONE, "reduced_motion": "reduce"} | options
        device = beside.page.context if beside else await browser.new_context(**options)
        if not (beside or idles):
            # An idle page gets ready for having no network: it fetches the rest of itself, and
            # starts a service worker, which would keep requests from `page.route`.
            await device.add_init_script("requestIdleCallback = () => {}")
        people.append(person := Person(await device.new_page()))
        if clock:
            await person.page.clock.install()
        if url:
            await person.page.goto(url)
        return person

    yield open_page
    errors = [error for person in people for error in person.errors]
    for device in browser.contexts:
        await device.close()
    assert errors == []


@pytest_asyncio.fixture(loop_scope="session")
async def gather():
    """Seats raw clients by name in a new room, then Walters, and returns the raw clients."""
    opened = []

    async def open_room(server, *names, walters=0, **fields):
        wires = [await Wire.open(server.ws_url) for _ in names]
        opened.extend(wires)
        host = await wires[0].create(names[0], **fields)
        for wire, name in zip(wires[1:], names[1:], strict=True):
            await wire.join(host.code, name)
        for _ in range(walters):
            await host.do("add_walter")
        await host.until(lambda: len(host.room["seats"]) == len(names) + walters)
        return wires

    yield open_room
    for wire in opened:
        await wire.drop()


@pytest.fixture
def site(tmp_path):
    with Site(tmp_path / "web") as site:
        yield site
