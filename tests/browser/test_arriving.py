"""Coming to a table: by a link of one's own, at the door, on a second device, and after leaving."""

import pytest
from playwright.async_api import expect

from tests.support.auditing import audit
from tests.support.browsing import ONE_BATTLE, play_a_game, seat_link
from tests.support.wire import Wire

pytestmark = pytest.mark.asyncio(loop_scope="session")


def names(wire):
    return [seat["name"] for seat in wire.room["seats"]]


async def give_name(person, name, action):
    await person.page.get_by_label("Your name").fill(name)
    await person.press(action)


async def test_a_personal_link_opens_its_seat_beside_one_that_the_browser_has(
    server, visit, gather
):
    ada, ben = await gather(server, "Ada", "Ben")
    key = "a-key-for-mia-who-is-yet-to-come"
    await ada.do("add_person", name="Mia", key=key)
    tablet = await visit(seat_link(server.url, ben))
    await tablet.sees("Waiting for Ada to deal")
    await tablet.page.goto(f"{server.url}?room={ada.code}#key={key}")
    await ada.until(lambda: ada.room["seats"][2]["connected"])
    assert tablet.page.url == f"{server.url}?room={ada.code}"
    assert await tablet.keys() == [ben.key, key]


async def test_newcomers_wait_at_the_door_of_an_unattended_table(server, visit, gather):
    ada, ben = await gather(server, "Ada", "Ben", **ONE_BATTLE)
    await play_a_game(server, 0, ada, ben)
    for wire in (ada, ben):
        await wire.drop()
    cat, dan = [await visit(f"{server.url}?room={ada.code}") for _ in range(2)]
    for person, name in ((cat, "Cat"), (dan, "Dan")):
        await person.press("No, I am new here")
        await person.sees("Nobody is here to let you in")
        await give_name(person, name, "Wait at the door")
        await person.sees("You are waiting at the door")
    await cat.page.reload()
    await cat.sees("You are waiting at the door")
    await expect(cat.button("Lost your seat?")).to_be_visible()
    await audit(cat)

    back = await Wire.open(server.ws_url)
    await back.resume(ada.code, ada.key)
    await back.do("admit", name="Cat")
    await back.do("unqueue", name="Dan")
    await cat.sees("Waiting for Ada to deal")
    await dan.sees("The people at this table said no")
    await back.drop()


async def test_a_second_device_is_asked_and_waits_for_the_first_to_go(start_server, visit, gather):
    server = start_server("--limits", "off")
    host, first = await gather(server, "Ada", "Ben")
    ada = await visit(seat_link(server.url, host))
    ben = await visit(f"{server.url}?room={host.code}")
    await give_name(ben, "ben", "Take a seat")
    await ben.sees("Is this you?")
    await ben.press("I am Ben")
    await ben.sees("still open on another device")
    await first.drop()
    await expect(ada.button("Let them in")).to_be_visible()

    server.kill()
    await expect(ada.health).not_to_be_empty()
    server.start()
    await expect(ada.health).to_be_empty()
    await ada.press("Let them in")
    await ben.sees("Waiting for Ada to deal")
    await expect(ada.page.locator(".guests .name")).to_have_text(["Ada", "Ben"])


async def test_a_watcher_is_offered_their_own_seat_or_told_of_the_lock(server, visit, gather):
    host, seat = await gather(server, "Ada", "Ben")
    ben = await visit(seat_link(server.url, seat))
    await ben.sees("Waiting for Ada to deal")
    await ben.press("Home")
    await ben.page.get_by_label("Got a code or a link?").fill(host.code)
    await ben.press("Watch")
    await expect(ben.button("Play as Ben")).to_be_visible()
    await expect(ben.button("Take a seat")).to_have_count(0)

    await host.do("configure", settings={"locked": True})
    await host.do("start")
    stranger = await visit(f"{server.url}?room={host.code}")
    await stranger.sees("The host has locked the table")
    await audit(stranger)
    await ben.press("Play as Ben")
    await expect(ben.button("Flip your card")).to_be_visible()


async def test_leaving_is_undone_and_a_removed_key_finds_its_score(server, visit, gather):
    host, seat = await gather(server, "Ada", "Ben", **ONE_BATTLE)
    await play_a_game(server, 1, host, seat)
    await seat.drop()
    await host.do("start")
    ben = await visit(seat_link(server.url, seat))
    await expect(ben.button("Flip your card")).to_be_visible()
    await ben.press("Settings", "Leave the table", "Leave the table")
    await expect(ben.button("Play Walter")).to_be_visible()
    await expect(ben.button("Undo")).to_be_visible()
    await audit(ben)
    await ben.press("Undo")
    await expect(ben.button("Flip your card")).to_be_visible()

    await host.do("finish")
    await host.do("remove", seat=1)
    await ben.sees("Your seat was given up")
    async with ben.page.expect_response("**/api/seats/backup"):
        await ben.page.goto(server.url)
    await ben.page.evaluate("localStorage.clear()")
    await ben.page.goto(f"{server.url}?room={host.code}")
    await give_name(ben, "Ben", "Take a seat")
    await host.until(lambda: names(host) == ["Ada", "Ben"])
    assert host.room["seats"][1]["total"] == 1

    await host.do("remove", seat=1, ban=True)
    await ben.press("Home")
    await host.do("restore_seat", gone=host.room["gone"][-1]["id"])
    await ben.page.reload()
    await ben.page.locator(".saved-table").click()
    await ben.sees("Waiting for Ada to deal")


async def test_a_new_name_and_animal_are_on_the_podium_after_a_reload(server, visit, gather):
    host, seat = await gather(server, "Ada", "Ben", **ONE_BATTLE)
    ben = await visit(seat_link(server.url, seat))
    await ben.sees("Waiting for Ada to deal")
    await play_a_game(server, 1, host, seat)
    await ben.sees("Ben wins!")
    await seat.do("profile", name="Benjamin", face="elephant")
    await ben.sees("Benjamin wins!")
    faces = ben.page.locator(".podium .avatar")
    chosen = await faces.evaluate_all("all => all.map(face => face.innerHTML)")
    await ben.page.reload()
    await ben.sees("Benjamin wins!")
    assert await faces.evaluate_all("all => all.map(face => face.innerHTML)") == chosen != []


async def test_a_deal_throws_away_no_name_that_is_being_typed(server, visit, gather):
    host, seat = await gather(server, "Ada", "Ben")
    ben = await visit(seat_link(server.url, seat))
    cat = await visit(f"{server.url}?room={host.code}")
    await ben.press("Change Ben")
    await ben.dialog.get_by_role("textbox").fill("Benj")
    await cat.page.get_by_label("Your name").fill("Cath")
    await host.do("start")
    await cat.press("Play the next game")
    await expect(cat.page.get_by_label("Your name")).to_have_value("Cath")
    await ben.sees_battle(1)
    await expect(ben.dialog.get_by_role("textbox")).to_have_value("Benj")


async def test_your_tables_are_fresh_on_return_to_the_tab(server, visit, gather):
    host, seat = await gather(server, "Ada", "Ben")
    ben = await visit(seat_link(server.url, seat))
    await ben.sees("Waiting for Ada to deal")
    await ben.press("Home")
    await ben.sees("Ada is there")
    await host.do("profile", name="Adele")
    await ben.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await ben.sees("Adele is there")
