"""Runs the examples in the README and the docs, with every address turned into a test server's."""

import asyncio
import json
import re
import shlex
import subprocess
import sys
from contextlib import asynccontextmanager

import pytest
from click.testing import CliRunner

import wartable_client as sdk
from tests.docs.pages import code_blocks
from wartable_client.cli import main as wartable
from wartable_engine import Rules, make_record
from wartable_server.cli import main as wartable_server

EXAMPLE_ROOM = "BCDFGH"
PAGE_URL = re.compile(r"https?://[^\s\"'?]+")
SOCKET_URL = re.compile(r"wss?://[^\s\"']+")
SCRIPTS = [pytest.param(b.code, id=b.place) for b in code_blocks() if b.language == "python"]


def commands(program):
    for block in code_blocks():
        if block.language in ("sh", "bash", "console"):
            for line in block.code.replace("\\\n", " ").splitlines():
                is_output = block.language == "console" and not line.startswith("$ ")
                if not is_output and (command := line.removeprefix("$ ")).split()[:1] == [program]:
                    yield pytest.param(command, id=block.place)


@pytest.fixture(autouse=True)
def _a_folder_with_a_record(tmp_path, monkeypatch):
    record = make_record(Rules(), [(0, "Ada"), (1, "Walter")], "0" * 64, "salt", None)
    (tmp_path / "game.json").write_text(json.dumps(record))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WARTABLE_SEATS", str(tmp_path / "seats.db"))


@asynccontextmanager
async def made_real(example, server):
    """Gives the example, pointed at a room whose host deals as soon as anyone comes."""
    short = {"rules": {"battle_limit": 3}, "settings": {"pace_ms": 0}}
    async with sdk.create("Host", **short, server=server.url) as host:
        await host.add_walter()

        async def play_with_the_first_guest():
            await host.until(lambda: host.spectators or len(host.room.seats) > 2)
            await host.start()
            await host.play_out()

        playing = asyncio.create_task(play_with_the_first_guest())
        example = SOCKET_URL.sub(server.ws_url, PAGE_URL.sub(server.url, example))
        try:
            yield example.replace(EXAMPLE_ROOM, host.room.code)
        finally:
            playing.cancel()


def shortened(arguments, *, names_a_room):
    """Of two values for a flag, the later counts."""
    if arguments[0] == "simulate":
        return [*arguments, "--games", "50"]
    if arguments[0] == "play" and not names_a_room:
        return ["play", "--walters", "1", *arguments[1:], "--battle-limit", "3", "--pace-ms", "0"]
    return arguments


@pytest.mark.parametrize("script", SCRIPTS)
async def test_a_script_runs(script, server):
    if "wartable_client" in script:
        assert PAGE_URL.search(script), "It must name a server, or it would call the default one."
    async with made_real(script, server) as real:
        command = [sys.executable, "-W", "error", "-c", real]
        ran = await asyncio.to_thread(subprocess.run, command, capture_output=True, timeout=60)
    assert (ran.returncode, ran.stderr.decode()) == (0, "")


@pytest.mark.parametrize("command", list(commands("wartable")))
async def test_a_command_runs(command, server):
    async with made_real(command, server) as real:
        typed = shlex.split(real, comments=True)[1:]
        arguments = shortened(typed, names_a_room=EXAMPLE_ROOM in command)
        runner = CliRunner(env={"WARTABLE_SERVER": server.url})
        outcome = await asyncio.to_thread(runner.invoke, wartable, arguments)
    assert outcome.exit_code == 0, outcome.output


@pytest.mark.parametrize("command", list(commands("wartable-server")))
def test_a_server_command_has_valid_flags(command):
    wartable_server.make_context("wartable-server", shlex.split(command, comments=True)[1:])
