"""What every screen must pass."""

from axe_playwright_python.async_playwright import Axe

SMALL_TARGETS = """() => [...document.querySelectorAll("button, input, select, summary")]
  .filter((control) => control.checkVisibility() && !control.matches(".deck"))
  .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44)
  .map((control) => control.outerHTML)"""

# Whatever on the table is cut short, off the screen, or on top of something else.
LAYOUT_FAULTS = """async () => {
  await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
  const parts = [...document.querySelectorAll(".seat > *, .play .button, .status, .gallery > *")]
    .filter((part) => part.checkVisibility())
    .map((part) => ({ name: part.className, box: part.getBoundingClientRect() }));
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const cutShort = [...document.querySelectorAll(".state span")]
    .filter((label) => label.scrollWidth > label.clientWidth)
    .map((label) => `${label.textContent} is cut short`);
  const chart = document.querySelector(".chart")?.getBoundingClientRect();
  const strays = [...document.querySelectorAll(".chart .avatar")]
    .map((face) => face.getBoundingClientRect())
    .filter((face) => face.left < chart.left || face.right > chart.right)
    .map(() => "a face has left the chart");
  return cutShort.concat(strays, parts.flatMap(({ name, box }, index) => [
    ...(box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight
      ? [`${name} is off the screen`] : []),
    ...parts.slice(0, index).filter((other) => overlap(box, other.box))
      .map((other) => `${name} overlaps ${other.name}`),
  ]));
}"""

# Every word on show that is clipped, broken in two, or off the side of the screen.
UNREADABLE = r"""async () => {
  await document.fonts.ready;
  await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
  const faults = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    const parent = text.parentElement;
    if (!parent.checkVisibility()) continue;
    if (parent.closest(".unseen, .state, .card, .address, .chart")) continue;
    const frame = (parent.closest(".name, .headline") ?? parent).getBoundingClientRect();
    for (const { 0: word, index } of text.data.matchAll(/[\p{L}\d]+/gu)) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const { left, right, y, height } = range.getBoundingClientRect();
      const isInside = left >= frame.left - 1 && right <= frame.right + 1
        && y + height / 2 > frame.top && y + height / 2 < frame.bottom;
      if (left < 0 || right > innerWidth) faults.push(word);
      else if (range.getClientRects().length > 1 || !isInside) faults.push(word);
    }
  }
  return faults;
}"""

# Keeps all the text that the page has ever drawn.
REMEMBER_TEXT = """window.everShown = "";
new MutationObserver(() => (everShown += document.getElementById("screen")?.textContent ?? ""))
  .observe(document, { childList: true, subtree: true, characterData: true });"""


async def audit(person):
    results = await Axe().run(person.page)
    assert results.violations_count == 0, results.generate_report()
    assert await person.page.evaluate(SMALL_TARGETS) == []
    assert await person.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
