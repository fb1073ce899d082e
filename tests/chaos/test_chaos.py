"""The chaos run in small, and proof that it can fail."""

import pytest

from tests.chaos.fleet import Fleet
from tests.chaos.run import run
from tests.chaos.sabotage import SABOTAGES


@pytest.mark.parametrize("workers", [1, 2], ids=["plain", "steered"])
async def test_a_small_run_loses_nothing(tmp_path, workers):
    with Fleet(tmp_path, servers=2, workers=workers) as fleet:
        outcome = await run(
            fleet, games=12, tournaments=1, classes=1, fault_count=8, seed=1, has_time=False
        )
    assert outcome.is_clean, outcome
    assert outcome.faults.total() == 8
    assert outcome.polled_moves >= 1
    assert outcome.report.games >= 12
    assert outcome.report.scored >= 12
    assert outcome.report.party_deals >= 1
    assert outcome.totals["tournaments"] >= 1
    assert outcome.totals["lessons"] >= 2
    assert outcome.totals["answers"] >= 6


@pytest.mark.parametrize("name", SABOTAGES)
def test_a_sabotaged_server_still_starts(tmp_path, name):
    """A sabotage patches the server's insides, and would otherwise rot unnoticed."""
    with Fleet(tmp_path, servers=1, sabotage_name=name) as fleet:
        assert fleet.servers[0].health() == 200
