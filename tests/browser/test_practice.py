"""Practice: its questions, its pictures, and what the end makes of the answers."""

import json
import math
from fractions import Fraction
from itertools import islice

import pytest
from playwright.async_api import expect

from tests.support.auditing import audit
from tests.support.browsing import deal, deck_of, seat_link
from tests.support.deals import opens_with_war, peaceful_for, steps_of
from wartable_engine import Revealed

pytestmark = pytest.mark.asyncio(loop_scope="session")

SMALL_PHONE = {"width": 320, "height": 568}
TOTALS = {
    "sum": sum,
    "difference": lambda numbers: max(numbers) - min(numbers),
    "product": math.prod,
    "tens": lambda numbers: int("".join(sorted((str(n % 10) for n in numbers), reverse=True))),
    "fraction": lambda numbers: Fraction(min(numbers), max(numbers)),
}
TOTALS["hundreds"] = TOTALS["tens"]
# What each game's picture has as many of as the answer.
COUNTED = {"sum": ".ten-frames circle", "difference": ".jump", "product": ".array circle"}


def practising(compare, battles, **rules):
    rules |= {"compare": compare, "mode": "quick", "pack": "numbers", "battle_limit": battles}
    return {"rules": rules, "settings": {"practice": True, "pace_ms": 300}}


def is_one_war(game):
    return len(list(steps_of(game))) == 2


async def worths_at(wire, nth):
    """What each seat turned up in the game's nth step, worked out here."""

    def reveals():
        events = [event for update in wire.of_type("update") for event in update["events"]]
        return [event["cards"] for event in events if event["type"] == "revealed"]

    await wire.until(lambda: len(reveals()) > nth)
    total = TOTALS[wire.room["rules"]["compare"]]
    return [
        total(["A23456789T".index(card[0]) + 1 for card in play["cards"]])
        for play in reveals()[nth]
    ]


async def tap_in(child, total):
    await child.press(*str(total), "Check")


async def type_in(child, total, zero="0"):
    """With the digits of the script that has this zero."""
    await expect(child.page.locator(".keys")).to_be_visible()
    for digit in str(total):
        key = chr(ord(zero) + int(digit))
        await child.page.locator(".keys").dispatch_event("keydown", {"key": key, "code": "KeyQ"})
    await child.page.locator(".keys").dispatch_event("keydown", {"key": "Enter"})


async def pictured(child, compare):
    """The number that the teaching picture shows."""
    await expect(child.page.locator(".teaching")).to_be_visible()
    if compare in COUNTED:
        return await child.page.locator(COUNTED[compare]).count()
    blocks = {at: child.page.locator(f'[data-place="{at}"] .block') for at in (1, 10, 100)}
    return sum([place * await each.count() for place, each in blocks.items()])


def ties_and_then_shows_an_ace_and_a_seven(game):
    ranks = [
        [play.card[0] for play in event.cards]
        for _, events in islice(steps_of(game), 2)
        for event in events
        if isinstance(event, Revealed)
    ]
    return ranks[1:] == [["A", "7"]]


async def test_a_child_is_asked_helped_and_told_the_tally(server, visit, gather):
    rules = {"pack": "numbers", "battle_limit": 1}
    [wire] = await gather(server, "Mia", walters=1, rules=rules, settings={"practice": True})
    await deal(server, wire, ties_and_then_shows_an_ace_and_a_seven)
    mia = await visit(seat_link(server.url, wire))
    ours, walters = (mia.seat(name).locator(".answer") for name in ("Mia", "Walter"))

    await mia.flip()
    await expect(mia.status).to_have_text("Which card is higher? Tap it!")
    await expect(mia.page.locator(".war-stamp")).to_be_empty()
    await mia.page.keyboard.press("Space")
    await mia.press("War!")
    await expect(mia.page.locator(".war-stamp")).to_have_text("War!")
    assert wire.game["battle"] == 0

    await mia.flip()
    await expect(ours).to_contain_text("1 of ")
    await wire.until(lambda: wire.game["result"])
    heard = await mia.heard.text_content()
    assert "1 of " in heard
    assert "takes" not in heard
    await ours.click()
    await expect(mia.status).to_contain_text("count")
    await expect(ours.locator(".counting b")).to_have_text(["1"])
    await expect(walters.locator(".counting b")).to_have_text(list("1234567"))
    await audit(mia)
    await mia.press("War!")
    await expect(walters.locator(".icon-hand")).to_be_visible()
    await expect(mia.page.locator(".marked")).to_have_count(0)

    await walters.click()
    await expect(mia.heard).to_contain_text("Walter takes")
    await mia.sees("Practice: 1 of 2 right at the first try.")
    await mia.sees("Walter wins!")

    # A game's end switches Auto play off, which must not make its last cards a question.
    await wire.do("auto", on=True)
    await deal(server, wire, peaceful_for(1))
    await expect(mia.page.locator(".tally")).to_have_count(0)
    await mia.sees_the_end()
    await mia.press("Settings")
    await expect(mia.dialog.get_by_role("radio", name="For everyone")).to_be_checked()


@pytest.mark.parametrize(
    ("compare", "zero"),
    [
        ("sum", "0"),
        ("difference", "\N{ARABIC-INDIC DIGIT ZERO}"),
        ("product", "\N{DEVANAGARI DIGIT ZERO}"),
        ("tens", "\N{THAI DIGIT ZERO}"),
        ("hundreds", "\N{FULLWIDTH DIGIT ZERO}"),
    ],
)
async def test_a_total_is_asked_taught_and_offered_again(server, visit, gather, compare, zero):
    game = practising(compare, 1, lowest_wins=compare == "difference")
    [wire] = await gather(server, "Mia", walters=1, **game)
    await deal(server, wire, is_one_war)
    mia = await visit(seat_link(server.url, wire), viewport=SMALL_PHONE)

    await mia.flip()
    missed, _ = await worths_at(wire, 0)
    await tap_in(mia, missed + 1)
    assert await pictured(mia, compare) == missed
    for card in await mia.page.locator(".slate .card").all():
        await expect(card).to_be_in_viewport(ratio=1)
    await tap_in(mia, missed + 2)
    await expect(mia.status).to_contain_text(f"s {missed}.")
    await tap_in(mia, missed)

    await mia.flip()
    await type_in(mia, (await worths_at(wire, 1))[0], zero)
    await mia.sees_the_end()
    await expect(mia.page.locator(".ending h2").first).to_have_text("Good practice!")
    await mia.press("Try the missed ones again")
    await tap_in(mia, missed)
    await mia.sees("Now you know them all!")
    await mia.press("Close")
    await expect(mia.button("Try the missed ones again")).to_have_count(0)
    await mia.sees("Practice: 1 of 2 right at the first try.")


async def test_the_lowest_fraction_is_tapped_and_bars_teach_it(server, visit, gather):
    [wire] = await gather(server, "Mia", walters=1, **practising("fraction", 1, lowest_wins=True))
    await deal(server, wire, is_one_war)
    mia = await visit(seat_link(server.url, wire))
    await mia.flip()
    await expect(mia.status).to_have_text("Which fraction is smaller? Tap it!")
    await mia.press("War!")
    await mia.flip()
    worths = await worths_at(wire, 1)
    winner = worths.index(min(worths))
    await mia.seat(["Walter", "Mia"][winner]).locator(".answer").click()
    bars = mia.page.locator(".fraction-bar")
    await expect(bars).to_have_count(2)
    for bar, worth in zip(await bars.all(), worths, strict=True):
        filled, parts = bar.locator(".filled"), bar.locator("i")
        assert Fraction(await filled.count(), await parts.count()) == worth
    await audit(mia)
    await bars.nth(winner).click()
    await mia.press("Try the missed ones again")
    await mia.dialog.locator(".fraction-answer").nth(winner).click()
    await mia.sees("Now you know them all!")
    assert wire.game["result"]["winners"] == [winner]


async def test_children_on_one_device_each_give_their_own_total(server, visit, gather):
    mias, leos = await gather(server, "Mia", "Leo", **practising("product", 1))
    await deal(server, mias, peaceful_for(1))
    tablet = await visit(f"{seat_link(server.url, mias)}&key={leos.key}")
    await tablet.press(deck_of("Mia") + "s", deck_of("Leo") + "s")
    mia, leo = await worths_at(mias, 0)
    await expect(tablet.page.locator(".whose")).to_have_text("Mia")
    await audit(tablet)
    await tap_in(tablet, mia)
    await expect(tablet.page.locator(".whose")).to_have_text("Leo")
    await tap_in(tablet, leo + 1)
    await tap_in(tablet, leo)
    scores = tablet.page.locator(".score-of-answers")
    await expect(scores).to_contain_text(["MiaPractice: 1 of 1", "LeoPractice: 0 of 1"])


async def test_a_war_between_others_does_not_take_the_question_away(server, visit, gather):
    [wire] = await gather(server, "Mia", walters=2, **practising("sum", 2))
    await deal(server, wire, opens_with_war(1, 2))
    mia = await visit(seat_link(server.url, wire))
    await mia.flip()
    await wire.until(lambda: wire.game["battle"] == 1)
    total, *_ = await worths_at(wire, 0)
    await tap_in(mia, total + 1)
    await mia.page.reload()
    await tap_in(mia, total)
    await expect(mia.status).to_contain_text("Tap")
    await expect(mia.page.locator(".facts")).to_contain_text("Battle 2")


async def test_a_question_outlasts_a_reload_and_two_tabs_count_it_once(server, visit, gather):
    [wire] = await gather(server, "Mia", walters=1, **practising("sum", 2))
    await deal(server, wire, peaceful_for(2))
    mia = await visit(seat_link(server.url, wire))
    await mia.flip()
    first, _ = await worths_at(wire, 0)
    await tap_in(mia, first + 1)
    other = await visit(f"{server.url}?room={wire.code}", beside=mia)
    await tap_in(other, first)
    await expect(mia.page.locator(".keys")).to_have_count(0)
    await other.page.close()

    await mia.flip()
    await expect(mia.page.locator(".keys")).to_be_visible()
    await mia.page.reload()
    await tap_in(mia, (await worths_at(wire, 1))[0])
    await mia.sees("Practice: 1 of 2 right at the first try.")
    await mia.page.reload()
    await mia.sees("Practice: 1 of 2 right at the first try.")


async def test_the_second_of_two_presses_to_flip_is_no_answer(server, visit, gather):
    [wire] = await gather(server, "Mia", walters=1, **practising("sum", 2))
    await deal(server, wire, peaceful_for(2))
    mia = await visit(seat_link(server.url, wire), clock=True)
    entry = mia.page.locator(".equation output")

    async def until_asked():
        while not await entry.count():
            await mia.page.clock.run_for(50)
        await mia.page.clock.run_for(700)

    await expect(mia.status).to_contain_text("Tap")
    await mia.hold_time()
    await mia.page.keyboard.press("1")
    await until_asked()
    await mia.page.keyboard.press("1")
    await mia.page.keyboard.press("7")
    await mia.page.clock.run_for(50)
    await expect(entry).to_have_text("7")
    await mia.page.keyboard.press("Backspace")
    five = await mia.place_of("5")
    await type_in(mia, (await worths_at(wire, 0))[0])
    await mia.page.clock.run_for(3000)

    await expect(mia.status).to_contain_text("Tap")
    await mia.page.mouse.click(*five)
    await until_asked()
    await mia.page.mouse.click(*five)
    await mia.page.clock.run_for(2000)
    await expect(entry).to_have_text("?")
    await mia.page.mouse.click(*five)
    await expect(entry).to_have_text("5")


async def test_sums_are_practised_with_no_network_and_every_star_is_shown(start_server, visit):
    server = start_server()
    mia = await visit(server.url, idles=True)
    stored = json.dumps({"name": "Mia", "practice": True, "rules": practising("sum", 1)["rules"]})
    await mia.page.evaluate("text => localStorage['wartable.preferences'] = text", stored)
    await mia.press("Settings")
    await mia.sees("can open the game and play Walter with no network")
    server.kill()
    await mia.page.goto(server.url)
    await mia.sees("Walter can still play on this device")
    await mia.press("Play Walter")

    ending, asked = mia.page.locator(".ending"), 0
    while not await ending.count():
        await mia.flip()
        await expect(mia.status).to_contain_text("plus")
        words = (await mia.status.inner_text()).rstrip("?").split()
        total = sum(int(word) for word in words if word.isdigit())
        await tap_in(mia, total + 1)
        assert await pictured(mia, "sum") == total
        await tap_in(mia, total)
        asked += 1
        await expect(ending.or_(mia.status.filter(has_text="Tap"))).to_be_visible()
    await mia.sees(f"Practice: 0 of {asked} right")

    # As a release stored it, with no steps and no misses.
    tally = json.dumps([{"room": await mia.code(), "game": 1, "right": 31, "asked": 31}])
    await mia.page.evaluate("text => localStorage['wartable.practice'] = text", tally)
    await mia.page.reload()
    await expect(ending.locator("h2").first).to_have_text("Every answer right!")
    await expect(mia.page.locator(".stars .icon")).to_have_count(31)
