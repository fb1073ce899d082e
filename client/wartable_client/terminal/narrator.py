"""Tells what happens in a room as sentences, for the log on screen and for plain output."""

from collections.abc import Iterator, Sequence

import wartable_client as sdk
from wartable_client.sdk.seen_games import went_back
from wartable_client.terminal import sums, words
from wartable_protocol.events import AnyEvent

_FAREWELLS = {
    "left": "You have left the room.",
    "removed": "Your seat is no longer yours.",
    "lost": "This room no longer knows of your seat, as after an older backup. Your key is kept.",
    "expired": "This server no longer has the room. Your key is kept, in case it comes back.",
    "closed": "The room was erased by its owner, or closed by whoever runs this server.",
}


def farewell(left: sdk.Left) -> str:
    return _FAREWELLS.get(left.reason, "You are no longer in the room.")


class Narrator:
    """Keeps views of its own, as the table's may be ahead of the notice that is being told."""

    def __init__(self, room: sdk.RoomView) -> None:
        self.room = room
        self.game: sdk.GameView | None = None
        self._recovery: str | None = None  # What to say when the next welcome comes.
        self._has_arrived = False

    def lines(self, notice: sdk.Notice) -> list[str]:
        return list(self._tell(notice))

    def _tell(self, notice: sdk.Notice) -> Iterator[str]:
        match notice:
            case sdk.Welcome():
                if self._recovery:
                    yield self._recovery
                elif not self._has_arrived:
                    seated = words.names_at([each.seat for each in notice.room.seats], notice.room)
                    yield f"At the table: {seated or 'nobody'}."
                    if words.has_score(notice.room):
                        yield words.score(notice.room)
                if went_back(self.game, notice.game):
                    yield words.WENT_BACK
                if self._has_arrived:
                    yield from _new_devices(self.room, notice.room)
                self._recovery, self._has_arrived = None, True
                is_news = notice.game != self.game
                self.room, self.game = notice.room, notice.game
                if is_news and self.game:
                    yield from self._standing(self.game)
            case sdk.Update():
                yield from self._update(notice)
            case sdk.Emoted() if notice.emote in words.EMOTES:
                yield f"{words.name_at(notice.seat, self.room)} {words.EMOTES[notice.emote]}."
            case sdk.Offline():
                self._recovery = "Connected again."
                yield words.OFFLINE
                yield words.NEW_LINK
            case sdk.Upgrading():
                self._recovery = "The game goes on."
                yield words.UPGRADING
            case sdk.Paused():
                self._recovery = "The game goes on."
                yield words.PAUSED

    def _update(self, update: sdk.Update) -> Iterator[str]:
        room_before, game_before = self.room, self.game
        self.room, self.game = update.room or self.room, update.game or self.game
        if self.game:
            before = game_before or self.game
            sentences = [self._event(event, before, update.events) for event in update.events]
            if line := " ".join(filter(None, sentences)):
                yield line
            if self.game.result and any(isinstance(event, sdk.Ended) for event in update.events):
                yield from self._standing(self.game)
            elif self.game.finishing and not (game_before and game_before.finishing):
                yield "The host has called time: this war is the last."
        yield from _room_changes(room_before, self.room)

    def _event(self, event: AnyEvent, before: sdk.GameView, step: Sequence[AnyEvent]) -> str | None:
        def who(*seats: int) -> str:
            return words.names_at(seats, self.room, self.game)

        match event:
            case sdk.Dealt() if self.game:
                return f"Game {self.game.number} is dealt. Rules: {words.house_rules(self.room)}."
            case sdk.Revealed():
                shown = [f"{who(c.seat)} [{sums.written(c, self.room.rules)}]" for c in event.cards]
                heading = (
                    words.war_name(before.table) if before.table else f"battle {before.battle + 1}"
                )
                said = f"{heading.capitalize()}: {', '.join(shown)}."
                best = self._best(step)
                if len(best) > 1 and not any(isinstance(each, sdk.War) for each in step):
                    said += f" {who(*best)} tie, but there are too few cards for a war."
                return said
            case sdk.Forfeited():
                return f"{who(event.seat)} forfeits {words.counted(event.count, 'card')}."
            case sdk.War():
                war = words.war_name(self.game.table if self.game else ())
                return f"{who(*event.seats)} go to {war if war == 'war' else f'a {war}'}!"
            case sdk.Taken():
                is_lowest = self.room.rules.get("lowest_wins") and self._best(step) == [event.seat]
                said = f"{who(event.seat)} {'is lowest and takes' if is_lowest else 'takes'}"
                said += f" {words.counted(len(event.cards), 'card')}"
                if before.pot:  # A war's, or one that was left in the middle.
                    names = words.pot_cards(event.cards, words.pack_in(self.room.rules))
                    said += f", capturing {' '.join(names)}"
                return f"{said}."
            case sdk.Carried():
                return "The pot stays in the middle."
            # At the end the places say it better: in a quick game even the winner runs out.
            case sdk.Out() if not (self.game and self.game.result):
                return f"{who(event.seat)} is out."
        return None

    def _best(self, step: Sequence[AnyEvent]) -> list[int]:
        shown = [each for event in step if isinstance(event, sdk.Revealed) for each in event.cards]
        try:
            return sdk.best_seats(shown, self.room.rules)
        except ValueError:  # A newer server has rules that we cannot reckon with.
            return []

    def _standing(self, game: sdk.GameView) -> Iterator[str]:
        held = {
            player.seat: f"{words.printable(player.name)} ({player.deck + player.won})"
            for player in game.players
        }
        if game.result is None:
            yield f"Cards after {words.counted(game.battle, 'battle')}: {', '.join(held.values())}."
            return
        yield words.verdict(game.result, self.room, game)
        ranking = [f"{place} {held[seat]}" for seat, place in words.places(game.result).items()]
        yield f"Places and cards: {', '.join(ranking)}."


def _room_changes(before: sdk.RoomView, after: sdk.RoomView) -> Iterator[str]:
    old_seats = {each.seat: each for each in before.seats}
    for new in after.seats:
        old, name = old_seats.pop(new.seat, None), words.printable(new.name)
        if old is None:
            yield f"{name} sits down."
        elif new.walter and not old.walter:
            yield f"{words.printable(old.name)} has left, and Walter plays on."
        elif new.name != old.name:
            yield f"{words.printable(old.name)} is now {name}."
        elif new.covered and not old.covered:
            yield f"Walter plays for {name}."
        elif new.cards_left != old.cards_left:
            what = "left their cards to play" if new.cards_left else "their cards back"
            yield f"{name} has {what}."
        elif new.connected != old.connected:
            yield f"{name} is {'back' if new.connected else 'away'}."
    for old in old_seats.values():
        yield f"{words.printable(old.name)} has left."
    yield from _new_devices(before, after)
    if after.owner is not None and before.owner not in (None, after.owner):
        yield f"The table is {words.name_at(after.owner, after)}'s now."
    if after.host is not None and after.host != before.host:
        yield f"{words.name_at(after.host, after)} is the host now."
    if (after.rules, after.settings) != (before.rules, before.settings):
        yield f"Rules: {words.house_rules(after)}."
    if after.played != before.played:
        yield words.score(after) if after.played else "The score starts again."
    elif words.has_score(before) and not words.has_score(after):
        yield "The score starts again."
    if after.champion is not None and after.champion != before.champion:
        yield words.champion(after)
    for waiter in after.queue:
        if waiter not in before.queue:
            where = "has a place in the next game" if waiter.admitted else "is at the door"
            yield f"{words.printable(waiter.name)} {where}."
    for claim in after.claims:
        if claim not in before.claims:
            yield claim_sentence(claim, after)


def _new_devices(before: sdk.RoomView, after: sdk.RoomView) -> Iterator[str]:
    had = {each.person: {key.id for key in each.keys} for each in before.seats if each.keys}
    for seat in after.seats:
        if seat.person in had and any(key.id not in had[seat.person] for key in seat.keys):
            yield words.new_device(seat.name)


def claim_sentence(claim: sdk.ClaimView, room: sdk.RoomView) -> str:
    asker, owner = words.printable(claim.name), words.name_at(claim.seat, room)
    return f"{asker} asks for {owner}'s seat{words.pictures(claim)}."
