import pytest

import wartable_client as sdk
from tests.e2e.games import (
    as_its_seed_says,
    assert_ended_as,
    play_to_the_end,
    reveals_in,
    updates_in,
)
from tests.support.deals import ends_within, salt_where
from wartable_engine import Rules

EVERY_HOUSE_RULE = {
    "face_down": 2,
    "won_cards": "under",
    "short_war": "lose",
    "jokers": True,
    "twos_beat_aces": True,
    "deal": "all",
    "battle_limit": 25,
}


@pytest.mark.parametrize("seating", ["PW", "PP", "PWP", "PPWPWWPP", "PPPPPPPP"])
async def test_everyone_hears_one_whole_game_with_no_gap(server, redis, gather, seating):
    people, spectator = await gather(server, seating)
    host = people[0]
    await host.start(
        salt_where(redis.url, host.room.code, ends_within(120), seats=range(len(seating)))
    )
    hearings = await play_to_the_end(people, spectator)

    shared = updates_in(hearings[-1])
    for heard in hearings:
        welcomes = [notice for notice in heard if isinstance(notice, sdk.Welcome)]
        assert len(welcomes) == 1  # The SDK would have mended a gap with a second.
        updates = updates_in(heard)
        assert [each.seq for each in updates] == list(
            range(welcomes[0].seq + 1, shared[-1].seq + 1)
        )
        assert updates[-len(shared) :] == shared
    game, reveals = as_its_seed_says(host)
    assert game.result.reason == "last_standing"
    assert reveals_in(shared) == reveals
    assert_ended_as(host, game)


async def test_house_rules_hold_over_the_wire(server, gather):
    people, spectator = await gather(server, "PWPWW", rules=EVERY_HOUSE_RULE)
    await people[0].start()
    heard = await play_to_the_end(people, spectator)
    assert spectator.room.rules.items() >= EVERY_HOUSE_RULE.items()
    game, reveals = as_its_seed_says(spectator)
    assert reveals_in(heard[-1]) == reveals
    assert_ended_as(spectator, game)


@pytest.mark.parametrize("preset", sdk.PRESETS, ids=lambda preset: preset.name)
async def test_a_preset_is_the_game_that_is_played(server, preset):
    rules = {**preset.rules, "battle_limit": 12}
    async with sdk.create("Ada", rules=rules, settings=preset.settings, server=server.url) as table:
        assert table.room.settings.items() >= preset.settings.items()
        await table.configure(settings={"pace_ms": 0})
        await table.add_walter()
        await table.start()
        assert (table.game.time_left_ms is None) == ("time_limit" not in rules)
        await table.play_out()
        record = await table.record()
        assert Rules(**record["rules"]) == Rules(**rules)
        table.verify(record)


async def test_a_time_limit_ends_a_game_whose_record_holds(server):
    slow = {"rules": {"time_limit": 1}, "settings": {"pace_ms": 200}}
    async with sdk.create("Ada", **slow, server=server.url) as table:
        await table.add_walter()
        await table.start()
        await table.auto()
        await table.until(lambda: table.game.result)
        assert table.game.result.reason == "time_limit"
        table.verify(await table.record())


async def test_auto_play_and_a_covered_seat_finish_a_game_by_themselves(server, gather):
    (ada,), spectator = await gather(server, "P", rules={"mode": "quick"})
    async with sdk.join(ada.invite_link, "Bo"):
        await ada.start()
    await ada.cover(1)
    await ada.auto()
    await spectator.until(lambda: spectator.game and spectator.game.result)
    assert_ended_as(spectator, as_its_seed_says(spectator)[0])
