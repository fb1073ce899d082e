"""Install a released version from git history, and print the folder of its commands.

Run: python -m scripts.release VERSION. It goes inside this environment, once, with its own locked
dependencies. The compatibility tests run its clients, and take samples of what it stores.
"""

import fcntl
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

COMMITS = {"1.0": "a4f50ca", "1.1": "db3ec6b", "1.2": "35ec070"}
ROOT = Path(__file__).parents[1]
HOME = Path(sys.prefix)


class NoHistoryError(Exception):
    """This is a shallow clone, or a copy of the files alone."""


def install(version: str) -> Path:
    """Safe to call from several processes at once. A failed install is begun afresh."""
    commit = COMMITS[version]
    folder = HOME / f"release-{commit}"
    done = folder / "installed"
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not done.exists():
            with TemporaryDirectory() as source:
                subprocess.run(["tar", "-x"], input=_archive(commit), cwd=source, check=True)
                _uv(source, "venv", "--clear", "--python", sys.executable, folder)
                into = ("pip", "install", "--compile-bytecode", "--python", folder)
                _uv(source, *into, "--require-hashes", "--requirement", "requirements/run.txt")
                _uv(source, *into, "--no-deps", ".")
            done.touch()
    return folder / "bin"


def _archive(commit: str) -> bytes:
    try:
        return subprocess.check_output(["git", "archive", commit], cwd=ROOT, stderr=subprocess.PIPE)
    except (FileNotFoundError, subprocess.CalledProcessError) as error:
        said = getattr(error, "stderr", b"git is not installed").decode().strip()
        raise NoHistoryError(
            f"The release, commit {commit}, is not in this copy's git history ({said}). "
            "Use a full clone, or run git fetch --unshallow."
        ) from None


def _uv(folder: str, *arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *arguments], cwd=folder, check=True)


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in COMMITS:
        sys.exit(f"Name one version: {', '.join(COMMITS)}.")
    try:
        print(install(sys.argv[1]))
    except NoHistoryError as error:
        sys.exit(str(error))
