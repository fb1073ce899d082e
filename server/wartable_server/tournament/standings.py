"""Scores and places, from the results so far."""

from bisect import bisect_left
from collections import Counter
from typing import NamedTuple

from wartable_server.tournament.state import MAX_KNOCKOUT_ROUNDS, Player, Tournament


class Standing(NamedTuple):
    wins: int
    cards: int
    place: int  # From 1. Equals share one, and the next is skipped.
    is_late: bool


def standings(tournament: Tournament) -> dict[int, Standing]:
    """By player's id."""
    if tournament.classroom:  # It has no places.
        return {player.id: Standing(0, 0, 0, False) for player in tournament.players}
    wins: Counter[int] = Counter()
    cards: Counter[int] = Counter()
    for played in tournament.rounds:
        for table in played.tables:
            if table.result and not table.friendly:
                for player in table.result.winners:
                    wins[player] += 1
                for player, held in zip(table.players, table.result.cards, strict=True):
                    cards[player] += held

    seated = {p for played in tournament.rounds for table in played.tables for p in table.players}
    is_last_round = tournament.is_ended or len(tournament.rounds) >= tournament.plan.rounds

    def is_late(player: Player) -> bool:
        if tournament.plan.format == "knockout":
            return player.out_in == 0
        return is_last_round and player.id not in seated

    def rank(player: Player) -> tuple[int, ...]:
        """Sorts the best first."""
        if tournament.plan.format == "rounds":
            return is_late(player), -wins[player.id], -cards[player.id]
        return (-(MAX_KNOCKOUT_ROUNDS + 1 if player.out_in is None else player.out_in),)

    ranks = sorted(map(rank, tournament.players))
    return {
        player.id: Standing(
            wins[player.id], cards[player.id], bisect_left(ranks, rank(player)) + 1, is_late(player)
        )
        for player in tournament.players
    }
