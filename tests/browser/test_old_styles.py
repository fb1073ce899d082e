"""The styles that are rewritten for old browsers put things where the written ones do.

No browser at hand lacks `gap` in a flex box, as Safari 12 does, so Chromium is made to.
"""

import pytest
from playwright.async_api import expect

from tests.support.browsing import seat_link

pytestmark = pytest.mark.asyncio(loop_scope="session")

SEEM_OLD = """
  CSS.supports = ((supports) => (...asked) =>
    !asked[0].includes("container-type") && supports(...asked))(CSS.supports);
  const { get } = Object.getOwnPropertyDescriptor(Element.prototype, "scrollHeight");
  Object.defineProperty(Element.prototype, "scrollHeight", {
    get() { return this.style.rowGap ? 0 : get.call(this); },
  });"""
PLACES = """async (isOld) => {
  await document.fonts.ready;
  if (isOld) {
    for (const link of document.querySelectorAll("[rel=stylesheet]:not([data-old])")) link.remove();
    for (let frames = 0; frames < 4; frames++) await new Promise(requestAnimationFrame);
    for (const node of document.querySelectorAll("*"))
      if (getComputedStyle(node).display.endsWith("flex")) node.style.gap = 0;
  }
  return [...document.querySelectorAll(".button, .name, .card, .icon")].flatMap((node) => {
    const { x, y, width, height } = node.getBoundingClientRect();
    return [x, y, width, height];
  });
}"""


@pytest.mark.parametrize("locale", ["en", "ar"])
async def test_a_table_of_eight_is_laid_out_the_same(server, visit, gather, locale):
    (wire,) = await gather(server, "Ada", walters=7, settings={"pace_ms": 0})
    await wire.do("start")
    places = []
    for is_old in (False, True):
        ada = await visit(locale=locale, viewport={"width": 768, "height": 1024})
        if is_old:
            await ada.page.add_init_script(SEEM_OLD)
        await ada.page.goto(seat_link(server.url, wire))
        await expect(ada.page.locator(".seat[data-state=ready]")).to_have_count(7)
        await expect(ada.page.locator("link[data-old]")).to_have_count(int(is_old))
        places.append(await ada.page.evaluate(PLACES, is_old))
    assert places[1] == pytest.approx(places[0], abs=1.5)
