"""The seats that a released terminal remembered are resumed by today's."""

import asyncio
import json
import os
import sqlite3
import sys
from contextlib import closing

import pytest

from tests.compatibility import sample as samples
from tests.support.rooms import play_out


@pytest.mark.parametrize(
    "path", sorted(samples.FOLDER.glob("*/terminal.json")), ids=lambda path: path.parent.name
)
async def test_the_terminal_goes_back_to_its_game(path, redis, server, connect, tmp_path):
    samples.copy_in(redis, sample := samples.read(path))
    with closing(sqlite3.connect(seat_file := tmp_path / "seats.db")) as database:
        database.executescript("\n".join(sample["seat_file"]).replace(sample["server"], server.url))
    ada = await (await connect(server)).resume(sample["code"], sample["host"])

    bo = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "wartable_client", "play", "--server", server.url),
        *("--record", record := tmp_path / "game.json"),
        env=os.environ | {"WARTABLE_SEATS": str(seat_file)},
        stdin=asyncio.subprocess.DEVNULL,
    )
    try:
        await play_out(ada)
        assert await bo.wait() == 0
    finally:
        if bo.returncode is None:
            bo.kill()
    assert json.loads(record.read_bytes())["secret"] == ada.game["result"]["secret"]
