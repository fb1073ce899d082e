"""A tap does only what the person meant. The page's time is held, so each gap is exact."""

import pytest
from playwright.async_api import expect

from tests.support.browsing import deal, seat_link
from tests.support.deals import peaceful_for
from tests.support.proxy import Proxy
from tests.support.wire import Wire

pytestmark = pytest.mark.asyncio(loop_scope="session")

DOUBLE_TAP_MS = 300
COVER = "Let Walter play for them"


async def tap_twice(person, name, first_has_landed):
    place = await person.place_of(name)
    await person.hold_time()
    await person.page.mouse.click(*place)
    await first_has_landed()
    await person.page.clock.run_for(DOUBLE_TAP_MS)
    await person.page.mouse.click(*place)
    await person.page.clock.resume()


async def is_off_the_felt(person, name):
    felt = await person.page.locator(".felt").bounding_box()
    box = await person.button(name).bounding_box()
    return box["y"] >= felt["y"] + felt["height"] or box["y"] + box["height"] <= felt["y"]


async def test_a_double_tap_removes_one_person_and_admits_one(server, visit, gather):
    host, *others = await gather(server, "Ada", "Ben", "Cat", "Dan")
    ada = await visit(seat_link(server.url, host), clock=True)
    await ada.sees("Only this machine")
    await tap_twice(ada, "Remove Ben", lambda: ada.sees("At the table (3 of 8)"))
    await ada.press("Deal")
    await host.until(lambda: host.game)
    assert [player["name"] for player in host.game["players"]] == ["Ada", "Cat", "Dan"]

    await ada.sees("Tap to flip!")
    deck = await ada.place_of("Flip your card")
    askers = []
    for wire, name in zip(others[1:], ("Cat", "Dan"), strict=True):
        await wire.drop()
        await host.until(lambda wire=wire: not host.room["seats"][wire.seat - 1]["connected"])
        askers.append(asker := await Wire.open(server.ws_url))
        await asker.do("watch", room=host.code)
        await asker.do("claim", seat=wire.seat, name=name, key=f"another key to seat {wire.seat}")
    await ada.sees("Is this Cat?")
    assert await is_off_the_felt(ada, "Let them in")
    assert await ada.place_of("Flip your card") == deck
    await tap_twice(ada, "Let them in", lambda: ada.sees("Is this Dan?"))
    await ada.catch_up(host)
    assert [claim["seat"] for claim in host.room["claims"]] == [3]
    for asker in askers:
        await asker.drop()


async def test_a_button_that_slides_under_a_finger_waits(server, visit, gather):
    host, ben, _ = await gather(server, "Ada", "Ben", "Cat")
    ada = await visit(seat_link(server.url, host), clock=True)
    await ada.sees("Only this machine")
    place = await ada.place_of("Remove Ben")
    await ada.hold_time()
    await ben.do("leave")
    await ada.sees("Ben has left the table")
    await ada.page.clock.run_for(DOUBLE_TAP_MS)
    await ada.page.mouse.click(*place)
    await ada.page.clock.resume()
    await ada.press("Add Walter")
    await host.until(lambda: any(seat["walter"] for seat in host.room["seats"]))
    assert [seat["name"] for seat in host.room["seats"]] == ["Ada", "Walter", "Cat"]

    # Taps that go on after a dialog has opened never reach it.
    place = await ada.place_of("Add a player on this device")
    await ada.hold_time()
    for _ in range(8):
        await ada.page.mouse.click(*place)
        await ada.page.clock.run_for(DOUBLE_TAP_MS)
        await expect(ada.dialog.locator(".shield")).to_have_count(1)


async def test_tapping_on_keeps_the_results_and_a_rematch_plays_no_card(server, visit, gather):
    (wire,) = await gather(server, "Ada", walters=1, rules={"battle_limit": 1})
    await deal(server, wire, peaceful_for(1))
    ada = await visit(seat_link(server.url, wire), clock=True)
    await ada.sees("Tap to flip!")
    await ada.hold_time()
    rematch = ada.button("Rematch")

    async def tap_through_a_game():
        place = (195, 300)
        for _ in range(12):
            await ada.page.mouse.click(*place)
            await wire.until(lambda: wire.game["result"])
            await ada.page.clock.run_for(900)
            if await rematch.count():
                box = await rematch.bounding_box()
                place = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        assert place != (195, 300)
        await expect(rematch).to_be_visible()

    await tap_through_a_game()
    await ada.page.evaluate(
        "addEventListener('keydown', (event) => (window.pressed = event), true)"
    )
    await ada.page.keyboard.press("Space")
    assert await ada.page.evaluate("pressed.defaultPrevented"), "it would scroll the results away"
    # In a party the next game comes by itself, while she is still tapping.
    await deal(server, wire, peaceful_for(1))
    await expect(rematch).to_have_count(0)
    await ada.page.clock.run_for(1000)
    await expect(ada.page.locator(".shield")).to_have_count(0)
    await ada.page.clock.run_for(3000)
    await tap_through_a_game()
    await ada.page.clock.resume()

    await tap_twice(ada, "Rematch", lambda: ada.sees("Here come the cards"))
    await ada.catch_up(wire)
    assert (wire.game["number"], wire.game["battle"], wire.game["awaited"]) == (3, 0, [0])


async def test_cover_is_offered_off_the_felt_and_never_on_a_dead_line(server, visit, gather):
    wire, ben = await gather(server, "Ada", "Ben")
    await deal(server, wire, peaceful_for(2))
    with Proxy(server.port) as proxy:
        ada = await visit(seat_link(proxy.url_for(server.url), wire), clock=True)
        await ada.sees_battle(1)
        await ada.page.wait_for_load_state("networkidle")
        proxy.black_hole()
        await ada.flip()
        await ben.flip()
        await ada.page.clock.run_for(20_000)
        await expect(ada.health).to_have_text("Reconnecting…")
        await expect(ada.button(COVER)).to_have_count(0)

        proxy.heal()
        await ada.page.evaluate("dispatchEvent(new Event('online'))")
        await ada.sees_battle(2)
        await ada.flip()
        await ada.wait_through(16_000)
        assert await is_off_the_felt(ada, COVER)
        proxy.refuse()
        await expect(ada.button(COVER)).to_have_count(0)
