"""One lesson from end to end, on the wire."""

import asyncio
import secrets

SUMS = {"compare": "sum", "pack": "numbers", "battle_limit": 3}
NUMBERS = dict(zip("A23456789T", range(1, 11), strict=True))


def picture(wire):
    return wire.of_type("tournament")[-1]["tournament"]


async def play_one_game(rooms, child, key, *, off_by):
    """Returns how many questions were answered."""
    [table] = await child.until(lambda: picture(child)["tables"])
    seat = await (await rooms.connect()).resume(table["room"], key)
    answered = 0
    while not seat.game["result"]:
        step = seat.game["step"]
        await seat.do("flip", step=step)
        await seat.until(lambda step=step: seat.game["step"] > step)
        [own] = [play for play in seat.events("revealed")[-1]["cards"] if play["seat"] == seat.seat]
        value = sum(NUMBERS[card[0]] for card in own["cards"]) + off_by
        await seat.do("answer", step=step, value=value)
        answered += 1
    return answered


async def test_the_report_is_the_answers_that_were_given(rooms):
    teacher = await rooms.connect()
    await teacher.do("create_tournament", key=secrets.token_hex(16), format="class", rules=SUMS)
    await teacher.do("add_players", names=["Ada", "Ben", ""])
    await teacher.do("start_lesson", minutes=10, date="2027-01-31")
    code, word = picture(teacher)["code"], picture(teacher)["lesson"]["word"]

    async def attend(player, off_by):
        child, key = await rooms.connect(), secrets.token_hex(16)
        await child.do("take_place", tournament=code, word=word, player=player, key=key)
        return child, await play_one_game(rooms, child, key, off_by=off_by)

    (ada, right), (_, wrong) = await asyncio.gather(attend(1, 0), attend(2, 1))
    await teacher.do("end_lesson")
    await teacher.do("report")
    of_ada, of_ben, of_absent = teacher.of_type("report")[-1]["report"]
    day = {"date": "2027-01-31", "compare": "sum"}
    assert of_ada["days"] == [day | {"answered": right, "right": right}]
    assert of_ben["days"] == [day | {"answered": wrong, "right": 0}]
    assert sum(fact["times"] for fact in of_ben["missed"]) == wrong
    assert (of_ada["missed"], of_absent["days"]) == ([], [])
    assert await ada.until(lambda: ada.of_type("left")) == [
        {"type": "left", "reason": "lesson_ended"}
    ]


async def test_each_of_many_places_that_are_freed_at_once_is_told_so(rooms):
    teacher = await rooms.connect()
    await teacher.do("create_tournament", key=teacher.key, format="class", rules=SUMS)
    await teacher.do("add_players", names=[""] * 20)
    await teacher.do("start_lesson", minutes=10)
    door = {"tournament": picture(teacher)["code"], "word": picture(teacher)["lesson"]["word"]}
    tablets = {player: await rooms.connect() for player in range(1, 21)}
    for player, tablet in tablets.items():
        await tablet.do("take_place", **door, player=player, key=tablet.key)
    await teacher.do("free_place", players=list(tablets))
    for tablet in tablets.values():
        [left] = await tablet.until(lambda tablet=tablet: tablet.of_type("left"))
        assert left["reason"] == "freed"
