"""A TV's remote has four arrows and OK, and nothing else."""

import pytest
from playwright.async_api import expect

from tests.support.tour import PROJECTOR

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_game_is_set_up_and_played_with_arrows_and_ok(server, visit):
    tv = await visit(server.url, viewport=PROJECTOR, clock=True)
    keyboard = tv.page.keyboard

    async def go(arrow, control):
        """Presses one arrow until the focus is there."""
        for _ in range(12):
            if await control.evaluate("node => node === document.activeElement"):
                break
            await keyboard.press(f"Arrow{arrow}")
        await expect(control).to_be_focused()

    async def ok():
        await tv.page.clock.run_for(2100)
        await keyboard.press("Enter")

    await expect(tv.button("Play Walter")).to_be_visible()
    await keyboard.press("ArrowDown")
    await expect(tv.button("Play Walter")).to_be_focused()

    code = tv.page.locator(".code-input")
    await go("Down", tv.button("Join"))
    await go("Left", code)
    await code.fill("AB")
    await keyboard.press("ArrowLeft")
    await expect(code).to_have_js_property("selectionStart", 1)
    await go("Left", tv.button("Language"))
    await ok()
    await expect(tv.dialog.locator(".languages :focus")).to_be_visible()
    await go("Up", tv.button("Close"))
    await ok()
    await expect(tv.button("Language")).to_be_focused()

    await go("Right", tv.button("Play Walter"))
    await go("Down", tv.button("Play with friends"))
    await ok()
    await expect(tv.button("Add Walter")).to_be_focused()
    await ok()
    await go("Down", tv.button("Deal"))
    await ok()
    await expect(tv.button("Flip your card")).to_be_focused()
    await ok()
    await expect(tv.heard).to_contain_text("Walter: ")
