"""Who sits with whom. Players are ids, and the same arguments always give the same tables."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise, permutations

Group = tuple[int, ...]

_WALTER = -1
# The search blocks the event loop, so it tries this many players and then takes its best.
_MAX_TRIES = 600
_MAX_SWAPS_WEIGHED = 64_000  # Each try weighs one for every player, so a crowd gets fewer tries.


def in_order(players: Sequence[int], table_size: int) -> list[Group]:
    """Neighbours sit together, as in a bracket: at as few tables as can be, evenly filled."""
    tables = -(-len(players) // table_size)
    sizes = [len(range(table, len(players), tables)) for table in range(tables)]
    return [tuple(players[start:end]) for start, end in pairwise(accumulate(sizes, initial=0))]


def against_new_opponents(
    players: Sequence[int], table_size: int, earlier: Iterable[Group], turn: int
) -> list[Group]:
    """Tables of the same sizes as `in_order`, at which few have shared one of `earlier`.

    Given the same players in the same order, and a `turn` that counts up, pairs make a perfect
    round robin. Anything else starts from a rotation and is improved by swapping players.
    """
    if not players:
        return []
    if table_size == 2:
        # Walter counts as an opponent, so nobody gets him twice while another has not.
        players = [_WALTER, *players] if len(players) % 2 else players
        groups = _round_robin(players, turn)
    else:
        groups = _shifted_rows(players, table_size, turn)
    groups = _Search(groups, earlier).best()
    return [tuple(player for player in group if player != _WALTER) for group in groups]


def _round_robin(players: Sequence[int], turn: int) -> list[Group]:
    """The circle method: one player stays put, and the others move round by a place."""
    fixed, *circle = players
    turn %= len(circle)
    line = [fixed, *circle[turn:], *circle[:turn]]
    return [(line[place], line[-1 - place]) for place in reversed(range(len(line) // 2))]


def _shifted_rows(players: Sequence[int], table_size: int, turn: int) -> list[Group]:
    """Deals players to the tables in rows, each of which moves on at a speed of its own."""
    tables = -(-len(players) // table_size)
    groups: list[Group] = [()] * tables
    for place, player in enumerate(players):
        row, column = divmod(place, tables)
        groups[(column + row * turn) % tables] += (player,)
    return groups


class _Search:
    """A local search for fewer repeats. Inside it, players go by their index in `_ids`."""

    def __init__(self, groups: Sequence[Group], earlier: Iterable[Group]) -> None:
        self._ids = [player for group in groups for player in group]
        self._table_of = [table for table, group in enumerate(groups) for _ in group]
        index = {player: place for place, player in enumerate(self._ids)}
        self._met = [[0] * len(index) for _ in index]
        for group in earlier:
            company = group if len(group) > 1 else (*group, _WALTER)
            for one, other in permutations([index[p] for p in company if p in index], 2):
                self._met[one][other] += 1
        # [table][player]: how often that player has met those who now sit at that table.
        self._repeats = [
            [sum(column) for column in zip(*[self._met[index[p]] for p in group], strict=True)]
            for group in groups
        ]

    def best(self) -> list[Group]:
        count = len(self._ids)
        total = least = sum(self._repeats_of(player) for player in range(count)) // 2
        best = list(self._table_of)
        player = tries_since_gain = 0
        tries = min(_MAX_TRIES, _MAX_SWAPS_WEIGHED // count)
        for attempt in range(tries if len(self._repeats) > 1 else 0):
            if not total:
                break
            player = next(p for p in _round_from(player + 1, count) if self._repeats_of(p))
            # Level swaps wander, as their order varies. A step uphill leaves a dead end.
            change, other = self._best_swap(player, start=attempt * attempt // 3)
            is_stuck = tries_since_gain > count
            if is_stuck:
                others = _round_from(attempt, count)
                other = next(p for p in others if self._table_of[p] != self._table_of[player])
                change = self._change(player, other)
            tries_since_gain = 0 if change < 0 or is_stuck else tries_since_gain + 1
            if change <= 0 or is_stuck:
                self._swap(player, other)
                total += change
            if total < least:
                least, best = total, list(self._table_of)
        groups: list[Group] = [()] * len(self._repeats)
        for player_id, table in zip(self._ids, best, strict=True):
            groups[table] += (player_id,)
        return groups

    def _repeats_of(self, player: int) -> int:
        return self._repeats[self._table_of[player]][player]

    def _best_swap(self, player: int, start: int) -> tuple[int, int]:
        """`_change` for every other player, written out because it is most of a draw's work."""
        table_of, table, repeats = self._table_of, self._table_of[player], self._repeats
        here, met = repeats[table], self._met[player]
        others = [p for p in _round_from(start, len(table_of)) if table_of[p] != table]
        changes = [
            (there := repeats[table_of[p]])[player] + here[p] - there[p] - 2 * met[p]
            for p in others
        ]
        least = min(changes)
        return least - here[player], others[changes.index(least)]

    def _change(self, one: int, other: int) -> int:
        """How many more repeats there would be if these two changed places."""
        here, there = self._repeats[self._table_of[one]], self._repeats[self._table_of[other]]
        return there[one] + here[other] - here[one] - there[other] - 2 * self._met[one][other]

    def _swap(self, one: int, other: int) -> None:
        table_of = self._table_of
        here, there = self._repeats[table_of[one]], self._repeats[table_of[other]]
        for player, (out, in_) in enumerate(zip(self._met[one], self._met[other], strict=True)):
            here[player] += in_ - out
            there[player] += out - in_
        table_of[one], table_of[other] = table_of[other], table_of[one]


def _round_from(start: int, count: int) -> list[int]:
    return [*range(start % count, count), *range(start % count)]
