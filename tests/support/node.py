"""Runs the page's own modules under Node, with no browser."""

import shutil
import subprocess
from pathlib import Path

from tests.support.launching import unavailable

ROOT = Path(__file__).parents[2]


def run_node(*arguments, feed=b""):
    """What it printed. The test fails, with all of its output, unless it exits with 0."""
    if not (shutil.which("node") and (ROOT / "node_modules").is_dir()):
        unavailable("This needs Node, and `npm ci`.")
    done = subprocess.run(["node", *arguments], cwd=ROOT, input=feed, capture_output=True)
    assert done.returncode == 0, (done.stdout + done.stderr).decode()
    return done.stdout.decode()
