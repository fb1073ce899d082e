"""A seat outlasts a year, a server with the wrong store, and a server that has gone."""

import time

import pytest
from playwright.async_api import expect

from tests.support.auditing import audit
from tests.support.browsing import ONE_BATTLE, play_a_game, seat_link
from tests.support.wire import Wire
from tests.support.wrong_clock import ServerWithWrongClock

pytestmark = pytest.mark.asyncio(loop_scope="session")

DAY_S = 24 * 60 * 60
YEAR_S = 366 * DAY_S


def key_of(code):
    return f"wartable:room:{{{code}}}"


def restart_on(server, redis):
    server.terminate()
    server.redis_url = redis.url
    server.start()


async def test_a_table_is_found_whole_after_a_year(
    start_server, run, tmp_path, redis, visit, gather
):
    server = start_server()
    host, seat = await gather(server, "Grandma", "Mia", rules=ONE_BATTLE["rules"])
    mia = await visit(seat_link(server.url, seat))
    await mia.sees("Waiting for Grandma to deal")
    await play_a_game(server, 1, host, seat)
    await mia.sees("Mia wins!")
    mia, last_year = await visit(beside=mia), mia
    await last_year.page.close()
    server.terminate()
    # Redis keeps its own time, so it is asked how long it will keep the table.
    assert redis.client.ttl(key_of(host.code)) > YEAR_S

    later = run(
        ServerWithWrongClock(tmp_path / "later", redis.url, ahead_s=YEAR_S, port=server.port)
    )
    assert later.measured_ahead_s() > YEAR_S - 60
    await mia.page.clock.set_system_time(time.time() + YEAR_S)
    await mia.page.goto(later.url)
    table = mia.page.get_by_role("button", name="Grandma and Mia")
    await expect(table.get_by_role("img")).to_have_text(["0", "1"])
    await table.click()
    await mia.sees("Mia leads, with 1 win")
    await mia.press("Past games")
    await mia.sees("Game 1: Mia wins!")
    grandma = await Wire.open(later.ws_url)
    await grandma.resume(host.code, host.key)
    assert grandma.room["owner"] == grandma.seat
    assert [(each["name"], each["total"]) for each in grandma.room["seats"]] == [
        ("Grandma", 0),
        ("Mia", 1),
    ]
    await grandma.drop()


async def test_every_seat_is_there_after_a_start_on_an_empty_store(
    start_server, redis, own_redis, visit, gather
):
    server = start_server("--limits", "off")
    host, seat = await gather(server, "Ada", "Ben")
    ada, ben = [await visit(seat_link(server.url, wire)) for wire in (host, seat)]
    teacher = await visit(server.url)
    await teacher.press("Class or tournament")
    await teacher.page.wait_for_url("**/?tournament=*")
    await ben.sees("Waiting for Ada to deal")
    tv = await visit(f"{server.url}?watch={host.code}")
    await tv.sees("Waiting for Ada to deal")

    restart_on(server, own_redis)
    await ada.sees("This server does not know your table")
    await tv.sees("This server does not know your table")
    await audit(ada)
    await teacher.sees("find that tournament")
    await teacher.page.reload()
    await teacher.sees("find that tournament")
    await ben.press("Home")
    await ben.sees("Not found on this server")
    await ben.page.clock.set_system_time(time.time() + 8 * DAY_S)
    async with ben.page.expect_response("**/api/seats/backup"):
        await ben.page.reload()
    await expect(ben.button("Play Walter")).to_be_visible()
    await expect(ben.page.get_by_text("Your tables")).to_have_count(0)
    await ben.page.evaluate("localStorage.clear()")

    restart_on(server, redis)
    await expect(ada.button("Deal")).to_be_visible()
    await expect(teacher.page.locator(".interlude")).to_have_count(0)
    await expect(teacher.button("Start")).to_be_visible()
    await tv.press("Try again")
    await tv.sees("Waiting for Ada to deal")
    await ben.page.reload()
    await ben.page.get_by_role("button", name="Ada and Ben").click()
    await ben.sees("Waiting for Ada to deal")


async def test_a_seat_that_an_older_backup_lacks_is_called_lost_and_comes_back(
    start_server, redis, visit, gather
):
    server = start_server("--limits", "off")
    (host,) = await gather(server, "Ada")
    older = redis.client.dump(key_of(host.code))
    ben = await visit(f"{server.url}?room={host.code}")
    await ben.press("Take a seat")
    await ben.sees("Waiting for Ada to deal")

    server.terminate()
    newer = redis.client.dump(key_of(host.code))
    redis.client.restore(key_of(host.code), 0, older, replace=True)
    server.start()
    await ben.sees("The server has lost your place")
    await ben.press("Try again")
    await ben.sees("This table knows of no seat for you")

    server.terminate()
    redis.client.restore(key_of(host.code), 0, newer, replace=True)
    server.start()
    await ben.page.reload()
    await ben.sees("Your table")
    await expect(ben.page.locator(".guests li", has_text="You")).to_have_count(1)


async def test_a_page_whose_server_is_gone_says_that_the_link_may_have_changed(
    start_server, visit, gather
):
    server = start_server()
    (host,) = await gather(server, "Ada")
    ada = await visit(seat_link(server.url, host), clock=True)
    await ada.sees("Your table")
    server.kill()
    await expect(ada.health).to_have_text("Reconnecting…")
    await ada.page.clock.run_for(35_000)
    await expect(ada.health).to_contain_text("its link may have changed")
    await ada.press("Home")
    await ada.page.locator(".saved-table").click()
    await ada.sees("its link may have changed")
    await ada.page.context.set_offline(True)
    await ada.sees("Check your connection")
