"""Picking a game by its picture, and sending a link to it."""

import pytest
from playwright.async_api import expect

from tests.browser.test_no_network import wait_until_kept
from tests.support.browsing import seat_link
from tests.support.wire import Wire

pytestmark = pytest.mark.asyncio(loop_scope="session")

USUAL_GAME = "JSON.parse(localStorage['wartable.preferences']).rules"
OUT_OF_SIGHT = """
window.isHidden = true;
Object.defineProperty(document, "hidden", { get: () => window.isHidden });"""


def radio(person, name):
    return person.dialog.get_by_role("radio", name=name, exact=True)


async def room_of(server, person):
    wire = await Wire.open(server.ws_url)
    await wire.resume(await person.code(), (await person.keys())[0])
    await wire.drop()
    return wire.room


async def test_a_house_rule_is_kept_or_visibly_replaced(server, visit, gather):
    (wire,) = await gather(server, "Ada", walters=7, rules={"jokers": True})
    ada = await visit(seat_link(server.url, wire))

    async def rules_are(**rules):
        await wire.until(lambda: rules.items() <= wire.room["rules"].items())

    await ada.press("Change the rules")
    await expect(radio(ada, "Hundreds")).to_have_accessible_description(
        "Age 7+ Make the biggest number from three digits. "
        "Very short: only 1 battle with 8 players."
    )
    await ada.page.get_by_text("All the house rules").click()
    await ada.dialog.get_by_label("Battle limit").fill("1,000")
    await ada.page.keyboard.press("Tab")
    await ada.dialog.get_by_label("Time limit").select_option(label="5 minutes")
    await radio(ada, "Quick").first.click()
    await rules_are(mode="quick", battle_limit=1000, time_limit=300)
    await radio(ada, "Bedtime").click()
    await rules_are(mode="classic", battle_limit=1000, time_limit=600)
    await ada.sees("Bedtime replaces your choice of “Time limit: 5 minutes”.")
    await ada.press("Undo")
    await rules_are(mode="quick", time_limit=300)

    await radio(ada, "Sums").click()
    await ada.sees("Sums replaces your choice of “Jokers”.")
    await rules_are(compare="sum", jokers=False)
    assert wire.room["settings"]["practice"]
    await expect(ada.dialog.get_by_role("switch", name="Jokers")).to_be_disabled()
    await expect(radio(ada, "Standard")).to_be_disabled()
    await radio(ada, "On this device").click()
    await wire.until(lambda: not wire.room["settings"]["practice"])
    await expect(radio(ada, "On this device")).to_be_checked()

    await ada.press("Close", "Party")
    await rules_are(face_down=1, compare="sum", battle_limit=1000, time_limit=300)


async def test_a_link_deals_its_game_once_and_leaves_the_usual_one(server, visit):
    teacher = await visit(server.url)
    await teacher.press("Settings")
    await radio(teacher, "Times tables").click()
    await teacher.press("Send a link to this game")
    link = await teacher.dialog.get_by_role("textbox", name="Link").input_value()
    assert link.endswith("/?play=times-tables")

    mia = await visit(server.url)
    await mia.page.get_by_role("radio", name="Bedtime").click()
    usual = await mia.page.evaluate(USUAL_GAME)
    await mia.page.goto(link + ").")
    await mia.sees_battle(1)
    room = await room_of(server, mia)
    assert (room["rules"]["compare"], room["rules"]["time_limit"]) == ("product", None)
    assert room["settings"]["practice"]
    await mia.page.reload()
    await mia.sees_battle(1)
    assert await mia.code() == room["code"]
    await mia.page.go_back()
    await expect(mia.page.get_by_role("radio", name="Bedtime")).to_be_checked()
    assert await mia.page.evaluate(USUAL_GAME) == usual

    await mia.page.get_by_label("Got a code or a link?").fill(link + ".jokers")
    await mia.press("Join")
    await mia.sees("“jokers” is not a game, or not a rule that goes with this game.")


async def test_a_link_deals_only_once_it_is_seen(server, visit):
    mia = await visit()
    sockets = []
    mia.page.on("websocket", lambda socket: sockets.append(socket))
    await mia.page.add_init_script(OUT_OF_SIGHT)
    await mia.page.goto(f"{server.url.rstrip('/')}/?play=sums")
    await expect(mia.button("Play Walter")).to_be_visible()
    assert sockets == []
    await mia.page.evaluate(
        "window.isHidden = false; document.dispatchEvent(new Event('visibilitychange'))"
    )
    await mia.sees_battle(1)


async def test_a_link_opens_with_no_network(start_server, visit):
    server = start_server()
    mia = await visit(server.url, idles=True)
    await wait_until_kept(mia)
    server.kill()
    await mia.page.goto(f"{server.url.rstrip('/')}/?play=fractions")
    await mia.sees("so Walter dealt on this device")
    await mia.press("Settings")
    await expect(radio(mia, "Fractions")).to_be_checked()
