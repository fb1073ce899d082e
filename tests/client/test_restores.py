"""The server is started on an older backup, or on an empty store, while clients are open."""

import asyncio
from contextlib import suppress

import pytest
from click.testing import CliRunner

import wartable_client as sdk
from tests.client.screen import terminal
from tests.support.tables import against_walter
from wartable_client.cli import main
from wartable_client.terminal.seat_file import SeatFile

SHORT = {"rules": {"battle_limit": 1}}


class Backups:
    def __init__(self, server, redis):
        self.server, self._redis = server, redis.client

    def take(self):
        copy = {key: self._redis.dump(key) for key in self._redis.scan_iter()}
        return {key: value for key, value in copy.items() if value}

    async def restore(self, backup):
        await asyncio.to_thread(self.server.kill)
        self._redis.flushall()
        for key, value in backup.items():
            self._redis.restore(key, 0, value)
        await asyncio.to_thread(self.server.start)


@pytest.fixture
def backups(start_server, own_redis):
    return Backups(start_server(redis=own_redis), own_redis)


async def play(table):
    await table.start()
    await table.play_out()
    return table.verify(await table.record())


async def test_play_out_raises_and_the_games_that_follow_are_not_called_rigged(backups):
    async with sdk.create("Ada", **SHORT, server=backups.server.url) as ada:
        await ada.add_walter()
        await play(ada)
        backup = backups.take()
        await play(ada)
        async with sdk.join(ada.invite_link, "Bo") as bo:
            await ada.start()
            playing = asyncio.create_task(ada.play_out())  # Bo keeps it waiting.
            await backups.restore(backup)
            assert [notice async for notice in bo][-1] == sdk.Left("lost")
        with pytest.raises(sdk.RewoundError):
            await playing
        proofs = [await play(ada) for _ in range(3)]
    assert [(p.went_back, p.secret_was_known, p.own_salt, p.committed_first) for p in proofs] == [
        (True, True, False, False),
        (True, False, True, True),
        (False, False, True, True),
    ]


async def test_a_game_that_the_backup_holds_is_played_on_and_still_proved(backups):
    async with sdk.create("Ada", server=backups.server.url) as ada:
        await against_walter(ada)
        backup = backups.take()
        while ada.game.battle < 3:
            await ada.until(lambda: ada.can_flip)
            await ada.flip()
        await ada.finish()
        await backups.restore(backup)
        await ada.until(lambda: ada.game.battle == 0)
        await ada.finish()
        await ada.play_out()
        proof = ada.verify(await ada.record())
    assert (proof.went_back, proof.secret_was_known, proof.own_salt) == (True, False, True)


async def test_the_terminal_keeps_its_key_and_remembers_a_revealed_secret(backups, seats_path):
    server = backups.server
    async with terminal(server, **SHORT, walters=1) as ada:
        code, backup = ada.table.room.code, backups.take()
        await play(ada.table)
        await ada.shows("The record fits")
        await backups.restore({})
        with suppress(sdk.ClosedError):
            await ada.table.until(lambda: False)
        await ada.app.workers.wait_for_complete()
    assert "Your key is kept" in ada.app.return_value
    async with terminal(server) as elsewhere:
        await elsewhere.shows(f"knows of no seat for you in room {code}")
    assert ada.table.key in [seat.key for seat in SeatFile(seats_path, pytest.fail).seats()]
    await backups.restore(backup)
    async with terminal(server, code, size=(160, 30)) as ada:
        assert ada.table.is_owner
        await play(ada.table)
        await ada.shows("The server went back", "so it is not proved")


def test_a_server_that_is_gone_may_have_a_new_link(monkeypatch):
    async def refuse(*_, **__):
        raise ConnectionRefusedError

    monkeypatch.setattr("wartable_client.sdk.socket.connect", refuse)
    result = CliRunner().invoke(main, ["play", "https://war.invalid/?room=BCDFGH"])
    assert (result.exit_code, "have a new link" in result.stderr) == (1, True)
