import asyncio

import wartable_client as sdk
from tests.e2e.games import as_its_seed_says, assert_ended_as, play_to_the_end, reveals_in
from tests.support.deals import ends_within, opens_with_war, salt_where


def opens_with_war_and_is_short(game):
    return opens_with_war(0, 1)(game) and ends_within(150)(game)


async def test_a_war_survives_sigkill(start_server, redis, gather):
    server = start_server("--limits", "off")
    people, spectator = await gather(server, "PPWP")
    ada, bo, _ = people
    tables = [*people, spectator]
    await ada.start(
        salt_where(redis.url, ada.room.code, opens_with_war_and_is_short, seats=range(4))
    )
    await asyncio.gather(*(table.flip(1) for table in people))
    await ada.flip(2)
    for table in tables:
        await table.until(lambda t=table: t.game and t.game.waiting == [1] and t.game.step == 2)
    mid_war = ada.game
    assert mid_war.pot == 4

    server.kill()
    for table in tables:
        await table.until(lambda t=table: not t.online)
    await asyncio.to_thread(server.start)
    for table in tables:
        await table.until(lambda t=table: t.online)

    assert [table.seat for table in tables] == [0, 1, 3, None]
    assert all(table.game == mid_war for table in tables)
    assert (ada.can_flip, bo.can_flip) == (False, True)
    hearings = await play_to_the_end(people, spectator)
    game, reveals = as_its_seed_says(ada)
    for table, heard in zip(tables, hearings, strict=True):
        assert reveals_in(heard) == reveals
        assert_ended_as(table, game)


async def test_nothing_seen_is_undone_by_a_kill_at_full_speed(start_server, redis, gather):
    server = start_server("--limits", "off")
    people, spectator = await gather(server, "PPW")
    ada = people[0]

    def lasts_a_while(game):
        return ends_within(150)(game) and not ends_within(100)(game)

    await ada.start(salt_where(redis.url, ada.room.code, lasts_a_while, seats=range(3)))
    playing = asyncio.create_task(play_to_the_end(people, spectator))
    await ada.until(lambda: ada.game.step > 8)
    server.kill()
    await asyncio.to_thread(server.start)
    hearings = await playing

    game, reveals = as_its_seed_says(ada)
    for table, heard in zip([*people, spectator], hearings, strict=True):
        assert sdk.Offline() in heard
        seqs = [notice.seq for notice in heard if isinstance(notice, sdk.Welcome | sdk.Update)]
        assert seqs == sorted(seqs)
        seen = reveals_in(heard)
        assert seen == [reveal for reveal in reveals if reveal in seen]
        assert_ended_as(table, game)
        table.verify(await table.record())
