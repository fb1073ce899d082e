"""The Chromium on PATH, started the same way for the tests and the screenshots."""

import shutil

# Not localhost, so an insecure origin as on a home network, but mapped to loopback.
INSECURE_HOST = "table.test"


def find_chromium():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)


async def launch_chromium(playwright):
    return await playwright.chromium.launch(
        executable_path=find_chromium(),
        args=[
            "--disable-background-networking",
            "--no-proxy-server",
            f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1",
        ],
    )
