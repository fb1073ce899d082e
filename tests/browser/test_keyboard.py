"""The focus lands on the next thing to do, and no key that is held or drummed presses it."""

import pytest
from playwright.async_api import expect

from tests.support.browsing import deal, seat_link
from tests.support.deals import peaceful_for

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_the_focus_follows_a_game_from_the_first_page_and_back(server, visit):
    ada = await visit(server.url, clock=True)

    async def press(name, *, tabs_to=False):
        if tabs_to:
            await ada.button(name).last.focus()
        await expect(ada.button(name).last).to_be_focused()
        await ada.page.clock.run_for(2100)
        await ada.page.keyboard.press("Enter")

    await press("Play with friends", tabs_to=True)
    await press("Add Walter")
    await press("Remove Walter", tabs_to=True)
    await press("Add Walter")
    await press("Deal", tabs_to=True)
    await press("Flip your card")
    await expect(ada.heard).to_contain_text("Walter: ")
    await press("Settings", tabs_to=True)
    await expect(ada.dialog.locator(".dialog-body:focus-within")).to_be_visible()
    await press("Finish now", tabs_to=True)
    await press("Not now")
    await press("Finish now")
    await expect(ada.button("Not now")).to_be_focused()
    await ada.page.keyboard.press("Tab")
    await press("Finish now")
    await press("Flip your card")
    await expect(ada.button("Rematch")).to_be_focused()
    await press("Home", tabs_to=True)
    await expect(ada.page.locator(".home .primary").first).to_be_focused()


@pytest.mark.parametrize("key", ["Space", "Enter"])
@pytest.mark.parametrize("is_held", [False, True])
async def test_a_key_that_ends_a_game_deals_no_rematch(server, visit, gather, key, is_held):
    (wire,) = await gather(server, "Ada", walters=1, rules={"battle_limit": 1})
    await deal(server, wire, peaceful_for(1))
    ada = await visit(seat_link(server.url, wire), clock=True)
    keyboard = ada.page.keyboard
    await ada.sees("Tap to flip!")
    await ada.hold_time()
    await ada.page.evaluate(
        "addEventListener('click', ({target}) => (window.clicked = target.textContent), true)"
    )
    for _ in range(10):
        await (keyboard.down if is_held else keyboard.press)(key)
        await wire.until(lambda: wire.game["result"])
        await ada.page.clock.run_for(900)
    await keyboard.up(key)
    await expect(ada.button("Rematch")).to_be_focused()
    assert await ada.page.evaluate("window.clicked") != "Rematch"

    await ada.page.clock.run_for(2000)
    await keyboard.press(key)
    await wire.until(lambda: wire.game["number"] == 2)
