"""The page wherever it is served from, and what it costs to load."""

import asyncio
import gzip
import re

import pytest
from playwright.async_api import expect

from tests.support.auditing import REMEMBER_TEXT
from tests.support.browsing import deal, seat_link
from tests.support.chromium import INSECURE_HOST
from tests.support.deals import peaceful_for
from tests.support.node import ROOT
from tests.support.proxy import Proxy
from tests.support.reverse_proxies import Nginx
from tests.support.tour import press

pytestmark = pytest.mark.asyncio(loop_scope="session")

ASSETS = ROOT / "client/wartable_client/web/assets"
FIRST_LOAD_BUDGET_BYTES = 120_000
FIRST_LOAD_REQUESTS = 12


async def shared_link(person):
    await person.press("Share")
    await expect(person.dialog.get_by_role("img").locator("path")).to_be_visible()
    link = await person.dialog.get_by_label("Link").input_value()
    await person.press("Copy link")
    await person.sees("Link copied")
    await person.press("Close")
    return link


async def test_everything_works_on_plain_http_behind_a_proxy_under_a_sub_path(
    start_server, visit, tmp_path
):
    server = start_server("--trusted-proxy", "127.0.0.1")
    with Nginx.under("/games/war/", tmp_path / "nginx", server) as proxy:
        url = proxy.url.replace("127.0.0.1", INSECURE_HOST)
        ada, dialled = await visit(url), []
        ada.page.on("websocket", lambda socket: dialled.append(socket.url.rpartition("/")[2]))
        assert await ada.page.evaluate("[isSecureContext, 'subtle' in crypto]") == [False, False]
        await ada.press("Play with friends")
        assert await shared_link(ada) == f"{url}?room={await ada.code()}"
        await ada.press("Add Walter", "Deal")
        await ada.flip()
        await ada.press("Auto play", "Settings", "Finish now", "Finish now")
        await ada.press("Check this deal")
        await ada.sees("This deal was fair")
        assert dialled == ["ws", f"ws?room={await ada.code()}"], "it follows its room's hint"

        copy = await ada.page.evaluate("""async () => {
            await fetch("api/seats/backup", {method: "PUT", body: "Zoë"});
            return [await (await fetch("api/seats/backup")).text(), document.cookie];
        }""")
        [cookie] = await ada.page.context.cookies()
        assert (copy, cookie["path"]) == (["Zoë", ""], "/games/war/api/seats")
        await ada.page.close()


async def test_invites_never_say_localhost(server, start_server, visit, gather):
    ada = await visit(server.url)
    await ada.press("Play with friends")
    await ada.sees("Only this machine can reach this server")
    await ada.sees("--host 0.0.0.0")
    await expect(ada.button("Share")).to_have_count(0)

    public = start_server("--public-url", f"https://{INSECURE_HOST}/war/")
    (wire,) = await gather(public, "Ada")
    await ada.page.goto(seat_link(public.url, wire))
    assert await shared_link(ada) == f"https://{INSECURE_HOST}/war/?room={wire.code}"


async def test_the_first_load_is_small_in_the_heaviest_language_and_the_second_free(server, visit):
    heaviest = max(
        ASSETS.glob("messages-*.js"), key=lambda file: len(gzip.compress(file.read_bytes()))
    )
    ada = await visit(locale=re.fullmatch(r"messages-(.+)-\w+", heaviest.stem)[1])
    await ada.page.add_init_script(REMEMBER_TEXT)
    requests = []
    ada.page.on("request", lambda request: requests.append(request))
    await ada.page.goto(server.url, wait_until="networkidle")
    await press(ada, "home.playWalter")
    await expect(ada.page.locator(".seat")).to_have_count(2)
    await ada.page.wait_for_load_state("networkidle")
    assert not re.search("Play|Flip", await ada.page.evaluate("everShown"))
    assert all(request.url.startswith(server.url) for request in requests)
    names = [request.url.rpartition("/")[2] for request in requests]
    assert [name for name in names if name.startswith("messages-")] == [heaviest.name]
    sizes = [await request.sizes() for request in requests]
    total = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    print(f"{heaviest.name}: {total} bytes in {len(sizes)} responses, headers included")
    assert total <= FIRST_LOAD_BUDGET_BYTES
    assert len(requests) <= FIRST_LOAD_REQUESTS, names

    again = await visit(beside=ada)
    requests.clear()
    again.page.on("request", lambda request: requests.append(request))
    await again.page.goto(server.url, wait_until="networkidle")
    files = [request for request in requests if "/api/" not in request.url]
    assert len(files) > 1
    fetched = [file.url for file in files if (await file.sizes())["responseBodySize"] > 0]
    assert fetched == []


async def test_an_invites_one_socket_opens_before_the_script_has_come(server, visit, gather):
    (wire,) = await gather(server, "Ada")
    bo, sockets, script = await visit(), [], asyncio.Future()
    bo.page.on("websocket", lambda socket: sockets.append(socket))
    await bo.page.route("**/chunk-*.js", lambda route: script.set_result(route), times=1)
    await bo.page.goto(f"{server.url}?room={wire.code}", wait_until="commit")
    await bo.page.evaluate("""async () => {
        while (self.wartableEarly?.socket?.readyState !== WebSocket.OPEN)
            await new Promise((resolve) => setTimeout(resolve, 20));
    }""")
    await (await script).continue_()
    await expect(bo.button("Take a seat")).to_be_visible()
    assert len(sockets) == 1


async def test_nothing_goes_ahead_of_an_invite(server, visit, gather):
    """The browser is idle all the while, as it is on a slow line."""
    (wire,) = await gather(server, "Ada")
    bo, requests = await visit(idles=True), []
    await bo.page.add_init_script("requestIdleCallback = (work) => work()")
    bo.page.on("request", lambda request: requests.append(request))
    with Proxy(server.port) as proxy:
        socket = proxy.hold_request(b"GET /ws")
        await bo.page.goto(f"{proxy.url_for(server.url)}?room={wire.code}")
        await bo.page.wait_for_load_state("networkidle")
        before, names = [*requests], [request.url.rpartition("/")[2] for request in requests]
        assert len(before) <= FIRST_LOAD_REQUESTS, names
        sizes = [await request.sizes() for request in before]
        total = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
        assert total <= FIRST_LOAD_BUDGET_BYTES
        assert not await bo.page.evaluate("navigator.serviceWorker.getRegistration()")

        # The lobby has come while the socket was opening, so it needs no other file.
        await bo.page.route("**/assets/*", lambda route: None)
        socket.released.set()
        await expect(bo.button("Take a seat")).to_be_visible()
        await bo.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        await bo.page.close()


async def test_the_preview_image_and_icons_exist(server, visit):
    page = (await visit(server.url)).page
    head = await page.locator("head").inner_html()
    manifest = await (await page.request.get(server.url + "manifest.webmanifest")).text()
    pictures = set(re.findall(r"art/[\w-]+\.(?:png|jpg|svg)", head + manifest))
    assert "art/preview.jpg" in pictures
    for picture in pictures:
        await expect(await page.request.get(server.url + picture)).to_be_ok()


async def test_a_proxy_that_drops_the_upgrade_still_carries_a_game(server, visit, tmp_path):
    no_upgrade = {"proxy_set_header Upgrade $http_upgrade;": ""}
    with Nginx(tmp_path / "nginx", server, edits=no_upgrade) as proxy:
        ada = await visit(proxy.url)
        await ada.press("Play Walter")
        await ada.flip()
        await ada.sees("Walter: ")
        await ada.page.close()


@pytest.mark.parametrize("file", ["chunk-*.js", "styles-*.css"])
async def test_a_file_that_fails_is_tried_again_and_then_owned_up_to(server, visit, file):
    failures = 4

    async def fail_at_first(route):
        nonlocal failures
        failures -= 1
        await (route.abort() if failures >= 0 else route.continue_())

    ada = await visit()
    await ada.page.route(f"**/{file}", fail_at_first)
    await ada.page.goto(server.url)
    while failures > 1:
        await ada.page.wait_for_event("load")
    await ada.sees("Part of the game has not arrived")
    await ada.page.get_by_role("link", name="try again").click()
    await expect(ada.button("Play Walter")).to_be_visible()
    await expect(ada.page.get_by_text("has not arrived")).to_be_hidden()


async def test_a_tab_plays_on_through_an_upgrade_and_takes_it_up_between_games(
    server, visit, gather
):
    async def of_another_version(route):
        response = await route.fetch(method="GET")
        await route.fulfill(response=response, json=await response.json() | {"page": "newer"})

    (wire,) = await gather(server, "Ada", walters=1, settings={"pace_ms": 0})
    await deal(server, wire, peaceful_for(2))
    with Proxy(server.port) as proxy:
        ada = await visit(seat_link(proxy.url_for(server.url), wire))
        await ada.sees_battle(1)
        loads = []
        ada.page.on("load", lambda page: loads.append(page))
        await ada.page.route("**/api/info", of_another_version)
        async with ada.page.expect_response(lambda response: response.request.method == "GET"):
            proxy.cut()
        await ada.flip()
        await ada.sees_battle(2)
        assert loads == []

        async with ada.page.expect_event("load"):
            await wire.do("finish")
        await ada.press("Rematch")
        await ada.sees_battle(1)
        assert len(loads) == 1
