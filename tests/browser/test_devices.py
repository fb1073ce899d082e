"""Seats and the devices that hold their keys."""

import json
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.support.browsing import deal, deck_of, seat_link
from tests.support.deals import peaceful_for
from tests.support.wire import Wire

pytestmark = pytest.mark.asyncio(loop_scope="session")

STORAGE_FORMAT_1 = (Path(__file__).parent / "fixtures/storage-format-1.json").read_text()
DENY_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Denied", "SecurityError"); },
})"""


async def test_children_on_one_tablet_each_tap_their_own_deck(server, visit, gather):
    (wire,) = await gather(server, "Ada")
    tablet = await visit(seat_link(server.url, wire))
    await tablet.press("Add a player on this device")
    await tablet.page.get_by_label("Their name").fill("\u202aB\u2066en\u202c")  # As pasted.
    await tablet.press("Add player")
    await wire.until(lambda: [seat["name"] for seat in wire.room["seats"]] == ["Ada", "Ben"])
    await deal(server, wire, peaceful_for(2))

    await tablet.sees_battle(1)
    await tablet.press(deck_of("Ben"))
    await wire.until(lambda: wire.game["waiting"] == [0])
    await expect(tablet.status).to_have_text("Waiting for Ada")
    await tablet.press(deck_of("Ada"))
    await tablet.sees_battle(2)

    await tablet.page.reload()
    await expect(tablet.button(deck_of("Ben"))).to_be_visible()
    french_1 = {"key": "&", "code": "Digit1"}
    await tablet.page.locator(".play").dispatch_event("keydown", french_1)
    await wire.until(lambda: wire.game["waiting"] == [1])


async def test_a_player_continues_on_another_device_and_in_another_tab(server, visit, gather):
    (wire,) = await gather(server, "Ada", walters=1)
    await deal(server, wire, peaceful_for(3))
    phone = await visit(seat_link(server.url, wire))
    await phone.press("Settings", "Continue on another device")
    link = await phone.page.get_by_label("Link", exact=True).input_value()
    page, key = link.split("#key=")
    assert page == f"{server.url}?room={wire.code}"
    assert key != wire.key
    await phone.press("Close", "Close")

    tablet = await visit()
    requested = []
    tablet.page.on("request", lambda request: requested.append(request.url))
    await tablet.page.goto(link)
    await tablet.flip()
    assert key not in tablet.page.url + "".join(requested)

    tab = await visit(tablet.page.url, beside=tablet)
    await tab.sees_battle(2)
    await tab.flip()
    for person in (phone, tablet, tab):
        await person.sees_battle(3)


async def test_someone_who_lost_their_key_is_let_back_in_by_another_player(server, visit, gather):
    ada_wire, lost = await gather(server, "Ada", "Ben")
    await ada_wire.do("start")
    await lost.drop()
    ada = await visit(seat_link(server.url, ada_wire))
    ben = await visit(f"{server.url}?room={ada_wire.code}")
    await expect(ada.seat("Ben")).to_contain_text("Away")

    await ben.press("Lost your seat?", "I am Ben")
    await ada.press("No")
    await ben.sees("You were not let in")

    await ben.press("Lost your seat?", "I am Ben")
    await ben.sees("Asking the others")
    await ben.page.reload()
    await ben.sees_battle(1)
    await ada.press("Let them in")
    await expect(ben.button("Flip your card")).to_be_visible()
    await ben.page.reload()
    await ben.flip()
    await expect(ada.seat("Ben")).to_contain_text("Ready")


async def test_a_tablet_that_lost_its_storage_gets_every_seat_back(server, visit, gather):
    host, *lost = await gather(server, "Ada", "Ben", "Cat", "Dan")
    for wire in lost:
        await wire.drop()
    await host.until(lambda: sum(seat["connected"] for seat in host.room["seats"]) == 1)
    tablet = await visit(f"{server.url}?room={host.code}")

    async def reclaim(offer, seat):
        await tablet.press(*offer, f"I am {host.room['seats'][seat]['name']}")
        (claim,) = await host.until(lambda: host.room["claims"])
        await host.do("answer_claim", seat=seat, ticket=claim["ticket"], allow=True)
        await host.until(lambda: host.room["seats"][seat]["connected"])

    await reclaim([], 1)
    await reclaim(["Lost another seat?"], 2)
    await host.do("start")
    await tablet.sees_battle(1)
    await reclaim(["Lost another seat?"], 3)
    for name in ("Ben", "Cat", "Dan"):
        await expect(tablet.button(deck_of(name))).to_be_visible()


async def test_a_watcher_sits_down_finds_the_seat_again_and_leaves(server, visit, gather):
    host, cat = await gather(server, "Ada", "Cat")
    ben = await visit()
    refused_as_it_is = json.dumps({"name": "B\u2028e\u2069n"})
    await ben.page.add_init_script(f"localStorage['wartable.preferences'] = {refused_as_it_is!r}")
    await ben.page.goto(f"{server.url}?watch={host.code}")
    await ben.press("Take a seat")
    await expect(ben.page.locator(".guests .name")).to_have_text(["Ada", "Cat", "Ben"])
    await ben.page.wait_for_url("**/?room=*")
    await ben.page.reload()
    await ben.sees("Your table")

    # A table whose game is over stays on the first page, since a rematch may be running.
    await host.do("start")
    await host.do("finish")
    await ben.sees_the_end()
    await ben.press("Home")
    await host.do("start")
    await ben.page.get_by_role("button", name=host.code).click()
    await expect(ben.button("Flip your card")).to_be_visible()

    await ben.press("Settings", "Leave the table", "Leave the table")
    await expect(ben.button("Play Walter")).to_be_visible()
    await expect(ben.page.get_by_text("Your tables")).to_have_count(0)
    await expect(ben.page.locator(".toast > span")).to_have_text("You have left the table.")

    await ben.page.goto(seat_link(server.url, cat))
    await ben.sees_battle(1)
    await host.do("remove", seat=cat.seat)
    await ben.sees("Your seat was given up")


async def test_a_browser_with_no_storage_and_a_wrong_clock_plays_and_survives_a_reload(
    server, visit
):
    ada = await visit()
    await ada.page.add_init_script(DENY_STORAGE)
    await ada.page.clock.set_fixed_time("1999-01-01")
    await ada.page.goto(server.url)
    await ada.press("Play Walter")
    await ada.sees_battle(1)
    await ada.page.reload()
    await ada.flip()
    await expect(ada.heard).to_contain_text("Walter: ")


async def test_seats_saved_in_format_1_still_open(server, visit):
    ada_key, ben_key = json.loads(STORAGE_FORMAT_1)["wartable.room.BCDFGH"]["keys"]
    wire = await Wire.open(server.ws_url)
    await wire.do("create", name="Ada", key=ada_key)
    guest = await Wire.open(server.ws_url)
    await guest.do("join", room=wire.code, name="Ben", key=ben_key)
    await wire.do("start")
    await wire.drop()
    await guest.drop()

    saved = json.loads(STORAGE_FORMAT_1.replace("BCDFGH", wire.code))
    items = [{"name": name, "value": json.dumps(value)} for name, value in saved.items()]
    origin = {"origin": server.url.rstrip("/"), "localStorage": items}
    tablet = await visit(server.url, storage_state={"cookies": [], "origins": [origin]})
    await expect(tablet.page.locator("html")).to_have_attribute("data-felt", "purple")
    await expect(tablet.page.get_by_label("Your name")).to_have_value("Ada")
    await tablet.press("Settings")
    for choice in ("Jokers", "Fast"):
        await expect(tablet.dialog.get_by_label(choice).first).to_be_checked()
    await expect(tablet.dialog.get_by_role("switch", name="Sound")).not_to_be_checked()
    await tablet.press("Close")
    await tablet.page.get_by_role("button", name="Ada and Ben").click()
    await expect(tablet.button(deck_of("Ada"))).to_be_visible()
    await expect(tablet.button(deck_of("Ben"))).to_be_visible()


async def test_garbled_storage_does_not_stop_play(server, visit):
    ada = await visit()
    await ada.page.add_init_script("""Object.assign(localStorage, {
      "wartable.preferences": '{"name": 7, "rules": {"no_such_rule": 1}}',
      "wartable.room.BCDFGH": '{"format": 1, "keys": 3}',
      "wartable.deals": "{",
    })""")
    await ada.page.goto(server.url)
    await ada.press("Play Walter")
    await ada.sees_battle(1)
