import asyncio

import pytest
from click.testing import CliRunner

from wartable_server.admin.cli import main


@pytest.fixture
def admin(tmp_path):
    """Runs a command, as in `await admin("rooms", "--redis-url", url)`, and gives its result."""

    def run(*words, **env):
        env = {"REDIS_URL": None, "WARTABLE_REDIS_URL": None, **env}
        env.setdefault("WARTABLE_DATA_DIR", str(tmp_path / "data"))
        return CliRunner().invoke(main, list(map(str, words)), env=env, catch_exceptions=False)

    return lambda *words, **env: asyncio.to_thread(run, *words, **env)
