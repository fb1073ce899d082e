import asyncio
import datetime
from collections import Counter
from contextlib import AsyncExitStack

import pytest
from click.testing import CliRunner

import wartable_client as sdk
from wartable_client.cli import main

SUMS = {
    "rules": {"compare": "sum", "pack": "numbers", "battle_limit": 3},
    "settings": {"pace_ms": 0},
}


@pytest.fixture
async def enter():
    async with AsyncExitStack() as stack:
        yield stack.enter_async_context


@pytest.fixture
async def teacher(server, enter):
    return await enter(sdk.create_tournament("class", **SUMS, server=server.url))


async def test_the_report_is_what_children_answered_from_table_to_table(teacher, enter, meddler):
    ada, ben, cy, di = [child.id for child in await teacher.add_players(["Ada", "Ben", "Cy", ""])]
    await teacher.set_level([cy], {"compare": "fraction"})
    await teacher.start_lesson(10, date=datetime.date(2027, 1, 31))
    word, asked = teacher.view.lesson.word, Counter()
    meddler.lose_answer("answer")

    async def attend(player, off_by, **options):
        async def answer(question):
            if asked[player] == 12:  # More than a game has.
                await asyncio.Future()
            asked[player] += 1
            return question.solution + off_by if off_by else question.solution

        async with sdk.take_place(teacher.view.code, player, word=word, **options) as child:
            await child.play_out(answer)

    async with asyncio.TaskGroup() as children:
        children.create_task(attend(ada, 0, server=meddler.url))
        children.create_task(attend(ben, 1, server=teacher.invite_link))
        children.create_task(attend(cy, 0, server=teacher.invite_link))
        await teacher.until(lambda: teacher.overview and teacher.overview.answered == 36)
        await teacher.end_lesson()

    assert {child.player: list(child.days) for child in await teacher.report()} == {
        ada: [sdk.DayReport("2027-01-31", "sum", 12, 12)],
        ben: [sdk.DayReport("2027-01-31", "sum", 12, 0)],
        cy: [sdk.DayReport("2027-01-31", "fraction", 12, 12)],
        di: [],
    }
    assert len({request["room"] for request in meddler.sent("resume")}) > 1
    assert teacher.overview is None


async def test_a_long_list_is_added_once_and_reported_whole(teacher, enter, meddler):
    far_away = await enter(
        sdk.resume_tournament(teacher.view.code, teacher.key, server=meddler.url)
    )
    names = [f"Child {number}" for number in range(65)]
    with pytest.raises(TypeError, match="list of names"):
        await far_away.add_players("Ada")
    meddler.lose_answer("add_players")
    added = await far_away.add_players(names)
    assert [child.name for child in added] == names
    await far_away.erase_player(added[0].id)
    assert [child.name for child in await far_away.report()] == names[1:]


async def test_a_place_needs_the_word_and_can_be_freed(teacher, enter):
    [ada] = await teacher.add_players(["Ada"])
    await teacher.start_lesson(10)
    with pytest.raises(ValueError, match="word"):
        sdk.take_place(teacher.invite_link, ada.id)
    child = await enter(sdk.take_place(f"Come to {teacher.lesson_link}.", ada.id))
    async with child.enter(await child.next_table()) as table:
        await table.flip()
        await table.until(lambda: table.question)
        await table.answer(table.question.solution)
        assert table.question is None
    await teacher.free_place(ada.id, discard=True)
    with pytest.raises(sdk.ClosedError, match="freed"):
        await child.play_out()
    await teacher.end_lesson()
    assert not (await teacher.report())[0].days


async def test_a_locked_lesson_lets_in_by_ticket(teacher, enter):
    [ada] = await teacher.add_players(["Ada"])
    await teacher.start_lesson(10)
    await teacher.configure(settings={"locked": True})
    key = "a key of her very own"
    with pytest.raises(sdk.RefusedError, match="lesson is locked") as refusal:
        await enter(sdk.take_place(teacher.lesson_link, ada.id, key=key))
    await teacher.let_in(ada.id, refusal.value.ticket)
    child = await enter(sdk.take_place(teacher.lesson_link, ada.id, key=key))
    await teacher.free_places([ada.id])
    with pytest.raises(sdk.ClosedError, match="freed"):
        await asyncio.wait_for(child.play_out(), 20)


async def test_a_watcher_keeps_the_word_for_as_long_as_the_lesson(teacher, enter, meddler):
    await teacher.add_players(["Ada"])
    await teacher.start_lesson(10)
    screen = await enter(sdk.watch_tournament(teacher.view.code, server=meddler.url))
    assert not screen.view.players
    await screen.give_word(teacher.view.lesson.word)
    meddler.cut()
    await screen.until(lambda: not screen.online)
    await screen.until(lambda: screen.online)
    assert screen.view.players[0].name == "Ada"

    meddler.hold_new_connections()
    meddler.cut()
    await teacher.end_lesson()
    meddler.release()
    await screen.until(lambda: screen.view.phase == "between")


async def test_the_terminal_sends_a_class_to_the_browser(teacher, server):
    for given in (teacher.view.code, teacher.invite_link):
        command = ["play", given, "--name", "Ada", "--plain", "--server", server.url]
        ran = await asyncio.to_thread(CliRunner().invoke, main, command)
        assert ran.exit_code != 0
        assert "a class, not a room" in ran.stderr
        assert "in a browser" in ran.stderr
