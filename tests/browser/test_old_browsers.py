"""Who gets the polyfills, and who is told that they are too old."""

import re

import pytest
from playwright.async_api import expect

from tests.support.browsing import deal, opens_with_one_war, seat_link

pytestmark = pytest.mark.asyncio(loop_scope="session")

LIKE_A_TV = "delete Array.prototype.findLast"
# As far as a script can make it so. Chromium still sends pointer events, so they are stopped.
LIKE_SAFARI_12 = """
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"])
    addEventListener(type, (event) => event.isTrusted && event.stopImmediatePropagation(), true);
  delete Array.prototype.findLast;
  delete Element.prototype.animate;
  for (const name of ["PointerEvent", "AudioContext", "ResizeObserver", "requestIdleCallback"])
    delete window[name];
  for (const name of ["ListFormat", "Locale", "PluralRules", "Segmenter"]) delete Intl[name];"""


@pytest.mark.parametrize(
    ("lack", "needed"),
    [("", []), (LIKE_A_TV, ["polyfills"]), (LIKE_SAFARI_12, ["intl", "polyfills"])],
    ids=["modern", "tv", "safari"],
)
async def test_a_browser_fetches_only_the_polyfills_that_it_needs(server, visit, lack, needed):
    ada, asked = await visit(), []
    ada.page.on("request", lambda request: asked.append(request.url))
    await ada.page.add_init_script(lack)
    await ada.page.goto(server.url)
    await expect(ada.button("Play Walter")).to_be_visible()
    await expect(ada.page.get_by_text("too old")).to_be_hidden()
    assert sorted(re.findall(r"assets/(polyfills|intl|no-modules)-", " ".join(asked))) == needed


async def test_a_finger_drags_a_card_with_no_pointer_events(server, visit, gather):
    (host,) = await gather(server, "Ada", walters=1)
    await deal(server, host, opens_with_one_war(0, 1))
    ada = await visit(has_touch=True, reduced_motion="no-preference")
    await ada.page.add_init_script(LIKE_SAFARI_12)
    await ada.page.goto(seat_link(server.url, host))
    await ada.sees("Tap to flip!")
    x, y = await ada.place_of("Flip your card")
    screen = await ada.page.context.new_cdp_session(ada.page)

    async def touch(kind, *points):
        await screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    await touch("touchStart", {"x": x, "y": y})
    await touch("touchMove", {"x": x, "y": y - 80})
    await expect(ada.page.locator(".dragged")).to_be_visible()
    await touch("touchEnd")
    await host.until(lambda: host.game["step"] > 0)


async def test_a_browser_that_cannot_read_the_script_is_told_that_it_is_too_old(server, visit):
    ada = await visit()
    await ada.page.add_init_script(LIKE_A_TV)
    await ada.page.route(
        "**/chunk-*.js", lambda route: route.fulfill(body="a ?! b", content_type="text/javascript")
    )
    await ada.page.goto(server.url)
    await ada.sees("This browser is too old")
    await expect(ada.page.locator("#not-loaded")).to_be_hidden()
    assert len(ada.errors) == 1
    ada.errors.clear()


async def test_an_old_browser_keeps_its_polyfills_for_when_there_is_no_network(server, visit):
    ada = await visit(idles=True)
    await ada.page.add_init_script(LIKE_A_TV)
    await ada.page.goto(server.url)
    is_kept = """async () => {
      await navigator.serviceWorker.ready;
      return Boolean(await caches.match(document.querySelector("script[data-old]").src));
    }"""
    assert await ada.page.evaluate(is_kept)
