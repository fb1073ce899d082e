import asyncio
from contextlib import AsyncExitStack

import pytest

import wartable_client as sdk

SHORT = {"rules": {"battle_limit": 3}, "settings": {"pace_ms": 0}}


@pytest.fixture
async def enter():
    async with AsyncExitStack() as stack:
        yield stack.enter_async_context


@pytest.fixture
async def cup(server, enter):
    return await enter(sdk.create_tournament(rounds=2, **SHORT, server=server.url))


async def organise(cup):
    while cup.view.phase != "over":
        await cup.next_round()
        await cup.until(lambda: cup.view.phase != "playing")


async def test_bots_play_a_tournament_out_through_cut_lines(cup, enter, meddler):
    ada = await enter(sdk.join_tournament(cup.view.code, "Ada", server=meddler.url))
    others = [await enter(sdk.join_tournament(f"See {cup.invite_link}.")) for _ in range(2)]
    screen = await enter(sdk.watch_tournament(cup.invite_link, encoding="json"))
    meddler.lose_answer("resume")
    meddler.lose_answer("flip")
    _, *finals = await asyncio.gather(organise(cup), *(bot.play_out() for bot in (ada, *others)))

    assert [final.winners for final in finals] == [cup.view.winners] * 3
    assert len(meddler.sent("resume")) > 2
    reports = [await ada.round_tables(number) for number in (1, 2)]
    wins = sum(ada.you in table.winners for report in reports for table in report.tables)
    assert ada.view.players[0].wins == wins
    phases = []
    async for notice in screen:
        if isinstance(notice, sdk.TournamentPicture):
            phases.append(notice.tournament.phase)
            if phases[-1] == "over":
                break
    assert list(dict.fromkeys(phases)) == ["lobby", "playing", "between", "over"]


async def test_a_next_round_whose_answer_is_lost_deals_one_round(cup, enter, meddler):
    for _ in range(2):
        await enter(sdk.join_tournament(cup.invite_link))
    far_away = await enter(sdk.resume_tournament(cup.view.code, cup.key, server=meddler.url))
    meddler.lose_answer("next_round")
    await far_away.next_round()
    meddler.lose_request("end_round")
    await far_away.end_round()
    assert (far_away.is_organiser, far_away.view.phase, far_away.view.round) == (True, "between", 1)
    assert len({request["salt"] for request in meddler.sent("next_round")}) == 1


async def test_the_organiser_looks_in_on_a_table_and_manages_players(cup, enter):
    ada, bo = [await enter(sdk.join_tournament(cup.invite_link, name)) for name in ("Ada", "Bo")]
    await cup.configure(rules={"battle_limit": None})
    await cup.next_round()
    await cup.until(lambda: cup.overview and cup.overview.tables)
    assert [seat.cards for seat in cup.overview.tables[0].seats] == [26, 26]
    async with cup.enter(cup.view.tables[0]) as table:
        assert (table.seat, table.room.tournament.code) == (None, cup.view.code)

    await cup.rename_player(ada.you, "Ada L")
    again = await enter(sdk.join_tournament(cup.invite_link))
    playing = asyncio.create_task(again.play_out())
    await cup.hand_back(ada.you, newcomer=again.you)
    await cup.remove_player(bo.you)
    with pytest.raises(sdk.ClosedError, match="this tournament"):
        await bo.play_out()
    await cup.configure(rounds=1)
    final = await playing
    assert [(player.id, player.name) for player in final.players] == [(again.you, "Ada L")]
    with pytest.raises(sdk.ClosedError, match="replaced"):
        await ada.play_out()


async def test_a_removal_is_taken_back_and_the_deal_holds_without_the_name(cup, enter):
    ada, bo = [await enter(sdk.join_tournament(cup.invite_link, name)) for name in ("Ada", "Bo")]
    await cup.next_round()
    async with ada.enter(await ada.next_table()) as hers, bo.enter(await bo.next_table()) as his:
        await asyncio.gather(hers.play_out(), his.play_out())
        await cup.until(lambda: cup.view.phase == "between")
        standings = [(player.name, player.cards) for player in cup.view.players]
        await cup.remove_players([bo.you])
        record = await hers.record()
        assert {player["name"] for player in record["players"]} == {"Ada", "?"}
        assert hers.verify(record).steps_seen == record["steps"]
        record["players"][hers.seat]["name"] = "Cy"
        with pytest.raises(sdk.MismatchError, match="players"):
            hers.verify(record)

    await cup.restore_player(cup.view.removed[0].id)
    assert [(player.name, player.cards) for player in cup.view.players] == standings
    await cup.end_tournament()
    assert await ada.next_table() is None


async def test_another_device_of_the_organisers_is_signed_in_and_out(cup, enter):
    keys = [await cup.add_organiser() for _ in range(2)]
    laptop, tablet = [await enter(sdk.resume_tournament(cup.invite_link, key)) for key in keys]
    await tablet.drop_organiser(tablet.key_id)
    await cup.drop_organiser(laptop.key_id)
    assert [notice async for notice in laptop][-1] == sdk.Left("signed_out")
    assert [key.id for key in cup.view.keys] == [cup.key_id]


async def test_a_wrong_kind_of_code_or_value_says_what_is_wrong(cup, server, enter):
    with pytest.raises(sdk.RefusedError) as refused:
        await enter(sdk.join(cup.view.code, "Ada", server=server.url))
    assert refused.value.code == sdk.ErrorCode.IS_TOURNAMENT
    with pytest.raises(sdk.RefusedError, match="table_size"):
        await cup.configure(table_size=9)
    with pytest.raises(ValueError, match="newcomer"):
        await cup.hand_back(1)
    with pytest.raises(ValueError, match="A face is one of"):
        sdk.join_tournament(cup.invite_link, face="dragon")
