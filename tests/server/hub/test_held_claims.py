"""A claim waits a moment for a client of version 1.0 to come back, and for no other."""

import pytest

from wartable_server.hub import held_claims
from wartable_server.hub.session import Session


@pytest.fixture
async def host(pair):
    host, guest = pair
    guest.session.close()
    await host.until(lambda: not host.latest("room")["seats"][1]["connected"])
    return host


@pytest.fixture
def watch(hub, host, client):
    async def enter(*, has_hint, claims=False):
        watcher = client()
        watcher.session = Session(hub, watcher, watcher.session.quota, has_hint=has_hint)
        assert await watcher.ask("watch", room=host.latest("room")["code"]) == "ok"
        if claims:
            assert await watcher.ask("claim", seat=1, name="Guest", key=watcher.key) == "ok"
        return watcher

    return enter


async def test_a_held_claim_passes_to_a_spectator_with_no_hint_and_goes_with_them(host, watch):
    (await watch(has_hint=False, claims=True)).session.close()
    await watch(has_hint=True)
    heir = await watch(has_hint=False)
    assert await heir.ask("results") == "ok"
    assert heir.latest("room")["claims"]
    heir.session.close(said_goodbye=True)
    assert await host.ask("results") == "ok"
    assert not host.latest("room")["claims"]


async def test_it_goes_if_nobody_comes(host, watch, monkeypatch):
    monkeypatch.setattr(held_claims, "HOLD_S", 0.05)
    (await watch(has_hint=False, claims=True)).session.close()
    await host.until(lambda: not host.latest("room")["claims"])


async def test_none_is_held_for_a_client_that_claims_again_by_itself(host, watch):
    (await watch(has_hint=True, claims=True)).session.close()
    assert await host.ask("results") == "ok"
    assert not host.latest("room")["claims"]
