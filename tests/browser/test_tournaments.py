"""A class at its browsers, with most of the pupils played by the SDK."""

import asyncio
import re

import pytest
import pytest_asyncio
from playwright.async_api import expect

import wartable_client as wartable
from tests.support.auditing import audit
from tests.support.wire import Wire
from tests.support.workbooks import sheets_of

pytestmark = pytest.mark.asyncio(loop_scope="session")

PROJECTOR = {"width": 1280, "height": 720}
CUT_OFF = """async () => {
  await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
  const scrolled = [document.documentElement, ...document.querySelectorAll(".tile")]
    .filter((box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth);
  const spilled = [...document.querySelectorAll(".sitter bdi")]
    .filter((name) => name.offsetHeight > name.parentElement.offsetHeight);
  return [...scrolled, ...spilled].map((box) => box.textContent);
}"""


@pytest_asyncio.fixture(loop_scope="session")
async def send_bots(server):
    """Has SDK players join a tournament, and play every table that they are given."""
    tasks = []

    async def play(code):
        async with wartable.join_tournament(code, server=server.url) as player:
            await player.play_out()

    yield lambda code, count: tasks.extend(asyncio.create_task(play(code)) for _ in range(count))
    for task in tasks:
        task.cancel()
    endings = await asyncio.gather(*tasks, return_exceptions=True)
    expected = (type(None), asyncio.CancelledError, wartable.ClosedError)
    assert [ending for ending in endings if not isinstance(ending, expected)] == []


async def organise(visit, server):
    """One tap puts the code up. Games are then cut to a single battle."""
    teacher = await visit(server.url, viewport=PROJECTOR)
    await teacher.press("Class or tournament")
    await teacher.page.wait_for_url("**/?tournament=*")
    await teacher.press("More", "Rounds and rules")
    await teacher.dialog.get_by_text("All the house rules").click()
    await teacher.dialog.get_by_label("Battle limit").fill("1")
    await teacher.press("Close", "Close")
    return teacher, teacher.page.url.rpartition("=")[2]


async def name_of(pupil):
    return await pupil.page.locator(".myself .name").inner_text()


async def join(visit, link):
    pupil = await visit(link)
    await pupil.press("Join")
    return pupil, await name_of(pupil)


async def play_round(*pupils):
    """They are at a table without asking, and leave it without asking."""
    await asyncio.gather(*(pupil.press("Auto play") for pupil in pupils))
    for pupil in pupils:
        await expect(pupil.page.locator(".myself")).to_be_visible()


async def open_player(teacher, name):
    await teacher.press("Players")
    await teacher.dialog.get_by_role("button", name=name).click()


async def test_a_class_plays_three_rounds(server, visit, send_bots):
    teacher, code = await organise(visit, server)
    link = teacher.page.url
    mia, mias_name = await join(visit, link)
    assert re.fullmatch(r"[A-Z][a-z]+ [A-Z][a-z]+", mias_name)
    ben = await visit(server.url)
    await ben.page.locator(".code-input").fill(code.lower())
    await ben.press("Join")
    bens_name = await name_of(ben)
    await ben.page.go_back()
    await ben.press("Your place")
    await expect(ben.dialog).to_contain_text("Continue on another device")
    await expect(ben.button("Leave the tournament")).to_have_count(0)
    send_bots(code, 3)
    await teacher.sees("5 players")
    await audit(teacher)

    await teacher.press("Start")
    await expect(teacher.page.locator(".tile")).to_have_count(3)
    await expect(teacher.page.locator(".tile", has_text="Walter")).to_have_count(1)
    await expect(mia.seat(mias_name)).to_be_visible()
    await mia.page.reload()
    await expect(mia.seat(mias_name)).to_be_visible()
    late, lates_name = await join(visit, link)
    await late.sees("The next round is coming")
    await play_round(mia, ben)
    await mia.sees(re.compile("You won!|Good game!"))
    await teacher.button("Next round").wait_for()
    await teacher.page.get_by_role("radio", name="Tables").click()
    walter = teacher.page.locator(".finished .sitter", has_text="Walter")
    await expect(walter.locator("b")).to_have_text(re.compile(r"\d+"))
    await audit(mia)

    # Ben's tablet is swapped for another, on which he joins like anyone new.
    await ben.page.close()
    ben, stranger = await join(visit, link)
    await open_player(teacher, bens_name)
    await teacher.press("Hand the place back")
    await expect(teacher.dialog.locator(".roster .name")).to_have_text([stranger, lates_name])
    await teacher.dialog.get_by_role("button", name=stranger).click()
    await teacher.dialog.get_by_role("button", name="Hand the place back").click()
    await expect(ben.page.locator(".myself .name")).to_have_text(bens_name)

    await teacher.press("Next round")
    await expect(late.seat(lates_name)).to_be_visible()
    await open_player(teacher, lates_name)
    await teacher.press("Remove")
    await teacher.dialog.get_by_role("button", name="Remove").click()
    await late.sees("You are no longer in this tournament")
    await late.page.reload()
    await late.press("Join")
    await late.sees("You are no longer in this tournament")
    await play_round(mia, ben)
    await teacher.button("Next round").wait_for()
    await teacher.page.get_by_role("radio", name="Tables").click()
    await teacher.page.locator(".tile", has_text="Someone who left").click()
    await expect(teacher.page.locator(".finished-table")).to_contain_text("Someone who left")
    await expect(teacher.page.locator(".finished-table")).not_to_contain_text(lates_name)
    await teacher.press("All tables")

    for old, new in {mias_name: "=1+1", bens_name: 'محمد, "李"'}.items():
        await open_player(teacher, old)
        await teacher.dialog.get_by_label("Name").fill(new)
        await teacher.press("Rename")
    await teacher.press("Next round")
    await expect(mia.seat("=1+1")).to_be_visible()
    await play_round(mia, ben)
    await mia.sees("Final results")
    await audit(teacher)

    async with teacher.page.expect_download() as download:
        await teacher.press("Download the results")
    [[headings, *cells]] = sheets_of(await (await download.value).path())
    rows = [dict(zip(headings, row, strict=True)) for row in cells]
    async with wartable.watch_tournament(code, server=server.url) as watcher:
        players = sorted(watcher.view.players, key=lambda player: player.place)
    assert len(players) == 5
    assert [(row["Place"], row["Name"], row["Wins"], row["Cards"]) for row in rows] == [
        (p.place, p.name, p.wins, p.cards) for p in players
    ]
    for row in rows:
        assert sum(row[f"Round {n}: cards"] for n in (1, 2, 3)) == row["Cards"]
    names = teacher.page.locator(".standings .name")
    await expect(names).to_have_text([player.name for player in players])

    await mia.press("Home")
    await expect(mia.button("Class or tournament")).to_be_visible()
    assert await mia.page.evaluate("Object.keys(localStorage).join().includes('.room.')") is False
    await teacher.press("Home", f"Final results {code}")
    await expect(names).to_have_count(5)


async def test_a_knockout_runs_to_its_podium_on_three_screens(server, visit, send_bots):
    first, code = await organise(visit, server)
    await first.page.get_by_role("radio", name="Knockout").click()
    mia, _ = await join(visit, first.page.url)
    send_bots(code, 3)
    wall = await visit(f"{server.url}?watch={code}", viewport=PROJECTOR)
    await wall.sees("4 players")

    await first.press("More", "Continue on another device", "Show the link")
    link = await first.dialog.get_by_role("textbox").input_value()
    teacher = await visit(server.url + link[link.index("?") :])
    await first.page.close()
    await teacher.press("Start")
    assert "key" not in teacher.page.url
    await expect(wall.page.locator(".tile")).to_have_count(2)
    await expect(wall.page.get_by_role("button")).to_have_accessible_name("Language")
    await play_round(mia)
    await expect(wall.page.locator(".match .winner")).to_have_count(2)
    await audit(wall)
    late, _ = await join(visit, f"{server.url}?tournament={code}")

    await teacher.press("Next round")
    # Whoever is out plays for fun, and the final does not wait for them.
    await expect(mia.button("Auto play").or_(mia.page.locator(".rostrum"))).to_be_visible()
    async with wartable.watch_tournament(code, server=server.url) as watcher:
        if not watcher.view.players[0].out:
            await play_round(mia)
        await watcher.until(lambda: watcher.view.phase == "over")
        [champion] = [player for player in watcher.view.players if not player.out]
    for screen in (wall, teacher, mia):
        await expect(screen.page.locator(".step-1 .name")).to_have_text([champion.name])
    await late.sees("Thanks for joining in!")
    await expect(wall.page.locator(".standings .place")).to_have_text([*"1233\N{EN DASH}"])
    await teacher.page.get_by_role("radio", name="Bracket").click()
    await expect(teacher.page.locator(".match.fed .winner .name")).to_have_text([champion.name])
    await expect(teacher.page.locator(".match")).to_have_count(3)
    # The champion's first opponent is in the first round alone, which the page has fetched already.
    opener = teacher.page.locator(".match.opening", has_text=champion.name)
    await open_player(teacher, await opener.locator("li:not(.winner) .name").inner_text())
    await teacher.press("Remove", "Remove")
    await expect(opener.locator(".name")).to_have_text([champion.name, "Someone who left"])


async def test_sixteen_tables_fit_a_projector_and_say_what_is_true(own_redis, start_server, visit):
    server = start_server(redis=own_redis)
    async with wartable.create_tournament(format="knockout", server=server.url) as cup:
        for number in range(32):
            name = f"Grandma Wilhelmina {number}" if number % 2 else f"Mia {number}"
            async with wartable.join_tournament(cup.view.code, name, server=server.url):
                pass
        await cup.next_round()
    link = f"{server.url}?tournament={cup.view.code}#key={cup.key}"
    teacher = await visit(link, viewport=PROJECTOR)
    await teacher.sees("16 may need help")
    await teacher.sees("16 tables playing")
    await expect(teacher.page.locator(".trouble")).to_have_text(["away"] * 32)
    await audit(teacher)
    for width, height in [(1024, 768), (1920, 1080), (1280, 720)]:
        await teacher.page.set_viewport_size({"width": width, "height": height})
        assert await teacher.page.evaluate(CUT_OFF) == []
    short_name = teacher.page.locator(".sitter bdi", has_text="Mia").first
    assert await short_name.evaluate("name => parseFloat(getComputedStyle(name).fontSize)") > 30

    await teacher.page.locator(".tile").nth(4).click()
    await expect(teacher.page.locator(".facts")).to_contain_text("Table 5")
    await teacher.page.go_back()
    await teacher.page.locator(".tile").nth(5).click()
    await teacher.press("All tables")

    own_redis.kill()
    await expect(teacher.health).to_contain_text("paused, and safe")
    own_redis.start()
    await expect(teacher.health).to_be_empty()

    await teacher.press("More", "Finish the tournament")
    await teacher.sees("Those who are still in share the title.")
    await teacher.press("Finish the tournament")
    await expect(teacher.page.locator(".step-1")).to_contain_text("They share the title!")
    await expect(teacher.page.locator(".standings .place")).to_have_text(["1"] * 32)


async def test_a_child_who_sits_opposite_their_own_place_is_moved_into_it(server, visit):
    async with wartable.create_tournament(server=server.url) as cup:
        async with wartable.join_tournament(cup.view.code, "Mia", server=server.url) as lost:
            place = lost.you
        mia = await visit(f"{server.url}?tournament={cup.view.code}")
        await mia.page.get_by_label("Your name").fill("Mia again")
        await mia.press("Join")
        await cup.until(lambda: len(cup.view.players) == 2)
        await cup.next_round()
        await expect(mia.seat("Mia again").get_by_role("button")).to_be_visible()
        await cup.hand_back(place, newcomer=cup.view.players[1].id)
        await expect(mia.seat("Mia").get_by_role("button")).to_be_visible()


async def test_a_shared_tablet_and_an_organisers_slips_cost_nobody_their_place(server, visit):
    async with wartable.create_tournament(server=server.url, rounds=2) as cup:
        link = f"{server.url}?tournament={cup.view.code}"
        teacher = await visit(f"{link}#key={cup.key}", viewport=PROJECTOR)
        tablet = await visit(link)
        for name in ("Mia", "Ben"):
            await tablet.page.get_by_label("Your name").fill(name)
            await tablet.press("Join")
            assert await name_of(tablet) == name
            await tablet.page.goto("about:blank")
            await tablet.page.goto(link)
            await tablet.sees(re.compile(f"Are you .?{name}"))
            await tablet.press("No")
        await tablet.press("Mia")
        await cup.configure(settings={"given_names": True})
        await expect(tablet.page.locator(".myself .name")).not_to_have_text("Mia")
        await cup.configure(settings={"given_names": False})
        await expect(tablet.page.locator(".myself .name")).to_have_text("Mia")

        # Ben is away, so Walter plays his cards.
        await cup.next_round()
        await tablet.press("Flip your card")
        await cup.end_round()
    await tablet.sees("You won!")
    await open_player(teacher, "Ben")
    await teacher.press("Remove", "Remove")
    await expect(tablet.page.locator(".last-game .name")).to_have_text(["Mia", "Someone who left"])
    await teacher.press("Undo")
    await expect(tablet.page.locator(".last-game")).to_contain_text("Ben")

    await teacher.press("Players", "Remove several")
    await teacher.dialog.get_by_role("button", name="Mia").click()
    await teacher.press("Choose all who are away")
    await teacher.press("Remove 2", "Remove")
    await tablet.sees("You are no longer in this tournament")
    await teacher.press("Players")
    removed = teacher.page.locator(".removed-players li")
    await removed.filter(has_text="Mia").get_by_role("button", name="Bring back").click()
    await expect(removed).to_have_count(1)
    await teacher.press("Erase")
    await teacher.sees("Their name and results go for good")
    await teacher.press("Erase")
    await expect(removed).to_have_count(0)
    await tablet.sees("You won!")

    await teacher.press("Mia", "Hand the place back", "Show the link")
    shown = await teacher.dialog.get_by_role("textbox").input_value()
    spare = await visit(server.url + shown[shown.index("?") :])
    await spare.sees("This link opens no place yet")
    await teacher.press("Close", "Hand the place back", "Show the link")
    assert await name_of(tablet) == "Mia"
    await teacher.press("Move the place")
    await tablet.sees("Your place has moved to another device")
    assert await name_of(spare) == "Mia"


async def flood(server, cup, joins):
    """They hang up, so that it is a flood however slowly they come."""
    for _ in range(joins):
        wire = await Wire.open(server.ws_url)
        await wire.do("join_tournament", tournament=cup.view.code, key=wire.key, name="Flood")
        await wire.drop()


async def test_children_get_in_and_stay_in_amid_a_flood_of_made_up_players(server, visit):
    async with wartable.create_tournament(server=server.url, settings={"given_names": True}) as cup:
        link = f"{server.url}?tournament={cup.view.code}"
        lines, is_awake = [], asyncio.Event()

        async def carry(line):
            await is_awake.wait()
            lines.append((line, line.connect_to_server()))

        sleeper = await visit()
        is_awake.set()
        await sleeper.page.route_web_socket(re.compile("/ws"), carry)
        await sleeper.page.goto(link)
        await flood(server, cup, 128)
        await sleeper.press("Join")
        name = await name_of(sleeper)
        await flood(server, cup, 127)
        [child] = [player for player in cup.view.players if player.name == name]

        # Asleep in the very middle of the flood, it is the one to go.
        is_awake.clear()
        await sleeper.page.context.set_offline(True)
        for end in lines[-1]:
            await end.close()
        await cup.until(lambda: not any(player.connected for player in cup.view.players))
        await flood(server, cup, 1)
        await cup.until(lambda: child.id not in [player.id for player in cup.view.players])
        is_awake.set()
        await sleeper.page.context.set_offline(False)
        await cup.until(lambda: any(p.connected and p.id > 257 for p in cup.view.players))
        assert await name_of(sleeper) == name

        _, late = await join(visit, link)
        teacher = await visit(f"{link}#key={cup.key}", viewport=PROJECTOR)
        await teacher.sees("The tournament is full")
        await teacher.press("Remove several")
        await teacher.dialog.get_by_role("switch", name="Locked").click()
        await teacher.press("Choose all who are away", "Remove 254", "Remove")
        await cup.until(lambda: len(cup.view.players) == 2)
        assert [player.name for player in cup.view.players] == [name, late]
        assert (cup.view.players[0].face, cup.view.settings["locked"]) == (child.face, True)


async def test_a_child_who_was_crowded_out_while_away_is_told_at_the_door(server, visit):
    async with wartable.create_tournament(server=server.url, settings={"given_names": True}) as cup:
        link = f"{server.url}?tournament={cup.view.code}"
        await flood(server, cup, 128)
        child, _ = await join(visit, link)
        await child.page.goto("about:blank")
        await flood(server, cup, 127)
        await cup.until(lambda: [player.connected for player in cup.view.players] == [False] * 256)
        await flood(server, cup, 1)
        await child.page.goto(link)
        await child.sees("you lost your place")
        await child.press("Join")
        await name_of(child)

        # Once they are dealt in, nobody makes way.
        await cup.next_round()
        late = await visit(link)
        await late.press("Join")
        await late.sees("This tournament is full")
        async with late.page.expect_websocket(lambda line: cup.view.code in line.url):
            await late.press("Try again")
