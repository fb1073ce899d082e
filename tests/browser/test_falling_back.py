"""When the page polls, and when it does not."""

import asyncio

import pytest

from tests.support.browsing import deal, seat_link
from tests.support.deals import peaceful_for
from tests.support.processes import wait_until
from tests.support.strict_proxy import StrictProxy

pytestmark = pytest.mark.asyncio(loop_scope="session")

IS_POLLING = "'wartable.polling' in localStorage"


async def until(condition):
    await asyncio.to_thread(wait_until, condition)


async def at_home_with_time_held(visit, url):
    """Holding jumps the clock, and a server that had not yet answered would pass for silent."""
    ada = await visit(clock=True)
    async with ada.page.expect_request_finished(lambda request: request.url.endswith("/api/info")):
        await ada.page.goto(url)
    await ada.place_of("Play Walter")
    await ada.hold_time()
    return ada


@pytest.mark.parametrize("upgrades", ["hung", "mute"])
async def test_it_polls_when_a_socket_says_nothing_and_remembers_that(server, visit, upgrades):
    with StrictProxy(server, upgrades=upgrades) as proxy:
        ada = await visit(proxy.url)
        await ada.press("Play Walter")
        await ada.flip()
        await ada.sees("Walter: ")
        assert len(proxy.sent("create")) == 1

        dials = []
        ada.page.on("websocket", lambda socket: dials.append(socket))
        await ada.page.clock.install()
        await ada.hold_time()  # So that a slow machine cannot use up polling's head start.
        await ada.page.reload()
        await until(lambda: proxy.sent("resume"))
        assert dials == []
        await ada.page.close()


async def test_a_socket_that_failed_only_once_is_still_used(server, visit):
    with StrictProxy(server, upgrades="hung") as proxy:
        ada = await at_home_with_time_held(visit, proxy.url)
        await ada.press("Play Walter")
        await until(lambda: proxy.upgrades_asked)
        proxy.upgrades = "passed"
        await ada.page.clock.run_for(3000)
        await ada.code()
        assert proxy.sent("ping"), "polling got through too"
        assert proxy.sent("create") == []
        assert not await ada.page.evaluate(IS_POLLING)
        await ada.page.close()


async def test_a_slow_poll_that_has_answered_is_not_given_up_for_the_device(server, visit):
    with StrictProxy(server, upgrades="hung") as proxy:
        ada, held = await at_home_with_time_held(visit, proxy.url), []
        await ada.page.route("**/poll/open", lambda route: held.append(route), times=1)
        await ada.press("Play Walter")
        await until(lambda: proxy.upgrades_asked)
        await ada.page.clock.run_for(3000)
        await until(lambda: held)
        await ada.page.clock.run_for(2500)
        await held[0].continue_()
        await until(lambda: proxy.upgrades_asked == 2)
        await ada.page.clock.run_for(4000)
        assert not (await ada.code()).startswith("HERE")
        await ada.page.close()


async def test_a_socket_is_tried_later_on_the_side_and_used_from_the_next_dial(
    server, visit, gather
):
    (wire,) = await gather(server, "Ada", walters=1)
    await deal(server, wire, peaceful_for(3))
    with StrictProxy(server) as proxy:
        ada = await visit(seat_link(proxy.url, wire))
        await ada.sees_battle(1)
        proxy.upgrades = "passed"
        await ada.page.evaluate("localStorage['wartable.polling'] -= 600_000")
        await ada.flip()
        await ada.page.wait_for_function(f"() => !({IS_POLLING})")
        await ada.sees_battle(2)
        await ada.flip()
        await ada.sees_battle(3)
        assert len({send.asked["session"] for send in proxy.sent("flip")}) == 1

        await ada.page.reload()
        await ada.flip()
        await ada.sees_battle(4)
        assert len(proxy.sent("flip")) == 2
        await ada.page.close()


async def test_seven_tabs_leave_a_connection_for_a_flip_and_a_closed_one_says_goodbye(
    server, visit, gather
):
    (wire,) = await gather(server, "Ada", walters=1)
    await deal(server, wire, peaceful_for(2))
    witness, *_ = await gather(server, "Ben")
    await witness.do("leave")
    await witness.watch(wire.code)
    await wire.drop()
    with StrictProxy(server) as proxy:
        tabs = [await visit(f"{proxy.url}?watch={wire.code}")]
        await tabs[0].sees_battle(1)
        tabs += [await visit(tabs[0].page.url, beside=tabs[0]) for _ in range(5)]
        for tab in tabs:
            await tab.sees_battle(1)
        ada = await visit(seat_link(proxy.url, wire), beside=tabs[0])
        await ada.flip()
        for tab in (ada, *tabs):
            await tab.sees_battle(2)
        # Of the tabs with no place, each receive follows a send of its own.
        verbs = [(poll.verb, poll.asked.get("session")) for poll in proxy.polls]
        session = proxy.sent("flip")[0].asked["session"]
        assert verbs.count(("receive", session)) <= 2 * verbs.count(("send", session))
        places = await ada.page.evaluate("JSON.parse(localStorage['wartable.held-polls'])")
        assert len(places) in (4, 5)

        await ada.page.close()
        await until(
            lambda: any(p.verb == "close" and session in p.asked.values() for p in proxy.polls)
        )
        await witness.until(lambda: not witness.room["seats"][0]["connected"])
        await ada.page.context.close()


async def test_a_filter_that_stops_polls_too_is_named_as_the_trouble(server, visit):
    with StrictProxy(server) as proxy:
        proxy.refuses_polls = True
        ada = await visit(proxy.url)
        ada.expected_errors = "403.*/poll/open"
        await ada.press("Play with friends")
        await ada.sees("Something on the way blocks the game")
        proxy.refuses_polls = False
        await ada.code()
        await ada.page.close()
