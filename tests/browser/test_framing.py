"""The page inside a school's own site, in the frame that the docs give."""

import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.async_api import expect

from tests.support.chromium import INSECURE_HOST, MOVED_HOST
from tests.support.node import ROOT

pytestmark = pytest.mark.asyncio(loop_scope="session")

REFUSED = "frame-ancestors|X-Frame-Options"
KEPT_POLICY = """async () => {
  const policy = async () => (await caches.match("./", { ignoreVary: true }))
    ?.headers.get("Content-Security-Policy");
  await (await navigator.serviceWorker.ready).update();
  const note = async () => (document.documentElement.dataset.keptPolicy = await policy());
  setInterval(note, 50);
}"""


@pytest.fixture
def school(tmp_path):
    """A site with one page. `school.frame(url)` writes it."""
    (snippet,) = re.findall("<iframe.*</iframe>", (ROOT / "docs/hosting.md").read_text(), re.S)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        site.frame = lambda url: (tmp_path / "index.html").write_text(
            '<!doctype html><link rel="icon" href="data:,">'
            + snippet.replace("https://war.example.org/", url)
        )
        Thread(target=site.serve_forever, args=(0.02,)).start()
        yield site
        site.shutdown()


async def test_a_game_is_played_in_a_named_sites_frame_and_no_other(start_server, visit, school):
    origin = f"http://{MOVED_HOST}:{school.server_port}"
    server = start_server("--allow-origin", f"{origin},*")
    school.frame(server.url.replace("127.0.0.1", INSECURE_HOST))
    ada = await visit(origin)
    frame = ada.page.frame_locator("iframe")

    async def press(*names):
        for name in names:
            await frame.get_by_role("button", name=name, exact=True).last.click()

    await press("Play Walter")
    await expect(frame.locator(".status")).to_contain_text("Tap")
    await press("Flip your card", "Settings", "Finish now", "Finish now", "Check this deal")
    await expect(frame.get_by_text("This deal was fair")).to_be_visible()

    ada.expected_errors = REFUSED
    async with ada.page.expect_console_message(lambda said: re.search(REFUSED, said.text)):
        await ada.page.goto(origin.replace(MOVED_HOST, "127.0.0.1"))
    await expect(frame.locator("#screen")).to_have_count(0)


async def test_the_kept_page_follows_a_change_in_who_may_frame_it(start_server, visit):
    server = start_server("--allow-origin", "https://school.test")
    ada = await visit(server.url, idles=True)
    kept = ada.page.locator("html")
    await ada.page.evaluate(KEPT_POLICY)
    await expect(kept).to_have_attribute("data-kept-policy", re.compile("school.test"))
    server.flags = ()
    server.restart()
    await ada.page.evaluate(KEPT_POLICY)
    await expect(kept).to_have_attribute("data-kept-policy", re.compile("ancestors 'none'"))
