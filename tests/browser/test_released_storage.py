"""What a released page stored opens whole. The samples are never made anew."""

import pytest
from playwright.async_api import expect

from tests.compatibility import sample as samples
from tests.compatibility.devices import checksum_of_game
from tests.support.browsing import deck_of
from tests.support.wire import Wire

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.fixture(params=sorted(samples.FOLDER.glob("*/browser.json")), ids=lambda p: p.parent.name)
def sample(request, redis):
    samples.copy_in(redis, read := samples.read(request.param))
    return read


@pytest.fixture
def come_back(sample, server, visit):
    def open_page(stored=sample["localStorage"]):
        cookies = [cookie | {"expires": -1} for cookie in sample["cookies"]]
        origin = {"origin": server.url.rstrip("/"), "localStorage": stored}
        return visit(server.url, storage_state={"cookies": cookies, "origins": [origin]})

    return open_page


async def test_the_game_on_the_device_plays_on_to_its_recorded_end(sample, come_back):
    mia, recorded = await come_back(), sample["on_the_device"]
    await mia.page.get_by_role("button", name="On this device").click()
    await mia.sees_battle("3 / 8")
    for name, shown in recorded["seats"].items():
        await expect(mia.seat(name)).to_have_text(shown, use_inner_text=True)
    await mia.press("Auto play")
    await mia.sees("2 games played")
    assert [await checksum_of_game(mia, 1), await checksum_of_game(mia)] == recorded["checksums"]


async def test_preferences_seats_a_tournament_and_a_ban_are_kept(sample, come_back, server):
    mia = await come_back()
    await expect(mia.page.locator("html")).to_have_attribute("data-felt", "purple")
    await expect(mia.page.get_by_label("Your name")).to_have_value("Mia")
    await mia.press("Settings")
    for choice in ("Jokers", "Fast"):
        await expect(mia.dialog.get_by_label(choice).first).to_be_checked()
    await expect(mia.dialog.get_by_role("switch", name="Sound")).not_to_be_checked()
    await mia.press("Close")

    await mia.page.get_by_role("button", name="Ada, Mia").click()
    await mia.sees_battle("2 / 3")
    ada = await (await Wire.open(server.ws_url)).resume(sample["code"], sample["host"])
    await ada.do("auto", on=True)
    for name in ("Mia", "Ben"):
        await mia.press("Auto play", f"Auto play for {name}")
    await mia.press("Check this deal")
    await mia.sees("This deal was fair")
    await ada.drop()

    await mia.page.goto(f"{server.url}?tournament={sample['tournament']}")
    await mia.press("More", "Rounds and rules")  # Only its organiser has these.
    await mia.page.goto(f"{server.url}?room={sample['banned_from']}")
    await mia.sees("The host has asked you")


async def test_the_cookie_alone_brings_the_seats_back(come_back):
    mia = await come_back(stored=[])
    await mia.page.get_by_role("button", name="Ada, Mia").click()
    for name in ("Mia", "Ben"):
        await expect(mia.button(deck_of(name))).to_be_visible()
