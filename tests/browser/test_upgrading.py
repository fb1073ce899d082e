"""A newer server has saved the room, and the one that the page reaches cannot read it."""

from contextlib import contextmanager

import pytest
from playwright.async_api import expect

from tests.support.browsing import deal, seat_link
from tests.support.deals import peaceful_for

pytestmark = pytest.mark.asyncio(loop_scope="session")

UPGRADE = "An upgrade is under way"


@contextmanager
def too_new(redis, code):
    stored = f"wartable:room:{{{code}}}"
    before = {field: redis.client.hget(stored, field) for field in ("format", "id")}
    redis.client.hset(stored, mapping={"format": 999, "id": "newer.id"})
    yield
    redis.client.hset(stored, mapping=before)


async def dials_again(person):
    await person.page.wait_for_event("websocket")


async def test_a_game_waits_out_an_upgrade(server, redis, visit, gather):
    ada_wire, bo_wire = await gather(server, "Ada", "Bo")
    await deal(server, ada_wire, peaceful_for(3))
    ada, bo = [await visit(seat_link(server.url, wire)) for wire in (ada_wire, bo_wire)]
    for person in (ada, bo):
        await person.sees_battle(1)

    with too_new(redis, ada_wire.code):
        await ada.flip()
        await expect(ada.health).to_contain_text(UPGRADE)
        await expect(bo.health).to_contain_text(UPGRADE)  # He has asked for nothing.
        home = await visit(server.url, beside=bo)
        await home.sees(UPGRADE)
        await bo.page.reload()
        await expect(bo.page.get_by_role("heading", name=UPGRADE)).to_be_visible()
        await dials_again(ada)
        assert await bo.keys() == [bo_wire.key]

    await expect(home.page.get_by_text(UPGRADE)).to_have_count(0)
    await home.page.close()
    await bo.flip()
    await ada.sees_battle(2)  # Her flip was sent again.
    await expect(ada.health).to_be_empty()


async def test_a_tournament_waits_out_an_upgrade(server, redis, visit, gather):
    (wire,) = await gather(server, "Ada")
    await wire.do("leave")
    await wire.do("create_tournament", key=wire.key, format="rounds")
    code = wire.of_type("tournament")[-1]["tournament"]["code"]
    teacher = await visit(f"{server.url}?tournament={code}#key={wire.key}")
    await expect(teacher.button("Start")).to_be_visible()

    with too_new(redis, code):
        await wire.refused("configure_tournament", settings={"locked": True})
        await expect(teacher.health).to_contain_text(UPGRADE)
        await teacher.page.reload()
        await expect(teacher.page.get_by_role("heading", name=UPGRADE)).to_be_visible()
        await dials_again(teacher)

    await expect(teacher.button("Start")).to_be_visible()
