import sqlite3
from contextlib import closing

import pytest

import wartable_client as sdk
from wartable_client.sdk.address import Address
from wartable_client.terminal.seat_file import FORMAT, SavedSeat, SeatFile
from wartable_client.terminal.session import SessionOptions, open_session

SEAT = SavedSeat("http://localhost:8765/", "BCDFGH", "Ada", "k" * 32)


@pytest.fixture
def seat_file(seats_path):
    return SeatFile(seats_path, warn=pytest.fail)


@pytest.fixture
def session(server, seat_file):
    """Goes in and out as `wartable play` would, and gives the room's code and the seat."""

    async def go(code=None, **flags):
        async with open_session(
            SessionOptions(Address.parse(server.url), code, **flags), seat_file, say=print
        ) as there:
            return there.table.room.code, there.table.seat

    return go


def test_only_its_owner_can_read_the_file(seat_file, seats_path):
    seat_file.remember(SEAT)
    assert seat_file.seats() == [SEAT]
    assert seats_path.stat().st_mode & 0o077 == 0


def write_newer(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute(f"PRAGMA user_version = {FORMAT + 1}")


@pytest.mark.parametrize("spoil", [write_newer, lambda path: path.write_text("not a database")])
def test_a_newer_or_damaged_file_is_left_alone_with_one_warning(tmp_path, spoil):
    path, warnings = tmp_path / "seats.db", []
    spoil(path)
    before = path.read_bytes()
    seat_file = SeatFile(path, warnings.append)
    seat_file.remember(SEAT)
    assert seat_file.seats() == []
    assert len(warnings) == 1
    assert path.read_bytes() == before


async def test_a_seat_is_resumed_unless_another_is_asked_for(session):
    code, _ = await session(name="Ada")
    assert await session() == await session(code) == (code, 0)
    assert await session(code, name="Bo") == (code, 1)
    assert await session(code, name="Ada") == (code, 0)
    assert await session(code, wants_new_seat=True) == (code, 2)
    assert (await session(wants_new_seat=True))[0] != code


async def test_a_seat_that_is_gone_is_taken_again_with_its_key_until_the_room_is_erased(
    server, session, seat_file
):
    async with sdk.create("Ada", server=server.url) as ada:
        await session(ada.room.code, name="Bo")
        (removed,) = seat_file.seats()
        await ada.remove(1)
        assert await session(ada.room.code) == (ada.room.code, 1)
        assert seat_file.seats() == [removed]
        await ada.remove(1)
        assert (await session())[0] != ada.room.code
        assert removed in seat_file.seats()
        seat_file.remember(removed)  # As the latest.
        await ada.erase()
    await session(name="Bo")
    assert removed not in seat_file.seats()


async def test_a_finished_game_that_everyone_has_left_is_not_gone_back_to(
    server, session, seat_file
):
    code, _ = await session(walters=1)
    async with sdk.resume(code, seat_file.seats()[0].key, server=server.url) as table:
        await table.start()
        await table.finish()
    assert (await session())[0] != code
    assert await session(code) == (code, 0)
