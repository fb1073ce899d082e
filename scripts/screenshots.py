"""Makes the README's picture from a real game, and the page's icons and link preview from its art.

Run it with `make screenshots`. It needs chromium on PATH.
"""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.async_api import Browser, Page, async_playwright

from tests.support.chromium import launch_chromium
from tests.support.deals import salt_where
from tests.support.processes import RedisProcess, ServerProcess
from tests.support.wire import Wire
from wartable_engine import Game, step

ROOT = Path(__file__).parent.parent
TABLE_PICTURE = ROOT / "docs/images/table.png"
ART = ROOT / "client/page/static/art"

# The felt's grain and shading are noise to PNG, and would make the file several times larger.
SMOOTH_FELT = """() => {
  document.querySelector(".play").style.background = "var(--felt-dark)";
  document.querySelector(".felt").style.background = "var(--felt)";
}"""
LOGO_ALONE = """() => {
  for (const node of document.querySelectorAll(".bar, .doors")) node.remove();
  document.querySelector(".logo").style.setProperty("--width", "165px");
  document.querySelector(".tagline").style.fontSize = "44px";
}"""


def is_a_royal_war(game: Game) -> bool:
    """Three of the four tie with queens, and the other sits it out."""
    after, _ = step(game)
    ranks = "".join(play.card[0] for play in after.table)
    return ranks in ("Q7QQ", "Q8QQ", "Q9QQ")


async def open_page(browser: Browser, url: str, width: int, height: int) -> Page:
    page = await browser.new_page(
        viewport={"width": width, "height": height}, reduced_motion="reduce"
    )
    await page.goto(url)
    await page.evaluate("document.fonts.ready")
    return page


async def picture_the_table(browser: Browser, server: ServerProcess) -> None:
    host = await (await Wire.open(server.ws_url)).create("Biscuit")
    players = [host]
    for name in ("Grandma", "Pickle"):
        players.append(await (await Wire.open(server.ws_url)).join(host.code, name))
    await host.do("add_walter")
    salt = salt_where(server.redis_url, host.code, is_a_royal_war, seats=(0, 1, 2, 3))
    await host.do("start", salt=salt)
    for player in players:
        await player.do("flip", step=host.game["step"])
    page = await open_page(browser, f"{server.url}?room={host.code}#key={host.key}", 1200, 760)
    await page.get_by_text("War!", exact=True).wait_for()
    await page.wait_for_load_state("networkidle")
    await page.evaluate(SMOOTH_FELT)
    await page.screenshot(path=TABLE_PICTURE)
    for player in players:
        await player.drop()


async def picture_the_art(browser: Browser, server: ServerProcess) -> None:
    page = await open_page(browser, server.url, 1200, 630)
    await page.evaluate(LOGO_ALONE)
    await page.screenshot(path=ART / "preview.jpg", quality=85)

    walter = await page.locator(".mascot svg").inner_html()
    icon = ART / "icon.svg"
    icon.write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-5 -10 110 110">'
        f'<rect x="-5" y="-10" width="110" height="110" fill="#157a4d"/>{walter}</svg>\n'
    )
    for size in (180, 512):
        page = await open_page(browser, icon.as_uri(), size, size)
        await page.screenshot(path=ART / f"icon-{size}.png")


async def main() -> None:
    with (
        TemporaryDirectory() as folder,
        RedisProcess(Path(folder, "redis")) as redis,
        ServerProcess(Path(folder, "server"), redis.url) as server,
    ):
        async with async_playwright() as playwright:
            browser = await launch_chromium(playwright)
            await picture_the_art(browser, server)
            await picture_the_table(browser, server)


if __name__ == "__main__":
    asyncio.run(main())
