"""A page whose files do not arrive: the server has been upgraded, or the network lies."""

import re

import pytest
from playwright.async_api import expect

from tests.support.chromium import INSECURE_HOST

pytestmark = pytest.mark.asyncio(loop_scope="session")

EXPECTED = "status of (404|50.)|MIME type|integrity"
NOT_ARRIVED = "Part of the game has not arrived"
INSTALL = """async () => {
    const { installing } = await navigator.serviceWorker.register("sw.js?language=en");
    while (!["activated", "redundant"].includes(installing.state))
        await new Promise((changed) => (installing.onstatechange = changed));
    return [installing.state, (await caches.keys()).length];
}"""


def on_plain_http(url):
    return url.replace("127.0.0.1", INSECURE_HOST)


async def arrive(visit, url, **options):
    """Gives the person, and a list that grows with each page that they load."""
    person, loads = await visit(**options), []
    person.expected_errors = EXPECTED
    person.page.on("request", lambda asked: asked.is_navigation_request() and loads.append(asked))
    await person.page.goto(url)
    return person, loads


async def test_after_an_upgrade_what_was_tapped_opens_and_what_was_typed_is_there(site, visit):
    ada, loads = await arrive(visit, on_plain_http(site.url))
    await ada.page.locator(".code-input").fill("ABC")
    site.upgrade()
    site.is_up = False
    await ada.press("How to play")
    await ada.sees("be reached")
    site.is_up = True
    await ada.press("How to play")
    await expect(ada.dialog.locator(".ladder")).to_be_visible()
    await expect(ada.page.locator(".code-input")).to_have_value("ABC")
    assert len(loads) == 2


async def test_after_an_upgrade_a_language_that_the_worker_lacks_is_taken_up(site, visit):
    ada, loads = await arrive(visit, site.url)
    await ada.page.evaluate(INSTALL)
    await ada.press("Settings", "Language")
    await ada.sees("Deutsch")
    site.upgrade()
    await ada.press("Deutsch")
    await ada.sees("Tischfarbe")
    assert len(loads) == 2


async def test_after_an_upgrade_a_tournament_is_still_organised(server, visit):
    ada, loads = await arrive(visit, server.url)
    await ada.page.route(
        re.compile(r"/tournament-screen-\w+\.js"), lambda route: route.fulfill(status=404), times=1
    )
    await ada.page.get_by_role("button", name="tournament").click()
    await ada.page.wait_for_url("**/?tournament=*")
    assert len(loads) == 2


@pytest.mark.parametrize("file", [r"/how-to-play-\w+\.js", r"how-to-play-\w+\.css"])
async def test_a_filtered_part_is_owned_up_to_and_not_left_in_the_cache(site, visit, file):
    site.filtered = file
    ada, loads = await arrive(visit, on_plain_http(site.url))
    await ada.press("How to play")
    await ada.sees(NOT_ARRIVED)
    assert len(loads) == 1
    site.filtered = None
    await ada.press("How to play")
    await expect(ada.dialog.locator(".ladder")).to_have_css("display", "flex")


@pytest.mark.parametrize("file", ["/chunk-", "/styles-"])
async def test_a_filtered_first_file_is_not_left_in_the_cache(site, visit, file):
    site.filtered = file
    ada, _ = await arrive(visit, on_plain_http(site.url))
    site.filtered = None
    await expect(ada.page.locator(".doors .primary")).to_have_css("cursor", "pointer")


async def test_a_part_that_never_runs_renews_the_page_only_once(server, visit, gather):
    (wire,) = await gather(server, "Ada")
    bo, loads = await arrive(visit, server.url)
    await bo.page.route(
        re.compile(r"/lobby-\w+\.js"),
        lambda route: route.fulfill(body="<html>", content_type="text/javascript"),
    )
    await bo.page.goto(f"{server.url}?room={wire.code}")
    await bo.sees(NOT_ARRIVED)
    assert len(loads) == 3


async def test_the_worker_keeps_nothing_until_every_file_is_true(site, visit):
    ada, _ = await arrive(visit, site.url)
    for site.filtered in ("index.html", r"/settings-\w+\.js"):
        assert await ada.page.evaluate(INSTALL) == ["redundant", 0]
    site.filtered = None
    assert await ada.page.evaluate(INSTALL) == ["activated", 1]
    site.is_up = False
    await ada.page.reload()
    await ada.press("Settings")
    await ada.sees("Table colour")


async def test_a_false_file_that_an_earlier_version_kept_is_passed_over(site, visit):
    poison = """async () => {
        const cache = await caches.open(`wartable ${location.href} earlier`);
        const page = new Response("<p>Blocked", { headers: { "Content-Type": "text/html" } });
        await cache.put(document.querySelector("link[href*=messages-]").href, page);
    }"""
    ada, loads = await arrive(visit, site.url)
    await ada.page.evaluate(poison)
    await ada.page.evaluate(INSTALL)
    await ada.page.reload()
    await expect(ada.button("Play Walter")).to_be_visible()
    assert len(loads) == 2
