import re

import wartable_client as sdk
from tests.support.deals import salt_where, steps_of
from wartable_client.terminal import cards
from wartable_client.terminal.narrator import Narrator
from wartable_client.terminal.scene import Scene
from wartable_engine.cards import names_of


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


async def test_the_numbers_pack_shows_its_aces_as_ones_even_after_the_rules_change(server):
    def seat_0_opens_with_an_ace(game):
        return names_of(game.hands[0].deck)[0].startswith("A")

    rules = {"pack": "numbers", "battle_limit": 1}
    async with sdk.create("Ada", server=server.url) as ada:
        await ada.add_walter()
        await ada.configure(rules=rules)
        code, suits = ada.room.code, seat_0_opens_with_an_ace
        await ada.start(salt_where(server.redis_url, code, suits, rules=rules))
        await ada.play_out()
        await ada.configure(rules={"pack": "standard"})
    scene, narrator, told = Scene(), Narrator(ada.room), []
    async for notice in ada:
        scene = scene.after(notice)
        told += narrator.lines(notice)
    assert "Battle 1: Ada [1" in "\n".join(told)
    drawn = cards.fan(scene.plays[:1], scene.pack, cards.LARGE, width=30)
    assert re.match(r"│1[♣♦♥♠] ", drawn[1].plain)
