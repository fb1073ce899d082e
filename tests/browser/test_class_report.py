"""What a teacher takes away from a class: the report, and the key to come back with."""

import asyncio
import json
import secrets
from datetime import date
from types import SimpleNamespace

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.server.tournament.test_a_lesson import SUMS, picture, play_one_game
from tests.support.node import ROOT
from tests.support.wire import Wire
from tests.support.workbooks import sheets_of

pytestmark = pytest.mark.asyncio(loop_scope="session")

# More than one request's worth, and the first are what a spreadsheet would retype.
NAMES = ["May 2", "#N/A", "=1+1", "007", "1/2", "TRUE", "محمد", "a;b,c", "Ada", "Ben", "Cy", "Di"]
ENOUGH_FOR_ADVICE = 10
# A sheet this long is one that the library would zip in a worker, which the page's policy forbids.
A_YEAR = """async (path) => {
  const rows = Array.from({length: 5400}, (_, at) => ["Ada", at, at]);
  const { workbookOf } = await import(new URL(path, location.href));
  return (await workbookOf([{name: "Year", headings: ["a", "b", "c"], rows}])).size;
}"""
COOKIE = "fetch('api/seats/backup').then((response) => response.text())"


@pytest_asyncio.fixture(loop_scope="session")
async def rooms(server):
    wires = []

    async def connect():
        wires.append(wire := await Wire.open(server.ws_url))
        return wire

    yield SimpleNamespace(connect=connect)
    for wire in wires:
        await wire.drop()


async def until_cookie(person, holds):
    async with asyncio.timeout(10):
        while not holds(await person.page.evaluate(COOKIE)):
            pass


async def test_a_teacher_downloads_the_report_and_signs_out(server, visit, rooms):
    wire, key = await rooms.connect(), secrets.token_hex(16)
    await wire.do("create_tournament", key=key, format="class", rules=SUMS | {"battle_limit": 10})
    await wire.do("add_players", names=NAMES)
    # At a level of her own she plays Walter, so neither child waits on the other.
    await wire.do("set_level", players=[12], rules={"battle_limit": 9})
    await wire.do("start_lesson", minutes=10, date="2027-01-31")
    code, word = picture(wire)["code"], picture(wire)["lesson"]["word"]

    async def attend(player, off_by):
        child, own = await rooms.connect(), secrets.token_hex(16)
        await child.do("take_place", tournament=code, word=word, player=player, key=own)
        answered, played = 0, []
        while answered < ENOUGH_FOR_ADVICE:
            [table] = await child.until(
                lambda: [table for table in picture(child)["tables"] if table not in played]
            )
            played.append(table)
            answered += await play_one_game(rooms, child, own, off_by=off_by)
        return answered

    right, wrong = await asyncio.gather(attend(1, 0), attend(12, 1))
    await wire.do("end_lesson")

    teacher = await visit(f"{server.url}?tournament={code}#key={key}")
    await wire.until(lambda: len(picture(wire)["keys"]) == 2)
    await teacher.press("Report")
    await expect(teacher.dialog.locator(".report-advice p")).to_have_text(["Di", "May 2"])
    async with teacher.page.expect_download() as download:
        await teacher.press("Download the results")
    children, days, missed = sheets_of(await (await download.value).path())
    assert [row[0] for row in children[1:]] == NAMES
    day = (date(2027, 1, 31) - date(1899, 12, 30)).days
    assert days[1:] == [["May 2", day, "Sums", right, right, 1], ["Di", day, "Sums", wrong, 0, 0]]
    assert sum(row[-1] for row in missed[1:]) == wrong
    [library] = (ROOT / "client/wartable_client/web/assets").glob("spreadsheet-*.js")
    async with asyncio.timeout(20):
        assert await teacher.page.evaluate(A_YEAR, f"assets/{library.name}") > 0

    await until_cookie(teacher, lambda text: code in text)
    await teacher.page.evaluate("localStorage.clear()")
    await teacher.page.goto(server.url)
    await teacher.press(f"Your class {code}", "Key and devices", "Key sheet")
    sheet = await teacher.dialog.locator(".whole-link").inner_text()
    await teacher.press("Close")
    await teacher.press("Sign this computer out", "Sign this computer out")
    await teacher.sees("This device is signed out")
    await until_cookie(teacher, lambda text: not text)
    assert code not in json.dumps(await teacher.page.evaluate("({...localStorage})"))
    await wire.until(lambda: len(picture(wire)["keys"]) == 2)

    await teacher.page.goto(server.url)
    await teacher.page.goto(sheet)
    await expect(teacher.button("Report")).to_be_visible()
    await wire.until(lambda: len(picture(wire)["keys"]) == 3)
    await teacher.press("Home")
    await expect(teacher.button(f"Your class {code} · May 2 · #N/A · =1+1")).to_be_visible()

    await teacher.page.goto(f"{server.url}?privacy")
    await expect(teacher.dialog).to_contain_text("at most 400 days")
