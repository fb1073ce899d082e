"""`wartable play` and `wartable watch` as processes: on a pipe, and on a real pseudo-terminal."""

import asyncio
import fcntl
import os
import pty
import re
import struct
import subprocess
import sys
import termios
from contextlib import asynccontextmanager

import pytest
from click.testing import CliRunner

import wartable_client as sdk
from tests.support.processes import free_port
from wartable_client.cli import main

WARTABLE = [sys.executable, "-m", "wartable_client"]
UNDERLINE = "4"
ESCAPING_NAME = "\x1b]0;owned\x07\x9b2J"


def wartable(*arguments):
    return CliRunner().invoke(main, arguments)


@asynccontextmanager
async def running(*arguments, **options):
    options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, **options}
    process = await asyncio.create_subprocess_exec(*WARTABLE, *arguments, **options)
    try:
        yield process
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()


async def read_until(stream, wanted):
    return await asyncio.wait_for(stream.readuntil(wanted.encode()), 60)


def test_help_lists_every_command_and_the_version_is_told():
    listed = re.findall(r"^  (\w+)  ", wartable("--help").output, re.MULTILINE)
    assert listed == ["play", "watch", "simulate", "verify"]
    assert re.fullmatch(r"wartable \d+\.\d+\.\d+\n", wartable("--version").output)
    assert "No such command" in wartable("table_flags").output


def test_textual_is_loaded_only_for_the_full_screen():
    script = (
        "import sys; from wartable_client.cli import main;"
        "main(['--help'], standalone_mode=False); sys.exit('textual' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)


def test_with_no_terminal_a_game_is_played_to_its_end(server, tmp_path):
    record = str(tmp_path / "game.json")
    flags = ["--walters", "2", "--preset", "quick", "--jokers", "--pace-ms", "0"]
    outcome = wartable("play", "--server", server.url, "--name", "Ada", "--record", record, *flags)
    assert outcome.exit_code == 0, outcome.output
    assert "Rules: Quick, Jokers, Pace: 0 ms." in outcome.output
    assert re.search(r"^Battle 1: Ada \[.+\], Walter \[.+\], Walter 2 \[", outcome.output, re.M)
    assert "The record fits the commitment, your salt" in outcome.output
    assert wartable("verify", record).exit_code == 0


def test_the_end_of_a_quick_game_calls_nobody_out(server):
    # Two players lay the same number of cards in every step, so their decks end together.
    flags = ["--walters", "1", "--preset", "quick", "--pace-ms", "0"]
    outcome = wartable("play", "--server", server.url, *flags)
    assert "The deck is played." in outcome.output
    assert "is out" not in outcome.output


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["play", "AEIOU"], "not an invite link"),
        (["play", "BCDFGH", "--jokers"], "for a new room"),
        (["play", "--name", "x" * 25], "A name is 1 to 24"),
        (["play", "--record", "/no/such/folder/game.json"], "no folder"),
        (["play", "--pace-ms", "99999"], "pace_ms must be"),
        (["watch", "ZZZZZZ"], "no room"),
    ],
)
def test_a_mistake_gets_a_sentence(server, arguments, complaint):
    outcome = wartable(*arguments, "--server", server.url)
    assert isinstance(outcome.exception, SystemExit)
    assert complaint.lower() in outcome.output.lower()


def test_with_no_server_it_says_how_to_start_one():
    outcome = wartable("play", "--server", f"127.0.0.1:{free_port()}")
    assert outcome.exit_code == 1
    assert "No server answers" in outcome.output
    assert "running wartable-server" in outcome.output


@pytest.mark.parametrize("flag", ["--max-connections", "--max-connections-per-address"])
async def test_a_full_server_is_not_said_to_be_missing(start_server, flag):
    url = start_server(flag, "1").url
    async with sdk.create("Ada", server=url):
        outcome = await asyncio.to_thread(wartable, "play", "--server", url)
    assert outcome.exit_code == 1
    assert "cannot take another connection" in outcome.output
    assert "wartable-server" not in outcome.output


async def test_a_killed_client_goes_back_to_its_seat_with_no_arguments(server):
    async with sdk.create("Ada", rules={"battle_limit": 5}, server=server.url) as ada:
        async with running("play", ada.invite_link, "--name", "Bo"):
            await ada.until(lambda: len(ada.room.seats) == 2)
            await ada.start()
        async with (
            running("play", "--server", server.url) as bo,
            running(
                "watch", ada.watch_link, env={**os.environ, "PYTHONIOENCODING": "latin-1"}
            ) as tv,
        ):
            await read_until(tv.stdout, "Cards after 0 battles")
            await ada.play_out()
            assert (await bo.communicate())[0].startswith(b"Playing as Bo")
            assert b"after 5 battles" in (await tv.communicate())[0]
            assert (bo.returncode, tv.returncode) == (0, 0)


def rename_ada(message):
    for view, field in (("room", "seats"), ("game", "players")):
        if isinstance(message.get(view), dict):
            message[view][field][0]["name"] = ESCAPING_NAME
    return [message]


@asynccontextmanager
async def on_a_terminal(*arguments, **environment):
    """Gives the process, what it shows as a stream, and a way to type."""
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    shown = asyncio.StreamReader(limit=1 << 24)
    loop = asyncio.get_running_loop()
    loop.add_reader(ours, lambda: shown.feed_data(os.read(ours, 65536)))
    env = {**os.environ, "TERM": "xterm-256color", "COLORTERM": "truecolor", **environment}
    try:
        async with running(
            *arguments, stdin=theirs, stdout=theirs, stderr=theirs, env=env
        ) as child:
            yield child, shown, lambda keys: os.write(ours, keys.encode())
    finally:
        loop.remove_reader(ours)
        os.close(ours)
        os.close(theirs)


def styles_in(output):
    """The codes of each escape sequence that sets a style."""
    return [codes.decode().split(";") for codes in re.findall(rb"\x1b\[([\d;]*)m", output)]


def has_colour(output):
    codes = {code for style in styles_in(output) for code in style}
    return any(re.fullmatch("[349][0-8]|10[0-7]", code) for code in codes)


@pytest.mark.parametrize("environment", [{}, {"NO_COLOR": "1"}], ids=["colour", "NO_COLOR"])
async def test_on_a_terminal_it_draws_cards_and_keeps_the_seat(server, environment):
    flags = ["--server", server.url, "--walters", "1"]
    async with on_a_terminal("play", *flags, **environment) as (child, shown, type_in):
        output = await read_until(shown, "Press s to deal")
        type_in("s")
        output += await read_until(shown, "░░░░░░░░░")
        type_in("f")
        output += await read_until(shown, "Keep playing")
        # What is chosen in a list must show without colour too.
        assert has_colour(output) or UNDERLINE in styles_in(output)[-1]
        type_in("\x03")
        output += await read_until(shown, "Your seat is kept")
        assert await child.wait() == 0
    assert has_colour(output) == (not environment)


@pytest.mark.parametrize("flags", [[], ["--plain"]], ids=["screen", "plain"])
async def test_a_name_from_a_careless_server_sends_no_escape_codes(server, meddler, flags):
    meddler.rewrite = rename_ada
    async with sdk.create("Ada", rules={"battle_limit": 1}, server=server.url) as ada:
        await ada.add_walter()
        async with on_a_terminal("watch", ada.room.code, "--server", meddler.url, *flags) as opened:
            _, shown, _ = opened
            output = await read_until(shown, "At the table")
            await ada.start()
            await ada.play_out()
            output += await read_until(shown, "The record of this game")
    assert "\ufffd]0;owned".encode() in output
    assert b"\x1b]0;owned" not in output
    assert "\x9b".encode() not in output


async def test_watch_new_opens_a_table_for_others(server):
    async with running("watch", "new", "--server", server.url) as screen:
        await read_until(screen.stdout, "Invite: ")
        link = (await read_until(screen.stdout, "\n")).decode()
        async with sdk.join(link, "Ada") as ada:
            await ada.add_walter()
            await ada.start()
            await ada.flip()
            await ada.finish()
            await ada.play_out()
        await read_until(screen.stdout, "Wins after 1 game")
        assert await screen.wait() == 0
