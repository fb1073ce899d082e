"""iPads and iPhones run WebKit. This is its GTK port, driven by Selenium on a virtual display."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.launching import unavailable
from tests.support.processes import PATIENCE_S, free_port

NOTE_ERRORS = """window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));"""


@pytest.fixture
def webkit(tmp_path, monkeypatch):
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    driver = shutil.which("WebKitWebDriver")
    if not (browser and driver and shutil.which("Xvfb")):
        unavailable("This test needs Debian's webkit2gtk-driver and xvfb.")
    monkeypatch.setenv("no_proxy", "localhost,127.0.0.1")
    xvfb = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "800x900x24"]
    with subprocess.Popen(xvfb, stdout=subprocess.PIPE, text=True) as display:
        try:
            environment = os.environ | {
                "DISPLAY": f":{display.stdout.readline().strip()}",
                "HOME": str(tmp_path),
                "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            }
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(browser)
            options.add_argument("--automation")
            service = webdriver.WebKitGTKService(driver, port=free_port(), env=environment)
            with webdriver.WebKitGTK(options=options, service=service) as session:
                yield session
        finally:
            display.terminate()


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium warns of its own call.
def test_a_game_is_played_to_its_end_and_checked_in_webkit(server, webkit):
    passing = (WebDriverException,)
    wait = WebDriverWait(webkit, PATIENCE_S, poll_frequency=0.2, ignored_exceptions=passing)

    def press(*names):
        for name in names:
            on_top = "[ancestor::dialog or not(//dialog[@open])]"
            path = f'//*[self::button or self::label][.="{name}" or @aria-label="{name}"]{on_top}'
            wait.until(
                lambda _, path=path: webkit.find_element(By.XPATH, path).click() is None, name
            )

    def sees(text):
        wait.until(
            lambda _: text in webkit.execute_script("return document.body.textContent"), text
        )

    webkit.get(server.url)
    webkit.execute_script(NOTE_ERRORS)
    press("Quick", "Settings", "Zoom", "Close", "Play Walter")
    sees("Tap to flip!")
    press("Flip your card")
    sees("Walter: ")
    press("Auto play")
    sees("The deck is played out.")
    # The driver's click on this button, which it has to scroll to, now and then does nothing.
    webkit.execute_script(
        "arguments[0].click()",
        wait.until(lambda _: webkit.find_element(By.CLASS_NAME, "check-deal")),
    )
    sees("This deal was fair")
    assert webkit.execute_script("return errors") == []
