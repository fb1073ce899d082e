import re
from itertools import islice

import pytest
from playwright.async_api import expect

from tests.support.browsing import deal, opens_with_one_war, seat_link
from tests.support.deals import ends_within, peaceful_for, steps_of
from tests.support.wire import Wire, play_step
from wartable_engine import Out, Reshuffled

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_one_tap_deals_against_walter_and_the_game_runs_to_a_rematch(server, visit):
    ada = await visit(server.url, reduced_motion="no-preference")
    await ada.press("Play Walter")
    await expect(ada.seat("Walter")).to_contain_text("26 cards")
    await ada.flip()
    await expect(ada.heard).to_contain_text(re.compile(r"Walter: \w+ of \w+\."))

    await ada.press("Auto play", "Stop")
    await expect(ada.status).to_contain_text("Tap")
    # A deal left to chance can last thousands of battles, so the game that is played out is chosen.
    wire = await (await Wire.open(server.ws_url)).resume(await ada.code(), (await ada.keys())[0])
    await wire.do("finish")
    await ada.sees_the_end()
    await deal(server, wire, ends_within(100))
    await ada.press("Auto play")
    # Far faster than any scene, so the end shows in time only if the page skips ahead.
    await wire.do("configure", settings={"pace_ms": 0})
    result = await wire.until(lambda: wire.game["result"])
    await wire.drop()

    winner = wire.game["players"][result["winners"][0]]["name"]
    await expect(ada.page.locator(".podium")).to_contain_text(f"{winner} wins!")
    await expect(ada.page.get_by_role("list", name="Places")).to_contain_text(
        f"1st{winner}52 cards"
    )
    if wire.events("war"):
        await ada.sees("Biggest war:")
    await ada.press("Rematch")
    await ada.sees_battle(1)


async def test_a_tap_a_drag_or_a_key_held_down_flips_one_card(server, visit, gather):
    (wire,) = await gather(server, "Ada", walters=1, settings={"pace_ms": 0})
    await deal(server, wire, peaceful_for(6))
    ada = await visit(seat_link(server.url, wire), has_touch=True)
    page, deck = ada.page, ada.button("Flip your card")

    async def drag():
        await deck.hover()
        await page.mouse.down()
        await page.mouse.move(195, 380, steps=3)
        await expect(page.locator(".dragged")).to_be_visible()
        await page.mouse.up()

    async def hold(key):
        battle = wire.game["battle"]
        await page.keyboard.down(key)
        await ada.sees_battle(battle + 2)
        await page.keyboard.down(key)  # Without a release, this is the keyboard's repeat.
        await page.keyboard.up(key)
        await ada.catch_up(wire)
        assert wire.game["battle"] == battle + 1

    async def hold_enter_on_the_deck():
        await deck.focus()
        await hold("Enter")

    ways = [
        lambda: hold("Space"),
        hold_enter_on_the_deck,
        deck.tap,
        lambda: page.touchscreen.tap(30, 380),
        drag,
    ]
    for battle, flip in enumerate(ways, start=1):
        await ada.sees_battle(battle)
        await flip()
    await ada.sees_battle(len(ways) + 1)
    assert wire.game["battle"] == len(ways)


async def test_a_tie_waits_for_another_tap_and_the_stakes_are_turned_over(server, visit, gather):
    (wire,) = await gather(server, "Ada", walters=1)
    await deal(server, wire, opens_with_one_war(0, 1))
    ada = await visit(seat_link(server.url, wire))
    await ada.sees_battle(1)
    # These scenes pass by themselves, so the test holds the page's clock.
    await ada.page.clock.install(time=0)
    await ada.page.clock.pause_at(60)

    await ada.flip()
    await expect(ada.heard).to_contain_text("War between Ada and Walter!")
    await ada.press("Flip your card")  # The second half of a double tap, before the cards turn.
    await ada.page.clock.run_for(1000)
    await expect(ada.page.locator(".war-stamp")).to_have_text("War!")
    assert wire.game["step"] == 2

    await ada.flip()
    await expect(ada.seat("Ada").locator(".stakes")).to_have_text("WAR")
    await ada.page.clock.run_for(1000)
    await expect(ada.page.locator(".spoils").get_by_role("img")).to_have_count(8)
    (taken,) = wire.events("taken")
    await expect(ada.page.locator(".seat.marked")).to_have_attribute(
        "data-seat", str(taken["seat"])
    )


async def test_three_play_while_a_fourth_watches_and_one_sits_out_a_war(server, visit):
    ada = await visit(server.url)
    await ada.page.get_by_label("Your name").fill("Ada")
    await ada.press("Play with friends")
    code = await ada.code()

    ben = await visit(f"{server.url}?room={code}")
    await ben.page.get_by_label("Your name").fill("Ben")
    await ada.sees("1 watching")
    await ada.sees("At the table (1 of 8)")
    await ben.press("Take a seat")
    await ada.sees("At the table (2 of 8)")

    cat, tv = await visit(server.url), await visit(server.url)
    await cat.page.get_by_label("Your name").fill("Cat")
    await cat.page.get_by_label("Got a code").fill(f"{code[:3]}-{code[3:]}".lower())
    await cat.press("Join")
    await tv.page.get_by_label("Got a code").fill(f"Fancy a game? See {server.url}?room={code}.")
    await tv.press("Watch")
    await ada.sees("At the table (3 of 8)")

    host = await (await Wire.open(server.ws_url)).resume(code, (await ada.keys())[0])
    await host.do("configure", settings={"pace_ms": 0})
    await deal(server, host, opens_with_one_war(0, 1))
    await host.drop()
    await ada.flip()
    await ben.flip()
    await expect(tv.status).to_have_text("Waiting for Cat")
    await cat.flip()

    await expect(cat.status).to_have_text("You sit this war out. Waiting for Ada and Ben")
    await expect(tv.seat("Cat")).to_contain_text("Sitting out")
    await ada.flip()
    await ben.flip()
    for person in (ada, ben, cat, tv):
        await person.sees_battle(2)
        await expect(person.seat("Cat")).to_contain_text("16 cards")
        await expect(person.heard).to_contain_text("takes 11 cards")
    await tv.sees("1 watching")
    await expect(tv.page.locator(".tiles")).to_have_text(code)


async def test_walter_covers_a_slow_player_who_takes_the_seat_back_with_a_tap(
    server, visit, gather
):
    wires = await gather(server, "Ada", "Ben", settings={"pace_ms": 0})
    await deal(server, wires[0], peaceful_for(3))
    ada, ben = await visit(), await visit(seat_link(server.url, wires[1]))
    await ada.page.clock.install()
    await ada.page.goto(seat_link(server.url, wires[0]))
    await ada.flip()
    await expect(ben.seat("Ada")).to_contain_text("Ready")
    await expect(ada.button("Let Walter play for them")).to_have_count(0)

    await ada.page.clock.run_for(5000)
    await expect(ada.heard).to_contain_text("Waiting for Ben")
    await ada.page.clock.run_for(12_000)
    await expect(ada.heard.locator("p").last).to_contain_text("You can let Walter play")
    await expect(ada.heard.get_by_text("Waiting for Ben")).to_have_count(1)
    await ada.press("Let Walter play for them")
    await expect(ada.seat("Ben")).to_contain_text("Walter plays")
    await expect(ben.status).to_contain_text("take your seat back")
    await expect(ben.heard).to_contain_text("Walter is playing for you")
    await ben.flip()
    await expect(ada.seat("Ben")).not_to_contain_text("Walter plays")


async def test_reshuffles_and_knock_outs_are_told(server, visit, gather):
    def both_happen_while_ada_fights_on(game):
        opening = list(islice(steps_of(game), 12))
        kinds = {type(event) for _, events in opening for event in events}
        return {Out, Reshuffled} <= kinds and all(0 in after.fighting for after, _ in opening)

    (wire,) = await gather(server, "Ada", walters=7, settings={"pace_ms": 10_000})
    await deal(server, wire, both_happen_while_ada_fights_on)
    ada = await visit(seat_link(server.url, wire), reduced_motion="no-preference")
    await ada.sees_battle(1)
    untold = {"reshuffled": "Shuffle time for", "out": "is out"}
    while untold:
        await play_step(wire)
        for kind in [kind for kind in untold if wire.events(kind)]:
            await expect(ada.heard).to_contain_text(untold.pop(kind))
    out = wire.events("out")[0]["seat"]
    await expect(ada.page.locator(f'[data-seat="{out}"] .state')).to_have_text("Out")


async def test_a_late_spectator_gets_the_whole_chart_and_a_seat_for_the_rematch(
    server, visit, gather
):
    (wire,) = await gather(server, "Ada", walters=1)
    await deal(server, wire, peaceful_for(8))
    for _ in range(7):
        await play_step(wire)
    late = await visit(f"{server.url}?room={wire.code}")
    line = late.page.locator(".chart polyline").first
    await expect(line).to_have_attribute("points", re.compile(r"^(\S+ ){7}\S+$"))
    await play_step(wire)
    await expect(line).to_have_attribute("points", re.compile(r"^(\S+ ){8}\S+$"))

    await late.press("Play the next game")
    await late.page.get_by_label("Your name").fill("Ben")
    await late.press("Save me a seat")
    await late.page.reload()
    await late.sees("You will play the next game")
    await wire.do("finish")
    await late.sees("Waiting for Ada to deal")
    await wire.until(
        lambda: [seat["name"] for seat in wire.room["seats"]] == ["Ada", "Walter", "Ben"]
    )


async def test_an_emote_reaches_the_others_and_a_tap_stays_in_its_game(server, visit, gather):
    ada_wire, ben_wire = await gather(server, "Ada", "Ben", settings={"pace_ms": 0})
    ada = await visit(seat_link(server.url, ada_wire))
    await ada.sees("At the table")
    await ben_wire.do("emote", emote="wave")
    await expect(ada.heard).to_contain_text("Ben: Hello!")
    await ada_wire.do("start")
    await ada.press("Send a face", "Wow")
    (emote,) = await ben_wire.until(lambda: ben_wire.of_type("emote")[1:])
    assert (emote["seat"], emote["emote"]) == (0, "wow")
    await ben_wire.do("emote", emote="clap")
    await expect(ada.heard).to_contain_text("Ben: Well done!")

    # The rematch of a game that was finished early opens at the step that she has tapped for.
    await ada.flip()
    await ada_wire.until(lambda: ada_wire.game["waiting"] == [1])
    await ada_wire.do("finish")
    await ada_wire.do("start")
    await ada.flip()
    await ada_wire.until(lambda: ada_wire.game["waiting"] == [1])
