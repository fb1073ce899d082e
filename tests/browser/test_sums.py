"""The games that turn up several cards, as they lie on the table and are read aloud."""

import json
import re

import pytest
from playwright.async_api import expect

from tests.browser.test_reading_aloud import VOICES
from tests.support.browsing import deal, opens_with_one_war, seat_link
from tests.support.deals import opens_with_war, peaceful_for

pytestmark = pytest.mark.asyncio(loop_scope="session")

MINUS = "\N{MINUS SIGN}"


def rules_of(compare, **more):
    return {"mode": "quick", "pack": "numbers", "compare": compare, **more}


def numbers_of(play):
    return ["A23456789T".index(card[0]) + 1 for card in play["cards"]]


async def sees_differences(scope, plays):
    for play in plays:
        small, large = sorted(numbers_of(play))
        seat = scope.locator(f'.seat[data-seat="{play["seat"]}"]')
        await expect(seat.locator(".worth")).to_have_text(f"= {large - small}")
        first, second = await seat.locator(".shown .card[role=img]").all()
        await expect(first).to_have_attribute("data-figure", str(large))
        await expect(second).to_have_attribute("data-figure", str(small))
        assert (await first.bounding_box())["x"] < (await second.bounding_box())["x"]


async def test_a_war_of_differences_after_a_reload_on_a_tv_and_watched_again(server, visit, gather):
    rules = rules_of("difference", battle_limit=1)
    (wire,) = await gather(server, "Mia", walters=1, rules=rules, settings={"pace_ms": 0})
    await deal(
        server, wire, lambda game: opens_with_war(0, 1)(game) and opens_with_one_war(0, 1)(game)
    )
    mia = await visit(seat_link(server.url, wire))
    await mia.flip()
    await wire.until(lambda: wire.game["table"])
    tied = wire.game["table"]
    await sees_differences(mia.page, tied)
    small, large = sorted(numbers_of(tied[0]))
    await expect(mia.heard).to_contain_text(f"Mia: {large} {MINUS} {small} = {large - small}.")
    await mia.page.reload()
    await sees_differences(mia.page, tied)
    tv = await visit(f"{server.url}?watch={wire.code}", locale="ar")
    await sees_differences(tv.page, tied)

    await mia.flip()
    await mia.press("Past games")
    await mia.dialog.get_by_text("Game 1:").click()
    await mia.press("Watch game 1 again")
    await expect(mia.dialog.locator(".status")).to_have_text("Here come the cards!")
    await mia.dialog.locator(".shown .sum").first.wait_for()
    await mia.dialog.get_by_role("button", name="Pause").dispatch_event("click")
    await sees_differences(mia.dialog, tied)


async def test_no_worth_is_shown_or_told_before_the_answer(server, visit, gather):
    settings = {"pace_ms": 0, "practice": True}
    (wire,) = await gather(server, "Mia", walters=1, rules=rules_of("sum"), settings=settings)
    await deal(server, wire, peaceful_for(1))
    mia = await visit()
    await mia.page.add_init_script(VOICES % json.dumps([{"lang": "en", "localService": True}]))
    await mia.page.add_init_script("""localStorage["wartable.preferences"]='{"readAloud":true}'""")
    await mia.page.goto(seat_link(server.url, wire))
    await mia.flip()
    await wire.until(lambda: wire.events("revealed"))
    first, second = numbers_of(wire.events("revealed")[0]["cards"][0])
    html = mia.page.locator("html")
    await expect(html).to_have_attribute("data-spoken", re.compile(r"\?"))
    await expect(mia.heard).to_contain_text(f"Mia: {first} + {second}.")
    await expect(mia.page.locator(".worth")).to_have_count(0)
    equation = f"{first} plus {second} is {first + second}."
    assert equation not in await html.get_attribute("data-spoken")
    await mia.page.keyboard.type(f"{first + second}\n")
    await expect(html).to_have_attribute("data-spoken", re.compile(equation))


async def test_a_question_about_digits_reads_them_out(server, visit, gather):
    settings = {"pace_ms": 0, "practice": True}
    (wire,) = await gather(server, "Mia", walters=1, rules=rules_of("tens"), settings=settings)
    await deal(server, wire, peaceful_for(1))
    mia = await visit()
    await mia.page.add_init_script(VOICES % json.dumps([{"lang": "en", "localService": True}]))
    await mia.page.add_init_script("""localStorage["wartable.preferences"]='{"readAloud":true}'""")
    await mia.page.goto(seat_link(server.url, wire))
    await mia.press("Flip your cards")
    await wire.until(lambda: wire.events("revealed"))
    small, large = sorted(n % 10 for n in numbers_of(wire.events("revealed")[0]["cards"][0]))
    question = re.compile(rf"{large}, {small}\..*What number do your cards make")
    await expect(mia.page.locator("html")).to_have_attribute("data-spoken", question)


async def test_cards_that_are_too_few_to_turn_up_are_still_counted(server, visit, gather):
    # Four hands of ten. A war leaves two of them with one card, and the others play on.
    rules = rules_of("hundreds", face_down=3)
    (wire,) = await gather(server, "Mia", walters=3, rules=rules, settings={"pace_ms": 0})
    await deal(server, wire, opens_with_one_war(1, 2))
    mia = await visit(seat_link(server.url, wire))
    await mia.flip()
    await wire.until(lambda: wire.game["battle"] == 1)
    out = [player for player in wire.game["players"] if player["out"]]
    assert [player["deck"] for player in out] == [1, 1]
    totals = mia.page.locator(".bench .total").filter(visible=True)
    await expect(totals).to_have_text([str(1 + player["won"]) for player in out])
