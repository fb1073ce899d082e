"""Install version 1.0 from git history, and print the folder of its commands.

Run: python -m scripts.release. It goes inside this environment, once, with its own locked
dependencies. The compatibility tests and the benchmark run it beside today's code.
"""

import fcntl
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

COMMIT = "a4f50ca"
ROOT = Path(__file__).parents[1]
FOLDER = Path(sys.prefix) / f"release-{COMMIT}"


class NoHistoryError(Exception):
    """This is a shallow clone, or a copy of the files alone."""


def install() -> Path:
    """Safe to call from several processes at once. A failed install is begun afresh."""
    done = FOLDER / "installed"
    with FOLDER.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not done.exists():
            with TemporaryDirectory() as source:
                subprocess.run(["tar", "-x"], input=_archive(), cwd=source, check=True)
                _uv(source, "venv", "--clear", "--python", sys.executable, FOLDER)
                into = ("pip", "install", "--compile-bytecode", "--python", FOLDER)
                _uv(source, *into, "--require-hashes", "--requirement", "requirements/run.txt")
                _uv(source, *into, "--no-deps", ".")
            done.touch()
    return FOLDER / "bin"


def _archive() -> bytes:
    try:
        return subprocess.check_output(["git", "archive", COMMIT], cwd=ROOT, stderr=subprocess.PIPE)
    except (FileNotFoundError, subprocess.CalledProcessError) as error:
        said = getattr(error, "stderr", b"git is not installed").decode().strip()
        raise NoHistoryError(
            f"The release, commit {COMMIT}, is not in this copy's git history ({said}). "
            "Use a full clone, or run git fetch --unshallow."
        ) from None


def _uv(folder: str, *arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *arguments], cwd=folder, check=True)


if __name__ == "__main__":
    try:
        print(install())
    except NoHistoryError as error:
        sys.exit(str(error))
