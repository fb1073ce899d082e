"""How a war is acted out. The page's time is held, so each frame is exact."""

import re
from itertools import islice

import pytest
from playwright.async_api import expect

from tests.support.browsing import deal, opens_with_one_war, seat_link
from tests.support.deals import peaceful_for, steps_of

pytestmark = pytest.mark.asyncio(loop_scope="session")

NOTE_BUZZES = "window.buzzes = []; navigator.vibrate = (pattern) => buzzes.push(pattern)"
HUNDREDS = {"compare": "hundreds", "mode": "quick", "pack": "numbers"}


def opens_with_wars(count):
    def suits(game):
        battles = [after.battles for after, _ in islice(steps_of(game), count + 1)]
        return battles == [0] * count + [1]

    return suits


async def at_war(server, visit, gather, suits, ties=1, motion="no-preference", **fields):
    (wire,) = await gather(server, "Ada", walters=1, **fields)
    await deal(server, wire, suits)
    for step in range(1, ties + 1):
        await wire.do("flip", step=step)
    ada = await visit(clock=True, reduced_motion=motion)
    await ada.page.add_init_script(NOTE_BUZZES)
    await ada.page.goto(seat_link(server.url, wire))
    await ada.sees("Tap again")
    await expect(ada.seat("Ada").locator(".shown .card").first).to_be_visible()
    await ada.hold_time()
    return ada, wire


@pytest.mark.parametrize("rules", [{}, HUNDREDS])
async def test_stakes_go_down_one_by_one_and_a_tap_skips_to_the_cards(server, visit, gather, rules):
    ada, wire = await at_war(server, visit, gather, opens_with_one_war(0, 1), rules=rules)
    stakes = ada.seat("Ada").locator(".stakes .card")
    await ada.flip()
    await expect(stakes).to_have_count(1)
    await ada.page.clock.run_for(500)
    await expect(stakes).to_have_count(2)
    assert await ada.page.evaluate("buzzes.length") == 2

    await ada.page.keyboard.press("Space")
    await expect(stakes).to_have_count(3)
    await ada.page.clock.run_for(600)
    await expect(ada.status).to_contain_text("wins the war")
    await expect(ada.page.locator(".spoils").get_by_role("img")).to_have_count(12 if rules else 8)
    await ada.catch_up(wire)
    assert wire.game["step"] == 3, "the tap played no card"


async def test_a_second_and_a_third_tie_are_announced(server, visit, gather):
    ada, _ = await at_war(server, visit, gather, opens_with_wars(3), motion="reduce")
    await ada.page.clock.resume()
    for cry in ("Double war!", "Triple war!"):
        await ada.flip()
        await expect(ada.page.locator(".war-stamp")).to_have_text(cry)
        await expect(ada.heard).to_contain_text(cry)
    assert await ada.page.evaluate("buzzes") == []


@pytest.mark.parametrize("haste", [{"motion": "reduce"}, {"settings": {"pace_ms": 300}}])
async def test_reduced_motion_and_speed_war_leave_out_the_build_up(server, visit, gather, haste):
    ada, _ = await at_war(server, visit, gather, opens_with_one_war(0, 1), **haste)
    await ada.flip()
    await expect(ada.seat("Ada").locator(".stakes .card")).to_have_count(3)
    await ada.page.clock.run_for(500)
    await expect(ada.status).to_contain_text("wins the war")


async def test_the_next_cards_end_a_war_so_that_nobody_falls_behind(server, visit, gather):
    ada, wire = await at_war(server, visit, gather, opens_with_one_war(0, 1))
    await ada.flip()
    await expect(ada.seat("Ada").locator(".stakes .card")).to_have_count(1)
    await wire.do("flip", step=3)
    await ada.sees_battle(2)


async def test_a_war_for_a_childs_last_cards_is_not_rushed_after_the_answer(server, visit, gather):
    # Eight hands of five, so a war takes all that she has, and the Walters play on alone.
    rules = HUNDREDS | {"compare": "sum"}
    (wire,) = await gather(server, "Ada", walters=7, rules=rules, settings={"practice": True})

    def has_a_taker(game):
        _, (settled, _) = islice(steps_of(game), 2)
        return not settled.pot

    await deal(server, wire, lambda game: opens_with_one_war(0, 1)(game) and has_a_taker(game))
    await wire.do("flip", step=1)
    ada = await visit(seat_link(server.url, wire), clock=True, reduced_motion="no-preference")
    await ada.flip()
    await expect(ada.page.locator(".keys")).to_be_visible()
    await ada.hold_time()
    total = sum(map(int, re.findall(r"\d+", await ada.status.inner_text())))
    await ada.page.keyboard.type(f"{total}\n")
    await expect(ada.page.locator(".keys")).to_have_count(0)
    await ada.page.clock.run_for(2000)
    await expect(ada.status).to_contain_text("wins the war")


async def test_a_game_played_by_hand_does_not_go_at_zoom(server, visit, gather):
    (wire,) = await gather(server, "Ada", walters=1, settings={"pace_ms": 50})
    await deal(server, wire, peaceful_for(1))
    ada = await visit(seat_link(server.url, wire), clock=True)
    await ada.sees_battle(1)
    await ada.hold_time()
    await ada.flip()
    await expect(ada.status).to_be_empty()
    await wire.until(lambda: wire.game["battle"] == 1)
    await ada.catch_up(wire)
    await ada.page.clock.run_for(1200)
    await expect(ada.status).to_contain_text("takes 2 cards")
