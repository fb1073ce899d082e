"""A table and its people: the door, new devices, personal links, and taking things back."""

import pytest
from playwright.async_api import expect

from tests.support.auditing import audit
from tests.support.browsing import seat_link
from tests.support.chromium import INSECURE_HOST, MOVED_HOST
from tests.support.wire import Wire

pytestmark = pytest.mark.asyncio(loop_scope="session")

LAYOUT = """() => [...document.querySelectorAll(".felt, .felt [role=group]")]
    .map((node) => JSON.stringify(node.getBoundingClientRect()))"""


def names_at(wire):
    return [seat["name"] for seat in wire.room["seats"]]


def totals_at(wire):
    return [seat["total"] for seat in wire.room["seats"]]


async def play_a_game(*wires):
    """One battle, or more if it takes more for somebody to win."""
    host = wires[0]
    await host.do("configure", rules={"battle_limit": 1}, settings={"pace_ms": 0})
    await host.do("start")
    for wire in wires:
        await wire.do("auto", on=True)
    await host.until(lambda: host.room["phase"] == "over")
    assert sum(totals_at(host)) > 0


async def link_shown_to(person):
    return await person.page.get_by_label("Link", exact=True).input_value()


async def is_asked_off_the_felt(person, question):
    await person.sees(question)
    box = await person.page.locator(".question p").bounding_box()
    words = await person.page.locator(".question p > span").last.bounding_box()
    felt = await person.page.locator(".felt").bounding_box()
    assert words["height"] <= box["height"]
    assert box["y"] + box["height"] <= felt["y"]


async def test_removal_a_ban_and_given_names_are_taken_back(server, visit, gather):
    wire, ben = await gather(server, "Ada", "Ben")
    await play_a_game(wire, ben)
    totals = totals_at(wire)
    ada = await visit(seat_link(server.url, wire))

    await ada.press("Remove Ben", "Remove from the table")
    await ada.sees("Ben was removed.")
    await audit(ada)
    await ada.press("Undo")
    await wire.until(lambda: names_at(wire) == ["Ada", "Ben"])

    await ada.press("Remove Ben")
    await ada.page.get_by_label("Keep them out").check()
    await ada.press("Remove from the table")
    await wire.until(lambda: wire.room["gone"])
    await ada.page.reload()
    await ada.press("Who has gone")
    await ada.sees("Kept out")
    await audit(ada)
    await ada.press("Bring back")
    await wire.until(lambda: names_at(wire) == ["Ada", "Ben"])
    assert totals_at(wire) == totals
    await (await (await Wire.open(server.ws_url)).resume(wire.code, ben.key)).drop()

    await ada.press("Change Ben")
    await ada.dialog.get_by_label("Given names").click()
    await wire.until(lambda: "Ben" not in names_at(wire))
    await ada.press("Undo")
    await wire.until(lambda: names_at(wire) == ["Ada", "Ben"])


async def test_the_owner_leaves_and_takes_it_back(server, visit, gather):
    wire, ben = await gather(server, "Ada", "Ben")
    await play_a_game(wire, ben)
    totals = totals_at(wire)
    ada = await visit(seat_link(server.url, wire))
    await ada.press("Settings", "Leave the table", "Leave the table")
    await ben.until(lambda: ben.room["owner"] == 1)
    await ada.press("Undo")
    await ada.sees("Your table")
    await ben.until(lambda: ben.room["owner"] == 0)
    assert (names_at(ben), totals_at(ben)) == (["Ada", "Ben"], totals)


async def test_leave_asks_whether_it_is_this_device_or_the_table(server, visit, gather):
    host, wire = await gather(server, "Ada", "Ben")
    await wire.drop()
    old = await visit(seat_link(server.url, wire))
    await old.press("Settings", "Continue on another device")
    new = await visit(await link_shown_to(old))
    await new.sees("Your table")
    await old.press("Close", "Leave the table")
    await audit(old)
    await old.press("Only this device")
    await expect(old.button("Play Walter")).to_be_visible()
    await new.page.reload()
    await new.sees("Your table")
    assert len(host.room["seats"][1]["keys"]) == 1


async def test_whoever_the_owner_let_back_in_can_free_the_seat(server, visit, gather):
    wire, lost = await gather(server, "Ada", "Ben")
    await wire.do("start")
    await lost.drop()
    ada = await visit(seat_link(server.url, wire))
    await expect(ada.seat("Ben")).to_contain_text("Away")
    layout = await ada.page.evaluate(LAYOUT)
    ben = await visit(f"{server.url}?room={wire.code}")
    await ben.press("I am Ben")
    await is_asked_off_the_felt(ada, "Is this Ben?")
    assert await ada.page.evaluate(LAYOUT) == layout
    await ada.press("Let them in")
    await ben.flip()
    await expect(ada.page.locator(".question p")).to_have_count(0)
    await ben.press("Settings", "Leave the table", "Give up the seat everywhere")
    await wire.until(lambda: wire.room["gone"])
    await wire.do("finish")
    await wire.until(lambda: names_at(wire) == ["Ada"])


async def test_a_regular_answers_the_door_and_is_offered_nothing_of_the_owners(
    server, visit, gather
):
    ada, wire = await gather(server, "Ada", "Ben")
    await ada.do("start")
    street = await (await Wire.open(server.ws_url)).watch(ada.code)
    for each in (ada, wire):
        await each.drop()
    await street.until(lambda: street.room["unattended"])
    await street.do("queue", name="Pest", key="p" * 32)
    await street.do("queue", name="Cat", key="c" * 32)

    ben = await visit(seat_link(server.url, wire))
    await is_asked_off_the_felt(ben, "Pest is at the door")
    await audit(ben)
    await ben.press("No")
    await ben.sees("Cat is at the door")
    await ben.press("Let them in")
    await street.until(lambda: [w["admitted"] for w in street.room["queue"]] == [True])
    await ben.press("Settings", "Finish now", "Finish now")
    await street.until(lambda: names_at(street) == ["Ada", "Ben", "Cat"])
    await ben.press("Settings")
    await ben.sees("This table is kept")
    for refused in ("Remove Ada", "Change Ada", "Remove Cat", "Erase the table"):
        await expect(ben.button(refused)).to_have_count(0)
    await street.drop()


async def test_the_owner_is_told_of_devices_that_came_while_she_was_away(server, visit, gather):
    wire, ben = await gather(server, "Ada", "Ben")
    await play_a_game(wire, ben)
    await wire.drop()
    ada = await visit(seat_link(server.url, wire))
    await ada.sees("Your table")
    await ada.press("Home")
    await ben.until(lambda: not ben.room["seats"][0]["connected"])
    await ben.do("hand_back", seat=1, key="b" * 32)
    other = await visit(f"{server.url}?room={ben.code}")
    await other.press("I am Ada")
    (claim,) = await ben.until(lambda: ben.room["claims"])
    await ben.do("answer_claim", seat=0, ticket=claim["ticket"], allow=True)
    await other.press("Settings")
    await other.sees("This table is kept")
    for refused in ("Erase the table", "Continue on another device", "Remove Ben"):
        await expect(other.button(refused)).to_have_count(0)

    await ada.page.goto(f"{server.url}?room={ben.code}")
    await ada.sees("A new device can play as you.")
    await audit(ada)
    await ada.press("Put it out")
    await ada.sees("will no longer open")
    await ada.press("Put it out")
    await ada.sees("A new device can play as Ben.")
    await ada.press("Keep it")
    await ada.page.reload()
    await ada.press("Change Ben")
    await ada.sees("Device or link 2")
    await expect(ada.button("Keep it")).to_have_count(0)
    assert [len(seat["keys"]) for seat in ben.room["seats"]] == [1, 2]
    await expect(other.page.locator(".guests")).to_have_count(0)


async def test_the_total_outlives_a_party_until_it_is_cleared_and_the_table_erased(
    server, visit, gather
):
    wire, ben = await gather(server, "Ada", "Ben")
    await play_a_game(wire, ben)
    await wire.do("reset_score")
    ada = await visit(seat_link(server.url, wire))
    await expect(ada.page.locator(".guests .score-badge")).to_have_text(
        [str(total) for total in totals_at(wire)]
    )
    await ada.press("Past games", "Clear the all-time score")
    await ada.sees("Every win that anyone has ever had")
    await ada.press("Clear the all-time score")
    await wire.until(lambda: totals_at(wire) == [0, 0])

    await ada.press("Change Ben", "Give them the table")
    await ada.sees("It will be Ben")
    await ada.press("Give them the table")
    await ben.until(lambda: ben.room["owner"] == 1)
    await ben.do("make_owner", seat=0)
    await ada.press("Settings", "Erase the table")
    await ada.sees("Every seat, name, score and past game")
    await ada.press("Erase the table")
    await ben.until(lambda: ben.of_type("left"))


async def test_everyone_is_back_by_personal_links_at_a_new_address(server, visit, gather):
    old, new = (server.url.replace("127.0.0.1", host) for host in (INSECURE_HOST, MOVED_HOST))
    wire, ben_wire = await gather(server, "Ada", "Ben")
    await play_a_game(wire, ben_wire)
    await ben_wire.drop()
    totals = totals_at(wire)
    ada = await visit(seat_link(old, wire))
    ben = await visit(seat_link(old, ben_wire))
    await ben.sees("Your table")
    await ada.press("Settings", "Continue on another device")
    own_link = await link_shown_to(ada)

    await ben.page.goto(new)
    await expect(ben.button("Play Walter")).to_be_visible()
    await expect(ben.page.get_by_text("Your tables")).to_have_count(0)
    await ada.page.goto(new + own_link[own_link.index("?") :])
    await ada.press("Change Ben", "Send them their link")
    await audit(ada)
    bens_link = await link_shown_to(ada)
    await ada.press("Close", "Close", "Keep a seat for someone")
    await ada.page.get_by_label("Their name").fill("Gran")
    await ada.press("Make their link")
    grans_link = await link_shown_to(ada)
    assert bens_link.startswith(f"{new}?room={wire.code}#key=")

    await ben.page.goto(bens_link)
    gran = await visit(grans_link)
    for person, name in ((ben, "Ben"), (gran, "Gran")):
        await expect(person.page.locator(".guests li", has_text=name)).to_contain_text("You")
    assert (names_at(wire), totals_at(wire)) == (["Ada", "Ben", "Gran"], [*totals, 0])
    await expect(ada.button("Keep it")).to_have_count(0)


async def test_an_organiser_erases_her_tournament(server, visit):
    wire = await Wire.open(server.ws_url)
    await wire.do("create_tournament", key=wire.key, format="knockout")
    (picture, *_) = await wire.until(lambda: wire.of_type("tournament"))
    organiser = await visit(
        f"{server.url}?tournament={picture['tournament']['code']}#key={wire.key}"
    )
    await organiser.press("More", "Erase the tournament")
    await organiser.sees("Every name, table and result")
    assert not wire.of_type("left")
    await organiser.press("Erase the tournament")
    await wire.until(lambda: wire.of_type("left"))
    await wire.drop()
