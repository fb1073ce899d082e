"""Names, the score, the queue and claims, through the SDK and the terminal."""

import asyncio

import pytest

import wartable_client as sdk
from tests.client.screen import terminal
from tests.support.deals import is_won_by, salt_where

SHORT = {"battle_limit": 1}


async def test_a_screen_opens_a_table_where_a_score_is_kept(server, redis):
    async with (
        sdk.open_room(rules=SHORT, settings={"first_to": 1}, server=server.url) as screen,
        sdk.join(screen.invite_link, "Mia", face="owl") as mia,
        sdk.join(screen.invite_link, "mia") as other,
    ):
        assert (screen.seat, mia.is_host) == (None, True)
        await other.profile(face="koala")
        await mia.add_walter()
        code = mia.room.code
        await mia.start(
            salt_where(redis.url, code, is_won_by(0), seats=[0, 2], rules=SHORT), without=[1]
        )
        await mia.play_out()
        seen = await sdk.peek(code, other.key, server=server.url)
        assert (seen.seat, seen.face, seen.room.champion) == (1, "koala", 0)
        assert [(s.name, s.face, s.wins) for s in seen.room.seats] == [
            ("Mia", "owl", 1),
            ("mia 2", "koala", 0),
            ("Walter", "walter", 0),
        ]
        (result,) = await screen.results()
        assert [each.name for each in result.players] == ["Mia", "Walter"]
        await mia.reset_score()
        await mia.remove(1, ban=True)
        assert await sdk.peek(code, other.key, server=server.url) is None
        with pytest.raises(ValueError, match="A face is one of fox"):
            await mia.profile(face="dragon")


async def test_a_place_in_the_queue_outlasts_the_program_that_took_it(server):
    async with sdk.create("Ada", server=server.url) as ada:
        await ada.add_walter()
        await ada.start()
        async with sdk.watch(ada.watch_link) as first:
            assert (await first.queue("ada", face="pig")) == sdk.Queued("ada 2", "pig")
        async with sdk.watch(ada.watch_link, key=first.key) as bo, sdk.watch(ada.watch_link) as cy:
            await cy.queue("Cy")
            waits = asyncio.gather(bo.wait_for_seat(), cy.wait_for_seat(), return_exceptions=True)
            await ada.turn_away("Cy")
            await ada.finish()
            _, refusal = await waits
            assert (bo.seat, cy.seat, refusal.code) == (2, None, "seat_gone")


async def test_a_claim_is_made_again_after_a_restart_and_can_be_undone(start_server):
    server = start_server()
    async with sdk.create("Ada", server=server.url) as ada, sdk.watch(ada.watch_link) as asker:
        async with sdk.join(ada.invite_link, "Bo"):
            pass
        await ada.until(lambda: len(ada.room.seats) == 2 and not ada.room.seats[1].connected)
        await asker.until(lambda: asker.room == ada.room)
        claiming = asyncio.create_task(asker.claim(1, "Bo"))
        await ada.until(lambda: ada.room.claims)
        await asyncio.to_thread(server.terminate)
        await asyncio.to_thread(server.start)
        await asker.ping()
        await ada.ping()
        await ada.until(lambda: ada.room.claims)
        await ada.answer_claim(ada.room.claims[0], allow=True)
        await claiming
        assert asker.seat == 1
        await ada.undo_claim(1)
        assert [notice async for notice in asker][-1] == sdk.Left("removed")


async def test_a_claim_that_vanishes_unanswered_is_made_again(server, meddler):
    def without_claims_once(message):
        if (message.get("room") or {}).get("claims"):
            meddler.rewrite = lambda each: [each]
            message["room"]["claims"] = []
        return [message]

    async with (
        sdk.create("Ada", server=server.url) as ada,
        sdk.watch(ada.room.code, server=meddler.url) as asker,
    ):
        await ada.add_person("Bo")
        await asker.until(lambda: len(asker.room.seats) == 2)
        meddler.rewrite = without_claims_once
        claiming = asyncio.create_task(asker.claim(1, "Bo"))
        while len(meddler.sent("claim")) < 2 and not claiming.done():
            await asker.ping()
        await ada.until(lambda: ada.room.claims)
        await ada.answer_claim(ada.room.claims[0], allow=True)
        await claiming
        assert asker.seat == 1


async def test_a_party_in_the_terminal_deals_itself_until_there_is_a_champion(server):
    settings = {"first_to": 2, "next_game_s": 1, "pace_ms": 0}
    async with terminal(server, rules=SHORT, settings=settings, walters=2, face="owl") as ada:
        table = ada.table
        async with sdk.join(table.invite_link, "Bo"):
            await ada.shows("🦉 Ada", "Bo sits down")
        await ada.shows("away")
        await ada.choose("s", "Not here: Bo.", 2)
        while table.room.champion is None:
            await table.until(lambda: table.can_flip)
            assert [each.name for each in table.game.players] == ["Ada", "Walter", "Walter 2"]
            await table.play_out()
        await ada.shows("is the champion!", " ★2 ", "Wins after")
        await ada.choose("o", "List the last games", 1)
        await ada.shows("Past games", "Game 1, ")
        await ada.press("escape")
        await ada.choose("z", "Start this party again", 1)
        await ada.shows("The score starts again")


async def test_the_host_renames_someone_during_a_game_and_a_ban_outlasts_a_restart(server):
    async with terminal(server, walters=1) as ada:
        code = ada.table.room.code
        async with terminal(server, code, name="Rude") as rude:
            await ada.table.start()
            await ada.choose("p", "Whose name", 1)
            await ada.shows("Enter confirm", "Name")
            await ada.press("backspace", "enter")
            await ada.shows("A name is 1 to 24")
            await ada.press("B", "o", "enter")
            await ada.shows("As it is")
            await ada.press("down", "enter")
            await ada.shows("Rude is now Bo", "─ Bo ─")
            await ada.choose("x", "Who should give up", 1)
            await ada.shows("Remove Bo?")
            await ada.press("down", "enter")
            await asyncio.wait_for(rude.app.workers.wait_for_complete(), 30)
        with pytest.raises(sdk.RefusedError, match="stay out"):
            async with terminal(server, code, name="Rude"):
                pass


async def test_a_locked_table_says_so_and_offers_no_seat(server):
    async with sdk.create("Ada", server=server.url) as ada:
        await ada.add_walter()
        await ada.configure(settings={"locked": True})
        async with terminal(server, ada.room.code, name="Bo") as bo:
            await bo.shows("· Locked", "q Quit")
            assert "j Sit down" not in bo.text
            await ada.start()
            await bo.shows("Battle 1", "· Locked")
            assert "j Next game" not in bo.text


async def test_a_latecomer_holds_a_place_quits_and_comes_back_to_it(server):
    async with sdk.create("Ada", server=server.url) as ada:
        await ada.add_walter()
        await ada.start()
        async with terminal(server, ada.room.code, name="Bo") as bo:
            await bo.shows("j Next game")
            await bo.press("j")
            await bo.shows("Next game: Bo")
        async with terminal(server, ada.room.code, name="Bo") as bo:
            await bo.shows("You have a place in the next game")
            await ada.finish()
            await bo.shows("You have a seat", "Bo  you")
