"""Practice, and the numbers pack."""

from itertools import islice

import pytest
from playwright.async_api import expect

from tests.support.auditing import audit
from tests.support.browsing import deal, seat_link
from tests.support.deals import peaceful_for, steps_of
from wartable_engine import Revealed

pytestmark = pytest.mark.asyncio(loop_scope="session")


def ties_and_then_shows_an_ace_and_a_seven(game):
    ranks = [
        [play.card[0] for play in event.cards]
        for _, events in islice(steps_of(game), 2)
        for event in events
        if isinstance(event, Revealed)
    ]
    return ranks[1:] == [["A", "7"]]


async def test_a_child_is_asked_helped_and_told_the_tally(server, visit, gather):
    rules = {"pack": "numbers", "battle_limit": 1}
    [wire] = await gather(server, "Mia", walters=1, rules=rules, settings={"practice": True})
    await deal(server, wire, ties_and_then_shows_an_ace_and_a_seven)
    mia = await visit(seat_link(server.url, wire))
    ours, walters = (mia.seat(name).locator(".answer") for name in ("Mia", "Walter"))

    await mia.flip()
    await expect(mia.status).to_have_text("Which card is higher? Tap it!")
    await expect(mia.page.locator(".war-stamp")).to_be_empty()
    await mia.page.keyboard.press("Space")
    await mia.press("War!")
    await expect(mia.page.locator(".war-stamp")).to_have_text("War!")
    assert wire.game["battle"] == 0

    await mia.flip()
    await expect(ours).to_contain_text("1 of ")
    await wire.until(lambda: wire.game["result"])
    heard = await mia.heard.text_content()
    assert "1 of " in heard
    assert "takes" not in heard
    await ours.click()
    await expect(mia.status).to_contain_text("count")
    await expect(ours.locator(".counting b")).to_have_text(["1"])
    await expect(walters.locator(".counting b")).to_have_text(list("1234567"))
    await audit(mia)
    await mia.press("War!")
    await expect(walters.locator(".icon-hand")).to_be_visible()
    await expect(mia.page.locator(".marked")).to_have_count(0)

    await walters.click()
    await expect(mia.heard).to_contain_text("Walter takes")
    await mia.sees("Practice: 1 of 2 right at the first try.")
    await mia.sees("Walter wins!")

    # A game's end switches Auto play off, which must not make its last cards a question.
    await wire.do("auto", on=True)
    await deal(server, wire, peaceful_for(1))
    await expect(mia.page.locator(".tally")).to_have_count(0)
    await mia.sees_the_end()
    await mia.press("Settings")
    await expect(mia.dialog.get_by_role("radio", name="For everyone")).to_be_checked()
