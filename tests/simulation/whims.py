"""What people in a room get up to while the faults last, sensible or not."""

from wartable_protocol.people import FACES

PARTY_SALT = "party-"  # How those begin that are given for the server to deal with.
SHORTEST_COUNTDOWN_S = 1


def house_rules(dice):
    """Games are short, so that a seed sees several from deal to rematch."""
    rules = {
        "battle_limit": dice.choice((3, 8, 25)),
        "mode": dice.choice(("classic", "classic", "quick")),
        "short_war": dice.choice(("last_card", "lose")),
        "won_cards": dice.choice(("pile", "under")),
        "jokers": dice.random() < 0.3,
        "time_limit": dice.choice((None, None, 5)),
    }
    return {"rules": rules, "settings": _settings(dice)}


def whim(person, dice):
    line = person.line
    if line.seat is None:
        whims = _WATCHING
    elif line.room["phase"] == "playing":
        whims = _PLAYING
    elif line.room["settings"]["next_game_s"] and line.game and dice.random() < 0.7:
        whims = _PARTYING
    else:
        whims = _HOSTING if line.room["host"] == line.seat else _WAITING
    (chosen,) = dice.choices(list(whims), whims.values())
    chosen(person, dice)


def _settings(dice):
    return {
        "pace_ms": dice.choice((50, 300, 1000)),
        "cover_after_s": dice.choice((None, 1, 2)),
        "locked": dice.random() < 0.05,
        "first_to": dice.choice((None, 1, 2)),
        "next_game_s": dice.choice((None, SHORTEST_COUNTDOWN_S, SHORTEST_COUNTDOWN_S, 3)),
    }


def _plain(kind):
    return lambda person, dice: person.ask(kind)


def _at_a_seat(kind):
    return lambda person, dice: person.ask(
        kind, seat=dice.choice(person.line.room["seats"])["seat"]
    )


def _idle(person, dice):
    pass


def _flip(person, dice):
    line = person.line
    is_on_auto = any(seat["auto"] for seat in line.room["seats"] if seat["seat"] == line.seat)
    if line.seat in line.game["waiting"] and not is_on_auto:
        person.ask("flip", step=line.game["step"], **_looking_at(person, dice))


def _looking_at(person, dice, *more):
    """Most clients say which game they mean. They need not."""
    game = person.line.game
    return {"game": game["number"], **{n: game[n] for n in more}} if dice.random() < 0.7 else {}


def _cover(person, dice):
    seat = dice.choice(person.line.room["seats"])["seat"]
    person.ask("cover", seat=seat, **_looking_at(person, dice, "step"))


def _finish(person, dice):
    person.ask("finish", **_looking_at(person, dice))


def _tap_wildly(person, dice):
    step = person.line.game["step"] if person.line.game else 1
    for _ in range(3):
        person.ask("flip", step=step + dice.choice((-1, 0, 0, 0, 1)))


def _auto(person, dice):
    person.ask("auto", on=dice.random() < 0.7)


def _start(person, dice):
    without = [seat["seat"] for seat in person.line.room["seats"] if dice.random() < 0.1]
    person.ask("start", salt=dice.randbytes(4).hex(), without=without)


def _give_salt(person, dice):
    """Now and then it is for the deal that has been made already."""
    line = person.line
    meant = line.game if line.game and dice.random() < 0.1 else line.room
    salt = PARTY_SALT + dice.randbytes(4).hex()
    person.ask("next_salt", salt=salt, commitment=meant["commitment"])


def _remove(person, dice):
    seat = dice.choice(person.line.room["seats"])["seat"]
    person.ask("remove", seat=seat, ban=dice.random() < 0.3)


def _change_profile(person, dice):
    changes = {"name": person.identity()["name"]}, {"face": dice.choice(FACES)}
    person.ask("profile", **dice.choice(changes))


def _turn_away(person, dice):
    for waiter in person.line.room["queue"][:1]:
        person.ask("unqueue", name=waiter["name"])


def _peek(person, dice):
    if person.way_in and "key" in person.way_in:
        person.ask("peek", room=person.line.code, key=person.way_in["key"])


def _configure(person, dice):
    changes = house_rules(dice) if dice.random() < 0.4 else {"settings": _settings(dice)}
    person.ask("configure", **changes)


def _emote(person, dice):
    person.ask("emote", emote="wave")


def _move_to_another_server(person, dice):
    person.hang_up()


def _leave_and_slam_the_door(person, dice):
    person.ask("leave")
    person.hang_up()


def _lose_the_key(person, dice):
    person.way_in = {"kind": "watch", "room": person.line.code}
    person.hang_up()


def _enter_again(person, dice):
    if person.way_in:
        person.ask(**person.way_in)


def _sit_down(person, dice):
    if not person.unanswered:
        person.enter("join", room=person.line.code, **person.identity())


def _claim(person, dice):
    away = [s["seat"] for s in person.line.room["seats"] if not (s["connected"] or s["walter"])]
    if away and not person.unanswered:
        identity = person.identity()
        person.ask("claim", seat=dice.choice(away), **identity)
        person.way_in = {"kind": "resume", "room": person.line.code, "key": identity["key"]}


def _queue(person, dice):
    if not person.unanswered:
        identity = person.identity()
        person.ask("queue", face=dice.choice(FACES), **identity)
        person.way_in = {"kind": "resume", "room": person.line.code, "key": identity["key"]}


def _come_back(person, dice):
    """With a key that has left or was removed, which finds its score."""
    if person.lost_place and not person.unanswered:
        person.come_back()


def _admit(person, dice):
    for waiter in person.line.room["queue"]:
        if not waiter["admitted"]:
            person.ask("admit", name=waiter["name"])


def _hand_back(person, dice):
    """Makes a personal link, and may move over to it."""
    line, key = person.line, person.identity()["key"]
    seat = line.seat if dice.random() < 0.6 else dice.choice(line.room["seats"])["seat"]
    person.ask("hand_back", seat=seat, key=key)
    if dice.random() < 0.3:
        person.way_in = {"kind": "resume", "room": line.code, "key": key}
        person.hang_up()


def _at_a_key(kind):
    def ask(person, dice):
        if seats := [seat for seat in person.line.room["seats"] if len(seat["keys"]) > 1]:
            seat = dice.choice(seats)
            person.ask(kind, seat=seat["seat"], key_id=dice.choice(seat["keys"])["id"])

    return ask


def _restore_seat(person, dice):
    if gone := person.line.room["gone"]:
        person.ask("restore_seat", gone=dice.choice(gone)["id"])


def _leave_cards(person, dice):
    person.ask("leave_cards", on=dice.random() < 0.7, emote=dice.choice((None, "heart")))


def _answer_claims(person, dice):
    for claim in person.line.room["claims"]:
        allow = dice.random() < 0.8
        person.ask("answer_claim", seat=claim["seat"], ticket=claim["ticket"], allow=allow)


_ANYONE = {
    _move_to_another_server: 2,
    _enter_again: 1,
    _plain("leave"): 0.6,
    _leave_and_slam_the_door: 0.2,
    _plain("history"): 0.5,
    _plain("record"): 0.5,
    _plain("ping"): 0.5,
    _plain("results"): 1,
    _peek: 0.5,
    _tap_wildly: 2,
    _give_salt: 0.5,
}
_SEATED = {
    **_ANYONE,
    _auto: 6,
    _configure: 1,
    _remove: 1,
    _change_profile: 1.5,
    _turn_away: 0.5,
    _at_a_seat("undo_claim"): 1,
    _answer_claims: 10,
    _emote: 1,
    _lose_the_key: 0.2,
    _admit: 8,
    _hand_back: 1,
    _at_a_key("drop_key"): 1.5,
    _at_a_key("keep_key"): 0.5,
    _restore_seat: 2,
    _at_a_seat("make_owner"): 0.7,
    _leave_cards: 1.5,
    _plain("erase"): 0.1,
}
_WATCHING = {
    **_ANYONE,
    _idle: 40,
    _sit_down: 6,
    _claim: 4,
    _queue: 4,
    _enter_again: 6,
    _come_back: 2,
}
_WAITING = {**_SEATED, _idle: 60, _start: 1, _plain("add_walter"): 1}
_HOSTING = {
    **_SEATED,
    _idle: 10,
    _start: 20,
    _plain("add_walter"): 12,
    _remove: 5,
    _plain("reset_score"): 1,
}
_PARTYING = {_give_salt: 2, _idle: 1}
_PLAYING = {**_SEATED, _flip: 90, _cover: 8, _finish: 1, _start: 0.5}
