"""Play Walter goes back to one table, and a device's tables neither pile up nor go unsaved."""

import json

import pytest
from playwright.async_api import expect

from tests.support.browsing import ONE_BATTLE, play_a_game
from tests.support.proxy import Proxy
from tests.support.wire import Wire

pytestmark = pytest.mark.asyncio(loop_scope="session")

SHORT = {"name": "Mia", "rules": {"battle_limit": 1}, "settings": {"pace_ms": 50}}
FILL_STORAGE = """() => {
    for (let size = 1 << 23, n = 0; size >= 1; )
        try { localStorage.setItem(`f${n++}`, "x".repeat(size)); } catch { size >>= 1; }
}"""


async def arrive(visit, url, stored=None, **options):
    mia = await visit(url, **options)
    entries = {"preferences": SHORT} | (stored or {})
    await mia.page.evaluate(
        "all => all.forEach(([k, v]) => (localStorage[`wartable.${k}`] = JSON.stringify(v)))",
        [list(entry) for entry in entries.items()],
    )
    await mia.page.reload()
    return mia


async def stored_codes(person, kind="room"):
    names = await person.page.evaluate("Object.keys(localStorage)")
    return {name.rpartition(".")[2] for name in names if name.startswith(f"wartable.{kind}.")}


async def play_walter(person):
    await person.press("Play Walter")
    await expect(person.status).to_contain_text("Tap")
    return await person.code()


async def finish(person):
    await person.press("Auto play")
    await person.sees_the_end()


async def without_server(person):
    await person.page.route_web_socket("**/ws*", lambda line: line.close())
    await person.page.route("**/api/**", lambda route: route.abort())
    await person.page.reload()


@pytest.mark.parametrize("is_here", [False, True], ids=["server", "device"])
async def test_each_child_goes_on_at_their_own_table(server, visit, is_here):
    mia = await arrive(visit, server.url)
    if is_here:
        await without_server(mia)
    code = await play_walter(mia)
    assert code.startswith("HERE") == is_here
    await finish(mia)

    await mia.press("Home")
    await mia.page.get_by_label("Your name").fill("Ben")
    assert await play_walter(mia) != code
    await mia.press("Home")
    await mia.page.get_by_label("Your name").fill("Mia")
    await mia.page.get_by_role("radio", name="Quick").click()
    assert await play_walter(mia) == code
    saved = json.loads(await mia.page.evaluate(f"localStorage['wartable.room.{code}']"))
    assert saved["rules"]["mode"] == "quick"
    await finish(mia)
    await mia.sees("2 games played")


async def test_a_table_that_will_not_do_is_left_as_it_is(server, visit, redis):
    mia = await arrive(visit, server.url)
    unfinished = await play_walter(mia)
    await mia.page.goto(f"{server.url}?play=quick.battle-limit-1")
    await mia.page.wait_for_url("**/?room=*")
    linked = await mia.code()
    assert linked != unfinished
    await mia.press("Home")
    assert await play_walter(mia) == unfinished
    await finish(mia)

    # The first page has not heard that a friend has sat down, nor that a table has expired.
    key = (await mia.keys())[0]
    owner = await (await Wire.open(server.ws_url)).resume(unfinished, key)
    await owner.do("add_person", name="Ben", key="b" * 32)
    await mia.sees("Ben")
    await mia.page.goto("about:blank")
    await owner.drop()
    mia = await visit(beside=mia)
    await mia.page.route_web_socket("**/ws*", never_peek)
    await mia.page.goto(server.url)
    await mia.page.evaluate(
        """item => { const room = JSON.parse(localStorage[item]);
        localStorage[item] = JSON.stringify({ ...room, people: room.people.slice(0, 2) }); }""",
        f"wartable.room.{unfinished}",
    )
    fresh = await play_walter(mia)
    assert fresh not in (unfinished, linked)
    await mia.press("Home")
    redis.client.delete(f"wartable:room:{{{fresh}}}")
    assert await play_walter(mia) not in (unfinished, linked, fresh)
    await expect(mia.page.locator(".toast")).to_have_count(0)


def never_peek(page_side):
    server_side = page_side.connect_to_server()
    page_side.on_message(lambda frame: '"peek"' in frame or server_side.send(frame))


def as_released(wire, rank, phase):
    people = [
        {field: seat[field] for field in ("seat", "name", "face", "wins", "walter")}
        for seat in wire.room["seats"]
    ]
    names = [person["name"] for person in people]
    room = {"format": 1, "code": wire.code, "keys": [wire.key], "names": names, "people": people}
    return {f"room.{wire.code}": room | {"phase": phase, "rank": rank}}


async def test_twenty_games_with_walter_never_hide_the_family(server, visit, gather):
    _, own = await gather(server, "Gran", "Mia")
    await own.until(lambda: len(own.room["seats"]) == 2)
    stored, games = as_released(own, 1, "lobby"), []
    for rank in range(2, 23):
        (wire,) = await gather(server, "Mia", walters=1, **ONE_BATTLE)
        await play_a_game(server, 0, wire)
        stored |= as_released(wire, rank, "over")
        games.append(wire.code)
    mia = await arrive(visit, server.url, stored)
    tables = mia.page.locator(".saved-table")
    await expect(tables.first).to_contain_text("Gran is there")
    await expect(tables).to_have_count(2)
    await mia.page.wait_for_function("localStorage['wartable.folded-tables']")
    assert await stored_codes(mia) == {own.code, games[-1]}
    await mia.page.wait_for_function("localStorage['wartable.seats-restored']")
    copy = ""
    while not copy:
        copy = await mia.page.evaluate("async () => (await fetch('api/seats/backup')).text()")
    assert [line.split()[0] for line in copy.splitlines()] == [own.code, games[-1]]

    await mia.press("Earlier tables")
    await expect(mia.dialog.locator(".saved-table")).to_have_count(20)
    await mia.dialog.get_by_role("button", name=games[0]).click()
    await mia.sees("1 game played")
    assert await mia.keys() == stored[f"room.{games[0]}"]["keys"]


async def test_a_full_storage_is_told_of_until_old_tables_make_room(server, visit):
    old = {
        f"local.HERE0000000{n}": {"format": 2, "match": {}, "rank": n, "pad": "x" * 9000}
        for n in (1, 2)
    }
    mia = await arrive(visit, server.url, old)
    await mia.page.evaluate(FILL_STORAGE)
    code = await play_walter(mia)
    await mia.sees("storage is full")
    await mia.page.reload()
    await mia.sees("storage is full")
    assert await stored_codes(mia) == set()

    await mia.press("Earlier tables")
    await expect(mia.dialog.locator(".saved-table")).to_have_count(2)
    await mia.press("Forget them all")
    await mia.sees("2 tables on this device will be gone for good")
    await mia.press("Forget them all")
    await expect(mia.page.get_by_text("storage is full")).to_be_hidden()
    assert (await stored_codes(mia), await stored_codes(mia, "local")) == ({code}, set())
    assert await mia.page.evaluate("history.state.unsaved") == []
    again = await visit(server.url, beside=mia)
    assert await play_walter(again) == code


async def test_the_first_page_tells_of_a_network_that_swallows_everything(server, visit):
    with Proxy(server.port) as proxy:
        mia = await visit(proxy.url_for(server.url), idles=True)
        await mia.press("Settings")
        await mia.sees("can open the game and play Walter with no network")
        await mia.press("Close")
        proxy.black_hole()
        await mia.page.evaluate("dispatchEvent(new Event('focus'))")
        await mia.sees("Walter can still play on this device")
        await mia.press("Play with friends", "Play on this device")
        await mia.sees("This table is on this device only")


@pytest.mark.parametrize("late", ["ping", "create"])
async def test_an_answer_after_seven_seconds_makes_one_table(server, visit, late):
    sent, held = [], []

    def hold_from_then_on(page_side):
        server_side = page_side.connect_to_server()

        def forward(frame):
            sent.append(json.loads(frame)["type"])
            server_side.send(frame)

        page_side.on_message(forward)
        server_side.on_message(
            lambda frame: held.append((page_side, frame)) if is_late() else page_side.send(frame)
        )

    def is_late():
        return late in sent

    mia = await visit(clock=True)
    await mia.page.route_web_socket("**/ws*", hold_from_then_on)
    await mia.page.route("**/poll/**", lambda route: None)
    await mia.page.goto(server.url)
    await mia.press("Play Walter")
    while not held:
        await mia.page.evaluate("0")
    await mia.page.clock.run_for(7000)
    was_made, late = late == "create", None
    if was_made:
        for page_side, frame in held:
            page_side.send(frame)
    await expect(mia.status).to_contain_text("Tap")
    assert (await mia.code()).startswith("HERE") != was_made
    assert (sent.count("create"), len(await stored_codes(mia))) == (was_made, 1)
