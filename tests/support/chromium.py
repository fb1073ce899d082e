"""The Chromium on PATH, started the same way for the tests and the screenshots."""

import shutil

# Not localhost, so an insecure origin as on a home network, but mapped to loopback.
INSECURE_HOST = "table.test"
MOVED_HOST = "moved.test"  # The same server, at another address.
_ONLY_LOOPBACK = (
    f"MAP {INSECURE_HOST} 127.0.0.1, MAP {MOVED_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
)
# The first is the same engine with no windows, and takes about a third less CPU.
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser")
_FEATURES_OFF = (
    # Hidden pages that each new window would load, at more cost than our own page.
    "WebUIOmniboxPopup",
    "WebUIOmniboxAimPopup",
    "SpareRendererForSitePerProcess",
    # Our list replaces Playwright's, so those of its entries that matter here are repeated.
    "AimEnabled",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
)


def find_chromium():
    return next(filter(None, map(shutil.which, _PROGRAMS)), None)


async def launch_chromium(playwright):
    return await playwright.chromium.launch(
        executable_path=find_chromium(),
        args=[
            "--disable-background-networking",
            "--no-proxy-server",
            f"--disable-features={','.join(_FEATURES_OFF)}",
            f"--host-resolver-rules={_ONLY_LOOPBACK}",
        ],
    )
