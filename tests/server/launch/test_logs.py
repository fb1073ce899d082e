import json
import logging
from types import SimpleNamespace

import pytest

from wartable_server.config import Config
from wartable_server.launch import logs

HOSTILE = "Eve\n2030-01-01 00:00:00 error   forged\r\x1b[2J\u202e\ud800 é"
log = logging.getLogger("wartable_server.tested")


@pytest.fixture
def configure(monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    monkeypatch.setattr(logging, "captureWarnings", lambda capture: None)
    levels = {
        logger: logger.level for logger in (logging.root, logging.getLogger("wartable_server"))
    }

    def configure(redis_url="", *, json_logs=False):
        plan = SimpleNamespace(config=Config(redis_url), json_logs=json_logs, log_level="debug")
        logs.configure(plan)

    yield configure
    for logger, level in levels.items():
        logger.setLevel(level)


def log_with_traceback(text):
    try:
        raise ValueError(text)
    except ValueError:
        log.exception("Failed for %s", text)


def test_a_visitors_text_cannot_forge_a_line_or_steer_the_terminal(configure, capsys):
    configure()
    log_with_traceback(HOSTILE)
    first, *traceback = capsys.readouterr().err.splitlines()
    assert first.endswith(r"Eve\n2030-01-01 00:00:00 error   forged\r\x1b[2J\u202e\ud800 é")
    assert traceback
    assert all(line.startswith("    ") and line.isprintable() for line in traceback)


def test_json_is_one_object_a_line_with_the_text_intact(configure, capsys):
    configure(json_logs=True)
    log_with_traceback(HOSTILE)
    [line] = capsys.readouterr().err.splitlines()
    entry = json.loads(line)
    assert (entry["level"], entry["message"]) == ("error", f"Failed for {HOSTILE}")
    assert "ValueError" in entry["traceback"]


@pytest.mark.parametrize("json_logs", [False, True])
@pytest.mark.parametrize(
    "url",
    [
        "rediss://me:hunter%402@redis.example:1/0",
        "unix:///r.sock?password=hunter%402&db=1",
        "redis+sentinel://127.0.0.1,[::1]/war?sentinel_password=hunter%402",
    ],
)
def test_the_redis_password_is_hidden_however_it_is_spelt(configure, capsys, url, json_logs):
    configure(url, json_logs=json_logs)
    log_with_traceback(f"{url} refused AUTH 'hunter@2'")
    printed = capsys.readouterr().err
    assert "refused AUTH '***'" in printed
    assert "hunter" not in printed


async def test_debug_logs_of_a_real_server_are_json_and_hold_no_key(command, redis, connect):
    flags = ("--redis-url", redis.url, "--log-level", "debug", "--log-format", "json")
    server = command(*flags).start()
    player = await (await connect(server, "json")).create()
    assert server.terminate() == 0
    assert all(json.loads(line)["level"] in ("debug", "info") for line in server.log.splitlines())
    assert player.key[:8] not in server.log
    assert player.key[-8:] not in server.log
