"""Everything can be read: long names, a TV, a large font, and browsers that change pages."""

import pytest
from playwright.async_api import expect

from tests.support.auditing import UNREADABLE, audit
from tests.support.browsing import deal, seat_link
from tests.support.chromium import INSECURE_HOST
from tests.support.deals import peaceful_for, steps_of
from tests.support.wire import Wire, play_step

pytestmark = pytest.mark.asyncio(loop_scope="session")

RIGHT_TO_LEFT = "عبد الرحمن بن خالد"
LONG_NAMES = [
    "Grandma Josephine",
    "Grandma Wilhelmina",
    "Christopher Alexander",
    "Great-uncle Bartholomew",
    RIGHT_TO_LEFT,
    "Maximiliana",
    "Grandpa Maximilian",
    "Aunt Evangeline",
]
TV, SMALL_TV, PHONE = (1920, 1080), (960, 540), (390, 760)
SCREENS = [(320, 568), PHONE, (844, 350), (768, 1024), TV]

TRANSLATABLE = """() => {
  const copy = document.body.cloneNode(true);
  for (const node of copy.querySelectorAll("[translate=no], [role=log]")) node.remove();
  return copy.textContent;
}"""
SCROLLS = "document.documentElement.scrollHeight > innerHeight"
GAP_TO_FACE = """(name) => {
  const range = new Range();
  range.selectNodeContents(name);
  const face = name.parentElement.querySelector(".avatar");
  return range.getBoundingClientRect().left - face.getBoundingClientRect().right;
}"""


async def unreadable(person, size):
    await person.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    return await person.page.evaluate(UNREADABLE)


async def set_default_font(person, size_px):
    await person.page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    settings = await person.page.context.new_cdp_session(person.page)
    await settings.send("Page.setFontSizes", {"fontSizes": {"standard": size_px}})
    await expect(person.page.locator("body")).to_have_css("font-size", f"{size_px}px")


async def check_between_games(ada, tv, code):
    for size in (SMALL_TV, TV):
        assert await unreadable(tv, size) == []
        assert not await tv.page.evaluate(SCROLLS)
    assert await tv.page.evaluate("parseFloat(getComputedStyle(document.body).fontSize)") > 18
    await expect(tv.page.get_by_role("textbox")).to_have_count(0)
    translatable = await tv.page.evaluate(TRANSLATABLE)
    assert [text for text in (*LONG_NAMES, code) if text in translatable] == []

    await set_default_font(ada, 32)
    assert await unreadable(ada, PHONE) == []
    await set_default_font(ada, 16)


async def test_the_first_page_and_its_dialogs_take_a_font_twice_as_large(server, visit):
    ada = await visit(server.url)
    await set_default_font(ada, 32)
    await ada.press("How to play")
    await ada.sees("Is it rigged?")
    assert await unreadable(ada, PHONE) == []
    await ada.press("Close", "Settings")
    await ada.page.get_by_text("All the house rules").click()
    assert await unreadable(ada, PHONE) == []


async def test_eight_long_names_are_whole_from_the_lobby_to_the_results(server, visit, gather):
    host, *others = await gather(server, *LONG_NAMES[:7], settings={"pace_ms": 0})
    url = server.url.replace("127.0.0.1", INSECURE_HOST)
    ada, tv = await visit(seat_link(url, host)), await visit(f"{url}?watch={host.code}")
    for person in (ada, tv):
        await person.sees("With 7 players")
    await check_between_games(ada, tv, host.code)

    last = await (await Wire.open(server.ws_url)).join(host.code, LONG_NAMES[7])
    await host.until(lambda: len(host.room["seats"]) == 8)
    await deal(server, host, peaceful_for(1))
    for wire in (host, *others[3:], last):
        await wire.do("flip", step=1)
    for person in (ada, tv):
        await expect(person.status).to_contain_text("and Great-uncle Bartholomew")
    for person, size in [*((ada, size) for size in SCREENS), (tv, TV)]:
        assert await unreadable(person, size) == [], size
        names = await person.page.locator(".plate .name").all_text_contents()
        assert sorted(names) == sorted(LONG_NAMES), size
    assert "Grandma" not in await tv.page.evaluate(TRANSLATABLE)

    for wire in others[:3]:
        await wire.do("flip", step=1)
    await host.do("finish")
    for person in (ada, tv):
        await person.sees("Who held the cards")
        await expect(person.page.locator(".podium")).to_be_visible()
    name = tv.page.locator(".places .name", has_text=RIGHT_TO_LEFT)
    assert await name.evaluate(GAP_TO_FACE) < 20
    await check_between_games(ada, tv, host.code)
    await last.drop()


async def test_those_who_are_out_make_room_and_get_no_auto_play(server, visit, gather):
    def ada_goes_out_with_half_the_table(game):
        after = next(after for after, _ in steps_of(game) if after.battles >= 7 or after.result)
        return 0 not in after.fighting and 1 in after.fighting and len(after.fighting) in (2, 3)

    ada_wire, ben_wire = await gather(server, "Ada", "Ben", walters=6, settings={"pace_ms": 0})
    await deal(server, ada_wire, ada_goes_out_with_half_the_table)
    ada = await visit(seat_link(server.url, ada_wire))
    await expect(ada.button("Auto play")).to_be_visible()
    card_before = await ada.seat("Ben").locator(".spot").bounding_box()
    while ben_wire.game is None or ben_wire.game["battle"] < 7:
        await play_step(ada_wire, ben_wire)
    await ada.sees_battle(8)
    await expect(ada.button("Auto play")).to_have_count(0)
    assert (await ada.seat("Ada").bounding_box())["height"] < 30
    card = await ada.seat("Ben").locator(".spot").bounding_box()
    assert card["width"] > card_before["width"]
    await audit(ada)


async def test_a_browser_that_darkens_pages_leaves_the_cards_alone(server, visit, gather):
    (wire,) = await gather(server, "Ada", walters=1)
    await wire.do("start")
    ada = await visit(seat_link(server.url, wire), color_scheme="dark")
    await ada.press("Send a face", "Wow")
    await expect(ada.page.locator(".emote")).to_have_css("color", "rgb(43, 33, 64)")

    await ada.press("Settings", "How to play")
    card = await ada.dialog.get_by_role("img", name="4 of spades").first.bounding_box()
    middle = card | {"y": card["y"] + card["height"] / 4, "height": card["height"] / 2}
    as_drawn = await ada.page.screenshot(clip=middle)
    settings = await ada.page.context.new_cdp_session(ada.page)
    await settings.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert await ada.page.screenshot(clip=middle) == as_drawn
