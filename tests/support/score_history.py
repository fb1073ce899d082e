"""Counts a room's games from what was seen of them, and holds its score and results to that."""

from itertools import pairwise

KEPT_RESULTS = 50


def audit_score(pictures, resets, lists, tally):
    """Yields a sentence for each fault.

    `resets` is how many were asked for, and `lists` is each `results` with the seq that it came at.
    """
    endings = _endings(pictures)
    has_series = any(picture.room["settings"]["first_to"] for picture in pictures)
    is_decided = False  # There has been a champion since the last deal, though they may have left.
    for before, after in pairwise(pictures):
        is_next = after.seq == before.seq + 1
        is_decided |= before.room["champion"] is not None or (has_series and not is_next)
        is_dealt = after.moment[0] > before.moment[0]
        ended = _ended_between(before, after, endings)
        if None not in ended and (ended or before.room is not after.room):
            games = list(filter(_counts, ended))
            tally["scored"] += len(games)
            must_restart = is_dealt and before.room["champion"] is not None
            if must_restart or not _shows(before, after, games, from_zero=False):
                # Across a gap, the score may have started again after any of these games.
                starts = range(1 if is_next else len(games) + 1)
                fits = any(_shows(before, after, games[n:], from_zero=True) for n in starts)
                is_excused = is_dealt and is_decided
                if not (fits and (is_excused or resets > 0)):
                    yield f"{_said(before)} became {_said(after)} after {len(games)} games"
                resets -= fits and not is_excused
            # A Walter who was level with the leader may have made way for someone in the queue.
            is_plain_end = is_next and games and not before.room["queue"]
            if is_plain_end and after.room["champion"] != _champion(after):
                yield f"{_said(after)} has the champion {after.room['champion']}"
        is_decided &= not (is_dealt and is_next)
    for seq, results in lists:
        yield from _audit_results([p for p in pictures if p.seq <= seq], results)


def audit_totals(pictures):
    """A `total` rises by each game that its person was seen to win, and outlasts their leaving.

    Nobody here clears the totals.
    """
    endings = _endings(pictures)
    last_seen = {}  # By person: the last picture that had them.
    for before, after in pairwise(pictures):
        last_seen |= {seat["person"]: before for seat in before.room["seats"] if seat["person"]}
        if before.room is after.room and _games_ended(before) == _games_ended(after):
            continue
        for seat in after.room["seats"]:
            since = last_seen.get(seat["person"], before)
            was, ended = _same_person(since, seat), _ended_between(since, after, endings)
            if was is None:
                is_new = after.seq == before.seq + 1 and not _is_anyone_back(before, after)
                least, most = 0, 0 if is_new else _games_ended(after)
            elif None in ended or not _can_be_followed(since, after, was, seat):
                least, most = was["total"], was["total"] + len(ended)
            else:
                least = most = was["total"] + _won(since, was, filter(_counts, ended))
            if not least <= seat["total"] <= most:
                due = f"{least} to {most}" if least < most else least
                yield f"{seat['name']} has a total of {seat['total']} at seq {after.seq}, not {due}"


def _audit_results(pictures, results):
    numbers = [result["game"] for result in results]
    if numbers != sorted(set(numbers), reverse=True):
        yield f"the results are of games {numbers}"
    oldest = numbers[-1] if len(numbers) == KEPT_RESULTS else 1
    listed = {result["game"]: result["winners"] for result in results}
    for game in {p.game["number"]: p.game for p in pictures if p.game}.values():
        winners = game["result"]["winners"] if game["result"] and _counts(game) else None
        if game["result"] and game["number"] >= oldest and listed.get(game["number"]) != winners:
            yield f"the results do not have game {game['number']} as it was seen to end"


def _endings(pictures):
    return {p.game["number"]: p.game for p in pictures if p.game and p.game["result"]}


def _ended_between(before, after, endings):
    """With None for a game whose end nobody saw."""
    return [endings.get(n + 1) for n in range(_games_ended(before), _games_ended(after))]


def _games_ended(picture):
    number, _, is_over = picture.moment
    return number if is_over else max(number - 1, 0)


def _counts(game):
    return game["battle"] > 0 or game["result"]["reason"] != "stopped"


def _shows(before, after, games, from_zero):
    """Whether `after` has the score of `before`, or else none, with these games added."""
    if after.room["played"] != len(games) + (0 if from_zero else before.room["played"]):
        return False
    is_next = after.seq == before.seq + 1
    for seat in after.room["seats"]:
        was = _same_person(before, seat)
        if was and _can_be_followed(before, after, was, seat):
            if seat["wins"] != _won(before, was, games) + (0 if from_zero else was["wins"]):
                return False
        elif is_next and seat["wins"] and not _is_anyone_back(before, after):
            return False
    return True


def _same_person(picture, seat):
    """A Walter who plays out the cards of someone who left is nobody."""
    person = seat["person"]
    return next((s for s in picture.room["seats"] if person and s["person"] == person), None)


def _can_be_followed(before, after, was, seat):
    """Across a gap, games know people only by name. Only Walters' names are used twice here."""
    return after.seq == before.seq + 1 or (was["name"] == seat["name"] and not seat["walter"])


def _won(before, was, games):
    def is_theirs(game, player):
        if game["number"] <= before.moment[0]:
            return player["seat"] == was["seat"]
        return player["name"] == was["name"]

    return sum(
        is_theirs(game, player) and player["seat"] in game["result"]["winners"]
        for game in games
        for player in game["players"]
        if not player["left"]
    )


def _is_anyone_back(before, after):
    return bool({g["id"] for g in before.room["gone"]} - {g["id"] for g in after.room["gone"]})


def _champion(picture):
    first_to, seats = picture.room["settings"]["first_to"], picture.room["seats"]
    most = max((seat["wins"] for seat in seats), default=0)
    leaders = [seat["seat"] for seat in seats if seat["wins"] == most]
    return leaders[0] if first_to and most >= first_to and len(leaders) == 1 else None


def _said(picture):
    wins = {seat["name"]: seat["wins"] for seat in picture.room["seats"]}
    return f"{wins} of {picture.room['played']} at seq {picture.seq}"
