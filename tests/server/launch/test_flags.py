from dataclasses import fields
from importlib.metadata import version
from ipaddress import ip_network
from pathlib import Path

import pytest
from click.testing import CliRunner

from wartable_server.cli import main
from wartable_server.config import UNLIMITED, Limits

HOSTING = Path(__file__).parents[3] / "docs" / "hosting.md"
OPTIONS = [option for option in main.params if option.name != "version"]
NO_VARIABLES = dict.fromkeys(
    name for o in OPTIONS for name in ([o.envvar] if isinstance(o.envvar, str) else o.envvar)
)


@pytest.fixture
def plan_of(monkeypatch):
    plans = []
    monkeypatch.setattr("wartable_server.launch.start.start", plans.append)
    monkeypatch.setattr("wartable_server.launch.logs.configure", lambda plan: None)

    def parse(flags="", **env):
        result = CliRunner().invoke(main, flags, env=NO_VARIABLES | env)
        assert result.exit_code == 0, result.output
        return plans.pop()

    return parse


def test_by_default_nothing_is_open_to_anyone_else(plan_of):
    plan = plan_of()
    assert (plan.host, plan.port, plan.share, plan.metrics_port) == ("127.0.0.1", 8765, False, None)
    assert plan.metrics_host == "127.0.0.1"
    assert plan.config.trusted_proxies == plan.config.allowed_origins == ()
    assert (plan.config.limits, plan.config.any_pace) == (Limits(), False)


@pytest.mark.parametrize("name", [limit.name for limit in fields(Limits)])
def test_every_limit_has_a_flag_and_a_variable(plan_of, name):
    assert plan_of(f"--{name.replace('_', '-')} 777").config.limits == Limits(**{name: 777})
    assert plan_of(**{f"WARTABLE_{name.upper()}": "777"}).config.limits == Limits(**{name: 777})


def test_limits_off_lifts_counts_and_keeps_sizes(plan_of):
    config = plan_of("--limits off --max-frame-bytes 999").config
    assert config.any_pace
    assert (config.limits.max_spectators, config.limits.max_frame_bytes) == (UNLIMITED, 999)


def test_a_flag_beats_our_variable_which_beats_redis_url(plan_of):
    env = {"REDIS_URL": "redis://third"}
    assert plan_of(**env).config.redis_url == "redis://third"
    env["WARTABLE_REDIS_URL"] = "redis://second"
    assert plan_of(**env).config.redis_url == "redis://second"
    assert plan_of("--redis-url redis://first", **env).config.redis_url == "redis://first"


def test_a_platforms_port_is_used_and_kubernetes_service_variables_are_not(plan_of):
    assert plan_of(PORT="3000").port == 3000
    assert plan_of(PORT="3000", WARTABLE_PORT="4000").port == 4000
    assert plan_of("--port 5000", PORT="3000", WARTABLE_PORT="4000").port == 5000
    service = dict.fromkeys(["WARTABLE_PORT", "WARTABLE_METRICS_PORT"], "tcp://192.0.2.1:80")
    plan = plan_of(**service)
    assert (plan.port, plan.metrics_port) == (8765, None)
    assert plan_of(PORT="3000", **service).port == 3000


def test_lists_may_be_repeated_or_separated(plan_of):
    networks = tuple(map(ip_network, ["127.0.0.1", "10.0.0.0/8", "::1"]))
    repeated = plan_of("--trusted-proxy 127.0.0.1 --trusted-proxy 10.1.2.3/8,::1")
    separated = plan_of(WARTABLE_TRUSTED_PROXY="127.0.0.1, 10.0.0.0/8 ::1")
    assert repeated.config.trusted_proxies == separated.config.trusted_proxies == networks


def test_addresses_are_spelt_as_a_browser_spells_them(plan_of):
    config = plan_of(
        "--public-url HTTPS://Example.org:443/Games/war "
        "--allow-origin http://Bücher.example:80/,http://[::1]:3000,*"
    ).config
    assert config.public_url == "https://example.org/Games/war/"
    assert config.allowed_origins == ("http://xn--bcher-kva.example", "http://[::1]:3000", "*")


@pytest.mark.parametrize(
    "flags",
    [
        "--port 65536",
        "--port many",
        "--prot 80",
        "--workers 0",
        "--limits maybe",
        "--max-spectators 0",
        "--public-url example.org",
        "--public-url https://example.org/?room=1",
        "--public-url https://me:hunter2@example.org",
        "--public-url 'https://example.org/\"><b>'",
        "--allow-origin https://example.org/page",
        "--trusted-proxy proxy.example.org",
        "--redis-url localhost:6379",
        "--redis-url http://:hunter2@localhost",
        "--redis-url redis://:hunter2/x@localhost",
        "--redis-url redis://localhost/games",
        "--redis-url unix://",
        "--share --public-url https://example.org",
        "redis://:hunter2@localhost",
    ],
)
def test_a_bad_flag_gets_one_line_that_names_it(flags, monkeypatch):
    monkeypatch.setattr("wartable_server.launch.start.start", lambda plan: None)
    result = CliRunner().invoke(main, flags, env=NO_VARIABLES)
    assert result.exit_code == 2
    [line] = result.stderr.splitlines()
    assert flags.split()[0].replace("hunter2", "").partition(":")[0] in line
    assert "hunter2" not in line


def test_version():
    assert (
        CliRunner().invoke(main, "--version").output == f"wartable-server {version('wartable')}\n"
    )


def test_every_flag_has_a_variable_named_after_it_and_is_in_the_manual():
    manual = HOSTING.read_text()
    for option in OPTIONS:
        flag = option.opts[0]
        assert "WARTABLE_" + flag[2:].upper().replace("-", "_") in option.envvar
        assert f"| `{flag}" in manual
    for limit in fields(Limits):
        assert f"| `--{limit.name.replace('_', '-')}` | {limit.default:,} |" in manual
