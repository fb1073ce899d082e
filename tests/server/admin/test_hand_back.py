"""Rescuing someone who has lost their key."""

import json
import re

from tests.compatibility import sample as samples


async def rescued(admin, redis, code, *flags, kind="room"):
    where = ("--redis-url", redis.url, "--public-url", "https://games.test/war")
    result = await admin("hand-back", code, *where, *flags)
    assert result.exit_code == 0, result.output
    link = rf"https://games\.test/war/\?{kind}={code}#key=([\w-]+)\n"
    return re.fullmatch(link, result.stdout)[1]


async def test_a_link_opens_a_full_seat_with_its_rights(admin, redis, server, connect):
    owner = await (await connect(server)).create(name="Gran")
    child = await (await connect(server)).join(owner.code, name="Ben")
    for number in range(7):
        await owner.do("hand_back", seat=0, key=f"another-device-{number}")
    key = await rescued(admin, redis, owner.code, "--seat", 1)
    ben = await (await connect(server)).resume(owner.code, key)
    assert (await ben.ask("make_owner", seat=1))["reason"] == "not_owner"
    await child.do("profile", name="Benny")

    gran = await (await connect(server)).resume(owner.code, await rescued(admin, redis, owner.code))
    assert (await owner.until(lambda: owner.of_type("left")))[0]["type"] == "left"
    await (await connect(server)).resume(owner.code, "another-device-0")
    await gran.do("make_owner", seat=1)

    refused = await admin("hand-back", owner.code, "--seat", 5, "--redis-url", redis.url)
    assert (refused.exit_code, refused.stdout) == (1, "")
    assert "0 for Gran, 1 for Benny" in refused.stderr


async def test_so_does_one_for_what_a_release_stored(admin, own_redis, start_server, connect):
    codes = []
    for name in ("over", "tournament_lobby"):
        sample = samples.read(samples.FOLDER / "1.2" / "redis" / f"{name}.json")
        samples.copy_in(own_redis, sample)
        codes += sample["hashes"]
    room, cup = codes
    owners = await rescued(admin, own_redis, room)
    organisers = [await rescued(admin, own_redis, cup, kind="tournament") for _ in range(2)]
    assert own_redis.client.ttl(samples.room_key(room)) > 0
    server = start_server(redis=own_redis)
    await (await (await connect(server)).resume(room, owners)).do("erase")
    for key in organisers:
        wire = await connect(server)
        await wire.do("resume_tournament", tournament=cup, key=key)
        await wire.do("configure_tournament", rounds=4)


async def test_a_hidden_name_is_found_after_its_person_has_gone(admin, redis, server, connect):
    owner = await (await connect(server)).create(name="Gran")
    child = await (await connect(server)).join(owner.code, name="Xanthippe")
    await owner.do("configure", settings={"given_names": True})
    await child.do("leave")
    result = await admin("rooms", "--json", "--name", "xanthippe", "--redis-url", redis.url)
    assert [each["code"] for each in json.loads(result.stdout)] == [owner.code]
