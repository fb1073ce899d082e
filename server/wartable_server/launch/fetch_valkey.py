"""`python -m ...fetch_valkey PREFIX CACHE` installs conda-forge's Valkey under PREFIX."""

import asyncio
import os
import sys
from pathlib import Path

import rattler

VERSION = "9.1.0"  # What the tests ran on, rather than whatever is newest.


async def fetch(prefix: Path, cache: Path) -> None:
    packages = await rattler.solve(
        ["conda-forge"],
        [f"valkey-server =={VERSION}"],
        gateway=rattler.Gateway(cache_dir=cache / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(packages, prefix, cache_dir=cache / "packages", show_progress=False)


if __name__ == "__main__":
    status = 0
    try:
        asyncio.run(fetch(Path(sys.argv[1]), Path(sys.argv[2])))
    except Exception as error:  # rattler's errors share no narrower base.
        print(" ".join(str(error).split()), file=sys.stderr, flush=True)
        status = 1
    # Skip the interpreter's shutdown, which rattler's threads can still be calling into.
    os._exit(status)
