"""The teacher's side of a class: its list, its levels and a lesson."""

import json

import pytest
from playwright.async_api import expect

from tests.support.auditing import audit
from tests.support.launching import get
from tests.support.wire import Wire

pytestmark = pytest.mark.asyncio(loop_scope="session")

LAPTOP = {"width": 1366, "height": 768}


async def test_a_teacher_lists_her_class_and_runs_a_lesson(server, visit):
    teacher = await visit(server.url, viewport=LAPTOP)
    page, children = teacher.page, teacher.page.locator(".listed-child")
    ada = children.filter(has_text="Ada Lovelace")
    await teacher.press("Class or tournament", "Make a class", "Add children")
    others = "".join(f"\n{number}\tTest\tPupil {number}" for number in range(2, 33))
    await page.get_by_label("Paste or type").fill(f"No\tSurname\tName\n1\tLovelace\tAda{others}")
    await expect(page.locator(".names-read li").first).to_have_text("Ada Lovelace")
    await teacher.press("Add 32 children")
    await expect(children).to_have_count(32)

    await page.get_by_role("checkbox", name="Ada Lovelace").check()
    await teacher.press("Set a level")
    await expect(teacher.dialog.get_by_role("radio", name="Bedtime")).to_have_count(0)
    await teacher.dialog.get_by_role("radio", name="Times tables").click()
    await teacher.press("Close")
    await ada.get_by_role("button").click()
    await teacher.press("Remove")
    await expect(children).to_have_count(31)
    await teacher.press("Undo")
    await expect(children.filter(has_text="Times tables")).to_contain_text(["Ada Lovelace"])

    await teacher.press("Start a lesson")
    await expect(page.get_by_role("heading", name="15 minutes left")).to_be_visible()
    await expect(ada).to_contain_text("Not here")
    await teacher.press("Projector")
    link = await page.get_by_role("link", name="Open it in a new tab").get_attribute("href")
    code, word = link.partition("?watch=")[2].split("&word=")
    tablet = await Wire.open(server.ws_url)
    await tablet.do("take_place", tournament=code, word=word, player=1, key="a" * 32)
    await teacher.press("Show it on this screen")
    await page.reload()
    await expect(teacher.button("Back to the teacher\u2019s screen")).to_be_visible()
    await expect(page.locator("body")).not_to_contain_text("Times tables")
    await teacher.press("Back to the teacher\u2019s screen")

    await tablet.drop()
    await expect(page.locator(".listed-child[data-state=stuck]")).to_contain_text(["away"])
    await audit(teacher)
    await ada.get_by_role("button").click()
    await teacher.press("Free the place", "Free the place")
    await expect(ada).to_contain_text("Not here")
    await teacher.press("End the lesson", "End the lesson")
    await expect(teacher.button("Start a lesson")).to_be_visible()

    await ada.get_by_role("button").click()
    await teacher.press("Erase")
    await expect(teacher.dialog.last).to_contain_text("every answer")
    await teacher.press("Erase")
    await expect(children).to_have_count(31)
    await expect(teacher.button("Removed children")).to_have_count(0)

    await teacher.press("Add children")
    await teacher.dialog.get_by_role("radio", name="Given names").check()
    await teacher.dialog.get_by_label("How many").select_option("2")
    await teacher.press("Add 2 children")
    await expect(children).to_have_count(33)
    await children.first.get_by_role("button").click()
    await teacher.dialog.get_by_role("textbox").fill("Zoe")
    await teacher.press("Rename")
    await expect(children.last).to_contain_text("Zoe")
    await teacher.press("More", "Erase the class", "Erase the class")
    await expect(page.get_by_role("heading", name="This class is no longer here")).to_be_visible()


async def test_a_teacher_is_warned_while_the_public_link_is_nearly_full(server, visit):
    teacher = await visit(clock=True)
    tunnel = {"tunnel_crowded": False}

    async def with_tunnel(route):
        await route.fulfill(json=json.loads(get(server.url + "api/info")) | tunnel)

    await teacher.page.route("**/api/info", with_tunnel)
    await teacher.page.goto(server.url)
    await teacher.press("Class or tournament", "Make a class")
    await expect(teacher.button("Add children")).to_be_visible()
    warning = teacher.page.get_by_text("The public link is nearly full")
    await expect(warning).to_have_count(0)
    tunnel["tunnel_crowded"] = True
    await teacher.wait_through(10_000)
    await expect(warning).to_be_visible()
