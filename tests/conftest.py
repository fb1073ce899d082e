import gc
from contextlib import AsyncExitStack, ExitStack
from itertools import count

import pytest

pytest.register_assert_rewrite("tests.support")

from tests.support.processes import RedisProcess, ServerProcess  # noqa: E402
from tests.support.wire import Wire  # noqa: E402


def pytest_collection_modifyitems(items):
    """Spreads the browser's files evenly among the others.

    A browser keeps a core busy, and most other tests wait. Mixed, they keep all cores at work.
    """
    paths = dict.fromkeys(item.path for item in items)
    browsers = [path for path in paths if path.parent.name == "browser"]
    others = [path for path in paths if path not in browsers]
    place = {path: n / len(kind) for kind in (browsers, others) for n, path in enumerate(kind)}
    items.sort(key=lambda item: (place[item.path], item.path))


def pytest_collection_finish():
    """Or the garbage collector goes through every module and test again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def redis(tmp_path_factory):
    """A Redis that many tests share, so none may harm it."""
    with RedisProcess(tmp_path_factory.mktemp("redis"), "--appendonly", "no") as process:
        yield process


@pytest.fixture(scope="session")
def server(tmp_path_factory, redis):
    """A server without limits that many tests share, so none may harm it."""
    with ServerProcess(tmp_path_factory.mktemp("server"), redis.url, "--limits", "off") as process:
        yield process
        assert "Traceback" not in process.log


@pytest.fixture
def own_redis(tmp_path):
    """A durable Redis for this test alone."""
    with RedisProcess(tmp_path / "redis") as process:
        yield process


@pytest.fixture
def run():
    """Keeps a server's process until this test ends, which fails if it printed a traceback."""
    started = []
    with ExitStack() as stack:

        def start(process):
            started.append(stack.enter_context(process))
            return process

        yield start
    for process in started:
        assert "Traceback" not in process.log


@pytest.fixture
def start_server(run, tmp_path, redis):
    """Starts a server for this test alone."""
    numbers = count()

    def start(*flags, redis=redis):
        return run(ServerProcess(tmp_path / f"server-{next(numbers)}", redis.url, *flags))

    return start


@pytest.fixture
async def connect():
    """Opens raw connections, as in `await connect(server)`, and drops them after the test."""
    async with AsyncExitStack() as stack:

        async def open_wire(server, encoding="msgpack", **options):
            wire = await Wire.open(server.ws_url, encoding, **options)
            stack.push_async_callback(wire.drop)
            return wire

        yield open_wire
