import asyncio
import json
import re
import signal
import socket
import sys
from ipaddress import IPv4Address, ip_address

import psutil
import pytest

from tests.support.launching import get
from tests.support.processes import PATIENCE_S, RedisProcess
from wartable_server.launch import LaunchError
from wartable_server.launch.addresses import Endpoint, likeliest_home
from wartable_server.launch.listeners import listen

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def test_it_prints_the_address_to_open_and_how_to_invite(command, redis):
    server = command("--redis-url", redis.url, "--port", 0).start()
    port = server.until_logged(r"Open http://localhost:(\d+)/")[1]
    assert json.loads(get(f"http://127.0.0.1:{port}/api/info"))["invite_url"] is None
    server.until_logged("Only this machine.*--host 0.0.0.0.*--share")


def test_on_every_interface_it_invites_to_the_home_network(command, redis):
    expected = Endpoint(ip_address("0.0.0.0"), 1).network_url()
    if expected is None:
        pytest.skip("this machine has no network address")
    server = command("--redis-url", redis.url, "--host", "0.0.0.0").start()
    invite = server.until_logged(r"on your network open (\S+)\n[^█]*█")[1]
    assert invite == expected.replace(":1/", f":{server.port}/")
    assert json.loads(get(server.url + "api/info"))["invite_url"] == invite


@pytest.mark.parametrize(
    ("interfaces", "home"),
    [
        ({"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "10.0.0.7"}, "10.0.0.7"),
        ({"virbr0": "192.168.122.1", "utun3": "10.8.0.2", "en0": "172.20.1.4"}, "172.20.1.4"),
        ({"eth0": "10.9.9.9", "wlan0": "192.168.1.20"}, "192.168.1.20"),
        ({"lo": "127.0.0.1", "eth0": "169.254.3.4"}, None),
    ],
)
def test_the_home_address_is_one_that_a_phone_can_reach(interfaces, home):
    found = likeliest_home((name, IPv4Address(address)) for name, address in interfaces.items())
    assert found == (home and IPv4Address(home))


def test_a_busy_port_is_refused_before_anything_is_started(command, data_dir):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert f"Port {port} is already in use" in command(port=port).refusal()
    assert not data_dir.exists()


def test_a_host_that_is_no_address_is_refused():
    with pytest.raises(LaunchError, match="not an address of this machine"):
        listen("no..such", 0, workers=1)


@pytest.mark.parametrize("workers", [1, 2])
def test_an_unreachable_redis_is_named_without_its_password(command, dead_port, workers):
    url = f"redis://:hunter2@127.0.0.1:{dead_port}"
    line = command("--redis-url", url, "--workers", workers).refusal()
    assert re.search(f"Redis.*127.0.0.1:{dead_port}", line)
    assert "hunter2" not in line


def test_a_wrong_redis_password_is_refused_without_repeating_it(command, tmp_path):
    with RedisProcess(tmp_path / "redis", "--requirepass", "right") as locked:
        line = command("--redis-url", locked.url.replace("//", "//:hunter2@")).refusal()
    assert "redis://[USER]:PASSWORD@HOST" in line
    assert "hunter2" not in line


def test_a_mistyped_redis_option_is_refused(command, redis):
    line = command("--redis-url", redis.url + "?colour=red").refusal()
    assert "redis://[:PASSWORD@]HOST" in line


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP], ids=lambda n: n.name)
async def test_a_stop_signal_tells_players_to_reconnect(command, redis, connect, number):
    server = command("--redis-url", redis.url).start()
    player = await (await connect(server)).create()
    server.child.send_signal(number)
    assert await player.closed() == 1012
    assert await asyncio.to_thread(server.child.wait, PATIENCE_S) == 0


@linux_only
def test_one_lean_process_with_room_for_a_crowd(command, redis):
    with_few_files = ["sh", "-c", 'ulimit -Sn 256; exec "$@"', "sh"]
    program = [*with_few_files, sys.executable, "-X", "importtime", "-m", "wartable_server"]
    server = command("--redis-url", redis.url, program=program).start()
    assert server.descendants() == []
    imported = set(re.findall(r"import time:.*\| +(\w+)", server.log))
    assert "websockets" in imported
    assert not imported & {"rattler", "segno", "psutil", "prometheus_client", "rich", "textual"}
    soft, hard = psutil.Process(server.pid).rlimit(psutil.RLIMIT_NOFILE)
    assert soft == min(hard, 1 << 20)


@linux_only
def test_a_crowd_that_arrives_during_a_stall_waits_in_the_backlog(command, redis):
    server = command("--redis-url", redis.url).start()
    server.freeze()
    # With a shorter backlog the kernel ignores the later ones, and they time out.
    for _ in range(1000):
        socket.create_connection(("127.0.0.1", server.port), timeout=5).close()


@pytest.mark.skipif(sys.platform != "linux", reason="the option's number is Linux's")
def test_it_listens_on_a_python_that_has_no_name_for_a_socket_option(monkeypatch):
    monkeypatch.delattr(socket, "TCP_NOTSENT_LOWAT", raising=False)
    [[listener]] = listen("127.0.0.1", 0, workers=1)
    with listener:
        assert listener.getsockopt(socket.IPPROTO_TCP, 25) == 16 * 1024
