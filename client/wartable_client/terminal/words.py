"""Names, cards, rules and results as people say them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any

from wartable_engine import MIN_SEATS, RULE_OPTIONS, RuleError, Rules, typical_length
from wartable_engine.rules import has_effect
from wartable_protocol.fields import CONTROL_CHARACTERS
from wartable_protocol.people import FACES
from wartable_protocol.settings import SETTING_OPTIONS
from wartable_protocol.views import (
    ClaimView,
    GameView,
    KeyView,
    PastResult,
    ResultView,
    RoomView,
    SeatView,
    ShownCard,
)

SUITS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
EMOTES = {
    "wave": "waves",
    "laugh": "laughs",
    "wow": "says wow",
    "cry": "cries",
    "clap": "claps",
    "heart": "sends love",
}
_FACES = dict(zip(FACES, "🦊🐼🐸🐱🦉🐷🦁🐰🐻🐶🐵🐧🐨🐯🐭🐘", strict=True))
OFFLINE = "Connection lost. Reconnecting..."
NEW_LINK = "The server may be off, or have a new link. A personal link opens your seat there."
WENT_BACK = "The server went back to an earlier copy of this room."
AT_THE_DOOR = "You are waiting at the door until someone who plays here lets you in."
PAUSED = "Paused: the server cannot save moves just now. The game is safe."
UPGRADING = "An upgrade is under way. The game is safe. Trying again..."
UNITS = {"time_limit": "s", "cover_after_s": "s", "next_game_s": "s", "pace_ms": "ms"}
_REASONS = {
    "deck_played": "The deck is played. ",
    "battle_limit": "That was the last battle. ",
    "time_limit": "Time is up. ",
    "stopped": "The game was stopped. ",
}


def printable(text: str) -> str:
    """Text that cannot command the terminal. Our server refuses such names; another may not."""
    return CONTROL_CHARACTERS.sub("\ufffd", text)


def is_joker(card: str) -> bool:
    return card.startswith("X")


def pack_in(rules: Mapping[str, Any]) -> str:
    """How cards are spelt: as their pack does, or as "digits", where a ten is a 0."""
    is_place_value = rules.get("compare") in ("tens", "hundreds")
    return "digits" if is_place_value else str(rules.get("pack", "standard"))


def rank_and_suit(card: str, pack: str) -> tuple[str, str]:
    if is_joker(card):
        return "Jo", "★"
    spellings = {"T": "0" if pack == "digits" else "10", "A": "A" if pack == "standard" else "1"}
    return spellings.get(card[:1], printable(card[:1])), SUITS.get(card[1:], "?")


def card_name(card: str, pack: str) -> str:
    return "Joker" if is_joker(card) else "".join(rank_and_suit(card, pack))


def pot_cards(lowest_first: Sequence[str], pack: str) -> list[str]:
    """Their names, highest first."""
    names = [card_name(card, pack) for card in reversed(lowest_first)]
    return sorted(names, key=lambda name: name.startswith("0"))


def war_name(table: Sequence[ShownCard]) -> str:
    """Of the war that these cards have led to. Whoever is still in it has tied each time."""
    ties = max(Counter(each.seat for each in table).values(), default=1)
    return {1: "war", 2: "double war", 3: "triple war"}.get(ties, f"{ties}-fold war")


def name_at(seat: int, room: RoomView, game: GameView | None = None) -> str:
    """Given a game, a hand whose player is no longer at it has the name that it was dealt with."""
    names = {each.seat: each.name for each in room.seats}
    if game:
        playing = set() if game.result else {each.seat for each in room.seats if not each.walter}
        names |= {each.seat: each.name for each in game.players if each.seat not in playing}
    return printable(names.get(seat, f"Seat {seat}"))


def names_at(seats: Iterable[int], room: RoomView, game: GameView | None = None) -> str:
    names = [name_at(seat, room, game) for seat in seats]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def face_sign(face: str) -> str:
    """Two cells wide."""
    return _FACES.get(face, "● ")


def face_name(face: str) -> str:
    return f"{face_sign(face)} {face.capitalize()}"


def pictures(claim: ClaimView) -> str:
    """To follow a sentence about the claim."""
    return printable(f" ({', '.join(claim.pictures)})")


def wins_on_show(seat: SeatView, room: RoomView) -> int:
    """A party's own while it lasts, and otherwise those of all time."""
    has_begun = room.played > 0 or room.phase == "playing"
    is_party_on = room.settings.get("first_to") and has_begun and room.champion is None
    return seat.wins if is_party_on else seat.total


def has_score(room: RoomView) -> bool:
    return room.played > 0 or any(each.total for each in room.seats)


def score(room: RoomView) -> str:
    def ranking(wins: Mapping[str, int]) -> str:
        ranked = sorted(wins, key=lambda name: -wins[name])
        return ", ".join(f"{printable(name)} ({wins[name]})" for name in ranked)

    wins = {each.name: each.wins for each in room.seats}
    totals = {each.name: each.total for each in room.seats}
    said = [f"Wins after {counted(room.played, 'game')}: {ranking(wins)}."] if room.played else []
    if totals != wins:
        said.append(f"All-time wins: {ranking(totals)}.")
    return " ".join(said)


def keeping(room: RoomView) -> str:
    whose = "This table" if room.owner is None else f"{name_at(room.owner, room)}'s table"
    if (days := room.keep_days) is None:
        return f"{whose} is kept for good."
    time = counted(days // 365, "year") if days % 365 == 0 else counted(days, "day")
    return f"{whose} is kept for {time} after its people's last visit."


def device(seat: SeatView, key: KeyView) -> str:
    place = f"{seat.keys.index(key) + 1} of {len(seat.keys)}"
    return f"{printable(seat.name)}'s device {place}" + (", on trial" if key.trial else "")


def new_device(name: str) -> str:
    return f"A new device or link holds {printable(name)}'s seat."


def champion(room: RoomView) -> str:
    return "" if room.champion is None else f"{name_at(room.champion, room)} is the champion!"


def past_result(result: PastResult) -> str:
    winners = [printable(each.name) for each in result.players if each.seat in result.winners]
    when = ""
    if result.ended_at is not None:
        day = datetime.fromtimestamp(result.ended_at).astimezone()
        when = f", {day.day} {day:%b %Y}"
    cards = "-".join(map(str, sorted((each.cards for each in result.players), reverse=True)))
    verb = "won" if len(winners) == 1 else "drew"
    return f"Game {result.game}{when}: {' and '.join(winners)} {verb}, {cards}."


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def clock(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def verdict(result: ResultView, room: RoomView, game: GameView) -> str:
    verb = "wins" if len(result.winners) == 1 else "share a draw"
    winners, length = names_at(result.winners, room, game), counted(game.battle, "battle")
    return f"{_REASONS.get(result.reason, '')}{winners} {verb} after {length}."


def places(result: ResultView) -> dict[int, str]:
    """Each seat's place, such as "2nd". After two firsts comes a third."""
    found: dict[int, str] = {}
    for equals in result.places:
        number = len(found) + 1
        found |= dict.fromkeys(equals, {1: "1st", 2: "2nd", 3: "3rd"}.get(number, f"{number}th"))
    return found


def house_rules(room: RoomView) -> str:
    """The kind of game, then the rules and settings that differ from the defaults."""
    values = room.rules | room.settings
    said = [str(values.pop("mode", "")).capitalize()]
    for option in (*RULE_OPTIONS, *SETTING_OPTIONS):
        value = values.get(option.name, option.default)
        if value != option.default and has_effect(option.name, room.rules):
            amount = "" if option.kind == "flag" else f": {value} {UNITS.get(option.name, '')}"
            said.append((option.label + amount).rstrip())
    return printable(", ".join(said).replace("_", " "))


def expected_length(rules: Mapping[str, Any], players: int) -> str:
    try:
        known = Rules().changed(rules)
    except RuleError:  # A newer server has rules that we cannot reckon with.
        return ""
    players = max(players, MIN_SEATS)
    length = typical_length(known, players)
    sentence = f"About {counted(length.battles, 'battle')} with {players} players."
    is_limited = known.battle_limit or known.time_limit or known.mode == "quick"
    if players > 3 and length.first_out and not is_limited:
        sentence += f" Someone is out by battle {length.first_out}, so a limit is kind."
    return sentence
