"""Finishing, rematches, and what a record proves."""

import pytest

import wartable_client as sdk
from tests.support.deals import next_secret, opens_with_war, salt_where
from tests.support.meddler import Meddler
from tests.support.tables import against_walter
from wartable_engine import Rules, commitment_of, make_record, verify_record

SHORT = {"battle_limit": 6}
PLAYERS = [(0, "Ada"), (1, "Walter")]


@pytest.fixture
async def table(server):
    async with sdk.create("Ada", rules=SHORT, server=server.url) as entered:
        yield entered


async def test_finish_waits_for_the_war_and_most_cards_wins(table, redis):
    await against_walter(table, salt_where(redis.url, table.room.code, opens_with_war(0, 1)))
    await table.flip()
    await table.finish()
    assert table.game.finishing
    result = await table.play_out()
    held = [player.deck + player.won for player in table.game.players]
    assert (result.reason, table.game.battle) == ("stopped", 1)
    assert result.winners == [held.index(max(held))]
    table.verify(await table.record())


async def test_a_rematch_has_a_fresh_commitment_and_the_last_record_outlives_it(table):
    promised = table.room.commitment
    await against_walter(table)
    first_salt = table.game.salt
    assert commitment_of((await table.play_out()).secret) == promised
    first = await table.record()

    promised_next = table.room.commitment
    await table.start()
    assert table.game.commitment == promised_next != promised
    assert table.game.salt != first_salt
    assert await table.record() == first
    table.verify(first)

    await table.play_out()
    assert await table.record(1) == first
    table.verify(first, 1)
    table.verify(await table.record())
    with pytest.raises(sdk.MismatchError, match="commitment"):
        table.verify(first, 2)


async def test_a_proof_says_how_much_each_client_saw(table):
    async with sdk.watch(table.watch_link) as early:
        await against_walter(table)
        await table.flip()
        async with sdk.watch(table.watch_link) as late:
            await table.play_out()
            record = await late.record()
        await early.until(lambda: early.game and early.game.result)
    steps = record["steps"]
    assert table.verify(record) == sdk.Proof(True, True, steps, steps)
    assert early.verify(record) == sdk.Proof(True, False, steps, steps)
    assert late.verify(record) == sdk.Proof(False, False, steps - 1, steps)


@pytest.mark.parametrize(
    ("forgery", "complaint"),
    [
        ({"secret": "0" * 64}, "commitment"),
        ({"salt": "another"}, "salt"),
        ({"rules": Rules(**SHORT, won_cards="under")}, "rule won_cards"),
        ({"players": [(0, "Ada"), (1, "Bo")]}, "players"),
        ({"stopped": (2, "stopped")}, "did not end as"),
    ],
)
async def test_a_forgery_that_agrees_with_itself_is_caught(table, forgery, complaint):
    await against_walter(table)
    secret = (await table.play_out()).secret
    truth = {"rules": Rules(**SHORT), "players": PLAYERS, "salt": table.game.salt, "stopped": None}
    forged = make_record(**{**truth, "secret": secret, **forgery})
    assert not verify_record(forged).differences
    with pytest.raises(sdk.MismatchError, match=complaint):
        table.verify(forged)


async def test_an_edited_or_broken_record_is_caught(table):
    await against_walter(table)
    await table.play_out()
    for record in ({**await table.record(), "battles": 7}, {"format": 1}):
        with pytest.raises(sdk.MismatchError):
            table.verify(record)


@pytest.fixture
async def crooked(server):
    async with Meddler(server).running() as meddler:
        yield meddler


@pytest.mark.parametrize("arrives_late", [False, True])
async def test_a_server_that_shows_other_cards_is_caught(table, crooked, arrives_late):
    def show_a_joker(message):
        for event in message.get("events", []):
            if event["type"] == "revealed" and event["step"] == 3:
                event["cards"][0]["card"] = "X1"
        return [message]

    crooked.rewrite = show_a_joker
    if arrives_late:
        await against_walter(table)
    async with sdk.watch(table.room.code, server=crooked.url) as spectator:
        if not arrives_late:
            await against_walter(table)
        await table.play_out()
        with pytest.raises(sdk.MismatchError, match="cards that were turned up"):
            spectator.verify(await spectator.record())


async def test_a_server_that_picks_its_secret_after_seeing_the_salt_is_caught(crooked):
    def promise_another(message):
        if message.get("room") and message["room"]["phase"] == "lobby":
            message["room"]["commitment"] = commitment_of("0" * 64)
        return [message]

    crooked.rewrite = promise_another
    async with sdk.create("Ada", rules=SHORT, server=crooked.url) as table:
        await against_walter(table)
        await table.play_out()
        with pytest.raises(sdk.MismatchError, match="commitment"):
            table.verify(await table.record())


async def test_a_server_that_deals_with_a_salt_of_its_own_is_caught(crooked, redis):
    async with sdk.create("Ada", rules=SHORT, server=crooked.url) as table:
        secret = next_secret(redis.url, table.room.code)
        crooked.replace("start", salt="the server's choice")
        await against_walter(table)
        await table.play_out()
        record = await table.record()
        assert record == make_record(Rules(**SHORT), PLAYERS, secret, "the server's choice", None)
        with pytest.raises(sdk.MismatchError, match="salt"):
            table.verify(record)
