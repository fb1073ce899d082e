import pytest
from playwright.async_api import expect

from tests.support.auditing import audit
from tests.support.browsing import deal, deck_of, seat_link
from tests.support.deals import peaceful_for
from tests.support.wire import Wire

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_each_action_is_for_one_child_by_name(server, visit, gather):
    wires = await gather(server, "Ada", "Ben", "Cat", "Dan", "Eve", "Fay")
    ada, ben, cat, dan, eve, fay = wires
    keys = "".join(f"&key={wire.key}" for wire in (ben, cat, dan, fay))
    tablet = await visit(seat_link(server.url, ada) + keys, clock=True)

    def those_who(flag):
        return [seat["name"] for seat in eve.room["seats"] if seat[flag]]

    await tablet.press("Remove Dan")
    await expect(tablet.button("Add a player on this device")).to_be_visible()
    await ada.do("remove", seat=fay.seat, ban=True)
    await expect(tablet.button("Add a player on this device")).to_have_count(0)
    await ada.until(lambda: len(ada.room["seats"]) == 4)
    await deal(server, ada, peaceful_for(2))
    await tablet.press("Auto play")
    await audit(tablet)
    await tablet.press("Auto play for Ben")
    assert await eve.until(lambda: those_who("auto")) == ["Ben"]

    await tablet.press("Send a face")
    await audit(tablet)
    await tablet.dialog.get_by_role("group", name="Cat").get_by_label("Wow").click()
    (emote,) = await eve.until(lambda: eve.of_type("emote"))
    assert emote["seat"] == cat.seat

    await tablet.press(deck_of("Ada"))
    await tablet.wait_through(16_000)
    await tablet.press("Let Walter play for them", "Let Walter play for Cat")
    assert await eve.until(lambda: those_who("covered")) == ["Cat"]
    await expect(tablet.status).to_contain_text("Walter is playing for Cat")

    await tablet.press("Settings", "Leave the table", "Ben is leaving")
    await expect(tablet.dialog).to_contain_text("Ben will lose their seat")
    await tablet.press("Leave the table")
    left = await eve.until(lambda: [p["name"] for p in eve.game["players"] if p["left"]])
    assert left == ["Ben"]
    await expect(tablet.button(deck_of("Ben"))).to_have_count(0)
    await expect(tablet.button(deck_of("Cat"))).to_be_visible()


async def test_two_keys_to_one_seat_are_one_player(server, visit, gather):
    host, lost = await gather(server, "Ada", "Ben")
    await host.do("start")
    await lost.drop()
    await host.until(lambda: not host.room["seats"][1]["connected"])
    asker, second_key = await Wire.open(server.ws_url), "a_second_key_to_the_seat"
    await asker.do("watch", room=host.code)
    await asker.do("claim", seat=1, name="Ben", key=second_key)
    (claim,) = await host.until(lambda: host.room["claims"])
    await host.do("answer_claim", seat=1, ticket=claim["ticket"], allow=True)
    await asker.drop()

    ben = await visit(f"{seat_link(server.url, lost)}&key={second_key}")
    await expect(ben.status).to_have_text("Tap to flip!")
    await ben.page.locator(".felt").click(position={"x": 20, "y": 320})
    await host.until(lambda: host.game["awaited"] == [0])
    await ben.press("Settings", "Leave the table", "Leave the table")
    await expect(ben.button("Play Walter")).to_be_visible()
