import pytest

from tests.server.room.bench import Bench
from tests.support.deals import opens_with_war, peaceful_for
from wartable_engine import step


@pytest.fixture
def lobby():
    return Bench("Ada", "Ben", "Cy")


@pytest.fixture
def family():
    """Ada owns it, Ben and Cy are regulars, and Ben has won its one game. Gus is a guest."""
    bench = Bench("Ada", "Ben", "Cy", battle_limit=1)
    bench.win("Ada", 1)
    bench.join("Gus")
    return bench


@pytest.fixture
def table(lobby):
    """Three people, with a first step ahead that is no war."""
    lobby.start("Ada", where=peaceful_for(1))
    return lobby


@pytest.fixture
def war(lobby):
    """Ada and Ben are at war, with another war to follow it. Cy looks on."""

    def suits(game):
        return opens_with_war(0, 1)(game) and step(step(game)[0])[0].table

    lobby.start("Ada", where=suits)
    lobby.play_step()
    return lobby
