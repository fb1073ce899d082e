"""Cards that are left for others to play, and games that are looked at afterwards."""

import pytest
from playwright.async_api import expect

from tests.support.browsing import PHONE, deal, seat_link
from tests.support.deals import is_won_by

pytestmark = pytest.mark.asyncio(loop_scope="session")

SHORT = {"rules": {"battle_limit": 3}, "settings": {"pace_ms": 0}}
TV = {"width": 1920, "height": 1080}


async def play(server, wires, winner):
    host = wires[0]
    await deal(server, host, is_won_by(winner))
    for wire in wires:
        await wire.do("auto", on=True)
    await host.until(lambda: host.room["phase"] == "over")


async def test_a_game_by_post_is_seen_from_both_ends(server, visit, gather):
    her_wire, his_wire = await gather(server, "Grandma", "Ben", **SHORT)
    her_link, his_link = seat_link(server.url, her_wire), seat_link(server.url, his_wire)
    await her_wire.drop()
    await his_wire.drop()
    grandma = await visit(her_link)
    await grandma.press("Leave my cards", "Love it")
    await grandma.dialog.get_by_role("button", name="Leave my cards").click()
    await grandma.sees("No new games have been played")
    table = grandma.page.url
    await grandma.page.goto("about:blank")

    stranger = await visit(table)
    await stranger.press("No, I am new here")
    await expect(stranger.button("Take a seat")).to_be_visible()
    await expect(stranger.page.get_by_text("Cards from")).to_have_count(0)
    await stranger.page.goto("about:blank")

    ben = await visit(his_link)
    await ben.sees("Cards from Grandma are waiting.")
    await expect(ben.page.get_by_role("img", name="Love it")).to_be_visible()
    await ben.press("Play Grandma")
    await expect(ben.seat("Grandma")).to_contain_text("By post")
    await ben.flip()
    await ben.press("Auto play")
    await ben.sees_the_end()
    verdict = await ben.page.locator(".podium h2").inner_text()

    await grandma.page.goto(table)
    await grandma.sees("1 game was played with your cards.")
    await grandma.page.get_by_text(f"Game 1: {verdict}").click()
    await expect(grandma.page.locator(".left-cards polyline")).to_have_count(2)
    await grandma.press("Watch game 1 again")
    await expect(grandma.dialog.get_by_role("group", name="Ben")).to_be_visible()
    await grandma.press("Close")
    await grandma.page.reload()
    await grandma.sees("No new games have been played")
    await grandma.press("Take my cards back")
    await expect(ben.page.get_by_text("Cards from Grandma")).to_have_count(0)


async def test_a_past_game_is_watched_again_and_gives_way_to_a_deal(server, visit, gather):
    wires = ada, bo = await gather(server, "Ada", "Bo", **SHORT)
    await play(server, wires, winner=1)
    await play(server, wires, winner=0)
    page = await visit(seat_link(server.url, bo))
    await page.press("Past games")
    await expect(page.dialog.locator("time")).to_have_count(2)
    await page.page.get_by_text("Game 1: Bo wins!").click()
    heard = len(ada.messages)
    await page.press("Watch game 1 again", "Pause")
    await page.sees("Battle 1 / 3")
    await page.press("Speed ×1", "Go on")  # noqa: RUF001
    await page.sees("Battle 2 / 3")
    await expect(page.button("From the start")).to_be_visible()
    await expect(page.dialog.locator(".status")).to_have_text("Bo wins!")
    totals = await page.dialog.locator(".total").all_inner_texts()
    assert len(ada.messages) == heard
    await ada.do("results")
    first = ada.of_type("results")[-1]["results"][-1]
    assert sorted(map(int, totals)) == sorted(hand["cards"] for hand in first["players"])

    await ada.do("start")
    await expect(page.page.get_by_role("dialog")).to_have_count(0)
    await page.flip()


async def test_wins_stay_with_those_who_won_them(server, visit, gather):
    wires = ada, _, _ = await gather(server, "Ada", "Bo", "Cy", **SHORT)
    await play(server, wires, winner=1)
    await ada.do("remove", seat=1)
    await ada.do("add_walter")
    await deal(server, ada, is_won_by(2))
    await ada.do("remove", seat=2)
    await ada.do("auto", on=True)
    await ada.until(lambda: ada.room["phase"] == "over")
    await play(server, [ada], winner=0)
    page = await visit(seat_link(server.url, ada))
    await page.press("Past games")
    await page.sees("Game 1: Bo wins!")
    await page.sees("Game 2: Walter (for Cy) wins!")


async def test_a_champion_brings_the_partys_places(server, visit, gather):
    settings = {"pace_ms": 0, "first_to": 2}
    wires = await gather(server, "Ada", "Bo", "Cy", rules=SHORT["rules"], settings=settings)
    await play(server, wires, winner=2)
    await play(server, wires, winner=1)
    await deal(server, wires[0], is_won_by(1))
    tv = await visit(f"{server.url}?watch={wires[0].code}")
    await tv.sees("Battle 1")
    for wire in wires:
        await wire.do("auto", on=True)
    places = tv.page.get_by_role("list", name="Places").get_by_role("listitem")
    await expect(places).to_have_text(["1stBo2 wins", "2ndCy1 win", "3rdAda0 wins"])


async def test_six_long_names_are_read_from_a_sofa(server, visit, gather):
    names = [
        "Grandma Wilhelmina Rose",
        "Maximilian Featherstone",
        "Alexandria Montgomery",
        "Christopher Wellington",
        "Bartholomew the Great",
        "Anastasia Konstantinova",
    ]
    wires = await gather(server, *names, **SHORT)
    tv = await visit(f"{server.url}?watch={wires[0].code}", viewport=TV)

    async def check(selector):
        found = tv.page.locator(selector)
        await expect(found).to_have_count(len(names))
        await tv.page.evaluate("document.fonts.ready")
        drawn = await found.evaluate_all("""names => names.map(name => [
            name.textContent,
            parseFloat(getComputedStyle(name).fontSize),
            name.scrollWidth <= name.clientWidth,
        ])""")
        assert sorted(text for text, _, _ in drawn) == sorted(names)
        assert all(size_px >= 25 and is_whole for _, size_px, is_whole in drawn), drawn

    await check(".company .name")
    await deal(server, wires[0], is_won_by(0))
    await check(".plate .name")
    for wire in wires:
        await wire.do("auto", on=True)
    await check(".places .name")


async def test_whoever_made_the_table_keeps_her_tools_while_her_cards_are_left(
    server, visit, gather
):
    her_wire, his_wire = await gather(server, "Grandma", "Ben", **SHORT)
    grandma = await visit(seat_link(server.url, her_wire))
    await grandma.page.set_viewport_size(PHONE)
    await grandma.sees("Ben")
    await play(server, [her_wire, his_wire], winner=0)
    await grandma.sees_the_end()
    await grandma.press("Leave my cards")
    await grandma.dialog.get_by_role("button", name="Leave my cards").click()
    await his_wire.until(lambda: his_wire.room["host"] == 1)
    await expect(grandma.page.get_by_text("Your cards are on the table")).to_be_in_viewport()
    await grandma.press("Add Walter", "Change Ben", "Remove from the table")
    await grandma.dialog.get_by_role("button", name="Remove from the table").click()
    await grandma.sees("Ben was removed.")
