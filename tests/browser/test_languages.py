"""Each person at a table has their own language, and none is left out or cut off."""

import re

import pytest
from playwright.async_api import expect

from tests.support.auditing import LAYOUT_FAULTS, REMEMBER_TEXT, UNREADABLE, audit
from tests.support.browsing import deal, opens_with_one_war, seat_link
from tests.support.chromium import INSECURE_HOST
from tests.support.node import run_node
from tests.support.reverse_proxies import Nginx
from tests.support.tour import SMALL_PHONE, tour_a_room, tour_a_tournament

pytestmark = pytest.mark.asyncio(loop_scope="session")

# What is read or heard, but for codes, addresses and the languages' own names.
WORDS_ON_SHOW = """() => {
  const copy = document.body.cloneNode(true);
  const exempt = ".code, .address, .late-code b, .languages, code, noscript, #too-old";
  for (const node of copy.querySelectorAll(exempt)) node.remove();
  const labels = [...copy.querySelectorAll("*")].flatMap((node) =>
    ["aria-label", "title", "placeholder"].map((name) => node.getAttribute(name)));
  const typed = [...document.querySelectorAll("input:not([type], [readonly])")];
  return [document.title, copy.textContent, ...labels, ...typed.map((box) => box.value)].join(" ");
}"""
# A month and the "and" of a list are the browser's words, and no catalogue's.
FORMATS_IN_CYRILLIC = """for (const name of ["ListFormat", "DateTimeFormat"])
  Intl[name] = class extends Intl[name] {
    constructor(_, options) { super("uk", options); }
  }"""


async def test_spanish_arabic_and_english_players_share_a_table(server, visit, gather):
    url = server.url.replace("127.0.0.1", INSECURE_HOST)
    (wire,) = await gather(server, "Brave Frog", rules={"face_down": 2})
    abuela = await visit(seat_link(url, wire), locale="es-419")
    await abuela.press("Compartir")
    invite = await abuela.dialog.get_by_label("Enlace").input_value()
    await abuela.press("Cerrar")
    assert invite == f"{url}?room={wire.code}&lang=es"

    salma, ben = await visit(invite, locale="ar-EG"), await visit(invite, locale="en-GB")
    preview = ben.page.locator("meta[property='og:title']")
    await expect(preview).to_have_attribute("content", "Únete a mi partida de Guerra")
    for person, label, name, button in [
        (salma, "اسمك", "سلمى", "الجلوس للعب"),
        (ben, "Your name", "Ben", "Take a seat"),
    ]:
        await person.page.get_by_label(label).fill(name)
        await person.press(button)
        await wire.until(lambda name=name: wire.room["seats"][-1]["name"] == name)
    await deal(server, wire, opens_with_one_war(0, 1))

    for person, lang, direction, frog, flip in [
        (abuela, "es", "ltr", "Rana Valiente", "Voltea tu carta"),
        (salma, "ar", "rtl", "الضفدع الشجاع", "قلب ورقتك"),
        (ben, "en", "ltr", "Brave Frog", "Flip your card"),
    ]:
        await expect(person.page.locator(f"html[lang={lang}][dir={direction}]")).to_be_attached()
        await expect(person.seat(frog)).to_be_visible()
        await expect(person.page.locator("[data-state=thinking].ours")).to_be_visible()
        await person.press(flip)
    for person, word in [(abuela, "¡Guerra!"), (salma, "حرب!"), (ben, "War!")]:
        await expect(person.page.locator(".war-stamp")).to_have_text(word)
    await expect(salma.heard).to_contain_text("\u2068Ben\u2069: ")
    await expect(salma.page.locator(".facts span").first).to_have_text("المعركة 1")
    assert await salma.page.evaluate(LAYOUT_FAULTS) == []
    await audit(salma)

    # Ben cannot read what he picks, and finds his way back by the pictures.
    await ben.press("Settings", "Language", "日本語")
    await expect(ben.page.locator(".war-stamp")).to_have_text("せんそう！")  # noqa: RUF001
    await ben.page.reload()
    await expect(ben.seat("ゆうかんなカエル")).to_be_visible()
    await expect(ben.page).to_have_title(re.compile("せんそう"))
    await expect(ben.page.locator("link[href='manifest-ja.webmanifest']")).to_be_attached()
    for icon in ("sliders", "globe"):
        await ben.page.locator(f"button:has(.icon-{icon})").click()
    await ben.press("English")
    await expect(ben.seat("Brave Frog")).to_be_visible()

    await abuela.page.evaluate(REMEMBER_TEXT)
    await abuela.page.emulate_media(reduced_motion="no-preference")
    await salma.press("قلب ورقتك")
    await abuela.press("Voltea tu carta")
    await expect(abuela.page.locator(".spoils")).to_be_attached()
    assert "GUE… RRA…" in await abuela.page.evaluate("everShown")


async def test_a_language_that_does_not_arrive_is_asked_for_again(server, visit):
    ada = await visit(locale="de")
    await ada.page.route("**/messages-de-*", lambda route: route.abort(), times=1)
    await ada.page.goto(server.url)
    await ada.press("Sprache")

    await ada.page.context.set_offline(True)
    await ada.press("Français")
    await ada.sees("Der Server ist nicht erreichbar")
    await ada.page.context.set_offline(False)
    await ada.press("Français")
    await ada.sees("La plus forte gagne")


async def test_a_part_brings_its_words_and_they_follow_the_language(server, visit):
    ada = await visit(server.url)
    await ada.press("Play Walter", "Settings")
    await ada.sees("Table colour")

    lost = re.compile("/settings-settings-de-|/api/|/healthz")
    await ada.page.route(lost, lambda route: route.abort())
    await ada.press("Language", "Deutsch")
    await ada.sees("be reached")
    await expect(ada.page.locator("html")).to_have_attribute("lang", "en")
    await ada.page.unroute(lost)
    await ada.press("Deutsch")
    await ada.sees("Tischfarbe")


async def test_a_parts_styles_that_fail_with_no_network_cost_only_that_tap(server, visit):
    ada = await visit(server.url)
    await expect(ada.button("How to play")).to_be_visible()
    await ada.page.evaluate("window.isSamePage = true")
    lost = re.compile(r"/rules-how-to-play-\w+\.css|/api/|/healthz")
    await ada.page.route(lost, lambda route: route.abort())
    await ada.press("How to play")
    await expect(ada.page.locator(".toast")).to_contain_text("be reached")
    await expect(ada.page.locator("html")).not_to_have_attribute("data-load", "failed")
    await ada.page.unroute(lost)
    await ada.press("How to play")
    await expect(ada.dialog.locator(".ladder")).to_have_css("display", "flex")
    assert await ada.page.evaluate("window.isSamePage")


async def test_longer_words_leave_no_english_and_nothing_clipped(server, visit, gather):
    pseudo = run_node("scripts/page/pseudo.mjs")

    async def open_page(url, viewport):
        person = await visit(viewport=viewport)
        await person.page.add_init_script(FORMATS_IN_CYRILLIC)
        await person.page.route(
            "**/messages-en-*",
            lambda route: route.fulfill(body=pseudo, content_type="text/javascript"),
        )
        await person.page.goto(url)
        return person

    faults = {}
    for tour in (tour_a_room(server, open_page, gather), tour_a_tournament(server, open_page)):
        async for screen, person in tour:
            english = re.findall("[A-Za-z]+", await person.page.evaluate(WORDS_ON_SHOW))
            if found := english + await person.page.evaluate(UNREADABLE):
                faults[screen] = found
    assert not faults, str(faults)


async def test_the_globe_is_wherever_a_link_lands(server, visit, gather):
    (waiting,) = await gather(server, "Ada")
    (playing,) = await gather(server, "Ben", walters=1)
    await playing.do("start")
    ada = await visit(locale="ar", viewport=SMALL_PHONE)
    for query, screen in [
        (f"room={waiting.code}", ".welcome"),
        (f"room={playing.code}", ".watching"),
        ("room=0", ".interlude:not(.entering)"),
    ]:
        await ada.page.goto(f"{server.url}?{query}")
        await expect(ada.page.locator(screen)).to_be_visible()
        await expect(ada.page.locator(".icon-globe")).to_be_in_viewport(ratio=1)
    await ada.page.locator(".icon-globe").click()
    await ada.press("English")
    await ada.sees("find that table")


async def test_a_mistyped_path_is_in_the_picked_language_and_leads_home(server, visit, tmp_path):
    with Nginx.under("/games/war/", tmp_path / "nginx", server) as proxy:
        ada = await visit(proxy.url)
        ada.expected_errors = "404.*/deep/down/typo$"
        await ada.press("Language", "العربية")
        await expect(ada.dialog).to_be_hidden()
        await ada.page.goto(f"{proxy.url}deep/down/typo")
        await expect(ada.page.locator("[lang=ar][dir=rtl] h1")).to_have_text("لم نجد هذه الصفحة")
        await ada.page.get_by_role("link", name="الرئيسية").click()
        await expect(ada.page.locator(".doors")).to_be_visible()
        assert ada.page.url == proxy.url
        await ada.page.close()
