"""A table and its people: the door, personal links, taking things back, and playing by post."""

import asyncio
import re
from datetime import datetime

import pytest
from click.testing import CliRunner

import wartable_client as sdk
from tests.client.screen import terminal
from tests.support.tables import against_walter
from wartable_client.cli import main
from wartable_client.terminal import rights
from wartable_client.terminal.seat_file import SeatFile

SHORT = {"rules": {"battle_limit": 1}, "settings": {"pace_ms": 0}}


async def parting_of(screen):
    await screen.app.workers.wait_for_complete()
    return screen.app.return_value


async def test_a_program_looks_after_its_table(server):
    async with sdk.create("Ada", server=server.url) as ada:
        link = ada.personal_link(await ada.add_person("Gran", face="owl"))
        async with sdk.resume(link, sdk.key_of(f"Your link: {link}.")) as gran:
            await ada.make_owner(gran.seat)
            await gran.leave()
        await ada.until(lambda: ada.is_owner and ada.room.gone)
        async with sdk.join(link, "Anyone", undo_leave=True) as gran:
            assert (gran.room.seats[1].name, gran.is_owner) == ("Gran", True)
            await gran.erase()
        assert [notice async for notice in ada][-1] == sdk.Left("closed")
    with pytest.raises(ValueError, match="cut short"):
        sdk.key_of(link[:-20])
    with pytest.raises(ValueError, match="personal link"):
        sdk.key_of(ada.invite_link)


async def test_an_organiser_comes_by_her_link_and_erases_her_tournament(server):
    async with (
        sdk.create_tournament(server=server.url) as cup,
        sdk.resume_tournament(
            link := f"{cup.invite_link}#key={cup.key}", sdk.key_of(link)
        ) as phone,
    ):
        await phone.erase()
        assert [notice async for notice in cup][-1] == sdk.Left("closed")


async def test_a_newcomer_waits_at_the_door_and_is_offered_nothing_that_destroys(server):
    async with terminal(server, **SHORT, walters=1) as ada:
        code = ada.table.room.code
        await ada.table.start()
        await ada.table.play_out()
    async with sdk.watch(code, server=server.url) as tv:
        await tv.until(lambda: tv.room.unattended)
    async with terminal(server, code, name="Bo") as bo:
        await bo.shows("You are waiting at the door")
        async with terminal(server, code) as ada:
            await ada.shows("Bo is at the door. Let them in?")
            await ada.press("y")
            await bo.shows("You have a seat")
        await bo.table.until(lambda: bo.table.is_host)
        await bo.press("o")
        await bo.shows("About this table")
        assert not re.search("Undo|Start the score", bo.text)
        await bo.press("escape", "t")
        await bo.shows("Ada's table is kept for 2 years")
        assert "Erase" not in bo.text


async def test_the_owner_takes_back_a_ban_and_given_names_and_erases_the_table(server, seats_path):
    async with terminal(server) as ada:
        table = ada.table
        async with sdk.join(table.invite_link, "Bo"):
            await table.until(lambda: len(table.room.seats) == 2)
            await table.remove(1, ban=True)
        await ada.choose("u", "Bring back Bo, and lift the ban", 0)
        await table.until(lambda: len(table.room.seats) == 2)
        await table.configure(settings={"given_names": True})
        await ada.choose("u", "their own name back", 0)
        await table.until(lambda: [each.name for each in table.room.seats] == ["Ada", "Bo"])
        await ada.choose("t", "Erase the table", 2)
        await ada.shows("all past games")
        await ada.press("down", "enter")
        assert "erased" in await parting_of(ada)
    assert SeatFile(seats_path, pytest.fail).seats() == []


async def test_a_personal_link_opens_the_seat_and_a_device_can_leave_or_be_put_out(server):
    async with terminal(server, size=(120, 30)) as ada:
        table = ada.table
        await ada.choose("b", "A personal link opens", 0)
        await ada.shows("#key=", "A new device or link holds Ada's seat")
        key = re.search(r"#key=(\S+)", ada.text)[1]
        async with terminal(server, table.room.code, name="Nobody", key=key) as laptop:
            assert laptop.table.seat == 0
            await laptop.choose("l", "on this device, or leave the table?", 1)
            assert "other devices keep the seat" in await parting_of(laptop)
        async with sdk.resume(table.invite_link, await table.hand_back(0)) as phone:
            await ada.choose("k", "Ada's device 2 of 2", 0)
            await ada.shows("Put it out")
            await ada.press("down", "enter")
            assert [notice async for notice in phone][-1] == sdk.Left("removed")


async def test_the_command_takes_a_personal_link(server):
    async with sdk.create("Ada", **SHORT, server=server.url) as ada:
        link = ada.personal_link(await ada.add_person("Gran"))
        await ada.start()
        await ada.auto()
        result = await asyncio.to_thread(CliRunner().invoke, main, ["play", link])
    assert (result.exit_code, result.stdout.startswith("Playing as Gran")) == (0, True)


async def test_leaving_is_undone_by_coming_back_even_during_a_game(server):
    async with sdk.create("Bo", server=server.url) as bo:
        async with terminal(server, bo.room.code) as ada:
            await against_walter(bo)
            await ada.choose("l", "Give up your seat?", 1)
            assert f"?room={bo.room.code}" in await parting_of(ada)
        async with terminal(server, bo.room.code) as ada:
            assert (ada.table.seat, ada.table.room.seats[1].name) == (1, "Ada")


async def test_cards_that_are_left_play_and_their_owner_is_told_what_happened(server):
    async with terminal(server, **SHORT, name="Gran") as gran:
        link = gran.table.personal_link(await gran.table.add_person("Bo"))
        await gran.choose("v", "Leave your cards", 1)
        await gran.shows("You can quit now")
    async with sdk.resume(link, sdk.key_of(link)) as bo:
        await bo.until(lambda: bo.is_host)
        assert bo.room.seats[0].emote == "wave"
        await bo.start()
        await bo.play_out()
        await bo.reset_score()
        day = datetime.fromtimestamp((await bo.results())[0].ended_at).astimezone()
    async with terminal(server, bo.room.code, name="Gran", size=(120, 50)) as gran:
        await gran.shows(f"While you were away: Game 1, {day.day} {day:%b %Y}: ", "★1", "All-time")
        await gran.table.until(lambda: gran.table.is_host)
        await gran.choose("z", "Clear everyone's all-time wins", 1)
        await gran.table.until(lambda: not any(each.total for each in gran.table.room.seats))


async def test_the_owner_keeps_her_tools_while_her_cards_are_left(server):
    async with (
        terminal(server, **SHORT, name="Gran") as gran,
        sdk.join(gran.table.room.code, "Bo", server=server.url) as bo,
    ):
        await gran.choose("v", "Leave your cards", 1)
        await gran.table.until(lambda: not gran.table.is_host)
        assert [each.name for each in rights.removable(gran.table)] == ["Bo"]
        await gran.press("w")
        await bo.until(lambda: len(bo.room.seats) == 3)
