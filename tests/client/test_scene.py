import wartable_client as sdk
from tests.support.deals import salt_where, steps_of
from wartable_client.terminal.scene import Scene


async def test_a_latecomer_sees_who_is_at_war_even_those_who_have_flipped(server):
    def the_first_two_tie(game):
        after, _ = next(steps_of(game))
        return bool(after.table) and after.fighting == (0, 1)

    async with sdk.create("Ada", server=server.url) as ada:
        async with sdk.join(ada.invite_link, "Ben") as ben:
            await ada.add_walter()
            salt = salt_where(server.redis_url, ada.room.code, the_first_two_tie, seats=(0, 1, 2))
            await ada.start(salt)
            for table, step in ((ada, 1), (ben, 1), (ada, 2)):
                await table.flip(step)
        async with sdk.watch(ada.watch_link) as latecomer:
            scene = Scene().after(await anext(latecomer))
    assert scene.at_war == (0, 1)
    assert [play.seat for play in scene.plays] == [0, 1, 2]
