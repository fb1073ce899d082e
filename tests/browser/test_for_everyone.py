"""Accessibility and layout, on every screen."""

import pytest
from playwright.async_api import expect

from tests.support.auditing import LAYOUT_FAULTS, audit
from tests.support.browsing import deal, opens_with_one_war, seat_link
from tests.support.chromium import INSECURE_HOST

pytestmark = pytest.mark.asyncio(loop_scope="session")

AWKWARD_NAMES = ["<img src=x onerror=a(1)>", "W" * 24, "🦄" * 24, "\N{ARABIC LETTER SEEN}" * 24]
SCREENS = [(320, 568), (568, 320), (390, 760), (844, 350), (768, 1024), (1024, 768), (1920, 1080)]

# axe cannot judge text on a gradient, so this takes the lightest part of each felt.
FELT_CONTRASTS = """() => [...document.querySelectorAll(".felts span")].map((swatch) => {
  const [red, green, blue] = getComputedStyle(swatch).backgroundColor.match(/\\d+/g)
    .map((channel) => ((channel / 255 + 0.055) / 1.055) ** 2.4);
  return 1.05 / (0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05);
})"""


async def test_the_screens_outside_a_room_pass_an_audit(server, visit):
    ada = await visit(f"{server.url}?room=BBBBBB")
    await ada.sees("find that table")
    await audit(ada)
    await ada.press("Home")
    await audit(ada)
    await ada.press("How to play")
    for rank in range(2, 11):
        card = ada.page.locator(".ladder").get_by_role("img", name=f"{rank} of")
        await expect(card.locator(".pip")).to_have_count(rank)
    await ada.page.get_by_text("Is it rigged?").click()
    await audit(ada)
    await ada.press("Close", "Settings")
    await ada.page.get_by_text("All the house rules").click()
    await audit(ada)
    contrasts = await ada.page.evaluate(FELT_CONTRASTS)
    assert len(contrasts) == 5
    assert min(contrasts) >= 4.5


async def test_the_screens_of_a_room_pass_an_audit_with_awkward_names(server, visit, gather):
    wires = await gather(server, *AWKWARD_NAMES)
    url = server.url.replace("127.0.0.1", INSECURE_HOST)
    small = {"width": 320, "height": 568}
    host = await visit(seat_link(url, wires[0]), viewport=small)
    guest = await visit(f"{url}?room={wires[0].code}", viewport=small)
    for person in (host, guest):
        await expect(person.page.locator(".guests .name")).to_have_text(AWKWARD_NAMES)
        await audit(person)

    await deal(server, wires[0], opens_with_one_war(0, 1))
    for wire in wires:
        await wire.do("flip", step=1)
    await wires[3].drop()
    await guest.press("Lost your seat?")
    await audit(guest)
    await guest.page.get_by_role("button", name="I am").click()
    await host.press("Send a face")
    await expect(host.button("Let them in")).to_be_visible()
    for person in (host, guest):
        await person.sees("War!")
        await audit(person)
    await host.press("No", "Settings", "Continue on another device")
    await host.sees("Keep it to yourself")
    await audit(host)
    await host.press("Close", "Close")

    await wires[0].do("finish")
    for wire in wires[:2]:
        await wire.do("flip", step=2)
    await host.sees_the_end()
    await audit(host)
    await host.press("Check this deal")
    await host.sees("This deal was fair")
    await audit(host)
    await expect(host.page.locator("img")).to_have_count(0)


@pytest.mark.parametrize("seats", [2, 3, 5, 8])
async def test_the_table_fits_every_screen(server, visit, gather, seats):
    wires = await gather(server, *(AWKWARD_NAMES * 2)[:seats], rules={"time_limit": 600})
    await deal(server, wires[0], opens_with_one_war(0, 1))
    for wire in wires:
        await wire.do("flip", step=1)
    url = server.url.replace("127.0.0.1", INSECURE_HOST)
    person = await visit()
    for link in (seat_link(url, wires[-1]), f"{url}?watch={wires[0].code}"):
        await person.page.goto(link)
        await expect(person.page.locator(".seat .name")).to_have_count(seats)
        for width, height in SCREENS:
            await person.page.set_viewport_size({"width": width, "height": height})
            assert await person.page.evaluate(LAYOUT_FAULTS) == [], (width, height, link)


async def test_a_game_is_played_by_keyboard_alone_and_nothing_moves_if_asked(server, visit):
    ada = await visit()
    await ada.page.add_init_script("Element.prototype.animate = () => console.error('It moved')")
    await ada.page.goto(server.url)

    async def tab_to_and_press(name):
        await expect(ada.button(name)).to_be_enabled()
        for _ in range(20):
            await ada.page.keyboard.press("Tab")
            if await ada.button(name).evaluate("button => button === document.activeElement"):
                return await ada.page.keyboard.press("Enter")
        pytest.fail(f"Tab never reached {name}")

    for name in ("Play with friends", "Add Walter", "Deal"):
        await tab_to_and_press(name)
    await expect(ada.status).to_have_text("Tap to flip!")
    await ada.page.keyboard.press("Space")
    await expect(ada.heard).to_contain_text("Walter: ")
    await tab_to_and_press("Auto play")
    await expect(ada.button("Stop")).to_be_focused()
