"""Redis 6 and Redis 8, beside whichever Redis the other tests run on."""

from pathlib import Path

import pytest

_INSTALLED = Path(__file__).parents[2] / ".redis"


def redis_server(major):
    """The real program of this version. Without it the test is skipped, even in CI."""
    program = _INSTALLED / str(major) / "bin" / "redis-server"
    if not program.exists():
        pytest.skip(
            f"Redis {major} is not in .redis/: .ci/other-versions installs it with micromamba"
        )
    return program


def is_redis_6(client):
    return client.info()["redis_version"].startswith("6.")


def needs_redis_7(client, feature):
    if is_redis_6(client):
        pytest.skip(f"The Redis on PATH is version 6, which has no {feature}")
