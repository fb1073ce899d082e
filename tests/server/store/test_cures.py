"""Each cure that we print is followed to the letter, on a real Redis."""

import re
import subprocess

import pytest

from tests.support.cluster import Cluster
from tests.support.processes import RedisProcess
from tests.support.redis_versions import redis_server
from wartable_server.admin.doctor import check_redis
from wartable_server.admin.target import Target
from wartable_server.launch.redis_binary import find_redis_server


async def failures(url):
    return [found.text for found in await check_redis(Target(url, None)) if not found.ok]


@pytest.mark.parametrize("major", [6, None, 8], ids=["6", "on PATH", "8"])
async def test_the_rights_that_we_ask_for_can_be_given_and_are_enough(major, tmp_path):
    program = redis_server(major) if major else find_redis_server()
    redis = RedisProcess(tmp_path)
    usual = redis.command()
    redis.command = lambda: [program, *usual[1:]]
    url = redis.url.replace("//", "//war:secret@")
    with redis:
        for lack in (
            *("resetchannels", "resetchannels &other:*", "-@pubsub", "-publish", "-subscribe"),
            *("resetchannels -@pubsub", "-@scripting", "-hset", "-pttl", "-pexpireat"),
            "resetkeys ~other:*",
        ):
            rules = f"reset on >secret allkeys allchannels +@all {lack}"
            redis.client.execute_command("ACL SETUSER war", *rules.split())
            [failure] = await failures(url)
            cures = re.search(r"give the user (.*)\.$", failure)[1]
            for cure in cures.split(", or all of "):
                redis.client.execute_command("ACL SETUSER war", *rules.split())
                redis.client.execute_command("ACL SETUSER war", *cure.split())
                assert await failures(url) == [], (lack, cure)


@pytest.fixture
def certificate(tmp_path):
    """For a name alone, as a service's is."""
    path = tmp_path / "both.pem"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2"
    names = ["-subj", "/CN=test", "-addext", "subjectAltName=DNS:localhost"]
    files = ["-keyout", path, "-out", path]
    subprocess.run([*command.split(), *names, *files], check=True, capture_output=True)
    return path


async def test_a_tls_cluster_that_announces_addresses(tmp_path, certificate):
    tls = ("--tls-cert-file", certificate, "--tls-key-file", certificate)
    tls += ("--tls-ca-cert-file", certificate, "--tls-auth-clients", "no")
    with Cluster(tmp_path, *tls, has_tls=True) as cluster:
        plain = f"rediss://localhost:{cluster.nodes[0].port}"
        url = f"{plain}?ssl_ca_certs={certificate}"
        [failure] = await failures(url)
        cure = re.search(r"add (\S+) to", failure)[1]
        assert cure == "ssl_server_name=localhost"
        assert await failures(f"{url}&{cure}") == []

        [wrong_name] = await failures(f"{url}&ssl_server_name=another.test")
        assert "not valid for 'another.test'" in wrong_name
        [unknown_authority] = await failures(f"{plain}?{cure}")
        assert "ssl_ca_certs=" in unknown_authority
