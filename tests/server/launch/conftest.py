import itertools
import socket
from contextlib import ExitStack

import pytest

from tests.support.launching import Launch


@pytest.fixture
def data_dir(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def command(tmp_path, data_dir):
    """Prepares a `wartable-server` command, and afterwards ends all that it left running."""
    numbers = itertools.count()
    prepared = []
    with ExitStack() as stack:

        def prepare(*flags, env=(), **options):
            env = {"WARTABLE_DATA_DIR": data_dir, **dict(env)}
            launch = Launch(tmp_path / f"launch-{next(numbers)}", *flags, env=env, **options)
            prepared.append(stack.enter_context(launch))
            return launch

        yield prepare
    for launch in prepared:
        assert "Traceback" not in launch.log


@pytest.fixture
def dead_port():
    """A port of ours that refuses every connection."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]
