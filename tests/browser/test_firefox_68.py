"""Whole games in a real browser of 2019. `SCREENSHOTS=folder` saves pictures of them."""

import os
import re
from pathlib import Path

import pytest

from tests.support.browsing import deal
from tests.support.deals import peaceful_for
from tests.support.old_firefox import launch_old_firefox
from tests.support.wire import play_step

PHONE, TABLET, TV = (390, 760), (1024, 700), (1280, 720)
CARDS_ASKED = """[...document.querySelectorAll(".equation .card")].map(
  (card) => card.getAttribute("aria-label"))"""


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with launch_old_firefox(tmp_path_factory.mktemp("firefox")) as firefox:
        yield firefox


@pytest.fixture
def firefox(running):
    yield running
    assert running.errors == []


def at(host, server):
    """Each name is a device of its own, with its own storage, on plain http."""
    return server.url.replace("127.0.0.1", f"{host}.test")


def picture(firefox, name):
    if folder := os.environ.get("SCREENSHOTS"):
        Path(folder).mkdir(parents=True, exist_ok=True)
        firefox.screenshot(Path(folder, f"{name}.png"))


def finish_now(firefox):
    firefox.press("Settings", "Finish now")
    firefox.sees("Not now")
    firefox.press("Finish now")
    firefox.sees("Past games")


def test_a_game_against_walter(server, firefox):
    firefox.resize(*PHONE)
    firefox.open(server.url)
    firefox.sees("Play Walter")
    picture(firefox, "home")
    firefox.press("Play Walter")
    firefox.sees("Tap to flip!")
    picture(firefox, "walter-dealt")
    firefox.press("Flip your card")
    firefox.until(lambda: "Walter: " in firefox.evaluate("document.body.textContent"), "a battle")
    picture(firefox, "walter-battle")
    firefox.press("Auto play")
    finish_now(firefox)
    picture(firefox, "walter-results")
    firefox.press("Check this deal")
    firefox.sees("This deal was fair")
    picture(firefox, "walter-check")


async def test_a_game_with_friends(server, firefox, connect):
    ben, cleo = await connect(server), await connect(server)
    await ben.create("Ben", rules={"battle_limit": 1})
    await cleo.join(ben.code, "Cleo")
    firefox.resize(*PHONE)
    firefox.open(f"{at('ada', server)}?room={ben.code}")
    firefox.sees("Take a seat")
    firefox.fill("input:not([type])", "Zoë")
    picture(firefox, "friends-invite")
    firefox.press("Take a seat")
    await ben.until(lambda: [seat["name"] for seat in ben.room["seats"]][2:] == ["Zoë"])
    firefox.press("Share")
    firefox.until(lambda: firefox.evaluate("!!document.querySelector('dialog svg path')"), "a code")
    picture(firefox, "friends-share")
    firefox.keys("Escape")
    firefox.until(lambda: firefox.evaluate("!document.querySelector('dialog')"), "it to close")
    picture(firefox, "friends-lobby")

    await deal(server, ben, peaceful_for(1))
    await cleo.until(lambda: cleo.room["phase"] == "playing")
    firefox.sees("Tap to flip!")
    firefox.press("Flip your card")
    firefox.sees("Ben and Cleo")
    picture(firefox, "friends-waiting")
    await play_step(ben, cleo)
    firefox.sees("Past games")
    picture(firefox, "friends-results")
    firefox.press("Past games")
    firefox.until(lambda: firefox.evaluate("!!document.querySelector('dialog time')"), "a date")
    picture(firefox, "friends-past-games")


async def test_a_lesson(server, firefox, connect):
    wire = await connect(server)
    rules = {"mode": "quick", "pack": "numbers", "compare": "sum", "battle_limit": 2}
    await wire.do("create_tournament", key=wire.key, format="class", rules=rules)

    def view():
        return wire.of_type("tournament")[-1]["tournament"]

    code = (await wire.until(lambda: wire.of_type("tournament") and view()))["code"]
    teacher = f"{at('teacher', server)}?tournament={code}"
    firefox.resize(*TV)
    firefox.open(f"{teacher}#key={wire.key}")
    firefox.press("Add children")
    firefox.fill("textarea", "Class list\n1. Ada\n2. Émile\n3. 山田 花子")
    picture(firefox, "class-list")
    firefox.press("Add 3 children")
    firefox.sees("Émile")
    firefox.press("Start a lesson")
    word = (await wire.until(lambda: view()["lesson"]))["word"]
    firefox.sees("End the lesson")
    picture(firefox, "class-teacher")

    firefox.resize(*TABLET)
    firefox.open(f"{at('tablet', server)}?tournament={code}")
    firefox.sees("Tap the pictures")
    picture(firefox, "class-pictures")
    firefox.press(*word.title().split("-"), "Ada", "That\N{RIGHT SINGLE QUOTATION MARK}s me!")
    firefox.sees("Tap to flip!")
    firefox.press("Flip your cards")
    cards = firefox.until(lambda: firefox.evaluate(CARDS_ASKED), "a sum")
    picture(firefox, "class-sum")
    firefox.keys(*str(sum(int(re.search(r"\d+", card)[0]) for card in cards)), "Enter")
    firefox.until(lambda: not firefox.evaluate(CARDS_ASKED), "the answer to be taken")

    firefox.resize(*TV)
    firefox.open(teacher)
    firefox.sees("1 of 1")
    firefox.press("End the lesson")
    firefox.sees("Not now")
    firefox.press("End the lesson", "Report")
    firefox.sees("By day")
    picture(firefox, "class-report")


def test_other_languages(server, firefox):
    firefox.resize(*PHONE)
    firefox.open(at("abroad", server))
    firefox.sees("Play Walter")
    assert firefox.evaluate('new window.Intl.Locale("zh-CN").maximize().script') == "Hans"
    assert firefox.evaluate('new window.Intl.ListFormat("pt-BR").format(["a", "b"])') == "a e b"
    firefox.press("Language", "العربية")
    firefox.until(lambda: firefox.evaluate("document.dir") == "rtl", "Arabic")
    picture(firefox, "home-arabic")
    # The other direction's sheet has rules with :has() too, such as the one for this grid.
    firefox.press("اللعب مع الأصدقاء")
    layout = "[...document.querySelectorAll('.invite')].map((one) => getComputedStyle(one).display)"
    firefox.until(lambda: firefox.evaluate(layout) == ["grid"], "the QR code beside Share")
