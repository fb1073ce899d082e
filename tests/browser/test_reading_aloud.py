import json
import re
from itertools import islice

import pytest
from playwright.async_api import expect

from tests.support.browsing import deal, opens_with_one_war, seat_link
from tests.support.deals import peaceful_for, steps_of

pytestmark = pytest.mark.asyncio(loop_scope="session")

# The tests' browser has no voices, so this stands in for them and writes down what it is given.
VOICES = """
window.SpeechSynthesisUtterance = function (text) { this.text = text; };
window.spoken = [];
window.isSlow = false;
Object.assign(speechSynthesis, {
  getVoices: () => %s,
  cancel: () => write("(cut)"),
  speak(utterance) {
    if (utterance.text.trim()) write(utterance.text);
    window.lastUtterance = utterance;
    window.lastVoice = utterance.voice.lang;
    if (!isSlow) setTimeout(() => utterance.onend());
  },
});
function write(text) {
  spoken.push(text);
  document.documentElement.dataset.spoken = spoken.join("|");
}
"""
NAMES = ["Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten"]
RANKS = dict(zip("23456789TJQKA", [*NAMES, "Jack", "Queen", "King", "Ace"], strict=True))


def opens_with_a_war_then_peace(game):
    later = islice(steps_of(game), 1, 4)
    return opens_with_one_war(0, 1)(game) and not any(after.table for after, _ in later)


async def with_voice(visit, url, **voice):
    person = await visit()
    await person.page.add_init_script(VOICES % json.dumps([{"lang": "en-GB", **voice}]))
    await person.page.goto(url)
    await person.press("Settings")
    await expect(person.dialog.get_by_label("Sound")).to_be_visible()
    return person


async def test_the_game_is_read_aloud_and_the_voice_never_falls_behind(server, visit, gather):
    ada = await with_voice(visit, server.url, localService=False)
    await expect(ada.dialog.get_by_label("Read aloud")).to_have_count(0)

    (wire,) = await gather(server, "Mia", walters=1, settings={"pace_ms": 0})
    mia = await with_voice(visit, seat_link(server.url, wire), localService=True)
    await mia.dialog.get_by_label("Read aloud").check()
    await mia.press("Close")
    said = []

    async def hears(*lines):
        said.extend(lines)
        await expect(mia.page.locator("html")).to_have_attribute("data-spoken", "|".join(said))

    async def flip():
        step = wire.game["step"]
        await mia.flip()
        await wire.until(lambda: wire.game["step"] > step)
        ranks = [RANKS[play["card"][0]] for play in wire.events("revealed")[-1]["cards"]]
        return f"{ranks[0]} and {ranks[1]}."

    await hears("I will read the game to you.")
    await deal(server, wire, opens_with_a_war_then_peace)
    await hears("Your turn.")
    await hears(await flip(), "War!", "Your turn.")
    cards = await flip()
    taker = ["Mia", "Walter"][wire.events("taken")[-1]["seat"]]
    await hears(cards, f"{taker} takes them.", "Your turn.")

    await mia.page.evaluate("isSlow = true")
    await hears(await flip())
    taker = ["Mia", "Walter"][wire.events("taken")[-1]["seat"]]
    cards = await flip()
    await hears("(cut)", f"{taker} takes them.")
    await expect(mia.status).to_contain_text("Tap")
    await hears()
    await mia.page.evaluate("lastUtterance.onend()")
    await hears(cards)
    await mia.press("Home")
    await hears("(cut)")


async def test_it_is_read_in_the_language_of_the_page(server, visit):
    voices = [{"lang": lang, "localService": True} for lang in ("en-GB", "es-ES")]
    ana = await visit(locale="es-MX")
    await ana.page.add_init_script(VOICES % json.dumps(voices))
    await ana.page.add_init_script(
        """localStorage["wartable.preferences"] = '{"readAloud":true}'"""
    )
    await ana.page.goto(server.url)
    await ana.press("Jugar con Walter")
    await expect(ana.page.locator("html")).to_have_attribute("data-spoken", "Te toca.")
    assert await ana.page.evaluate("lastVoice") == "es-ES"


async def test_a_game_that_plays_itself_never_cuts_the_takers_name(server, visit, gather):
    (wire,) = await gather(server, "Mia", walters=1, rules={"battle_limit": 9})
    mia = await with_voice(visit, seat_link(server.url, wire), localService=True)
    await mia.dialog.get_by_label("Read aloud").check()
    await mia.press("Close")
    await deal(server, wire, peaceful_for(9))
    html = mia.page.locator("html")
    await expect(html).to_have_attribute("data-spoken", re.compile("Your turn"))
    await mia.page.evaluate("spoken = []; isSlow = true")
    await wire.do("auto", on=True)
    await mia.sees("Battle 3 / 9")
    taker = ["Mia", "Walter"][wire.events("taken")[0]["seat"]]
    assert (await mia.page.evaluate("spoken"))[:2] == [taker]
