"""Firefox 68, of 2019, driven over Marionette: JSON on TCP, each message after its length."""

import base64
import json
import os
import shutil
import socket
import subprocess
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import pytest

from tests.support.launching import unavailable
from tests.support.processes import PATIENCE_S, free_port, wait_until

_PROGRAM = Path(__file__).parents[2] / ".firefox" / "bin" / "FirefoxApp" / "firefox"
_PREFERENCES = {
    # Names resolve to loopback, so that the browser's own services reach nothing.
    "network.dns.forceResolve": "127.0.0.1",
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "browser.startup.page": 0,
    "browser.newtabpage.enabled": False,
    "layout.css.report_errors": False,
}
KEYS = {
    "Backspace": "\ue003",
    "Tab": "\ue004",
    "Enter": "\ue006",
    "Escape": "\ue00c",
    "ArrowLeft": "\ue012",
    "ArrowUp": "\ue013",
    "ArrowRight": "\ue014",
    "ArrowDown": "\ue015",
}
_MIDDLE_OF = """
  const name = arguments[0];
  const control = [...document.querySelectorAll("button, label, a, summary")].reverse().find(
    (each) => each.getClientRects().length &&
      [each.getAttribute("aria-label"), each.textContent.trim()].includes(name));
  if (!control || control.matches("[aria-disabled=true], :disabled")) return null;
  window.isPressed = false;
  control.addEventListener("click", () => (window.isPressed = true), { once: true });
  control.scrollIntoView({ block: "nearest" });
  const box = control.getBoundingClientRect();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
  return control.contains(document.elementFromPoint(x, y)) ? { x, y } : null;"""
_ERRORS = """
  return Services.console.getMessageArray()
    .filter((each) => each instanceof Ci.nsIScriptError && !(each.flags & each.warningFlag))
    .filter((each) => each.sourceName.startsWith("http"))
    .map((each) => `${each.errorMessage} (${each.sourceName}:${each.columnNumber})`);"""
# A window cannot be as narrow as a phone, so it is the page's frame in it that gets the size.
_RESIZE = """
  const [width, height] = arguments;
  gBrowser.selectedBrowser.style.cssText = `min-width: ${width}px; max-width: ${width}px;
    min-height: ${height}px; max-height: ${height}px`;"""


class OldFirefox:
    def __init__(self, stream):
        self._stream = stream
        self._ids = count()
        self._read()
        self._ask("WebDriver:NewSession")

    def open(self, url):
        self._ask("WebDriver:Navigate", url=url)

    def run(self, script, *arguments):
        """Runs the body of a function in the page. It must be in the JavaScript of 2019."""
        return self._ask("WebDriver:ExecuteScript", script=script, args=arguments, sandbox=None)

    def evaluate(self, expression):
        return self.run(f"return {expression}")

    def press(self, *names):
        """Clicks each control, by its label or its text, once nothing covers it."""
        for name in names:
            self.until(lambda name=name: self._try_to_press(name), name)

    def click(self, x, y):
        steps = [{"type": "pointerMove", "x": x, "y": y}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act(type="pointer", id="mouse", parameters={"pointerType": "mouse"}, actions=steps)

    def keys(self, *keys):
        """Presses each, as in `keys("ArrowDown", "Enter")` or `keys(*"Ada")`."""
        values = [KEYS.get(key, key) for key in keys]
        steps = [{"type": kind, "value": each} for each in values for kind in ("keyDown", "keyUp")]
        self._act(type="key", id="keyboard", actions=steps)

    def fill(self, selector, text):
        find = "return document.querySelector(arguments[0])"
        box, *_ = self.until(lambda: self.run(find, selector), selector).values()
        self._ask("WebDriver:ElementClear", id=box)
        self._ask("WebDriver:ElementSendKeys", id=box, text=text)

    @property
    def text(self):
        """What is on show."""
        return self.evaluate("document.body.innerText")

    def sees(self, text):
        """Spaces do not count, since this Firefox drops those at which a line wraps."""
        self.until(lambda: "".join(text.split()) in "".join(self.text.split()), text)

    def until(self, condition, what):
        try:
            return wait_until(condition, what)
        except TimeoutError as error:
            error.add_note("\n".join([self.text, *self.errors]))
            raise

    def resize(self, width, height):
        self._ask("WebDriver:SetWindowRect", width=max(width, 600), height=height + 100)
        self._run_in_browser(_RESIZE, width, height)
        self.until(lambda: self.evaluate("[innerWidth, innerHeight]") == [width, height], "a size")

    def screenshot(self, path):
        picture = self._ask("WebDriver:TakeScreenshot", full=False, hash=False)
        Path(path).write_bytes(base64.b64decode(picture))

    @property
    def errors(self):
        """Every exception, unhandled rejection and refused load of any page so far."""
        return self._run_in_browser(_ERRORS)

    def _try_to_press(self, name):
        if not (place := self.run(_MIDDLE_OF, name)):
            return False
        self.click(**place)
        return self.evaluate("window.isPressed !== false")

    def _act(self, **source):
        self._ask("WebDriver:PerformActions", actions=[source])

    def _run_in_browser(self, script, *arguments):
        self._ask("Marionette:SetContext", value="chrome")
        try:
            return self._ask("WebDriver:ExecuteScript", script=script, args=arguments)
        finally:
            self._ask("Marionette:SetContext", value="content")

    def _ask(self, command, **parameters):
        message = json.dumps([0, next(self._ids), command, parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._read()
        assert not error, error
        return (result or {}).get("value")

    def _read(self):
        length = b""
        while (digit := self._stream.read(1)) != b":":
            assert digit, "Firefox has gone."
            length += digit
        return json.loads(self._stream.read(int(length)))


def _dial(port):
    with suppress(ConnectionRefusedError):
        return socket.create_connection(("127.0.0.1", port), PATIENCE_S)


@contextmanager
def launch_old_firefox(profile, preferences=None):
    if not _PROGRAM.exists():
        missing = unavailable if shutil.which("micromamba") else pytest.skip
        missing("Firefox 68 is not in .firefox/: .ci/other-versions installs it with micromamba.")
    port = free_port()
    chosen = _PREFERENCES | {"marionette.port": port} | (preferences or {})
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in chosen.items())
    profile.mkdir(parents=True, exist_ok=True)
    (profile / "user.js").write_text("".join(lines))
    command = [_PROGRAM, "--headless", "--marionette", "--no-remote", "--profile", profile]
    # One process starts sooner than several, and leaves none behind.
    environment = os.environ | {"HOME": str(profile), "MOZ_FORCE_DISABLE_E10S": "1"}
    with (
        (profile / "log").open("w") as log,
        subprocess.Popen(command, env=environment, stdout=log, stderr=log) as process,
    ):
        try:
            with (
                wait_until(lambda: _dial(port), "Firefox to listen") as line,
                line.makefile("rwb") as stream,
            ):
                yield OldFirefox(stream)
        finally:
            process.kill()
