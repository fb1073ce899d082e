"""The server deals a party's games, with a salt that a page gives it."""

import json

import pytest
from playwright.async_api import expect

from tests.support.browsing import deal, seat_link
from tests.support.deals import peaceful_for

pytestmark = pytest.mark.asyncio(loop_scope="session")

PARTY = {"rules": {"battle_limit": 1}, "settings": {"pace_ms": 0, "next_game_s": 60}}


async def play_out(*wires):
    for wire in wires:
        await wire.do("auto", on=True)
    await wires[0].until(lambda: wires[0].room["phase"] == "over")


async def run_out(host, *people):
    """Has the countdown deal the second game, and plays that as the party's last."""
    await host.do("configure", settings={"next_game_s": 2})
    await host.until(lambda: host.game["number"] == 2)
    await host.do("configure", settings={"next_game_s": None})
    for person in people:
        await person.press("Auto play")


async def check(person, verdict, finding):
    await person.press("Past games")
    await person.dialog.get_by_role("button", name="Check this deal").click()
    await expect(person.dialog.get_by_role("heading", level=2)).to_contain_text(verdict)
    await expect(person.dialog).to_contain_text(finding)


async def test_the_host_reloads_in_a_countdown_and_the_party_goes_on(server, visit, gather):
    (wire,) = await gather(server, "Ada", walters=1, **PARTY)
    await deal(server, wire, peaceful_for(1))
    ada = await visit(seat_link(server.url, wire))
    tv = await visit(f"{server.url}?watch={wire.code}")
    for screen in (ada, tv):
        await screen.sees("Battle 1")
    await play_out(wire)
    await ada.sees("Next game in")
    await ada.page.reload()
    for screen in (ada, tv):
        await screen.sees("Next game in 5")  # It has ticked down from 60.
    salt = wire.room["next_salt"]

    await run_out(wire, ada)
    assert wire.game["salt"] == salt
    await check(ada, "This deal was fair", "the salt that this browser gave")
    await check(tv, "This deal was fair", "the salt that the server showed")


async def test_a_guest_who_reloads_as_the_game_ends_gives_the_salt(server, visit, gather):
    host, guest = await gather(server, "Ada", "Bo", **PARTY)
    await deal(server, host, peaceful_for(1))
    bo = await visit(seat_link(server.url, guest))
    await bo.sees("Battle 1")
    await bo.page.goto("about:blank")
    await play_out(host, guest)
    await bo.page.go_back()
    await bo.sees("Next game in")

    # A host whose client deals by hand, with a salt of its own, is no cheat.
    await host.do("start", salt="her own")
    await host.do("configure", settings={"next_game_s": None})
    await bo.sees("Battle 1")
    await play_out(host, guest)
    await check(bo, "Nothing wrong", "did not use the salt that the server had shown")


async def test_a_server_that_deals_with_another_salt_than_it_showed_is_caught(
    server, visit, gather
):
    (wire,) = await gather(server, "Ada", walters=1, **PARTY)
    await deal(server, wire, peaceful_for(1))
    await play_out(wire)
    await wire.do("next_salt", salt="the one used", commitment=wire.room["commitment"])

    def cheat(page_side):
        def forward(frame):
            message = json.loads(frame)
            if message.get("room") and message["room"]["next_salt"]:
                message["room"]["next_salt"] = "the one shown"
            page_side.send(json.dumps(message))

        page_side.connect_to_server().on_message(forward)

    ada = await visit()
    await ada.page.route_web_socket("**/ws*", cheat)
    await ada.page.goto(seat_link(server.url, wire))
    await ada.sees("Next game in")
    await run_out(wire, ada)
    await check(ada, "does not check out", "The salt is not the one this browser saw")
