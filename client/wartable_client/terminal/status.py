"""The two lines that frame the table: where we are, and what happens next."""

import wartable_client as sdk
from wartable_client.terminal import rights, sums, words
from wartable_client.terminal.narrator import claim_sentence
from wartable_client.terminal.scene import Scene
from wartable_engine import MIN_SEATS

_CAPTURES_NAMED = 6  # The log names them all.


def heading(table: sdk.Table, scene: Scene) -> str:
    game, parts = table.game, [f"Room {words.printable(table.room.code)}"]
    if game and not game.result:
        limit = table.room.rules.get("battle_limit")
        on_show = game.battle if scene.plays and not scene.at_war else game.battle + 1
        parts.append(f"Battle {on_show}" + (f" of {limit}" if type(limit) is int else ""))
        if aim := sums.aim(table.room.rules):
            parts.append(aim)
        if game.pot:
            parts.append(f"{game.pot} in the pot")
        if game.time_left_ms is not None:
            parts.append(f"{words.clock(game.time_left_ms // 1000)} left")
    elif game:
        parts.append(f"Game {game.number} is over")
    if table.room.settings.get("locked"):
        parts.append("Locked")
    for label, is_admitted in (("Next game", True), ("At the door", False)):
        names = [words.printable(w.name) for w in table.room.queue if w.admitted == is_admitted]
        if names:
            parts.append(f"{label}: {', '.join(names)}")
    if table.spectators:
        parts.append(f"{table.spectators} watching")
    return " · ".join(parts)


def prompt(table: sdk.Table, scene: Scene, place: sdk.Queued | None) -> str:
    """`place` is ours in the queue, if we have one."""
    room, game = table.room, table.game
    if table.upgrading:
        return words.UPGRADING
    if table.paused:
        return words.PAUSED
    if not table.online:
        return words.OFFLINE
    if caller := rights.caller(table):
        question = (
            "Let them in? y/n" if rights.can_let_in(table) else "There is no room: n refuses."
        )
        if isinstance(caller, sdk.ClaimView):
            return f"{claim_sentence(caller, room)} {question}"
        return f"{words.printable(caller.name)} is at the door. {question}"
    if place and any(each.face == place.face and not each.admitted for each in room.queue):
        return words.AT_THE_DOOR
    if own_claim := _own_claim(table):
        return _while_claiming(own_claim, room)
    if game is None:
        return _in_the_lobby(table)
    if game.result:
        seconds = scene.seconds_to_deal()
        sequel = f"Next game in {seconds} s." if seconds else words.champion(room)
        return f"{words.verdict(game.result, room, game)} {sequel}".strip()
    if table.seat is not None and all(each.seat != table.seat for each in game.players):
        return "You are sitting this game out."
    war = _war_news(scene, table.seat)
    if table.can_flip and any(each.covered for each in room.seats if each.seat == table.seat):
        return f"{war}Walter is playing for you. Press space to take over."
    if table.can_flip and any(each.cards_left for each in room.seats if each.seat == table.seat):
        return f"{war}Your cards are playing by themselves. Press space to take over."
    if table.can_flip and not is_on_auto(table):
        return f"{war}Press space to flip."
    if awaited := awaited_people(table):
        return f"{war}Waiting for {words.names_at(awaited, room)}."
    return war + ("Auto play is on." if is_on_auto(table) else "Playing on...")


def is_on_auto(table: sdk.Table) -> bool:
    return any(each.auto for each in table.room.seats if each.seat == table.seat)


def awaited_people(table: sdk.Table) -> list[int]:
    """The other seats that must flip by hand before the game can go on."""
    return [seat for seat in table.game.awaited if seat != table.seat] if table.game else []


def _war_news(scene: Scene, seat: int | None) -> str:
    if scene.at_war:
        return f"{words.war_name(scene.plays).upper()}! "
    if scene.taken and scene.taken.seat == seat and scene.is_war_won:
        names = words.pot_cards(scene.taken.cards, scene.pack)
        more = f" and {len(names) - _CAPTURES_NAMED} more" if names[_CAPTURES_NAMED:] else ""
        return f"You captured {' '.join(names[:_CAPTURES_NAMED])}{more}! "
    return ""


def _own_claim(table: sdk.Table) -> sdk.ClaimView | None:
    mine = (c for c in table.room.claims if c.ticket == table.key_id)
    return next(mine, None)


def _while_claiming(claim: sdk.ClaimView, room: sdk.RoomView) -> str:
    if not any(each.connected and each.regular for each in room.seats):
        return "Nobody is here to let you in. Your request stands while you wait."
    return f"Waiting to be let in{words.pictures(claim)}."


def _in_the_lobby(table: sdk.Table) -> str:
    if rights.may_host(table) and len(table.room.seats) < MIN_SEATS:
        return "Send the invite to a friend, or press w to play Walter."
    if rights.may_host(table):
        return "Press s to deal."
    if table.room.host is None:
        return "Nobody is here yet."
    return f"Waiting for {words.name_at(table.room.host, table.room)} to deal."
