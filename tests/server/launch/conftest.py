import itertools
import socket

import pytest

from tests.support.launching import Launch


@pytest.fixture
def data_dir(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def command(tmp_path, data_dir, run):
    """Prepares a `wartable-server` command, and afterwards ends all that it left running."""
    numbers = itertools.count()

    def prepare(*flags, env=(), **options):
        env = {"WARTABLE_DATA_DIR": data_dir, **dict(env)}
        return run(Launch(tmp_path / f"launch-{next(numbers)}", *flags, env=env, **options))

    return prepare


@pytest.fixture
def dead_port():
    """A port of ours that refuses every connection."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]
