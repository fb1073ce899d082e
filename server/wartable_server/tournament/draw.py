"""The draw for a round, and the secrets of its deals. docs/fairness.md specifies the secrets."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from hashlib import sha256

from wartable_server.tournament import pairing
from wartable_server.tournament.state import Lesson, Pairing, Round, Tournament


def draw_round(tournament: Tournament, salt: str, codes: Iterable[str]) -> Round:
    """The next round, at tables that take their codes from the front of `codes`."""
    plan, earlier, secret = tournament.plan, tournament.rounds, tournament.next_secret
    # One order, drawn by lot in the first round, serves throughout: a round robin needs that.
    first_secret, first_salt = (earlier[0].secret, earlier[0].salt) if earlier else (secret, salt)
    lot = f"lot:{round_secret(first_secret)}:{first_salt}"
    drawn = sorted(tournament.players, key=lambda player: _hash(f"{lot}:{player.id}"))
    still_in = [player.id for player in drawn if player.out_in is None]
    knocked_out = [player.id for player in drawn if player.out_in is not None]

    def against_new_opponents(players: list[int]) -> list[pairing.Group]:
        met = [table.players for past in earlier for table in past.tables]
        return pairing.against_new_opponents(players, plan.table_size, met, turn=len(earlier))

    if plan.format == "rounds":
        counted = against_new_opponents(still_in)
    else:
        counted = _bracket(_as_last_seated(still_in, earlier), plan.table_size, earlier)
    groups = [(group, False) for group in counted]
    groups += [(group, True) for group in against_new_opponents(knocked_out)]
    tables = tuple(Pairing(code, *group) for group, code in zip(groups, codes, strict=False))
    settings = replace(plan.settings, first_to=None, next_game_s=None)  # A table has one game.
    return Round(len(earlier) + 1, plan.rules, settings, secret, salt, tables)


def round_secret(stored_secret: str) -> str:
    """The secret that is committed to, and shown when the round has ended."""
    return _hash(stored_secret)


def lesson_table_secret(lesson: Lesson, number: int) -> str:
    return _hash(f"{round_secret(lesson.secret)}:{number}")


def table_secret(played: Round, number: int) -> str:
    # A friendly table may still be playing when the round's secret is shown.
    is_friendly = played.tables[number - 1].friendly
    return _hash(f"{played.secret if is_friendly else round_secret(played.secret)}:{number}")


def _bracket(players: list[int], table_size: int, earlier: Sequence[Round]) -> list[pairing.Group]:
    """Whoever is left over plays Walter, and nobody does so twice while another has not."""
    groups = pairing.in_order(players, table_size)
    if len(groups) < 2 or len(groups[-1]) > 1:
        return groups
    alone = [t.players[0] for past in earlier for t in past.tables if len(t.players) == 1]
    # The last of those, and best of all one who leaves the pairs of neighbours as they are.
    place = min(reversed(range(len(players))), key=lambda at: (alone.count(players[at]), at % 2))
    groups = pairing.in_order(players[:place] + players[place + 1 :], table_size)
    return [*groups[: place // 2], (players[place],), *groups[place // 2 :]]


def _as_last_seated(players: list[int], earlier: Sequence[Round]) -> list[int]:
    """The winners of neighbouring tables meet, so that a bracket's lines do not cross."""
    if not earlier:
        return players
    seated = [player for table in earlier[-1].tables for player in table.players]
    # Someone who was removed and brought back may have missed that round.
    return sorted(players, key=[*seated, *players].index)


def _hash(text: str) -> str:
    return sha256(text.encode()).hexdigest()
