"""The ways to reach Redis, and what is said when they fail."""

import asyncio
import logging
import subprocess
import tempfile
import traceback
from contextlib import AsyncExitStack, aclosing
from itertools import count
from urllib.parse import quote

import pytest

from tests.server.store.rooms import Subject, add_walter
from tests.support.cluster import Cluster, Node
from tests.support.processes import PATIENCE_S, RedisProcess, free_port
from tests.support.redis_versions import is_redis_6
from wartable_server.store import StoreError, open_store, redis_store
from wartable_server.store.contract import Changed, Listening
from wartable_server.store.failure import RIGHTS
from wartable_server.store.inbox import channel_of

PASSWORD = "hunter2/@#?:é"
QUOTED = quote(PASSWORD, safe="")


async def assert_usable(url, backend):
    store = await open_store(url)
    try:
        subject = await Subject(store, backend).opened()
        await subject.commit(add_walter, peers=["me"])
        await store.beat("me", 60_000)
        assert list(await store.beating(["me"])) == ["me"]
        inbox = store.listen("me")
        await anext(inbox)
        await inbox.aclose()
    finally:
        await store.close()


async def refusal_of(url):
    with pytest.raises(StoreError) as refusal:
        await open_store(url)
    assert "hunter2" not in "".join(traceback.format_exception(refusal.value, limit=0))
    return str(refusal.value)


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    path = tmp_path_factory.mktemp("tls") / "both.pem"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2"
    names = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
    files = ["-keyout", path, "-out", path]
    subprocess.run([*command.split(), *names, *files], check=True, capture_output=True)
    return path


@pytest.fixture(scope="module")
def socket_path():
    with tempfile.TemporaryDirectory() as folder:  # A socket's path must be short.
        yield f"{folder}/redis.sock"


@pytest.fixture(scope="module")
def guarded(tmp_path_factory, certificate, socket_path):
    """A Redis with a password and a second user, on a plain port, a TLS port and a socket."""
    tls_port = free_port()
    with RedisProcess(
        tmp_path_factory.mktemp("guarded"),
        *("--appendonly", "no", "--requirepass", PASSWORD, "--unixsocket", socket_path),
        *("--tls-port", str(tls_port), "--tls-auth-clients", "no"),
        *("--tls-cert-file", certificate, "--tls-key-file", certificate),
        *("--user", "wartable", "on", ">hunter2", *RIGHTS.split()),
    ) as process:
        process.tls_port = tls_port
        yield process


@pytest.mark.parametrize(
    "url",
    [
        "redis://:{password}@127.0.0.1:{port}",
        "redis://:{password}@127.0.0.1:{port}/3",
        "redis://wartable:hunter2@127.0.0.1:{port}",
        "rediss://:{password}@127.0.0.1:{tls_port}?ssl_ca_certs={certificate}",
        "valkey://:{password}@127.0.0.1:{port}/3",
        "valkeys://:{password}@127.0.0.1:{tls_port}?ssl_ca_certs={certificate}",
        "unix://:{password}@{socket}",
        "unix://{socket}?password={password}",
    ],
)
async def test_a_url_can_hold_a_password_and_name_tls_or_a_socket(
    url, guarded, certificate, socket_path
):
    parts = {"password": QUOTED, "certificate": certificate, "socket": socket_path}
    await assert_usable(url.format(**vars(guarded), **parts), guarded)


@pytest.mark.parametrize(
    "option", ["decode_responses=true", "protocol=3", "health_check_interval=1"]
)
async def test_options_copied_from_another_programs_url_break_nothing(option, redis, monkeypatch):
    monkeypatch.setattr(redis_store, "_QUIET_S", 1.1 if "health" in option else 0.1)
    async with AsyncExitStack() as stack:
        store = await open_store(f"{redis.url}?{option}")
        stack.push_async_callback(store.close)
        subject = await Subject(store, redis).opened()
        assert (await subject.read()).document == subject.room

        def has_been_quiet():
            if next(looks) == 2:
                redis.client.publish(channel_of(subject.code), "changed BCDFGH")
            return True

        looks = count()
        inbox = await stack.enter_async_context(
            aclosing(store.listen(subject.code, has_been_quiet))
        )
        async with asyncio.timeout(PATIENCE_S):
            assert [await anext(inbox), await anext(inbox)] == [Listening(), Changed(["BCDFGH"])]


@pytest.mark.parametrize(
    ("url", "says"),
    [
        ("redis://:hunter2-wrong@127.0.0.1:{port}", "give its password"),
        ("redis://127.0.0.1:{port}", "uthentication required: give its password"),
        ("redis://:hunter2@127.0.0.1:{closed_port}", "Check that it runs"),
        ("rediss://:hunter2@127.0.0.1:{tls_port}", "certificate"),
        ("redis://:hunter2@127.0.0.1:{tls_port}", "needs TLS"),
        ("redis+sentinel://127.0.0.1:{plain_port}/war", "not a Sentinel"),
        ("unix://{socket}-not?password=hunter2", "redis.sock-not"),
        ("http://:hunter2@127.0.0.1:{port}", "not valid"),
        ("redis://:hunter2/more@127.0.0.1:{port}", "not valid"),
        ("redis+sentinel://:hunter2@127.0.0.1:{closed_port},/war", "not valid"),
        ("redis+sentinel://127.0.0.1:{closed_port}/war?sentinel_password=hunter2", "Cannot use"),
        ("redis://:hunter2@127.0.0.1:{port}?colour=red", "not valid"),
        ("redis://:hunter2@127.0.0.1:{port}?ssl_server_name=war.test", "not valid"),
        # Unescaped, the start of this password reads as a port, and the user as a host.
        ("redis://127.0.0.1:{closed_port}?hunter2@127.0.0.1:{port}", "not valid"),
    ],
)
async def test_a_failure_is_a_sentence_without_the_password(url, says, guarded, socket_path, redis):
    url = url.format(
        **vars(guarded), socket=socket_path, closed_port=free_port(), plain_port=redis.port
    )
    assert says in await refusal_of(url)


async def test_a_cluster_takes_a_password_too(tmp_path):
    with Cluster(tmp_path) as cluster:
        for node in cluster.nodes:
            node.client.config_set("requirepass", PASSWORD)
            user = f"wartable on >hunter2 {RIGHTS}"
            node.client.execute_command("ACL SETUSER", *user.split())
        await assert_usable(cluster.url.replace("//", f"//:{QUOTED}@"), cluster)
        await assert_usable(cluster.url.replace("//", "//wartable:hunter2@"), cluster)
        if is_redis_6(cluster.nodes[0].client):
            return
        for node in cluster.nodes:
            node.client.execute_command("ACL SETUSER wartable -ssubscribe -spublish")
        await assert_usable(cluster.url.replace("//", "//wartable:hunter2@"), cluster)


async def test_a_cluster_is_not_for_a_unix_socket(tmp_path, socket_path):
    with Node(tmp_path, "--unixsocket", f"{socket_path}2"):
        assert "Unix" in await refusal_of(f"unix://{socket_path}2")


async def test_a_redis_that_would_evict_games_gets_a_warning(own_redis, caplog):
    own_redis.client.config_set("maxmemory", "1gb")
    for policy, warnings in (("noeviction", 0), ("volatile-lru", 1)):
        own_redis.client.config_set("maxmemory-policy", policy)
        await (await open_store(own_redis.url)).close()
        assert [r.levelno for r in caplog.records] == [logging.WARNING] * warnings
    assert "noeviction" in caplog.text
