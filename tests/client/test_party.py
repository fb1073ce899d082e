"""A party: a player gives the salt, the server deals, and the deal can still be checked."""

import pytest

import wartable_client as sdk
from tests.client.screen import terminal
from tests.support.tables import against_walter

SHORT = {"battle_limit": 1}
QUICK = {"rules": SHORT, "settings": {"next_game_s": 1, "pace_ms": 0}}
SLOW = {"rules": SHORT, "settings": {"next_game_s": 30, "pace_ms": 0}}


async def play_game(table, number):
    await table.until(lambda: table.game.number == number)
    await table.play_out()
    return await table.record(number)


def showing(salt):
    """Rewrites the salt that a room shows, as if the server had taken that one."""

    def rewrite(message):
        if (message.get("room") or {}).get("next_salt"):
            message["room"]["next_salt"] = salt
        return [message]

    return rewrite


async def test_whoever_gave_the_salt_can_vouch_for_the_deal(server):
    async with (
        sdk.create("Ada", **QUICK, server=server.url) as ada,
        sdk.join(ada.invite_link, "Bo") as bo,
    ):
        await ada.start()
        await bo.auto()
        await ada.play_out()
        await bo.next_salt("first")
        await bo.until(lambda: bo.game.number == 2)
        await bo.auto()
        record = await play_game(ada, 2)
        await bo.until(lambda: bo.game.result)
        assert record["salt"] == "first"
        assert (bo.verify(record).own_salt, ada.verify(record).own_salt) == (True, False)


async def test_a_host_catches_a_deal_with_another_salt_than_was_shown(meddler):
    async with sdk.create("Ada", **QUICK, server=meddler.url) as ada:
        await against_walter(ada)
        await ada.play_out()
        meddler.replace("next_salt", salt="the server's")
        meddler.rewrite = showing("mine")
        await ada.next_salt("mine")
        record = await play_game(ada, 2)
        with pytest.raises(sdk.MismatchError, match="was replaced"):
            ada.verify(record)


@pytest.mark.parametrize("is_swapped", [False, True])
async def test_anyone_catches_a_shown_salt_that_changes_but_a_host_may_deal(
    server, meddler, is_swapped
):
    async with (
        sdk.create("Ada", **SLOW, server=server.url) as ada,
        sdk.watch(ada.room.code, server=meddler.url) as tv,
    ):
        await against_walter(ada)
        await ada.play_out()
        await ada.next_salt("first")
        assert (ada.room.next_salt, ada.room.next_deal_ms) == ("first", 30_000)
        await ada.next_salt("second")
        assert ada.room.next_salt == "first"
        await tv.until(lambda: tv.room.next_salt)
        if is_swapped:
            meddler.rewrite = showing("another")
        await ada.profile(name="Ada L")
        await ada.start()
        record = await play_game(ada, 2)
        assert ada.verify(record).own_salt
        await tv.until(lambda: tv.game.number == 2 and tv.game.result)
        if is_swapped:
            with pytest.raises(sdk.MismatchError, match="was replaced"):
                tv.verify(record)
        else:
            assert tv.verify(record).committed_first


async def test_a_host_deals_with_the_salt_on_show_so_her_other_device_sees_no_swap(server):
    async with (
        sdk.create("Ada", **SLOW, server=server.url) as ada,
        sdk.resume(ada.invite_link, await ada.hand_back(0)) as phone,
    ):
        await against_walter(ada)
        await ada.play_out()
        await phone.next_salt("the phone's")
        await ada.until(lambda: ada.room.next_salt)
        await ada.start()
        record = await play_game(ada, 2)
        await phone.until(lambda: phone.game.number == 2 and phone.game.result)
        assert (phone.verify(record).own_salt, ada.verify(record).own_salt) == (True, False)


async def test_a_salt_may_lapse_in_a_room_that_stood_empty(server, meddler):
    async with sdk.open_room(**SLOW, server=meddler.url) as tv:
        async with sdk.join(tv.room.code, "Ada", server=server.url) as ada:
            await against_walter(ada)
            await ada.play_out()
            await ada.next_salt()
        await tv.until(lambda: tv.room.next_salt and not tv.room.seats[0].connected)
        meddler.rewrite = showing("a week later")
        async with sdk.resume(tv.room.code, ada.key, server=server.url) as ada:
            await ada.start()
            record = await play_game(ada, 2)
        await tv.until(lambda: tv.game.number == 2 and tv.game.result)
        assert tv.verify(record).committed_first


async def test_a_guests_terminal_gives_the_salt_if_the_host_does_not_and_counts_down(server):
    async with (
        sdk.create("Ada", **SLOW, server=server.url) as ada,
        terminal(server, ada.room.code, name="Bo", auto=True) as bo,
    ):
        await ada.start()
        await ada.play_out()
        await bo.shows("Next game in 2")
        assert 29_000 < ada.room.next_deal_ms <= 30_000  # So the screen counted by itself.


async def test_a_terminal_that_comes_back_to_an_ended_game_gives_no_salt(server, meddler):
    async with terminal(server, **SLOW, walters=1) as ada:
        table = ada.table
        await table.start()
    async with sdk.resume(table.invite_link, table.key) as elsewhere:
        await elsewhere.play_out()
    async with terminal(meddler, table.room.code) as ada:
        await ada.shows("The record fits")
        await ada.table.ping()
        assert not meddler.sent("next_salt")
