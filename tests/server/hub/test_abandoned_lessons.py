"""A lesson that everyone has left keeps its answers, and leaves no tables in Redis."""

import asyncio

from tests.support.processes import wait_until
from wartable_server.tournament import class_tables


async def test_an_abandoned_table_is_counted_and_deleted(hub, client, redis, monkeypatch):
    monkeypatch.setattr(class_tables, "ABSENCE_PATIENCE_S", 0)
    teacher, child, seat = client(), client(), client()
    rules = {"compare": "sum", "pack": "numbers"}
    await teacher.ask("create_tournament", key=teacher.key, format="class", rules=rules)
    await teacher.ask("add_players", names=["Ada"])
    await teacher.ask("start_lesson", minutes=10)
    view = teacher.latest("tournament")
    code, word = view["code"], view["lesson"]["word"]
    await child.ask("take_place", tournament=code, word=word, player=1, key=child.key)
    [table] = await child.until(lambda: child.latest("tournament")["tables"])
    await seat.ask("resume", room=table["room"], key=child.key)
    await seat.ask("flip", step=1)
    await seat.until(lambda: seat.latest("game")["step"] == 2)
    assert await seat.ask("answer", step=1, value=99) == "ok"

    for each in (teacher, seat, child):
        each.session.close()
    await asyncio.to_thread(wait_until, lambda: not hub.tournaments)
    assert redis.client.hget(f"wartable:room:{{{table['room']}}}", "kind") != b"room"

    back = client()
    await back.ask("resume_tournament", tournament=code, key=teacher.key)
    await back.ask("end_lesson")
    await back.ask("report")
    [ada] = back.of_type("report")[-1]["report"]
    assert [(day["answered"], day["right"]) for day in ada["days"]] == [(1, 0)]
