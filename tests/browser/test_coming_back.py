"""The same table every Sunday: the score, lost storage, and being let back in."""

import json

import pytest
from playwright.async_api import expect

from tests.support.auditing import audit
from tests.support.browsing import play_a_game, seat_link
from wartable_engine import verify_record

pytestmark = pytest.mark.asyncio(loop_scope="session")

COUNT_NOTES = """window.notes = 0;
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (at) { window.notes++; start.call(this, at); }"""


def score_of(person, name):
    return person.page.locator(".guests li", has_text=name).get_by_role("img")


async def pictures_on(person):
    return await person.page.get_by_role("img", name="Pictures: ").get_attribute("aria-label")


async def test_the_second_sunday_opens_on_the_people_and_keeps_the_score(server, visit, gather):
    wires = await gather(
        server, "Grandma Josephine", "Mia", rules={"battle_limit": 1}, settings={"pace_ms": 0}
    )
    grandma = await visit(seat_link(server.url, wires[0]))
    mia = await visit(seat_link(server.url, wires[1]))
    await mia.sees("At the table")
    await grandma.sees("At the table")
    secrets = [await play_a_game(server, winner, *wires) for winner in (1, 1, 0)]
    await grandma.sees("3 games played")
    await expect(grandma.page.locator(".podium")).to_contain_text("Grandma Josephine wins!")
    await expect(score_of(mia, "Mia")).to_have_accessible_name("2 wins")
    await audit(grandma)
    for wire in wires:
        await wire.drop()

    # A week passes. Safari erases the child's storage, and keeps her cookies.
    await mia.page.evaluate("localStorage.clear()")
    grandma, last_week = await visit(beside=grandma), [grandma, mia]
    mia = await visit(beside=mia)
    for person in last_week:
        await person.page.close()
    await grandma.page.add_init_script(COUNT_NOTES)
    await grandma.page.goto(server.url)
    table = grandma.page.get_by_role("button", name="Grandma Josephine and Mia")
    await expect(table.get_by_role("img")).to_have_text(["1", "2"])
    await audit(grandma)
    await table.click()
    await expect(grandma.page.locator(".guests li", has_text="Mia")).to_contain_text("Away")
    await grandma.sees("3 games played. Mia leads, with 2 wins.")
    await expect(grandma.page.locator(".podium")).to_have_count(0)
    await audit(grandma)

    await grandma.press("Remove Mia")
    await grandma.sees("Mia will lose their seat")
    await grandma.press("Not now", "Rematch")
    await grandma.sees("Mia is not here")
    await audit(grandma)
    await mia.page.goto(f"{server.url}?room={wires[0].code}")
    await expect(grandma.page).to_have_title("🔔 Mia is here!")
    assert await grandma.page.evaluate("notes") > 0
    await expect(grandma.page.get_by_role("dialog")).to_have_count(0)

    await grandma.press("Past games")
    await grandma.page.get_by_text("Game 1: Mia wins!").click()
    await audit(grandma)
    async with grandma.page.expect_download() as download:
        await grandma.press("Download the record of game 1")
    record = json.loads((await (await download.value).path()).read_text())
    assert verify_record(record).differences == ()
    assert record["secret"] == secrets[0]
    await grandma.press("Close", "Rematch")
    await expect(mia.button("Flip your card")).to_be_visible()
    await expect(mia.seat("Mia").get_by_role("img", name="2 wins")).to_be_visible()
    await audit(mia)

    # She taps Home by mistake, on a small phone.
    await mia.page.set_viewport_size({"width": 320, "height": 568})
    await mia.press("Home")
    await expect(mia.page.locator(".saved-table")).to_be_in_viewport(ratio=1)


async def test_your_tables_outlive_storage_unless_forgotten_or_dead(server, visit, gather):
    rooms = [await gather(server, host, "Mia") for host in ("Ada", "Ben", "Cat")]
    mia = await visit()
    for _, seat in rooms:
        await mia.page.goto(seat_link(server.url, seat))
        await mia.sees("At the table")
    await mia.press("Home")
    tables = mia.page.locator(".saved-table .name")
    await expect(tables).to_have_text(["Cat and Mia", "Ben and Mia", "Ada and Mia"])
    await mia.sees("Ben is there")
    async with mia.page.expect_response("**/api/seats/backup"):
        await mia.press("Forget this table")
        await mia.dialog.get_by_role("button", name="Forget this table").click()

    await rooms[1][0].do("remove", seat=1)
    await mia.page.evaluate("localStorage.clear()")
    mia = await visit(server.url, beside=mia)
    await expect(mia.page.locator(".saved-table .name")).to_have_text(["Cat and Mia"])
    await mia.page.locator(".saved-table").click()
    await mia.sees("Waiting for Cat to deal")
    await mia.press("Home")
    await expect(mia.page.get_by_label("Your name")).to_have_value("Mia")


async def test_two_people_ask_for_one_seat(server, visit, gather):
    host, lost = await gather(server, "Grandma Wilhelmina", "Mia")
    for wire in (host, lost):
        await wire.drop()
    stranger = await visit(f"{server.url}?room={host.code}")
    mia = await visit(server.url)
    await mia.page.get_by_label("Got a code or a link?").fill(host.code)
    await mia.press("Join")
    await mia.sees("Is this you?")
    await expect(mia.button("Take a seat")).to_have_count(0)
    await audit(mia)

    await stranger.press("I am Mia")
    await stranger.sees("Nobody is at the table to let you in")
    grandma = await visit(seat_link(server.url, host))
    await stranger.sees("Asking the others")
    await mia.press("I am Mia")
    await grandma.sees("So does someone else")
    assert await pictures_on(grandma) == await pictures_on(stranger) != await pictures_on(mia)
    await audit(grandma)
    await audit(mia)

    # She lets in the wrong one, and undoes it.
    await grandma.press("Let them in")
    await stranger.sees("Waiting for Grandma Wilhelmina to deal")
    await mia.sees("You were not let in")
    await grandma.press("Change Mia", "Undo letting in")
    await grandma.page.get_by_label("Keep them out").check()
    await audit(grandma)
    await grandma.press("Undo letting in")
    await expect(grandma.page.get_by_role("dialog")).to_have_count(0)
    await stranger.sees("Your seat was given up")
    await stranger.page.reload()
    await stranger.sees("asked you not to play at this table")
    await expect(stranger.page.locator(".welcome .button")).to_have_count(0)

    await mia.press("Lost your seat?", "I am Mia")
    await expect(grandma.button("Let them in")).to_be_visible()
    await mia.press("Stop asking")
    await expect(grandma.button("Let them in")).to_have_count(0)
    await mia.press("Lost your seat?", "I am Mia")
    assert await pictures_on(grandma) == await pictures_on(mia)
    await grandma.press("Let them in")
    await mia.sees("Waiting for Grandma Wilhelmina to deal")
    await grandma.sees("At the table (2 of 8)")


async def test_a_game_goes_on_without_someone_who_is_absent(server, visit, gather):
    host, absent = await gather(server, "Ada", "Mia", settings={"pace_ms": 0})
    await absent.drop()
    ada = await visit(seat_link(server.url, host))
    await ada.sees("Away")
    await ada.press("Deal", "Play Walter without them")
    await ada.sees_battle(1)
    mia = await visit(seat_link(server.url, absent))
    await expect(mia.status).to_have_text("You will play the next game.")
    await mia.page.locator(".table").click()
    await audit(mia)
    assert [player["name"] for player in host.game["players"]] == ["Ada", "Walter"]


async def test_someone_with_no_key_is_shown_the_empty_chairs_of_a_game(server, visit, gather):
    host, *absent = await gather(server, "Ada", "Grandma Josephine", "Grandma Wilhelmina", "Mia")
    await host.do("start")
    for wire in absent:
        await wire.drop()
    await host.until(lambda: sum(seat["connected"] for seat in host.room["seats"]) == 1)
    ada = await visit(seat_link(server.url, host))
    guest = await visit(f"{server.url}?room={host.code}", viewport={"width": 320, "height": 568})
    await guest.sees("Is this you?")
    await expect(guest.button("Play the next game")).to_have_count(0)
    await expect(guest.button("No, I am new here")).to_be_in_viewport()
    await audit(guest)
    # As after an upgrade, a file that asking needs is gone. The page renews itself, and asks.
    await guest.page.route("**/hash-*.js", lambda route: route.abort(), times=1)
    async with guest.page.expect_event("load"):
        await guest.press("I am Mia")
    assert await pictures_on(ada) == await pictures_on(guest)
    await audit(guest)
    await audit(ada)
    await guest.page.close()
    await expect(ada.button("Let them in")).to_have_count(0)

    guest = await visit(f"{server.url}?room={host.code}")
    await guest.press("No, I am new here", "Play the next game", "Save me a seat")
    await guest.press("You will play the next game", "Give up my place")
    await guest.press("Play the next game", "Save me a seat")
    await guest.sees("You will play the next game")
    (waiter,) = await host.until(lambda: host.room["queue"])
    await guest.press("Home")
    await host.do("finish")
    await guest.page.locator(".saved-table").click()
    await expect(guest.page.locator(".guests li", has_text="You")).to_contain_text(waiter["name"])
