import asyncio
import json

import pytest

import wartable_client as sdk
from tests.client.screen import terminal
from tests.support.deals import opens_with_war, salt_where
from wartable_client.terminal import words
from wartable_client.terminal.seat_file import SeatFile
from wartable_engine import verify_record


def cards_on(table):
    return [f"│{words.card_name(play.card, 'standard')}" for play in table.game.table]


async def test_a_game_is_played_by_keys_through_a_server_restart(
    start_server, redis, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    server = start_server()
    async with terminal(server, rules={"battle_limit": 3}) as ada:
        table, code = ada.table, ada.table.room.code
        await ada.shows(f"?room={code}", "press w to play Walter", "Battle limit: 3")
        await ada.press("w")
        await ada.shows("Walter  computer", "Press s to deal")
        await table.start(salt_where(redis.url, code, opens_with_war(0, 1)))
        await ada.shows("Battle 1 of 3", "Ada (you)", "26 cards")
        await ada.press("space")
        await ada.shows("WAR! Press space", "2 in the pot")
        tie = cards_on(table)

        server.kill()
        await ada.shows("Reconnecting")
        await asyncio.to_thread(server.start)
        await ada.shows("Connected again", "WAR! Press space", " WAR ", *tie)

        while not table.game.result:
            step = table.game.step
            await ada.press("space")
            await table.until(lambda step=step: table.game.step > step or table.game.result)
        await ada.shows("after 3 battles", "★ 1st ★", "fits the commitment, your salt")
        await ada.press("d")
        await ada.shows("Saved the record")
        record = json.loads((tmp_path / f"wartable-{code}-1.json").read_text())
        assert not verify_record(record).differences
        await ada.press("s")
        await ada.shows("Game 2 is dealt", "Press space to flip")


@pytest.mark.parametrize("size", [(80, 24), (64, 18)])
async def test_eight_seats_and_their_cards_fit(server, redis, size):
    async with terminal(server, walters=7, size=size) as ada:
        table = ada.table
        await table.start(
            salt_where(redis.url, table.room.code, opens_with_war(0, 7), seats=range(8))
        )
        await table.flip()
        await ada.shows("WAR!", "─ Walter 6 ─", "━ Walter 7 ━", "q Quit", *cards_on(table))
        assert ada.text.count("5 cards") == 8


async def test_rules_are_chosen_in_a_form(server):
    async with terminal(server) as ada:
        await ada.press("r")
        await ada.shows("House rules", "Twos beat aces", "Save")
        await ada.press("enter", *"Bed", "enter")
        await ada.shows("Ten minutes on the clock")
        await ada.press("tab", "tab", "9", "enter")
        await ada.shows("Cards face down in a war must be")
        await ada.press("backspace", "2", "ctrl+s")
        await ada.shows("Cards face down in a war: 2, Time limit: 600 s")


async def test_cover_auto_finish_and_leave(server, seats_path):
    async with terminal(server) as ada:
        async with sdk.join(ada.table.invite_link, "Bo"):
            await ada.shows("Press s to deal")
            await ada.press("s")
            await ada.shows("Press space")
        await ada.press("space")
        await ada.shows("Waiting for Bo", " away ", " ready ")
        await ada.choose("c", "Who should Walter play for?", 0)
        await ada.shows("covered")
        await ada.press("a")
        await ada.table.until(lambda: ada.table.game.step > 2)
        await ada.choose("f", "Finish now?", 1)
        await ada.shows("The game was stopped")
        await ada.choose("l", "Give up your seat", 1)
        await asyncio.wait_for(ada.app.workers.wait_for_complete(), 30)
    assert ada.app.return_value.startswith("You have left the room. To undo that")
    assert [seat.key for seat in SeatFile(seats_path, print).seats()] == [ada.table.key]


async def test_the_host_removes_a_seat_and_reacts(server):
    async with terminal(server, walters=2) as ada:
        await ada.choose("x", "Who should give up", 1)
        await ada.shows("Walter 2 has left")
        await ada.choose("e", "Wave", 0)
        await ada.shows("Ada waves")


async def test_a_claim_is_answered_with_one_key(server):
    async with terminal(server) as ada, sdk.watch(ada.table.watch_link) as asker:
        async with sdk.join(ada.table.invite_link, "Bo"):
            await ada.table.start()
        await ada.shows(" away ")
        for key, seat in (("n", None), ("y", 1)):
            claiming = asyncio.create_task(asker.claim(1, f"Bo {key}"))
            await ada.shows(f"Bo {key} asks for Bo's seat (", "Let them in?")
            await ada.press(key)
            await asyncio.gather(claiming, return_exceptions=True)
            assert asker.seat == seat


async def test_a_latecomer_watches_and_may_ask_for_their_seat(server, seats_path):
    async with sdk.create("Ada", server=server.url) as ada:
        async with sdk.join(ada.invite_link, "Bo"):
            await ada.start()
        async with terminal(server, ada.room.code, name="Bo") as bo:
            await bo.shows("You are watching", "m My seat")
            await bo.choose("m", "Whose seat is yours?", 0)
            await ada.until(lambda: ada.room.claims)
            await ada.answer_claim(ada.room.claims[0], allow=True)
            await bo.shows("Bo (you)", "Press space")
            assert [seat.key for seat in SeatFile(seats_path, print).seats()] == [bo.table.key]


async def test_a_name_is_never_markup(server):
    name = "[red]x[/] [@click=a]"
    async with terminal(server, size=(100, 24)) as ada, sdk.join(ada.table.invite_link, name):
        await ada.shows(f"🐼 {name}", f"{name} sits down")
        await ada.press("x")
        await ada.shows(f"│  {name}")
        await ada.press("escape", "s")
        await ada.shows("Press space")
        await ada.press("space")
        await ada.shows(f"─ {name} ─", f"Waiting for {name}.")


async def test_quitting_while_updates_pour_in_is_clean(server):
    async def fidget(host):
        while True:
            await host.add_walter()
            await host.remove(1)

    async with sdk.create("Bo", server=server.url) as host:
        async with terminal(server, host.room.code, is_spectator=True) as ada:
            fidgeting = asyncio.create_task(fidget(host))
            await ada.shows("Walter has left")
        fidgeting.cancel()
    assert not ada.app.return_code
