"""Samples of what a release keeps on a person's own device: in the browser, and in the terminal."""

import asyncio
import json
import os
import sqlite3
from contextlib import closing

from playwright.async_api import async_playwright, expect

from tests.support.browsing import PHONE, Person, deck_of, seat_link
from tests.support.chromium import launch_chromium
from tests.support.rooms import seats


async def checksum_of_game(person, number=None):
    """From the record that Past games offers: of an earlier game by its number, or of the last."""
    await person.press("Past games")
    if number:
        await person.page.get_by_text(f"Game {number}:").click()
    async with person.page.expect_download() as download:
        await person.press("Download the record" + (f" of game {number}" if number else ""))
    await person.press("Close")
    return json.loads((await (await download.value).path()).read_bytes())["checksum"]


async def browser(stage):
    """A tablet with a table online, a tournament, a ban, and a second game on the device."""
    async with async_playwright() as playwright:
        chromium = await launch_chromium(playwright)
        device = await chromium.new_context(viewport=PHONE, reduced_motion="reduce")
        mia = Person(await device.new_page())
        await _choose_preferences(mia, stage.server.url)
        sample = await _go_online(mia, stage)
        await mia.press("Settings")
        await mia.sees("can open the game and play Walter with no network")
        await mia.press("Close")
        stage.server.kill()

        await mia.press("Play Walter", "Auto play")
        await mia.sees_the_end()
        first = await checksum_of_game(mia)
        await mia.press("Rematch")
        await expect(mia.status).to_contain_text("Tap")
        while not await mia.page.locator(".facts", has_text="Battle 3 / 8").count():
            await mia.flip()
            await expect(mia.status).to_contain_text("Tap")
        state = await device.storage_state()
        shown = {name: await mia.seat(name).inner_text() for name in ("Mia", "Walter")}
        await mia.press("Auto play")
        await mia.sees_the_end()
        checksums = [first, await checksum_of_game(mia)]
        await chromium.close()
    return sample | {
        "localStorage": state["origins"][0]["localStorage"],
        "cookies": state["cookies"],
        "on_the_device": {"seats": shown, "checksums": checksums},
    }


async def _choose_preferences(mia, url):
    await mia.page.goto(url)
    await mia.page.get_by_label("Your name").fill("Mia")
    await mia.press("Settings")
    for choice in ("Jokers", "Fast", "Purple"):
        await mia.dialog.get_by_label(choice, exact=True).check()
    await mia.dialog.get_by_role("switch", name="Sound").uncheck()
    await mia.dialog.get_by_text("All the house rules").click()
    await mia.dialog.get_by_label("Battle limit").fill("8")
    await mia.press("Close")


async def _go_online(mia, stage):
    url, rooms = stage.server.url, stage.rooms
    await mia.press("Class or tournament")
    await mia.page.wait_for_url("**/?tournament=*")
    tournament = mia.page.url.rpartition("=")[2]

    strict, seat = await rooms.lobby(2)
    await mia.page.goto(seat_link(url, seat))
    await mia.sees("At the table")
    await strict.do("remove", seat=1, ban=True)
    await mia.page.wait_for_function("localStorage['wartable.former-keys']")

    (ada,) = await rooms.lobby(1, name="Ada", rules={"battle_limit": 3}, settings={"pace_ms": 0})
    await mia.page.goto(seat_link(url, await rooms.guest(ada, "Mia")))
    await mia.press("Add a player on this device")
    await mia.page.get_by_label("Their name").fill("Ben")
    await mia.press("Add player")
    await ada.until(lambda: len(seats(ada)) == 3)
    await rooms.deal(ada)
    await ada.flip()
    await mia.press(deck_of("Mia"), deck_of("Ben"))
    await mia.sees_battle("2 / 3")
    await mia.page.goto(url)
    return {"code": ada.code, "host": ada.key, "tournament": tournament, "banned_from": strict.code}


async def terminal(stage):
    """Bo's terminal is killed in the middle of a game."""
    (ada,) = await stage.rooms.lobby(1, name="Ada", rules={"battle_limit": 3})
    path = stage.folder / "seats.db"
    playing = await asyncio.create_subprocess_exec(
        *(stage.release.commands / "wartable", "play", ada.code),
        *("--name", "Bo", "--server", stage.server.url),
        env=os.environ | {"WARTABLE_SEATS": str(path)},
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.DEVNULL,
    )
    await ada.until(lambda: len(seats(ada)) == 2)
    await ada.do("configure", settings={"pace_ms": 0})
    await stage.rooms.deal(ada)
    await ada.flip()
    await ada.until(lambda: ada.game["step"] == 2)
    playing.kill()
    await playing.wait()
    with closing(sqlite3.connect(path)) as database:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        seat_file = [*database.iterdump(), f"PRAGMA user_version = {version};"]
    return {"code": ada.code, "host": ada.key, "server": stage.server.url, "seat_file": seat_file}
