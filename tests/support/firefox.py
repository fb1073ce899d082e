"""The Firefox on PATH, driven over WebDriver BiDi, which it speaks with no driver in between."""

import json
import os
import re
import shutil
import subprocess
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from tests.support.processes import PATIENCE_S, wait_until

# Names resolve to loopback, so that the browser's own services reach nothing.
_PREFERENCES = {"network.dns.forceResolve": "127.0.0.1", "network.proxy.type": 0}
_MIDDLE_OF = """(() => {
  const control = [...document.querySelectorAll("button, label")].findLast(
    (each) => (each.getAttribute("aria-label") ?? each.textContent) === %s);
  if (!control || control.matches("[aria-disabled]")) return null;
  window.isPressed = false;
  control.addEventListener("click", () => (isPressed = true), { once: true });
  control.scrollIntoView({ block: "nearest" });
  const box = control.getBoundingClientRect();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
  return control.contains(document.elementFromPoint(x, y)) ? { x, y } : null;
})()"""


def find_firefox():
    return next(filter(None, map(shutil.which, ("firefox-esr", "firefox"))), None)


class Firefox:
    def __init__(self, socket):
        self._socket = socket
        self._ids = count()
        self._ask("session.new", capabilities={})
        self._tab = self._ask("browsingContext.create", type="tab")["context"]

    def open(self, url):
        self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        answer = self._ask(
            "script.evaluate",
            expression=f"JSON.stringify({expression})",
            target={"context": self._tab},
            awaitPromise=False,
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def press(self, *names):
        for name in names:
            wait_until(lambda name=name: self._try_to_press(name), name)

    def sees(self, text):
        try:
            wait_until(lambda: text in self.evaluate("document.body.textContent"), text)
        except TimeoutError as error:
            error.add_note(self.evaluate("document.body.innerText"))
            raise

    def _try_to_press(self, name):
        """Firefox drops clicks for a moment after a page has loaded."""
        if not (place := self.evaluate(_MIDDLE_OF % json.dumps(name))):
            return False
        steps = [{"type": "pointerMove", **place}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self._ask("input.performActions", context=self._tab, actions=[mouse])
        return self.evaluate("isPressed")

    def _ask(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        answer = json.loads(self._socket.recv(PATIENCE_S * 2))
        assert answer["type"] == "success", answer
        return answer["result"]


@contextmanager
def launch_firefox(profile):
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in _PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    command = [find_firefox(), "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    environment = os.environ | {"HOME": str(profile)}
    log = profile / "log"
    with (
        log.open("w") as output,
        subprocess.Popen(command, env=environment, stdout=output, stderr=output) as process,
    ):
        try:
            wait_until(lambda: "ws://" in log.read_text(), "Firefox to listen", PATIENCE_S * 2)
            address = re.search(r"ws://\S+", log.read_text())[0]
            with connect(f"{address}/session", proxy=None, ping_interval=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()
