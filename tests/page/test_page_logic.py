"""The tests of the page that need no browser. One file alone: `node --test tests/page/FILE`."""

from pathlib import Path

import pytest

from tests.support.node import run_node

FILES = sorted(Path(__file__).parent.glob("*.test.js"))


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_under_node(file):
    run_node("--test-reporter=spec", file)
