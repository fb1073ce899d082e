import pytest

from tests.support.histories import Histories
from tests.support.processes import ServerProcess
from tests.support.proxy import Proxy
from tests.support.recorded_wire import RecordedWire
from tests.support.rooms import Rooms, lasts


@pytest.fixture
async def connect():
    """As elsewhere, but the test also fails if what its clients saw breaks the promise."""
    histories, wires = Histories(), []

    async def open_wire(server, encoding="msgpack", *, is_checked=True, **options):
        wire = await RecordedWire.open(server.ws_url, encoding, **options)
        wire.line = (histories if is_checked else Histories()).line(f"client {len(wires)}")
        wires.append(wire)
        return wire

    yield open_wire
    for wire in wires:
        await wire.drop()
        wire.line.closed()
    assert histories.check().findings == []


@pytest.fixture(scope="session")
def other_server(tmp_path_factory, redis):
    """A second shared server, on the same Redis as `server`."""
    with ServerProcess(tmp_path_factory.mktemp("other"), redis.url, "--limits", "off") as process:
        yield process
        assert "Traceback" not in process.log


@pytest.fixture
def proxy(redis):
    with Proxy(redis.port) as running:
        yield running


@pytest.fixture
def proxied_server(run, tmp_path, redis, proxy):
    """A server whose every line to the shared Redis goes through `proxy`."""
    return run(ServerProcess(tmp_path / "proxied", proxy.url_for(redis.url)))


@pytest.fixture
def lobby(connect):
    """`await lobby(a, b)` seats a host through server a, and a guest through server b."""

    async def seat(first, *others, is_checked=True, **options):
        host = await (await connect(first, is_checked=is_checked)).create(**options)
        players = [host]
        for server in others:
            guest = await connect(server, is_checked=is_checked)
            players.append(await guest.join(host.code, f"Guest {len(players)}"))
        await host.until(lambda: host.seq >= players[-1].seq)
        return players

    return seat


@pytest.fixture
def game(lobby, connect):
    """Like `lobby`, and then deals a game that is long enough for any test."""

    async def deal(*servers, **options):
        players = await lobby(*servers, **options)
        await Rooms(servers[0], connect).deal(*players, suits=lasts(100))
        return players

    return deal


@pytest.fixture
def come_back(connect):
    """`await come_back(player, server)` is that player on a new connection."""

    async def resume(player, server, **options):
        return await (await connect(server, **options)).resume(player.code, player.key)

    return resume
