"""Rooms that released versions have stored. Every later version must open them.

The files are never made anew: if one fails, it is the code that needs a migration.
"""

import json
from pathlib import Path

import pytest

from tests.support.release import missing_from
from tests.support.wire import play_step
from wartable_server.store.room_format import ORDINARY

STORED_ROOMS = sorted(Path(__file__).parent.glob("format_*.json"))


def test_the_current_format_has_a_stored_room():
    assert any(path.name.startswith(f"format_{ORDINARY}_") for path in STORED_ROOMS)


@pytest.mark.parametrize("path", STORED_ROOMS, ids=lambda path: path.stem)
async def test_a_stored_room_resumes_and_plays_to_its_recorded_end(path, redis, server, connect):
    stored = json.loads(path.read_text(encoding="utf-8"))
    fields = {name: bytes.fromhex(value) for name, value in stored["hash_fields_in_hex"].items()}
    redis.client.hset(f"wartable:room:{{{stored['code']}}}", mapping=fields)

    players = [await (await connect(server)).resume(stored["code"], key) for key in stored["keys"]]
    host = players[0]
    assert [player.seat for player in players] == [0, 1]
    assert missing_from(host.game, stored["game"]) == []
    assert host.game["table"], "it was stored in the middle of a war"

    while not host.game["result"]:
        await play_step(*players)
    reveals = [" ".join(card["card"] for card in e["cards"]) for e in host.events("revealed")]
    assert reveals == stored["reveals_to_come"]
    assert stored["result"].items() <= host.game["result"].items()
    for number, digest in enumerate(stored["digests"], 1):
        await host.do("record", game=number)
        assert host.of_type("record")[-1]["record"]["digest"] == digest
