"""Who is shown what of a class, and what is left of it in Redis."""

import json
import zlib
from contextlib import suppress

import pytest

from tests.server.admin.conftest import admin  # noqa: F401
from tests.server.admin.test_hand_back import rescued
from tests.support.tournaments import Cup, own_table, until_view, view
from tests.support.wire import play_step
from wartable_server.store.script import room_key

DAY_S = 24 * 60 * 60
NAMES = ["Xanthippe", "Ptolemy", "Zenobia"]


class Lesson(Cup):
    async def start(self):
        """The first two are at one table, and the third is alone at her level."""
        await self.open(0, "class", rules={})
        teacher = self.organiser
        await teacher.do("add_players", names=NAMES)
        await teacher.do("set_level", players=[3], rules={"pack": "numbers", "compare": "product"})
        await teacher.do("start_lesson", minutes=10)
        self.word = view(teacher)["lesson"]["word"]
        for player in (1, 2, 3):
            child = await self.dial()
            await child.do(
                "take_place", tournament=self.code, word=self.word, player=player, key=child.key
            )
            self.players.append(child)
        self.seats = []
        for child in self.players:
            await child.until(lambda child=child: own_table(child))
            self.seats.append(await self.sit(child))
        await play_step(*self.seats[:2])
        await self.seats[0].do("answer", step=1, value=7)
        return self


@pytest.fixture
async def lesson(connect, server):
    return await Lesson(connect, server).start()


def stored(redis, *codes):
    parts = [part for code in codes for part in redis.client.hgetall(room_key(code)).values()]
    for part in list(parts):
        with suppress(zlib.error):
            parts.append(zlib.decompress(part))
    return b"".join(parts).decode("latin-1")


def heard(*wires):
    return json.dumps([wire.messages for wire in wires])


async def until_answered(wire, count):
    await wire.until(lambda: any(each["answered"] == count for each in wire.of_type("overview")))
    return wire.of_type("overview")[-1]


async def test_each_is_shown_only_their_part(lesson):
    teacher, (_, child, _), (_, seat, _) = lesson.organiser, lesson.players, lesson.seats
    stranger, projector = await lesson.watch(), await lesson.watch()
    await projector.do("watch_tournament", tournament=lesson.code, word=lesson.word)

    figures = await until_answered(teacher, 1)
    assert [(p["answered"], p["right"]) for p in figures["players"]] == [(1, 0), (0, 0), (0, 0)]
    assert view(teacher)["players"][2]["level"] == {"pack": "numbers", "compare": "product"}
    await until_view(teacher, lambda seen: len(seen["tables"]) == 2)
    for wire in (projector, child):
        totals = await until_answered(wire, 1)
        assert totals == {"type": "overview", "round": 1, "tables": [], "answered": 1, "right": 0}
        assert [player["name"] for player in view(wire)["players"]] == NAMES
        assert await wire.refused("report") == "not_host"
    assert view(projector)["tables"] == []
    assert [table["room"] for table in view(child)["tables"]] == [seat.code]

    await seat.do("history")
    await teacher.do("end_lesson")
    await until_view(projector, lambda seen: seen["phase"] == "between")
    for secret in ("product", "wrong_in_a_row", "missed", lesson.seats[2].code):
        assert secret not in heard(projector, child, seat)
    assert "answered" not in heard(seat)
    assert view(projector)["players"] == []

    await teacher.do("start_lesson", minutes=10)
    for wire in (stranger, projector):
        await until_view(wire, lambda seen: seen["round"] == 2)
        assert (view(wire)["players"], view(wire)["lesson"]) == ([], None)
    for secret in (*NAMES, lesson.word, seat.code, "overview"):
        assert secret not in heard(stranger)


async def test_only_its_teacher_renews_a_class(connect, server, redis):
    cup = await Cup(connect, server).open(0, "class")
    key, teacher = room_key(cup.code), cup.organiser
    assert 399 * DAY_S < redis.client.ttl(key) <= 400 * DAY_S
    await teacher.do("add_players", names=["Ada"])
    await teacher.do("start_lesson", minutes=10)
    word = view(teacher)["lesson"]["word"]
    await teacher.do("leave")
    await cup.watch()  # By now her going is stored.
    redis.client.expire(key, DAY_S)
    visitor = await cup.watch()
    await visitor.do("take_place", tournament=cup.code, word=word, player=1, key=visitor.key)
    assert redis.client.ttl(key) <= DAY_S
    await teacher.do("resume_tournament", tournament=cup.code, key=teacher.key)
    assert redis.client.ttl(key) > 399 * DAY_S


@pytest.mark.parametrize("kind", ["watch_tournament", "take_place"])
async def test_too_many_wrong_words_change_the_word(connect, start_server, kind):
    server = start_server("--max-wrong-codes-per-minute", "3")
    cup = await Cup(connect, server).open(0, "class")
    await cup.organiser.do("add_players", names=["Ada"])
    await cup.organiser.do("start_lesson", minutes=10)
    guesser, word = await cup.watch(), view(cup.organiser)["lesson"]["word"]
    fields = {"player": 1, "key": guesser.key} if kind == "take_place" else {}
    answers = [
        await guesser.ask(kind, tournament=cup.code, word=guess, **fields)
        for guess in ("", "fox", "fox-owl", "owl", word)
    ]
    assert [each["reason"] for each in answers] == ["wrong_word"] * 5
    assert "Ada" not in heard(guesser)


async def test_erasing_a_child_and_then_the_class_leaves_no_name(
    connect, server, start_server, redis
):
    # Servers that share a table also store its latest updates.
    lesson = await Lesson(connect, server, start_server("--limits", "off")).start()
    for _ in range(2):
        await (await lesson.dial()).watch(lesson.seats[0].code)
    teacher, codes = lesson.organiser, [lesson.code, *(seat.code for seat in lesson.seats)]
    assert NAMES[0] in stored(redis, codes[1])
    await teacher.do("erase_player", player=1)
    assert NAMES[0] not in stored(redis, *codes)
    assert NAMES[1] in stored(redis, codes[1])
    await lesson.seats[1].do("answer", step=1, value=7)
    await teacher.until(
        lambda: [p["answered"] for p in teacher.of_type("overview")[-1]["players"]] == [1, 0]
    )
    await teacher.do("erase")
    assert [name for name in NAMES if name in stored(redis, *codes)] == []


async def test_a_counted_table_is_deleted(lesson, redis):
    await lesson.organiser.do("end_lesson")
    for seat in lesson.seats:
        assert redis.client.hget(room_key(seat.code), "kind") == b"closed"
        assert 0 < redis.client.ttl(room_key(seat.code)) <= 120
        assert [name for name in NAMES if name in stored(redis, seat.code)] == []


async def test_the_operator_finds_rescues_and_erases_a_class(lesson, redis, admin):  # noqa: F811
    where, codes = ("--redis-url", redis.url), [lesson.code, *(s.code for s in lesson.seats)]
    await lesson.organiser.do("remove_player", player=2)
    listed = await admin("rooms", "--json", "--name", "ptolemy", *where)
    assert {each["code"] for each in json.loads(listed.stdout)} & set(codes) == {lesson.code}

    teacher, key = await lesson.dial(), await rescued(admin, redis, lesson.code, kind="tournament")
    await teacher.do("resume_tournament", tournament=lesson.code, key=key)
    await until_answered(teacher, 1)

    assert (await admin("erase", lesson.code, *where)).exit_code == 0
    assert [name for name in NAMES if name in stored(redis, *codes)] == []
