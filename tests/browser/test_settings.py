"""The settings of a game and of a device."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.support.browsing import deal, seat_link
from tests.support.deals import peaceful_for
from tests.support.wire import Wire
from wartable_engine import RULE_OPTIONS

pytestmark = pytest.mark.asyncio(loop_scope="session")

# A headless browser has neither speakers nor a screen, so what the page asks of them is noted.
NOTE_SOUND_AND_WAKE_LOCK = """
const note = (name, value) => (document.documentElement.dataset[name] = value);
OscillatorNode.prototype.start = AudioBufferSourceNode.prototype.start = () => note("sound", "yes");
AudioScheduledSourceNode.prototype.stop = () => {};
navigator.wakeLock.request = async () => {
  note("awake", "yes");
  return { release: () => note("awake", "no") };
};"""


async def choose(person, name):
    await person.dialog.get_by_role("radio", name=name, exact=True).first.click()


async def test_the_form_stays_still_offers_every_rule_and_changes_the_room(server, visit, gather):
    (wire,) = await gather(server, "Ada", walters=5)
    released = asyncio.Event()

    async def hold(route):
        await released.wait()
        await route.continue_()

    ada = await visit(viewport={"width": 768, "height": 1024})
    await ada.page.route("**/api/length*", hold)
    await ada.page.goto(seat_link(server.url, wire))
    await ada.sees("Only this machine")
    await ada.press("Change the rules")
    await ada.sees("Table colour")
    await ada.page.evaluate("document.fonts.ready")
    controls = await ada.page.locator("button, input").filter(visible=True).element_handles()
    before = [await control.bounding_box() for control in controls]
    released.set()
    await expect(ada.page.get_by_text("With 6 players: about")).to_have_count(2)
    assert [await control.bounding_box() for control in controls] == before

    await ada.press("Close")
    await ada.page.get_by_role("button", name="Stop after").click()
    await wire.until(lambda: wire.room["rules"]["battle_limit"])
    await ada.press("Change the rules")
    await ada.page.get_by_text("All the house rules").click()
    for option in RULE_OPTIONS:
        if option.name != "compare":  # Each of its values is a game in the gallery.
            await expect(ada.dialog.locator("details")).to_contain_text(option.label)
    await choose(ada, "2")
    await choose(ada, "Under the deck")
    await ada.dialog.get_by_role("switch", name="Twos beat aces").click()
    await ada.dialog.get_by_label("Time limit").select_option(label="5 minutes")
    await ada.dialog.get_by_label("Battle limit").fill("40")
    await ada.page.keyboard.press("Tab")
    chosen = {"face_down": 2, "won_cards": "under", "twos_beat_aces": True}
    chosen |= {"time_limit": 300, "battle_limit": 40}
    await wire.until(lambda: chosen.items() <= wire.room["rules"].items())


async def test_sound_obeys_its_switch_and_auto_play_keeps_the_screen_awake(server, visit, gather):
    (wire,) = await gather(server, "Ada", walters=1, settings={"pace_ms": 10_000})
    await deal(server, wire, peaceful_for(4))
    ada = await visit()
    await ada.page.add_init_script(NOTE_SOUND_AND_WAKE_LOCK)
    await ada.page.goto(seat_link(server.url, wire))
    noted = ada.page.locator("html")

    async def switch_sound_and_flip():
        await ada.press("Settings")
        await ada.dialog.get_by_role("switch", name="Sound").click()
        await ada.press("Close")
        await ada.flip()

    await switch_sound_and_flip()
    await ada.sees_battle(2)
    assert await noted.get_attribute("data-sound") is None
    await switch_sound_and_flip()
    await expect(noted).to_have_attribute("data-sound", "yes")

    await ada.press("Auto play")
    await expect(noted).to_have_attribute("data-awake", "yes")
    await ada.press("Stop")
    await expect(noted).to_have_attribute("data-awake", "no")


async def test_each_speed_shows_a_tapped_battle_for_a_different_time(server, visit, gather):
    (wire,) = await gather(server, "Ada", walters=1)
    await deal(server, wire, peaceful_for(5))
    ada = await visit(seat_link(server.url, wire))
    await ada.sees_battle(1)
    await ada.page.clock.install(time=0)
    await ada.page.clock.pause_at(60)
    lengths = []
    for pace_ms in (50, 300, 1000, 2000):
        await wire.do("configure", settings={"pace_ms": pace_ms})
        await ada.flip()
        await expect(scene := ada.page.locator(".in-scene")).to_be_visible()
        lengths.append(0)
        while await scene.count():
            await ada.page.clock.run_for(250)
            lengths[-1] += 1
    zoom, fast, steady, slow = lengths
    assert fast < steady < slow
    assert zoom == steady, "Zoom is for Auto play alone"


async def test_game_house_rules_and_speed_are_chosen_apart_in_any_tab_and_remembered(server, visit):
    ada = await visit(server.url)
    tab = await visit(server.url, beside=ada)
    # The browser draws a tab that is behind another slowly, and each tap waits for that.
    await ada.page.bring_to_front()
    await ada.press("Settings")
    await ada.page.get_by_text("All the house rules").click()
    await ada.dialog.get_by_role("switch", name="Jokers").click()
    await choose(ada, "1")
    await choose(ada, "Slow")
    await choose(ada, "Bedtime")
    await choose(ada, "Night")
    await tab.page.bring_to_front()
    await expect(tab.page.get_by_role("radio", name="Bedtime")).to_be_checked()
    await tab.page.get_by_role("radio", name="Quick").click()
    await tab.page.get_by_label("Your name").fill("Ada")
    await tab.sees("Once through the deck. Most cards wins. Cards face down in a war: 1 · Jokers")
    await tab.page.close()

    await ada.dialog.get_by_label("Battle limit").fill("0")
    await ada.sees("Not saved. Type a whole number from 1 to 1,000,000")
    await ada.dialog.get_by_label("Battle limit").fill("\N{FULLWIDTH DIGIT NINE}")
    await ada.press("Close")
    await ada.page.reload()
    await expect(ada.page.locator("html")).to_have_attribute("data-felt", "night")
    await ada.press("Play Walter")
    wire = await (await Wire.open(server.ws_url)).resume(await ada.code(), (await ada.keys())[0])
    await wire.drop()
    chosen = {"mode": "quick", "time_limit": None, "face_down": 1, "jokers": True}
    assert (chosen | {"battle_limit": 9}).items() <= wire.room["rules"].items()
    assert (wire.room["settings"]["pace_ms"], wire.room["seats"][0]["name"]) == (2000, "Ada")
    await ada.press("Settings", "How to play")
    await ada.sees("Play once through your deck")


async def test_an_open_dialog_follows_the_room_and_space_flips_after_it(server, visit, gather):
    host, guest, _ = await gather(server, "Ada", "Ben", "Cat", settings={"pace_ms": 0})
    await host.do("start")
    ben = await visit(seat_link(server.url, guest))
    await ben.button("Settings").press("Enter")
    await ben.sees("The host chooses these")
    await expect(ben.dialog.get_by_role("radio", name="Slow")).to_be_disabled()
    await expect(ben.button("Finish now")).to_have_count(0)
    await host.do("configure", settings={"pace_ms": 300})
    await expect(ben.dialog.get_by_role("radio", name="Fast")).to_be_checked()
    await ben.page.keyboard.press("Escape")
    await expect(ben.page.locator("button.deck")).to_be_focused()
    await ben.page.keyboard.press("Space")
    await guest.until(lambda: guest.game["awaited"] == [0, 2])

    await ben.press("Settings")
    await host.do("leave")
    await choose(ben, "Slow")
    await guest.until(lambda: guest.room["settings"]["pace_ms"] == 2000)
    await expect(ben.dialog.get_by_role("radio", name="Classic")).to_be_disabled()
    await ben.press("Finish now")
    await ben.sees("so nobody wins")
    await guest.do("finish")
    await expect(ben.page.get_by_role("dialog")).to_have_count(1)
    await expect(ben.button("Finish now")).to_have_count(0)
    await expect(ben.dialog.get_by_role("radio", name="Quick")).to_be_enabled()
    await expect(ben.page.locator(".podium")).to_contain_text("Nobody wins")
