"""A released version, as its users have it installed."""

import asyncio
import json
import re
import subprocess
import warnings

import pytest

from scripts.release import COMMITS, ROOT, NoHistoryError, install
from tests.support.processes import PATIENCE_S, ServerProcess


class Release:
    def __init__(self, version):
        self.version = version
        try:
            self.commands = install(version)
        except NoHistoryError as error:
            warnings.warn(f"COMPATIBILITY WAS NOT TESTED. {error}", stacklevel=1)
            pytest.skip(str(error))

    def server(self, folder, redis_url, *flags):
        """Not yet started. It is for taking samples, and runs in no test."""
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

    def python_in_docs(self):
        """The examples in its README and its docs."""
        lines = [
            "git",
            "grep",
            "-h",
            "",
            COMMITS[self.version],
            "--",
            "README.md",
            "docs/*.md",
        ]
        text = subprocess.check_output(lines, cwd=ROOT, encoding="utf-8")
        return set(re.findall(r"^```python\n(.*?)^```", text, re.DOTALL | re.MULTILINE))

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
