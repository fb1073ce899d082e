import asyncio

from wartable_server.site.middleware import taking_turns


async def test_a_crowd_of_requests_leaves_the_loop_free_in_between():
    served = []

    async def app(number, receive, send):
        served.append(number)

    site = taking_turns(app)
    crowd = asyncio.gather(*(site(number, None, None) for number in range(500)))
    while not crowd.done():
        before = len(served)
        await asyncio.sleep(0)
        assert len(served) - before <= 16
    assert served == list(range(500))
