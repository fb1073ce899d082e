"""The main games with no WebSocket, on two servers that are asked in turn, one of which dies."""

import asyncio
import re

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.browser.test_a_class import PROJECTOR, Child, play, register  # noqa: F401
from tests.support.strict_proxy import StrictProxy
from tests.support.wire import Wire
from wartable_engine import Rules, seed_of
from wartable_engine.record import replay

pytestmark = pytest.mark.asyncio(loop_scope="session")

FATAL_STEP = 2


@pytest.fixture
def proxy(start_server):
    with StrictProxy(*(start_server("--limits", "off") for _ in range(2))) as proxy:
        yield proxy
    assert proxy.killed
    assert {poll.server for poll in proxy.polls} >= set(proxy.servers)


@pytest_asyncio.fixture(loop_scope="session")
async def open_wire(server):
    """A raw client of a third server, to which nothing happens."""
    wires = []

    async def open_one():
        wires.append(await Wire.open(server.ws_url))
        return wires[-1]

    yield open_one
    for wire in wires:
        await wire.drop()


async def tap_to_the_end(proxy, witness, *players, fatal_flip_arrives=True):
    """Everyone taps once a step, and no more. Gives the number of steps."""
    await witness.until(lambda: witness.game)
    steps = 0
    while not witness.game["result"]:
        steps += 1
        step = witness.game["step"]
        if steps == FATAL_STEP and not proxy.killed:
            proxy.kill_at_next("flip", arrives=fatal_flip_arrives)
        for player in players:
            await player.sees(f"Battle {witness.game['battle'] + 1} /")
        for player in players:
            await player.flip()
        await witness.until(lambda step=step: witness.game["step"] > step)
    return steps


async def checked_record(proxy, witness):
    await witness.do("record")
    record = witness.of_type("record")[-1]["record"]
    seats = [player["seat"] for player in record["players"]]
    seed = seed_of(record["secret"], record["salt"])
    _, reveals = replay(Rules().changed(record["rules"]), seats, seed, None)
    steps = [[(seat, str(card)) for seat, card, _ in plays] for plays in reveals]
    check_steps_heard(proxy, witness.code, steps)
    return record


def cards_of(reveal):
    return [(card["seat"], card["card"]) for card in reveal["cards"]]


def check_steps_heard(proxy, code, steps):
    """Each session there heard these steps once each and in order, from its `welcome` on."""
    checked = 0
    for messages in proxy.heard():
        step = None
        for message in messages:
            if message["type"] == "welcome" and message["room"]["code"] == code:
                step = message["game"]["step"] if message["game"] else 1
            for event in message.get("events", ()) if step else ():
                if event["type"] == "revealed":
                    assert (event["step"], cards_of(event)) == (step, steps[step - 1])
                    step, checked = step + 1, checked + 1
    assert checked


def round_trips_of(proxy, send):
    """A receive is held while the flip leaves, so its answer takes one round trip. Each receive
    that had to be asked for after that is one more."""
    flip = next(request for request in send.asked["messages"] if request["type"] == "flip")
    trips = 1
    receives = [
        poll
        for poll in proxy.polls
        if poll.verb == "receive" and poll.asked["session"] == send.asked["session"]
    ]
    order = [id(poll) for poll in proxy.polls]
    for receive in receives:
        trips += order.index(id(receive)) > order.index(id(send))
        if {"type": "ok", "id": flip["id"]} in (receive.answer or {}).get("messages", ()):
            return trips
    raise AssertionError(f"{flip} had no answer")


async def test_a_game_against_walter(proxy, visit, open_wire):
    ada = await visit(f"{proxy.url}?play=classic.battle-limit-5")
    witness = await (await open_wire()).watch(await ada.code())
    taps = await tap_to_the_end(proxy, witness, ada)
    await ada.sees_the_end()

    record = await checked_record(proxy, witness)
    assert (record["steps"], record["battles"]) == (taps, 5)
    sends = [send for send in proxy.sent("flip") if send.status == 204]
    assert len(sends) in (taps - 1, taps), "the fatal flip is sent again only if it had no answer"
    trips = sorted(round_trips_of(proxy, send) for send in sends)
    print(f"Round trips for each flip: {trips}")
    assert trips[-2] <= 2, "one flip may cross with some other message"
    await ada.press("Check this deal")
    await ada.sees("This deal was fair")


async def test_a_game_between_friends_with_a_watcher(proxy, visit, open_wire):
    ada = await visit(proxy.url)
    await ada.press("Play with friends")
    code = await ada.code()
    host = await (await open_wire()).resume(code, (await ada.keys())[0])
    await host.do("configure", rules={"battle_limit": 3})
    await host.drop()
    witness = await (await open_wire()).watch(code)
    ben, watcher = await visit(f"{proxy.url}?room={code}"), await visit(f"{proxy.url}?watch={code}")
    await ben.press("Take a seat")
    await witness.until(lambda: len(witness.room["seats"]) == 2)
    await ada.press("Deal")
    await watcher.sees("Battle 1 / 3")
    taps = await tap_to_the_end(proxy, witness, ada, ben, fatal_flip_arrives=False)

    record = await checked_record(proxy, witness)
    assert (record["steps"], record["battles"]) == (taps, 3)
    assert len(witness.room["seats"]) == 2
    for screen in (ada, ben, watcher):
        await expect(screen.page.get_by_role("list", name="Places")).to_contain_text(
            f"{max(hand['deck'] + hand['won'] for hand in witness.game['players'])} cards"
        )


async def test_a_tournament(proxy, visit, open_wire):
    organiser = await open_wire()
    await organiser.do(
        "create_tournament", key=organiser.key, format="rounds", rules={"battle_limit": 2}, rounds=2
    )

    def view():
        return organiser.of_type("tournament")[-1]["tournament"]

    link = f"{proxy.url}?tournament={view()['code']}"
    teacher = await visit(f"{link}#key={organiser.key}", viewport=PROJECTOR)
    pupils = [await visit(link), await visit(link)]
    for pupil in pupils:
        await pupil.press("Join")
    await teacher.sees("2 players")

    rooms, cards = [], 0
    for button in ("Start", "Next round"):
        await teacher.press(button)
        [room] = await organiser.until(
            lambda: [table["room"] for table in view()["tables"] if table["room"] not in rooms]
        )
        rooms.append(room)
        witness = await (await open_wire()).watch(room)
        taps = await tap_to_the_end(proxy, witness, *pupils)
        record = await checked_record(proxy, witness)
        assert (record["steps"], record["battles"]) == (taps, 2)
        cards += sum(hand["deck"] + hand["won"] for hand in witness.game["players"])

    for pupil in pupils:
        await pupil.sees("Final results")
    await expect(teacher.page.locator(".standings .name")).to_have_count(2)
    await organiser.until(lambda: view()["phase"] == "over")
    assert sum(player["cards"] for player in view()["players"]) == cards


async def test_a_lesson(proxy, visit, open_wire, register):  # noqa: F811
    poster = f"{proxy.url}?tournament={register.view['code']}"
    teacher = await visit(f"{poster}#key={register.wire.key}", viewport=PROJECTOR)
    await teacher.press("Start a lesson")
    link = f"{poster}&word={await register.word()}"
    children = [
        Child("Ada", await visit(link)),
        Child("Ben", await visit(link), slips=lambda number: number == 2),
    ]
    await asyncio.gather(*(child.sit_down() for child in children))
    witness = await (await open_wire()).watch(await register.table_after())
    proxy.kill_at_next("answer")
    await play(children, 3)

    answered, right = (sum(getattr(c, count) for c in children) for count in ("answered", "right"))
    await teacher.sees(re.compile(rf"\b{right} of {answered}\b"))
    await register.wire.do("end_lesson")
    for child in children:
        await child.tablet.sees("The lesson is over")
    report = await register.report()
    for child in children:
        [day] = report[child.name]["days"]
        assert (day["answered"], day["right"]) == (child.answered, child.right)
    # A lesson's table is deleted with its record, so the witness has to do.
    assert witness.game["battle"] == 2
    check_steps_heard(proxy, witness.code, [cards_of(each) for each in witness.events("revealed")])
