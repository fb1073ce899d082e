"""A class at its tablets, lesson after lesson."""

import asyncio
import math
import re
from collections import Counter

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.support.auditing import audit
from tests.support.wire import Wire

pytestmark = pytest.mark.asyncio(loop_scope="session")

PROJECTOR = {"width": 1280, "height": 720}
TABLET = {"width": 1024, "height": 700}
LEVELS = {"Ada": "sum", "Ben": "sum", "Cleo": "card", "Dev": "product"}
TOTALS = {"sum": sum, "product": math.prod}
MONDAY, TUESDAY = "2027-02-01", "2027-02-02"
KEPT = """async () => JSON.stringify([
  { ...localStorage }, { ...sessionStorage }, history.state, location.href,
  await (await fetch("api/seats/backup")).text(),
])"""


class Register:
    """The teacher's side of a class, over the wire."""

    def __init__(self, wire):
        self.wire = wire

    @property
    def view(self):
        return self.wire.of_type("tournament")[-1]["tournament"]

    def id_of(self, name):
        return next(player["id"] for player in self.view["players"] if player["name"] == name)

    async def word(self):
        return (await self.wire.until(lambda: self.view["lesson"]))["word"]

    async def table_after(self, *rooms):
        def others():
            return [table["room"] for table in self.view["tables"] if table["room"] not in rooms]

        return (await self.wire.until(others))[0]

    async def report(self):
        await self.wire.do("report")
        return {child["name"]: child for child in self.wire.of_type("report")[-1]["report"]}


@pytest_asyncio.fixture(loop_scope="session")
async def register(server):
    wire = await Wire.open(server.ws_url)
    rules = {"mode": "quick", "pack": "numbers", "battle_limit": 2}
    await wire.do("create_tournament", key=wire.key, format="class", rules=rules)
    await wire.do("add_players", names=list(LEVELS))
    register = Register(wire)
    for name, compare in LEVELS.items():
        await wire.do("set_level", players=[register.id_of(name)], rules={"compare": compare})
    yield register
    await wire.drop()


class Child:
    """Gets wrong the questions that `slips` picks by number, and then puts them right."""

    def __init__(self, name, tablet, slips=lambda number: False):
        self.name, self.tablet, self.slips = name, tablet, slips
        self.answered = self.right = 0
        self.missed = Counter()
        self.question = tablet.page.locator(".keys, .answer").first
        self.turn = tablet.status.filter(has_text="Tap", has_not_text="Tap it")

    async def sit_down(self):
        await self.tablet.sees("Tap your name")
        await self.tablet.press(self.name)
        await self.tablet.sees("Are you")
        await self.tablet.press("That\N{RIGHT SINGLE QUOTATION MARK}s me!")

    async def numbers(self):
        await expect(self.question).to_be_visible()
        page = self.tablet.page
        if LEVELS[self.name] == "card":
            cards = await page.locator(".answer .unseen").all_text_contents()
        else:
            shown = await page.locator(".equation .card").all()
            cards = [await card.get_attribute("aria-label") for card in shown]
        return [int(re.search(r"\d+", card)[0]) for card in cards]

    async def say(self, numbers, *, is_right):
        if total := TOTALS.get(LEVELS[self.name]):
            await self.tablet.page.keyboard.type(str(total(numbers) + (not is_right)))
            await self.tablet.page.keyboard.press("Enter")
        elif (len(set(numbers)) == 1) == is_right:
            await self.tablet.press("War!")
        else:
            await self.tablet.page.locator(".answer").nth(numbers.index(max(numbers))).click()

    async def answer(self):
        numbers = await self.numbers()
        self.answered += 1
        if self.slips(self.answered):
            self.missed[tuple(sorted(numbers, reverse=True))] += 1
            await self.say(numbers, is_right=False)
        else:
            self.right += 1
        await self.say(numbers, is_right=True)
        await expect(self.question).to_be_hidden()

    async def flip(self):
        await expect(self.turn).to_be_visible()
        await self.tablet.flip()
        await expect(self.turn).to_be_hidden()


async def play(children, questions):
    """Everyone goes on until all have had their questions, since a partner may still need them."""
    enough = asyncio.get_running_loop().create_future()

    async def go_on(child):
        while not enough.done():
            cue = asyncio.create_task(child.question.or_(child.turn).first.wait_for())
            await asyncio.wait([cue, enough], return_when=asyncio.FIRST_COMPLETED)
            if cue.cancel():
                return
            await cue
            await (child.answer() if await child.question.is_visible() else child.flip())
            if not enough.done() and all(each.answered >= questions for each in children):
                enough.set_result(None)

    await asyncio.gather(*map(go_on, children))


async def copy_pictures(tablet, word):
    await tablet.sees("Tap the pictures")
    await tablet.press(*word.title().split("-"))


async def belongs_to_nobody(tablet, register, word):
    await tablet.sees("The lesson is over")
    await expect(tablet.heard).not_to_contain_text(re.compile("|".join(["right!", *LEVELS])))
    kept = await tablet.page.evaluate(KEPT)
    secrets = [word, *LEVELS, "wartable.lesson", "wartable.tournament", "practice", "questions"]
    assert [secret for secret in [*secrets, "deals", "key"] if secret in kept] == []
    assert kept.count(register.view["code"]) == 1  # The poster's own link.


async def test_the_report_of_two_lessons_is_the_answers_given(server, visit, register):
    code = register.view["code"]
    poster = f"{server.url}?tournament={code}"
    teacher = await visit(f"{poster}#key={register.wire.key}", viewport=PROJECTOR)
    projector = await visit(f"{server.url}?watch={code}", viewport=PROJECTOR)
    first, second = await visit(poster, viewport=TABLET), await visit(poster)
    third = await visit(viewport=TABLET)
    for screen in (first, projector):
        await screen.sees("No lesson just now")

    async def lesson(date, questions, *children):
        await teacher.page.clock.set_fixed_time(f"{date}T10:00:00")
        await teacher.press("Start a lesson")
        word = await register.word()
        await third.page.goto(f"{poster}&word={word}")
        await asyncio.gather(*(copy_pictures(each, word) for each in (first, second, projector)))
        await projector.sees("15 minutes left")
        await asyncio.gather(*(child.sit_down() for child in children))
        await play(children, questions)

        right = sum(child.right for child in children)
        await expect(projector.page.locator(".together b")).to_have_text(str(right))
        await projector.sees("Right answers, all together")
        await expect(projector.page.locator("body")).not_to_contain_text(
            re.compile("|".join(LEVELS))
        )
        await teacher.sees(f"{right} of {sum(child.answered for child in children)}")
        await teacher.press("End the lesson")
        await teacher.dialog.get_by_role("button", name="End the lesson").click()
        await projector.sees("The lesson is over")
        for child in children:
            await belongs_to_nobody(child.tablet, register, word)
        return {child.name: child for child in children}

    # Dev is away on Monday and Ben on Tuesday, when nobody has the tablet that they had before.
    days = {
        MONDAY: await lesson(
            MONDAY,
            3,  # More than a game has battles, so that they come to a second table.
            Child("Ada", first),
            Child("Ben", second, slips=lambda number: True),
            Child("Cleo", third, slips=lambda number: number == 1),
        ),
        TUESDAY: await lesson(
            TUESDAY,
            2,
            Child("Cleo", first),
            Child("Dev", second, slips=lambda number: number == 2),
            Child("Ada", third),
        ),
    }

    await teacher.press("Report")
    await teacher.sees("By day")
    report = await register.report()
    for name, compare in LEVELS.items():
        present = {date: children[name] for date, children in days.items() if name in children}
        assert report[name]["days"] == [
            {"date": date, "compare": compare, "answered": child.answered, "right": child.right}
            for date, child in present.items()
        ]
        rows = teacher.dialog.locator(".pupil-report", has_text=name).locator("tr", has_text="2027")
        await expect(rows).to_have_text(
            [
                re.compile(rf"Feb {date[-1]}, 2027.*{child.right} of {child.answered} right")
                for date, child in reversed(present.items())
            ]
        )
        missed = {tuple(fact["cards"]): fact["times"] for fact in report[name]["missed"]}
        assert missed == sum((child.missed for child in present.values()), Counter())


async def test_a_place_passes_from_child_to_child(server, visit, register):
    await register.wire.do("start_lesson", minutes=10)
    word = await register.word()
    poster = f"{server.url}?tournament={register.view['code']}"
    tablet, other = await visit(f"{poster}&word={word}"), await visit(f"{poster}&word=fox")
    dev = Child("Dev", tablet)
    await dev.sit_down()
    await dev.flip()
    await dev.numbers()
    await tablet.page.reload()
    await dev.answer()

    await other.sees("That link is not for this lesson")
    await copy_pictures(other, "-".join(["cat" if word.startswith("fox") else "fox"] * 4))
    await other.sees("Not those.")
    await audit(other)
    await copy_pictures(other, word)
    await Child("Dev", other).sit_down()
    await other.sees("That name is playing on another tablet")
    await audit(other)

    await tablet.page.goto(f"{poster}&word={word}")
    await tablet.sees("Are you")
    await audit(tablet)
    await tablet.press("Not me")
    await tablet.sees("Tap your name")
    assert re.findall(r"practice|questions|\bkey", await tablet.page.evaluate(KEPT)) == []

    ada = Child("Ada", tablet)
    await ada.sit_down()
    await ada.flip()
    await ada.numbers()
    await register.wire.do("free_place", player=register.id_of("Ada"))
    await tablet.sees("Your teacher has freed this tablet")
    await expect(tablet.heard).not_to_contain_text("Ada")
    await register.wire.do("erase")
    await tablet.sees("This class is no longer here")


async def test_no_answer_is_lost_and_no_last_question_is_cut_short(server, visit, register):
    wire, tablet = register.wire, await visit()
    lost = []  # Parts of the messages with which the line goes down, each once.

    def tap_line(line):
        far_end = line.connect_to_server()

        async def carry(message, to):
            if lost and lost[0] in message:
                lost.pop(0)
                await far_end.close()
                await line.close()
            else:
                to.send(message)

        line.on_message(lambda message: carry(message, far_end))
        far_end.on_message(lambda message: carry(message, line))

    async def play_until_the_last_question():
        """A war may come before it, or decide the game."""
        watcher = await (await Wire.open(server.ws_url)).watch(rooms[-1])
        while True:
            step = watcher.game["step"]
            await dev.flip()
            await watcher.until(lambda step=step: watcher.game["step"] > step)
            if watcher.game["result"]:
                return await watcher.drop()
            await dev.answer()

    await tablet.page.route_web_socket(re.compile("/ws"), tap_line)
    await wire.do("start_lesson", minutes=10, date=MONDAY)
    link = f"{server.url}?tournament={register.view['code']}&word={await register.word()}"
    await tablet.page.goto(link)
    dev = Child("Dev", tablet)
    await dev.sit_down()
    rooms = [await register.table_after()]

    lost.append('"type":"answer"')
    await dev.flip()
    await dev.answer()
    await play_until_the_last_question()
    numbers = await dev.numbers()
    await dev.say(numbers, is_right=False)
    rooms.append(await register.table_after(*rooms))
    await expect(tablet.page.locator(".teaching")).to_be_visible()
    await dev.say(numbers, is_right=True)

    # The page never hears of the next game's last cards, so it cannot ask about them.
    await expect(dev.turn).to_be_visible()
    lost.append('"type":"ended"')
    await play_until_the_last_question()
    async with asyncio.timeout(20):  # The server would give up waiting after 30 s.
        await register.table_after(*rooms)

    await wire.do("end_lesson")
    [day] = (await register.report())["Dev"]["days"]
    assert (lost, day["answered"], day["right"]) == ([], dev.answered + 1, dev.right)


async def test_a_teacher_takes_her_lesson_back_from_a_pupil_with_every_place(
    server, visit, register
):
    await register.wire.do("start_lesson", minutes=10)
    door = {"tournament": register.view["code"], "word": await register.word()}
    pupil = [await Wire.open(server.ws_url) for _ in LEVELS]
    for player, wire in enumerate(pupil, 1):
        await wire.do("take_place", **door, player=player, key=wire.key)
    poster = f"{server.url}?tournament={door['tournament']}"
    teacher = await visit(f"{poster}#key={register.wire.key}")
    await teacher.press("Places")
    await teacher.dialog.get_by_role("switch").click()
    await teacher.press("Free every place")
    await teacher.sees(re.compile("Whoever is playing as .*Ada.*Dev"))
    await teacher.press("Free 4 places")
    await teacher.sees("The lesson is locked")

    ada, ben = [
        Child(name, await visit(f"{poster}&word={door['word']}")) for name in ("Ada", "Ben")
    ]
    await asyncio.gather(ada.sit_down(), ben.sit_down())
    ticket = await ada.tablet.page.locator(".ticket").inner_text()
    await audit(ada.tablet)
    await ada.tablet.page.reload()
    await ada.tablet.sees(ticket)
    await teacher.page.locator(".listed-child .button", has_text="Ada").click()
    await teacher.press("Let in")
    await expect(teacher.dialog.get_by_role("textbox")).to_be_focused()
    await teacher.page.keyboard.type(ticket[:-1])
    await teacher.sees("The number has six digits")
    await teacher.page.keyboard.type(ticket[-1] + "\n")
    await expect(ada.turn).to_be_visible()
    await expect(teacher.page.get_by_role("dialog")).to_have_count(0)
    await teacher.page.locator(".listed-child .button", has_text="Ada").click()
    await teacher.sees("free the place first")
    await ben.tablet.sees("Show this number")

    await register.wire.do("configure_tournament", settings={"locked": False})
    await expect(ben.turn).to_be_visible()
    await register.wire.do("free_place", player=register.id_of("Ben"))
    await ben.tablet.sees("Your teacher has freed this tablet")
    await ben.sit_down()
    await expect(ben.turn).to_be_visible()
    for wire in pupil:
        await wire.drop()


async def test_a_child_at_a_locked_lesson_changes_names_and_is_let_in_from_the_wall(
    server, visit, register
):
    await register.wire.do("start_lesson", minutes=10)
    await register.wire.do("configure_tournament", settings={"locked": True})
    poster = f"{server.url}?tournament={register.view['code']}"
    tablet, knocks = await visit(), asyncio.Queue()

    def tap_line(line):
        far_end = line.connect_to_server()
        closed = asyncio.Event()
        line.on_close(lambda *_: (closed.set(), far_end.close())[1])

        def carry(message):
            if is_holding and "take_place" in message:
                knocks.put_nowait(closed)
            else:
                far_end.send(message)

        line.on_message(carry)

    is_holding = False
    await tablet.page.route_web_socket(re.compile("/ws"), tap_line)
    await tablet.page.goto(f"{poster}&word={await register.word()}")
    await Child("Ada", tablet).sit_down()
    await tablet.sees("Show this number")
    await register.wire.do("remove_player", player=register.id_of("Ada"))
    await tablet.sees("That name is no longer on the list")

    # A try for the wrong name that is still on its way must not come back later.
    await Child("Ben", tablet).sit_down()
    await tablet.sees("Show this number")
    is_holding = True
    async with asyncio.timeout(20):
        given_up = await knocks.get()
        await tablet.press("Not me")
        is_holding = False
        await given_up.wait()
    dev = Child("Dev", tablet)
    await dev.sit_down()
    ticket = await tablet.page.locator(".ticket").inner_text()

    teacher = await visit(f"{poster}#key={register.wire.key}", viewport=PROJECTOR)
    # By key, since it ignores a tap just after it has moved, as it may while the page fills in.
    await teacher.button("Projector").press("Enter")
    await teacher.press("Show it on this screen", "Places", re.compile("Dev"))
    arabic = "".join(chr(0x660 + int(each)) if each.isdigit() else each for each in ticket)
    await teacher.dialog.get_by_role("textbox").fill(arabic)
    await expect(teacher.page.locator(".listed-child")).to_have_count(0)
    await teacher.press("Let in")
    await expect(dev.turn).to_be_visible()
