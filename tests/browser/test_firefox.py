"""Firefox delays each WebSocket for longer, up to a minute, for every one that has failed.

So the page must dial none while the server is away. `OUTAGE_S=180` makes the outage long enough
for that delay to show, and `-s` prints how soon the page was back.
"""

import os
import time

import pytest

from tests.support.firefox import find_firefox, launch_firefox
from tests.support.launching import unavailable
from tests.support.processes import wait_until
from tests.support.proxy import Proxy

OUTAGE_S = int(os.environ.get("OUTAGE_S", "0"))
COUNT_ATTEMPTS = """(() => {
  Object.assign(window, { dials: 0, probes: 0, errors: [] });
  WebSocket = new Proxy(WebSocket, { construct: (Real, given) => (dials++, new Real(...given)) });
  fetch = new Proxy(fetch, { apply: (get, _, given) => (probes++, get(...given)) });
  addEventListener("error", (event) => errors.push(event.message));
  addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
  return true;
})()"""


@pytest.mark.timeout(180 + OUTAGE_S)
def test_a_game_is_played_through_an_outage_in_firefox(server, tmp_path):
    if not find_firefox():
        unavailable("This test needs firefox-esr on PATH.")
    with Proxy(server.port) as proxy, launch_firefox(tmp_path) as firefox:
        firefox.open(proxy.url_for(server.url))
        firefox.press("Quick", "Settings", "Zoom", "Close", "Play Walter")
        firefox.sees("Tap to flip!")
        firefox.press("Flip your card")
        firefox.sees("Walter: ")

        firefox.evaluate(COUNT_ATTEMPTS)
        proxy.refuse()
        firefox.sees("Reconnecting…")
        time.sleep(OUTAGE_S)
        wait_until(lambda: firefox.evaluate("dials + probes") >= 3, "three tries")
        assert firefox.evaluate("dials") == 0
        proxy.heal()
        healed_s = time.monotonic()
        wait_until(lambda: not firefox.evaluate("health.textContent"), "the reconnection")
        print(f"Back {time.monotonic() - healed_s:.1f} s after an outage of {OUTAGE_S} s or more")

        firefox.press("Auto play")
        firefox.sees("The deck is played out.")
        assert firefox.evaluate("errors") == []
