import json

import pytest
from playwright.async_api import expect

from tests.support.browsing import deal, seat_link
from tests.support.deals import ends_within, opens_with_war, peaceful_for
from tests.support.proxy import Proxy

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_lock_is_shown_as_a_lock_and_a_cut_off_link_as_cut_off(server, visit, gather):
    (wire,) = await gather(server, "Ada")
    ada = await visit(seat_link(server.url, wire))
    ben = await visit(seat_link(server.url, wire)[:-5] + "\N{RIGHT DOUBLE QUOTATION MARK}")
    await ben.sees("It may have been cut short")
    await ada.page.get_by_role("switch", name="Lock the table").click()
    await ben.sees("The host has locked the table")
    await ada.page.get_by_role("switch", name="Lock the table").click()
    await ben.press("Take a seat")
    await ada.sees("At the table (2 of 8)")


async def test_only_a_tap_takes_a_seat_back_and_someone_who_leaves_is_seen_to(
    server, visit, gather
):
    host, guest = await gather(server, "Ada", "Ben")
    await deal(server, host, peaceful_for(3))
    with Proxy(server.port) as proxy:
        ben = await visit(seat_link(proxy.url_for(server.url), guest))
        await ben.sees_battle(1)
        await ben.page.wait_for_load_state("networkidle")
        await host.do("cover", seat=guest.seat)
        async with ben.page.expect_websocket():
            proxy.cut()
        await ben.catch_up(host)
        await ben.page.reload()
        await ben.catch_up(host)
        assert host.room["seats"][1]["covered"]
        await expect(ben.status).to_contain_text("Walter is playing for you")
        await ben.press("Flip your card")
        await host.until(lambda: not host.room["seats"][1]["covered"])

        await host.do("leave")
        await ben.sees("Ada has left. Walter plays their cards. You are now the host.")
        await expect(ben.seat("Ada").locator(".state")).to_have_text("Left")


async def test_the_bedtime_clock_says_when_it_waits_and_never_goes_back(server, visit, gather):
    (wire,) = await gather(server, "Ada", walters=1, rules={"time_limit": 600})
    await wire.do("start")
    ada = await visit(seat_link(server.url, wire), clock=True)
    await ada.sees_battle(1)
    await ada.wait_through(16_000)
    await ada.sees("9:45, paused while we wait")
    await ada.hold_time()
    await ada.page.reload()
    await ada.page.clock.run_for(1)  # The first drawing waits for a timer.
    await ada.sees("9:45, paused while we wait")


async def test_the_results_say_nothing_of_wars_until_they_know(server, visit, gather):
    (wire,) = await gather(server, "Ada", walters=1, rules={"battle_limit": 1})
    await deal(server, wire, lambda game: opens_with_war(0, 1)(game) and ends_within(2)(game))
    held = []

    def slow_line(page_side):
        def forward(frame):
            if json.loads(frame)["type"] == "history" and wire.game["step"] > 1:
                held.append(lambda: page_side.send(frame))
            else:
                page_side.send(frame)

        page_side.connect_to_server().on_message(forward)

    ada = await visit()
    await ada.page.route_web_socket("**/ws*", slow_line)
    await ada.page.goto(seat_link(server.url, wire))
    await ada.flip()
    await ada.sees("Tap again")
    await ada.flip()
    await ada.sees_the_end()
    assert await ada.page.locator(".story > .aside").inner_text() == ""
    held.pop()()
    await ada.sees("Biggest war")
    await ada.press("Check this deal")
    await expect(ada.dialog).to_contain_text("it ended the same way")
