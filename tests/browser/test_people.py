"""Names and animals, the host's ways to keep order, and a party."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.support.auditing import audit
from tests.support.browsing import seat_link
from tests.support.wire import Wire

pytestmark = pytest.mark.asyncio(loop_scope="session")

KEPT_OUT = "asked you not to play at this table"
TV = {"width": 1920, "height": 1080}
FRIENDS = ["Christopher Alexander", "Maximiliana", "Aunt Evangeline", "Grandpa Maximilian", "Bo"]


def people_in(wire):
    return [(seat["name"], seat["face"]) for seat in wire.room["seats"]]


async def test_a_child_chooses_an_animal_and_changes_it_in_a_game(server, visit, gather):
    (host,) = await gather(server, "Ada", face="owl")
    mia = await visit(f"{server.url}?room={host.code}")
    await mia.press("Choose an animal")
    await expect(mia.button("Owl")).to_be_disabled()
    await audit(mia)
    await mia.press("Koala")
    name = await mia.page.get_by_label("Your name").input_value()
    assert name.endswith(" Koala")
    await mia.press("Take a seat")
    await host.until(lambda: people_in(host)[1:] == [(name, "koala")])

    await host.do("start")
    await mia.sees_battle(1)
    await mia.press("Settings", "People", f"Change {name}", "Penguin")
    await mia.page.get_by_label("Your name").fill("Mia")
    await audit(mia)
    await mia.press("Done", "Close", "Close")
    await expect(mia.seat("Mia")).to_be_visible()
    assert people_in(host)[1] == ("Mia", "penguin")

    await mia.press("Home", "Play with friends")
    watcher = await (await Wire.open(server.ws_url)).watch(await mia.code())
    assert people_in(watcher) == [("Mia", "penguin")]
    await watcher.drop()


async def test_the_host_keeps_order_during_a_game(server, visit, gather):
    wire, pest, _ = await gather(server, "Ada", "Rude Word", "Ben")
    await wire.do("start")
    ada = await visit(seat_link(server.url, wire))
    guest = await visit(seat_link(server.url, pest))
    waiter = await (await Wire.open(server.ws_url)).watch(wire.code)
    await waiter.do("queue", name="Cat", key=waiter.key)
    await waiter.drop()

    await ada.press("Settings", "People")
    await ada.sees("Plays the next game")
    await audit(ada)
    await ada.press("Remove Cat", "Remove from the table", "Change Rude Word")
    await ada.page.get_by_label("Their name").fill("Dan")
    await ada.press("Done")
    await expect(guest.seat("Dan")).to_be_visible()
    assert wire.room["queue"] == []

    await ada.press("Change Dan")
    await ada.dialog.get_by_label("Given names").click()
    await ada.sees("names are given")
    await audit(ada)
    await ada.press("Remove from the table")
    await ada.page.get_by_label("Keep them out").check()
    await ada.press("Remove from the table")
    await guest.sees("Your seat was given up")
    await guest.page.reload()
    await guest.sees(KEPT_OUT)
    await expect(guest.page.locator(".controls .button")).to_have_accessible_name("Language")
    await audit(guest)

    late = await visit(f"{server.url}?room={wire.code}")
    await late.press("Play the next game")
    await expect(late.page.get_by_label("Your name")).to_have_count(0)
    await audit(late)
    await late.press("Save me a seat")
    await late.sees("You will play the next game")
    (waiter,) = await wire.until(lambda: wire.room["queue"])
    await wire.do("unqueue", name=waiter["name"], ban=True)
    await late.sees(KEPT_OUT)

    await wire.do("finish")
    await guest.sees_the_end()
    await expect(guest.page.locator(".welcome")).to_contain_text(KEPT_OUT)


async def keep_flipping(wire):
    while True:
        await wire.until(lambda: wire.seat in wire.game["awaited"], timeout_s=None)
        await wire.flip()


async def test_a_party_of_six_starts_from_the_tv_and_a_latecomer_joins(server, visit):
    tv = await visit(server.url, viewport=TV)
    await tv.press("Start from the TV")
    await tv.sees("The first to join is the host")
    await audit(tv)
    code = tv.page.url.rpartition("=")[2]
    host = await visit(f"{server.url}?room={code}")
    await host.press("Take a seat")
    await host.sees("Invite a friend")
    friends = [await (await Wire.open(server.ws_url)).join(code, name) for name in FRIENDS]
    await expect(host.button("Party")).to_be_in_viewport(ratio=1)
    await audit(host)
    await host.press("Party")
    await host.sees_battle(1)

    late = await visit(f"{server.url}?room={code}")
    await late.press("Play the next game")
    await late.page.get_by_label("Your name").fill("Zoe")
    await late.press("Save me a seat")
    await host.sees("1 waiting to play")
    await late.page.reload()
    await late.sees("You will play the next game")

    # Raw clients tap for everyone, and the pages give the salts.
    hand = await (await Wire.open(server.ws_url)).resume(code, (await host.keys())[0])
    assert hand.room["settings"]["first_to"] == 3
    await hand.do("configure", settings={"pace_ms": 0, "next_game_s": 60})
    hands = [hand, *friends]
    async with asyncio.TaskGroup() as group:
        tapping = [group.create_task(keep_flipping(wire)) for wire in hands]
        await tv.sees("Next game in")
        await expect(host.button("Wait")).to_be_visible()
        await audit(host)
        await host.press("Wait")
        await expect(tv.page.get_by_role("timer")).to_have_count(0)
        await host.press("Party")
        await expect(late.button("Flip your card")).to_be_visible()
        assert (hand.room["played"], len(hand.game["players"])) == (1, 7)
        await hand.do("configure", settings={"next_game_s": 1, "first_to": 2})

        hands.append(await (await Wire.open(server.ws_url)).resume(code, (await late.keys())[0]))
        await late.page.close()
        tapping.append(group.create_task(keep_flipping(hands[-1])))
        await hand.until(lambda: hand.room["champion"] is not None, timeout_s=180)
        for task in tapping:
            task.cancel()

    champion = hand.room["seats"][hand.room["champion"]]
    assert champion["wins"] >= 2
    for screen in (tv, host):
        podium = screen.page.locator(".podium")
        await expect(podium).to_contain_text(f"{champion['name']} is the champion!")
        await expect(screen.page.get_by_role("timer")).to_have_count(0)
        await audit(screen)
    assert await tv.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    await host.press("End the party")
    await hand.until(lambda: hand.room["settings"]["first_to"] is None)
    assert hand.room["rules"]["mode"] == "classic"
    await host.press("Party")
    await host.sees("A party has a score of its own")
    await host.press("Start a party")
    await hand.until(lambda: hand.room["phase"] == "playing")
    assert hand.room["played"] == 0
    for wire in hands:
        await wire.drop()
