"""The simulation must notice when the design is broken on purpose."""

import asyncio
from contextlib import suppress

from msgspec.structs import replace

from tests.chaos.sabotage import count_again_after_reading
from tests.simulation.keyspace import Keyspace
from tests.simulation.run import simulate
from tests.simulation.store import SimulatedStore
from wartable_server.hub.timers import Timers
from wartable_server.room import leaving, party, playing, score
from wartable_server.store.contract import StoreError, Sync, Verdict


class LastWriterWins(Keyspace):
    def is_current(self, sync, stored):
        overwrites = sync.write and sync.commit_id and stored.commit_id
        return overwrites or super().is_current(sync, stored)


class TellsBeforeItCommits(SimulatedStore):
    """Says at once that a write is stored, so the updates go out, and stores it afterwards."""

    def __init__(self, *args):
        super().__init__(*args)
        self._behind = {}

    async def sync(self, syncs):
        shard = self.shard_of(syncs[0].code)
        if shard in self._behind:
            await self._behind.pop(shard)
        if not all(sync.write for sync in syncs):
            return await super().sync(syncs)
        self._behind[shard] = asyncio.create_task(self._commit(syncs))
        return [Verdict.CURRENT] * len(syncs)

    async def _commit(self, syncs):
        with suppress(StoreError):
            await super().sync(syncs)


class TakesSilenceForAConflict(SimulatedStore):
    """It loses many replies, and then reloads, so commands are applied on top of themselves."""

    async def sync(self, syncs):
        replies = await super().sync(syncs)
        if self.world.dice.random() < 0.7:
            return replies
        return await super().sync([Sync(sync.code, sync.commit_id) for sync in syncs])


class NeverNoticesADeath(SimulatedStore):
    async def beating(self, servers):
        return servers


def is_caught(*symptoms, likely=(), **sabotage):
    """`likely` seeds are tried first. If a change moves them, that costs only time."""
    unseen = set(symptoms)
    for seed in (*likely, *range(200)):
        problems = "\n".join(simulate(seed, **sabotage).problems)
        unseen = {symptom for symptom in unseen if symptom not in problems}
        if not unseen:
            return True
    return False


def test_without_the_compare_and_set_moves_are_lost_and_changed():
    assert is_caught("lost in", "changed in", keyspace_class=LastWriterWins)


def test_updates_sent_before_the_commit_are_lost_and_changed():
    assert is_caught("lost in", "changed in", store_class=TellsBeforeItCommits)


def test_commands_applied_again_after_a_lost_reply_are_doubled():
    assert is_caught("doubled in", store_class=TakesSilenceForAConflict)


def test_a_dead_server_that_nobody_notices_leaves_its_players_connected():
    assert is_caught("connected, not", likely=[44], store_class=NeverNoticesADeath)


def test_a_server_that_forgets_what_was_counted_counts_games_twice(monkeypatch):
    count_again_after_reading(monkeypatch.setattr)
    assert is_caught("became", "the results are of games")


def test_a_game_that_the_score_passes_over_is_missed(monkeypatch):
    count = score.count

    def count_unless_stopped(room, match, *rest):
        return room if match.game.result.reason == "stopped" else count(room, match, *rest)

    monkeypatch.setattr(score, "count", count_unless_stopped)
    assert is_caught("became", "the results do not have game")


def test_a_total_that_starts_again_with_the_score_is_noticed(monkeypatch):
    started_again = score.started_again

    def with_no_totals(table):
        return started_again(replace(table, seats=tuple(replace(s, total=0) for s in table.seats)))

    monkeypatch.setattr(score, "started_again", with_no_totals)
    assert is_caught("has a total of")


def test_a_total_that_is_lost_by_leaving_is_noticed(monkeypatch):
    remembered = leaving.remembered

    def with_no_score(table, seat, context, **how):
        return remembered(table, replace(seat, wins=0, total=0), context, **how)

    monkeypatch.setattr(leaving, "remembered", with_no_score)
    assert is_caught("has a total of")


def test_a_party_that_is_dealt_with_the_servers_own_salt_is_noticed(monkeypatch):
    def deal_next(room, context):
        return playing.deal(room, "the server's", (), context)

    monkeypatch.setattr(party, "deal_next", deal_next)
    assert is_caught("a salt that nobody gave", "start happened")


def test_a_countdown_that_never_deals_is_noticed(monkeypatch):
    monkeypatch.setattr(party, "deal_next", lambda room, context: (room, ()))
    assert is_caught("stuck in its countdown")


def test_a_countdown_that_is_cut_short_is_noticed(monkeypatch):
    monkeypatch.setattr(Timers, "countdown_ms", lambda _: 0)
    assert is_caught("dealt game")
