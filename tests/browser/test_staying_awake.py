"""A screen that nobody touches stays on."""

import pytest
from playwright.async_api import expect

from tests.support.chromium import INSECURE_HOST

pytestmark = pytest.mark.asyncio(loop_scope="session")

# Like Safari's, it refuses until there has been a tap. Like all, it lets go of a hidden tab.
FUSSY_WAKE_LOCK = """
const note = (value) => (document.documentElement.dataset.awake = value);
let lock, isTapped;
addEventListener("click", () => (isTapped = true), true);
navigator.wakeLock.request = async () => {
  if (!isTapped) throw new DOMException(note("refused"), "NotAllowedError");
  note("yes");
  return (lock = { released: false, release: () => note("no") });
};
window.setHidden = (value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  if (value) (lock.released = true), note("no");
  document.dispatchEvent(new Event("visibilitychange"));
};"""


async def test_a_tv_asks_again_after_a_refusal_and_after_it_was_hidden(server, visit, gather):
    (wire,) = await gather(server, "Ada")
    tv, fetched = await visit(), []
    tv.page.on("request", lambda request: fetched.append(request.url))
    await tv.page.add_init_script(FUSSY_WAKE_LOCK)
    await tv.page.goto(f"{server.url}?watch={wire.code}")
    noted = tv.page.locator("html")
    await expect(noted).to_have_attribute("data-awake", "refused")
    await tv.page.get_by_role("heading", level=1).click()
    assert await noted.get_attribute("data-awake") == "yes"
    await tv.page.evaluate("setHidden(true), setHidden(false)")
    assert await noted.get_attribute("data-awake") == "yes"
    await tv.press("Home")
    await expect(noted).to_have_attribute("data-awake", "no")
    assert not any("wake-video" in url for url in fetched)


async def test_on_plain_http_a_muted_video_plays_with_no_tap(server, visit, gather):
    (wire,) = await gather(server, "Ada")
    tv = await visit(f"{server.url.replace('127.0.0.1', INSECURE_HOST)}?watch={wire.code}")
    video = tv.page.locator("video")
    for name, value in {"videoWidth": 0, "paused": True, "muted": False}.items():
        await expect(video).not_to_have_js_property(name, value)
    await tv.press("Home")
    await expect(video).to_have_js_property("paused", True)
