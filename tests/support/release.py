"""Version 1.0, as its users have it installed. The fixtures for it are in tests/conftest.py."""

import asyncio
import json
import subprocess
import warnings

import pytest

from scripts.release import NoHistoryError, install
from tests.support.processes import PATIENCE_S, ServerProcess


class Release:
    def __init__(self):
        try:
            self.commands = install()
        except NoHistoryError as error:
            warnings.warn(f"COMPATIBILITY WAS NOT TESTED. {error}", stacklevel=1)
            pytest.skip(str(error))

    def server(self, folder, redis_url, *flags):
        """Not yet started: enter it, or give it to the fixture `run`."""
        return _ReleasedServer(self.commands / "python", folder, redis_url, *flags)

    async def run(self, command, *arguments, stdin=""):
        """Runs its `wartable` or `python` to the end, and returns the CompletedProcess."""
        return await asyncio.to_thread(
            subprocess.run,
            [self.commands / command, *map(str, arguments)],
            input=stdin,
            capture_output=True,
            text=True,
            timeout=PATIENCE_S,
        )

    async def python(self, script, *arguments):
        """Runs a file on its Python, and returns the JSON that it prints."""
        finished = await self.run("python", "-I", script, *arguments)
        assert finished.returncode == 0, finished.stderr
        return json.loads(finished.stdout)

    async def verify(self, record):
        return await self.run("wartable", "verify", "-", stdin=json.dumps(record))


class _ReleasedServer(ServerProcess):
    def __init__(self, python, *arguments):
        super().__init__(*arguments)
        self._python = python

    def command(self):
        return [self._python, "-I", *super().command()[1:]]


def missing_from(whole, part, path=""):
    """What `part` has that `whole` lacks or has otherwise. `whole` may have more fields."""
    if isinstance(part, dict) and isinstance(whole, dict):
        pairs = [(name, whole.get(name, "<missing>"), value) for name, value in part.items()]
    elif isinstance(part, list) and isinstance(whole, list) and len(part) == len(whole):
        pairs = zip(range(len(part)), whole, part, strict=True)
    else:
        return [] if whole == part else [f"{path}: {part!r} became {whole!r}"]
    return [each for name, new, old in pairs for each in missing_from(new, old, f"{path}/{name}")]
