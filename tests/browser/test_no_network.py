"""The page with no server: the service worker, and games on the device."""

import asyncio
import json
import re
import sys

import pytest
from playwright.async_api import expect

from tests.support.chromium import INSECURE_HOST
from tests.support.proxy import Proxy

pytestmark = pytest.mark.asyncio(loop_scope="session")

CHOICES = {"rules": {"battle_limit": 8, "jokers": True}, "settings": {"pace_ms": 50}}
UNTIL_FETCHED = """async (paths) => {
    const isHere = (path) => performance.getEntriesByName(new URL(path, location).href).length;
    const { parts } = await import(document.querySelector("link[href*=messages-]").href);
    paths.push(...Object.values(parts));
    const links = () => [...document.querySelectorAll("link[rel=stylesheet]")];
    const isStyled = () => links().every((link) => link.sheet);
    while (!paths.every(isHere) || !isStyled()) await new Promise(requestAnimationFrame);
    await Promise.all(paths.map((path) => import(new URL(path, location))));
}"""


async def choose_a_short_game(person):
    stored = json.dumps({"name": "Mia", **CHOICES})
    await person.page.evaluate("text => localStorage['wartable.preferences'] = text", stored)


async def wait_until_kept(person):
    await person.press("Settings")
    await person.sees("can open the game and play Walter with no network")
    await person.press("Close")


async def play_until(person, battle):
    facts = person.page.locator(".facts span").first
    await expect(person.status).to_contain_text("Tap")
    while not (await facts.inner_text()).startswith(f"Battle {battle} "):
        await person.flip()
        await expect(person.status).to_contain_text("Tap")


async def test_after_one_visit_a_whole_game_is_played_with_no_server(start_server, visit, tmp_path):
    server = start_server()
    first = await visit(server.url, idles=True)
    await choose_a_short_game(first)
    await wait_until_kept(first)
    server.kill()

    mia = await visit(beside=first)
    await first.page.close()
    session = await mia.page.context.new_cdp_session(mia.page)
    assert await session.send("Network.clearBrowserCache") == {}
    await mia.page.goto(server.url)
    await mia.sees("Walter can still play on this device")
    assert await session.send("Page.getInstallabilityErrors") in (
        {"installabilityErrors": []},
        {"installabilityErrors": [{"errorId": "in-incognito", "errorArguments": []}]},
    )
    await mia.press("Play Walter")
    await mia.sees("so Walter dealt on this device")
    await play_until(mia, 5)
    seats = [await mia.seat(name).inner_text() for name in ("Mia", "Walter")]

    await mia.page.reload()
    await mia.sees_battle("5 / 8")
    await mia.sees("On this device")
    assert [await mia.seat(name).inner_text() for name in ("Mia", "Walter")] == seats
    await mia.press("Auto play", "Check this deal")
    await mia.sees("This deal was fair")
    await mia.press("Close", "Past games", "Watch game 1 again")
    await mia.sees("Battle 2 /")
    await mia.press("Close")
    await expect(mia.page.locator(".story .chart")).to_be_visible()
    async with mia.page.expect_download() as download:
        await mia.press("Download the record")
    await (await download.value).save_as(record := tmp_path / "game.json")
    assert json.loads(record.read_text())["battles"] == 8
    command = ("-m", "wartable_client", "verify", record)
    assert await (await asyncio.create_subprocess_exec(sys.executable, *command)).wait() == 0

    await mia.press("Close", "Settings")
    await mia.dialog.get_by_text("All the house rules").click()
    await mia.dialog.get_by_role("switch", name="Jokers").uncheck()
    await mia.dialog.get_by_role("radio", name="Numbers 1 to 10").check()
    await mia.press("Close", "How to play")
    await expect(mia.dialog.locator(".ladder .card").first).to_have_accessible_name("1 of clubs")
    await expect(mia.dialog.locator(".ladder .card")).to_have_count(10)
    await mia.press("Close")
    await mia.sees("1 game played")
    await mia.press("Rematch")
    await mia.flip()
    answers = mia.page.locator(".answer")
    await expect(answers).to_have_count(2)
    left, right = (int(text.split()[0]) for text in await answers.all_text_contents())
    await (mia.button("War!") if left == right else answers.nth(int(right > left))).click()
    await expect(mia.heard).to_contain_text("That\N{RIGHT SINGLE QUOTATION MARK}s right!")

    server.start()
    await mia.press("Home")
    await expect(mia.page.get_by_text("Walter can still play")).to_be_hidden()
    await mia.press("Play Walter")
    await mia.page.wait_for_url(re.compile(r"room=[A-Z]{6}$"))


async def test_on_plain_http_an_open_page_seats_children_and_walters(server, visit):
    with Proxy(server.port) as proxy:
        mia = await visit(proxy.url_for(server.url).replace("127.0.0.1", INSECURE_HOST), idles=True)
        await choose_a_short_game(mia)
        await mia.page.reload()
        rest = await mia.page.locator("meta[name=wartable-rest]").get_attribute("content")
        await mia.page.evaluate(UNTIL_FETCHED, rest.split())
        await mia.page.wait_for_load_state("networkidle")
        proxy.refuse()
        await (await mia.page.context.new_cdp_session(mia.page)).send("Network.clearBrowserCache")

        await mia.press("Play with friends", "Play on this device")
        await mia.sees("This table is on this device only")
        await mia.sees("Add another player or Walter to begin")
        await mia.press("Add Walter", "Add Walter", "Add a player on this device")
        await mia.dialog.get_by_role("textbox").fill("Ben")
        await mia.press("Add player", "Deal")
        await mia.sees("Waiting for Mia and Ben")
        await mia.press("Settings")
        await mia.sees("for as long as this page stays open")
        await expect(mia.dialog).not_to_contain_text(re.compile("Invite|another device|Locked"))
        await mia.press("Close")
        for name in ("Mia", "Ben"):
            await mia.press("Auto play", f"Auto play for {name}")
        await mia.sees_the_end()
        await expect(mia.page.locator(".places li")).to_have_count(4)
        await mia.press("Rematch", "Home")
        await mia.page.get_by_role("button", name="On this device").click()
        await mia.sees("Waiting for Mia and Ben")

        await mia.press("Home")
        await mia.page.get_by_role("button", name="Forget").click()
        await mia.dialog.get_by_role("button", name="Forget this table").click()
        assert "wartable.local." not in await mia.page.evaluate("Object.keys(localStorage).join()")
        proxy.heal()
        await expect(mia.page.get_by_text("Walter can still play")).to_be_hidden()
        # Nothing is refused now, and nothing is answered either.
        proxy.black_hole()
        await mia.press("Play Walter")
        await mia.sees("so Walter dealt on this device")
        await mia.press("Home")
        await expect(mia.button("Play Walter")).to_be_visible()
        assert await mia.page.locator(".toast").all_inner_texts() == []


async def test_a_new_version_takes_over_between_games_under_a_sub_path(site, visit):
    mia = await visit(site.url, idles=True)
    mia.expected_errors = "status of 502|404.*/api/"
    version = mia.page.locator("meta[name=wartable-page]")
    await choose_a_short_game(mia)
    await wait_until_kept(mia)

    async def statuses():
        ask = "Promise.all(['healthz', 'api/info'].map(async path => (await fetch(path)).status))"
        return await mia.page.evaluate(ask)

    assert await statuses() == [200, 200]
    site.is_up = False
    assert await statuses() == [502, 502]
    await mia.page.reload()
    await mia.press("Play Walter")
    await play_until(mia, 2)

    site.upgrade()
    site.is_up = True
    async with mia.page.expect_response("**/api/info"):
        await mia.page.evaluate("dispatchEvent(new Event('online'))")
    await play_until(mia, 3)
    await expect(version).to_have_attribute("content", "first")
    await mia.press("Auto play")
    await expect(version).to_have_attribute("content", "second")
    await mia.sees_the_end()

    new_worker_is_in_charge = """async () => {
        const registration = await navigator.serviceWorker.ready;
        await registration.update();
        const next = registration.installing ?? registration.waiting ?? registration.active;
        while (next.state !== "activated")
            await new Promise((changed) => (next.onstatechange = changed));
    }"""
    await mia.page.evaluate(new_worker_is_in_charge)
    site.is_up = False
    await mia.page.reload()
    await mia.sees_the_end()
    await expect(version).to_have_attribute("content", "second")


async def test_only_the_language_in_use_is_kept(server, visit):
    until_kept = """async (language) => {
        for (;; await new Promise(requestAnimationFrame)) {
            const worker = navigator.serviceWorker.controller;
            if (worker?.scriptURL.endsWith(language) && worker.state === "activated") break;
        }
        const [name] = await caches.keys();
        return (await (await caches.open(name)).keys()).map(({ url }) => url).join();
    }"""

    async def kept_for(language):
        urls = await ana.page.evaluate(until_kept, language)
        return re.findall(r"(?:messages|tournament-screen)-([a-z]+)-\w+\.js", urls)

    with Proxy(server.port) as proxy:
        ana = await visit(proxy.url_for(server.url), idles=True, locale="es-MX")
        assert await kept_for("es") == ["es", "es"]
        await ana.press("Idioma", "Deutsch")
        assert await kept_for("de") == ["de", "de"]

        proxy.refuse()
        await (await ana.page.context.new_cdp_session(ana.page)).send("Network.clearBrowserCache")
        await ana.page.reload()
        await ana.page.locator(".doors .primary").click()
        await ana.sees("auf diesem Gerät ausgeteilt")
        await ana.press("Optionen")
        await ana.sees("Tischfarbe")
