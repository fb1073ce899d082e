"""A walk through the main screens of the page, in whatever language it is showing."""

from playwright.async_api import expect

import wartable_client as wartable
from tests.support.browsing import deal, opens_with_one_war, seat_link
from tests.support.chromium import INSECURE_HOST

SMALL_PHONE = {"width": 320, "height": 568}
PROJECTOR = {"width": 1280, "height": 720}

_MESSAGE = """async ([id, values]) => {
  const { href } = document.querySelector("link[href*=messages-]");
  const { parts } = await import(href);
  for (const path of [href, ...Object.values(parts)]) {
    const messages = (await import(new URL(path, location.href))).default;
    if (id in messages) return messages[id](values);
  }
  throw new Error(`There is no message "${id}".`);
}"""


async def message(person, message_id, **values):
    """In the language that this page began with."""
    return await person.page.evaluate(_MESSAGE, [message_id, values])


async def press(person, *message_ids):
    for message_id in message_ids:
        await person.press(await message(person, message_id))


async def unfold(person):
    await expect(person.dialog.locator("details").first).to_be_attached()
    await person.dialog.locator("details").evaluate_all("all => all.map(one => one.open = true)")


async def tour_a_room(server, open_page, gather):
    """Yields each screen's name with the person who is looking at it."""
    url = server.url.replace("127.0.0.1", INSECURE_HOST)
    ada = await open_page(url, SMALL_PHONE)
    await expect(ada.page.locator(".doors")).to_be_visible()
    yield "home", ada
    await press(ada, "book.title")
    await unfold(ada)
    yield "rules", ada
    await press(ada, "common.close", "settings.title")
    await unfold(ada)
    yield "settings", ada
    await press(ada, "language.title")
    yield "languages", ada

    host, other = await gather(server, "Brave Fox", "Merry Owl", walters=1)
    await ada.page.goto(f"{url}?room={host.code}")
    await expect(ada.page.locator(".guests .name")).to_have_count(3)
    yield "invited", ada
    await ada.page.goto(seat_link(url, host))
    await expect(ada.page.locator(".estimate")).not_to_be_empty()
    yield "lobby", ada

    await deal(server, host, opens_with_one_war(0, 1))
    for wire in (host, other):
        await wire.do("flip", step=1)
    await expect(ada.status).to_have_text(await message(ada, "table.tapForWar"))
    yield "war", ada
    await host.do("finish")
    for wire in (host, other):
        await wire.do("flip", step=2)
    await expect(ada.page.locator(".chart .avatar")).to_have_count(3)
    yield "results", ada
    await press(ada, "score.pastGames")
    await expect(ada.dialog.locator("time").first).to_be_visible()
    yield "past games", ada
    await press(ada, "common.close", "results.check")
    await ada.sees(await message(ada, "check.limits"))
    yield "check", ada


async def tour_a_tournament(server, open_page):
    url = server.url.replace("127.0.0.1", INSECURE_HOST)
    teacher = await open_page(url, PROJECTOR)
    await press(teacher, "tournament.door")
    await teacher.page.wait_for_url("**/?tournament=*")
    code = teacher.page.url.rpartition("=")[2]
    pupil = await open_page(teacher.page.url, SMALL_PHONE)
    await expect(pupil.page.locator(".door")).to_be_visible()
    yield "door", pupil
    await press(pupil, "tournament.join")
    async with wartable.join_tournament(code, server=server.url):
        await teacher.sees(await message(teacher, "tournament.playerCount", count=2))
        yield "gathering", teacher
        yield "waiting", pupil
        await press(teacher, "tournament.start")
        await expect(teacher.page.locator(".tile")).to_have_count(1)
        yield "tables", teacher
        await press(teacher, "tournament.endRound", "tournament.endRound")
        await expect(pupil.page.locator(".last-game")).to_be_visible()
        yield "between", pupil
        yield "standings", teacher
        await press(teacher, "tournament.more", "tournament.finish", "tournament.finish")
        await expect(teacher.page.locator(".finale")).to_be_visible()
        await pupil.sees(await message(pupil, "tournament.over"))
        yield "podium", teacher
        yield "place", pupil
