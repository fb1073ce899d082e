import asyncio
import json

import pytest
from playwright.async_api import expect

from tests.support.browsing import deal, opens_with_one_war, seat_link
from tests.support.deals import peaceful_for
from tests.support.proxy import Proxy

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_reload_in_a_war_shows_the_same_war(server, visit, gather):
    wires = await gather(server, "Ada", "Ben", "Cat", settings={"pace_ms": 0})
    await deal(server, wires[0], opens_with_one_war(0, 1))
    ada = await visit(seat_link(server.url, wires[0]))
    await ada.flip()
    for wire in wires[1:]:
        await wire.do("flip", step=1)
    await wires[1].until(lambda: wires[1].game["step"] == 2)
    await wires[1].flip()
    await expect(ada.status).to_have_text("It\N{RIGHT SINGLE QUOTATION MARK}s a tie! Tap again!")
    await expect(ada.seat("Ben")).to_contain_text("Ready")
    before = await ada.page.locator(".table").aria_snapshot()

    await ada.page.reload()
    await ada.sees("War!")
    await expect(ada.seat("Cat")).to_contain_text("Sitting out")
    assert await ada.page.locator(".table").aria_snapshot() == before
    await ada.flip()
    await ada.sees_battle(2)


async def test_a_silent_line_is_noticed_and_a_tap_made_on_it_counts_once(server, visit, gather):
    (wire,) = await gather(server, "Ada", walters=1, settings={"pace_ms": 0})
    await deal(server, wire, peaceful_for(2))
    with Proxy(server.port) as proxy:
        ada = await visit()
        await ada.page.clock.install()
        await ada.page.goto(seat_link(proxy.url_for(server.url), wire))
        await ada.sees_battle(1)
        await ada.page.wait_for_load_state("networkidle")

        proxy.black_hole()
        for _ in range(3):
            await ada.press("Flip your card")
        await ada.page.clock.run_for(7000)
        await expect(ada.health).to_have_text("Reconnecting…")
        assert wire.game["battle"] == 0

        proxy.heal()
        await ada.page.clock.run_for(5000)
        await ada.sees_battle(2)
        await expect(ada.health).to_be_empty()
        assert wire.game["battle"] == 1


async def test_taps_made_on_a_dead_line_stay_out_of_the_next_game(server, visit, gather):
    ben, wire = await gather(server, "Ben", "Ada", settings={"pace_ms": 0})
    await ben.do("start")
    with Proxy(server.port) as proxy:
        ada = await visit(seat_link(proxy.url_for(server.url), wire))
        await ada.sees_battle(1)
        await ada.page.wait_for_load_state("networkidle")
        proxy.black_hole()
        await ada.flip()
        await ben.do("finish")
        await ben.do("start")
        proxy.heal()
        proxy.cut()
        await ada.press("Send a face")
        await expect(ada.status).to_have_text("Tap to flip!")
        await ada.press("Wow")
        await ben.until(lambda: ben.of_type("emote"))
        assert ben.game["waiting"] == [0, 1]


async def test_the_page_stays_calm_and_carries_on_while_redis_is_away(
    own_redis, start_server, visit, gather
):
    server = start_server(redis=own_redis)
    (wire,) = await gather(server, "Ada", walters=1, settings={"pace_ms": 50})
    await deal(server, wire, peaceful_for(2))
    ada = await visit(seat_link(server.url, wire))
    tv = await visit(f"{server.url}?watch={wire.code}")
    for person in (ada, tv):
        await person.sees_battle(1)

    own_redis.kill()
    for person in (ada, tv):
        await expect(person.health).to_contain_text("paused, and safe")
    await ada.flip()
    await tv.page.reload()
    await tv.sees("Games are paused, and safe")
    assert await ada.page.locator(".toast").all_inner_texts() == []
    own_redis.start()
    await ada.sees_battle(2)
    await tv.sees_battle(2)
    await expect(ada.health).to_be_empty()
    await wire.until(lambda: wire.game["battle"] == 1)


async def test_the_page_dials_at_once_when_the_network_or_the_tab_returns(server, visit, gather):
    (wire,) = await gather(server, "Ada", walters=1)
    with Proxy(server.port) as proxy:
        ada = await visit(seat_link(proxy.url_for(server.url), wire))
        await ada.sees("Play until one player")
        await ada.page.wait_for_load_state("networkidle")
        # With the page's timers stopped, only the event can bring it back.
        await ada.page.clock.install(time=0)
        await ada.page.clock.pause_at(60)
        proxy.cut()
        await expect(ada.health).to_have_text("Reconnecting…")
        await ada.page.evaluate("dispatchEvent(new Event('online'))")
        await expect(ada.health).to_be_empty()

        # These lines are dead, though they look open.
        for seats, event, waited_ms in ((3, "online", 0), (4, "visibilitychange", 2000)):
            proxy.black_hole()
            proxy.heal()
            await wire.do("add_walter")
            await ada.page.evaluate(
                "type => document.dispatchEvent(new Event(type, {bubbles: true}))", event
            )
            await ada.page.clock.run_for(waited_ms)
            await ada.sees(f"At the table ({seats} of 8)")


async def test_a_game_goes_on_after_the_server_is_killed_in_a_war(start_server, visit, gather):
    server = start_server()
    (wire,) = await gather(server, "Ada", walters=1, settings={"pace_ms": 50})
    await deal(server, wire, opens_with_one_war(0, 1))
    ada = await visit(seat_link(server.url, wire))
    await ada.flip()
    await expect(ada.status).to_contain_text("Tap again")
    await ada.page.wait_for_load_state("networkidle")

    server.kill()
    await expect(ada.health).to_have_text("Reconnecting…")
    await ada.flip()
    server.start()
    await ada.sees_battle(2)
    await expect(ada.heard).to_contain_text("takes 10 cards")
    await expect(ada.health).to_be_empty()


async def test_a_start_that_is_repeated_keeps_its_salt(server, visit, gather):
    (wire,) = await gather(server, "Ada", walters=1)
    salts = []
    lost_twice = asyncio.Event()

    def lose_two_starts(page_side):
        server_side = page_side.connect_to_server()

        async def forward(frame):
            request = json.loads(frame)
            if request["type"] == "start":
                salts.append(request["salt"])
            if request["type"] != "start" or len(salts) > 2:
                server_side.send(frame)
            elif len(salts) == 1:
                await server_side.close()
                await page_side.close()
            else:
                lost_twice.set()

        page_side.on_message(forward)

    ada = await visit()
    await ada.page.route_web_socket("**/ws*", lose_two_starts)
    await ada.page.goto(seat_link(server.url, wire))
    await ada.press("Deal")
    await lost_twice.wait()  # The page asked again by itself. The third time, Ada does.
    await ada.page.reload()
    await ada.press("Deal")
    game = await wire.until(lambda: wire.game)
    assert game["salt"]
    assert salts == [game["salt"]] * 3


async def test_a_seat_outlives_a_server_error_but_not_its_room(server, redis, visit):
    def fail_one_resume(page_side):
        server_side = page_side.connect_to_server()

        def forward(frame):
            request = json.loads(frame)
            if request["type"] == "resume" and errors:
                page_side.send(json.dumps(errors.pop() | {"id": request["id"]}))
            else:
                server_side.send(frame)

        page_side.on_message(forward)

    errors = [{"type": "error", "code": "server_error", "message": "A bug."}]
    ada = await visit()
    await ada.page.route_web_socket("**/ws*", fail_one_resume)
    await ada.page.goto(server.url)
    await ada.press("Play Walter")
    code = await ada.code()
    await ada.sees_battle(1)
    await ada.page.reload()
    await expect(ada.page.locator(".toast")).to_be_visible()
    await ada.page.reload()
    await expect(ada.button("Flip your card")).to_be_visible()
    await ada.page.goto("about:blank")
    redis.client.delete(f"wartable:room:{{{code}}}")

    await ada.page.goto(f"{server.url}?room={code}")
    await ada.sees("This server does not know your table")
    await ada.press("Home")
    await expect(ada.button("Play Walter")).to_be_visible()
    await expect(ada.page.get_by_role("button", name=code)).to_have_count(0)

    await ada.page.get_by_label("Got a code").fill("hello")
    await ada.press("Join")
    await ada.sees("A code is six letters")
    await ada.page.get_by_label("Got a code").fill("XZXZXZ")
    await ada.press("Join")
    await ada.sees("find that table")
