import json
import re

import pytest
from playwright.async_api import expect

from tests.support.browsing import deal, opens_with_one_war, seat_link
from tests.support.deals import peaceful_for
from tests.support.proxy import Proxy
from wartable_engine import verify_record

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def check_once_over(person):
    await expect(person.heard).to_contain_text(re.compile(r"wins?!"))
    await person.page.reload()  # The evidence outlives that, and the winner's scene does not.
    await person.press("Check this deal")


async def test_an_honest_deal_checks_out_and_its_record_verifies(server, visit, gather):
    rules = {"jokers": True, "deal": "all", "battle_limit": 30}
    (wire,) = await gather(server, "Ada", walters=3, rules=rules, settings={"pace_ms": 0})
    ada = await visit(seat_link(server.url, wire))
    await expect(ada.button("Deal")).to_be_visible()
    await deal(server, wire, opens_with_one_war(0, 2))
    await ada.flip()
    await ada.sees("War!")
    await ada.page.reload()
    await ada.press("Auto play")
    await check_once_over(ada)
    await expect(ada.dialog.get_by_role("heading", level=2)).to_have_text("This deal was fair")
    plays = [play for event in wire.events("revealed") for play in event["cards"]]
    await expect(ada.dialog).to_contain_text(f"saw turned up ({len(plays)}) was the one")
    await expect(ada.dialog).to_contain_text(f"whole game again ({wire.game['battle']} battles)")

    await ada.press("Close", "Past games")
    async with ada.page.expect_download() as download:
        await ada.press("Download the record")
    record = json.loads((await (await download.value).path()).read_text())
    assert record["secret"] == wire.game["result"]["secret"]
    assert verify_record(record).differences == ()

    late = await visit(f"{server.url}?watch={wire.code}")
    await late.press("Past games", "Check this deal")
    await expect(late.dialog).to_contain_text("came too late")
    await expect(late.dialog).to_contain_text("it ended the same way")


def swap_a_card(message):
    for event in message.get("events", []):
        if event["type"] == "revealed" and event["step"] == 1:
            first, second = event["cards"]
            first["card"], second["card"] = second["card"], first["card"]


def use_another_salt_and_secret(message):
    message["game"]["salt"] = "the server's own"
    if message["game"]["result"]:
        message["game"]["result"]["secret"] = "0" * 64


@pytest.mark.parametrize(
    ("tamper", "findings"),
    [
        (swap_a_card, ["2 cards that this browser saw should not have been there"]),
        (use_another_salt_and_secret, ["salt is not the one", "not the one it sealed"]),
    ],
)
async def test_a_tampered_deal_fails(server, visit, gather, tamper, findings):
    (wire,) = await gather(
        server, "Ada", walters=1, rules={"battle_limit": 3}, settings={"pace_ms": 0}
    )

    def cheat(page_side):
        def forward(frame):
            message = json.loads(frame)
            if message["type"] in ("update", "welcome") and message.get("game"):
                tamper(message)
            page_side.send(json.dumps(message))

        page_side.connect_to_server().on_message(forward)

    ada = await visit()
    await ada.page.route_web_socket("**/ws*", cheat)
    await ada.page.goto(seat_link(server.url, wire))
    await ada.press("Deal", "Auto play")
    await check_once_over(ada)
    await expect(ada.dialog.get_by_role("heading", level=2)).to_have_text(
        "This deal does not check out"
    )
    for finding in findings:
        await expect(ada.dialog).to_contain_text(finding)


async def test_a_salt_that_never_arrived_is_no_evidence(server, visit, gather):
    (wire,) = await gather(server, "Ada", walters=1, settings={"pace_ms": 0})
    with Proxy(server.port) as proxy:
        ada = await visit(seat_link(proxy.url_for(server.url), wire))
        await expect(ada.button("Deal")).to_be_visible()
        await ada.page.wait_for_load_state("networkidle")
        proxy.black_hole(b"GET /ws")
        await ada.press("Deal")
        await deal(server, wire, peaceful_for(1))
        proxy.heal()
        await ada.page.reload()
        await ada.flip()
        await ada.sees_battle(2)
        await wire.do("finish")
        await check_once_over(ada)
        await expect(ada.dialog.get_by_role("heading", level=2)).to_contain_text("Nothing wrong")
