"""What every screen must pass."""

from axe_playwright_python.async_playwright import Axe

SMALL_TARGETS = """() => [...document.querySelectorAll("button, input, select, summary")]
  .filter((control) => control.checkVisibility() && !control.matches(".deck"))
  .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44)
  .map((control) => control.outerHTML)"""


async def audit(person):
    results = await Axe().run(person.page)
    assert results.violations_count == 0, results.generate_report()
    assert await person.page.evaluate(SMALL_TARGETS) == []
    assert await person.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
