"""The states in which a release is sampled. Each scene plays up to one, and returns its people.

The first of them is someone for whom the game is waiting, if one is running.
"""

import asyncio

from tests.support.deals import is_won_by, opens_with_war
from tests.support.rooms import catch_up, goes_away, play_out
from tests.support.tournaments import own_table, picture, until_view, view
from tests.support.tournaments import play_out as play_table
from tests.support.wire import play_step

QUICK = {"pace_ms": 0}
SHORT = {"rules": {"battle_limit": 3}, "settings": QUICK}
HOUSE = {
    "rules": {"jokers": True, "face_down": 2, "battle_limit": 12, "time_limit": 3600},
    "settings": QUICK | {"cover_after_s": 3600},
}


async def win(rooms, winner, *players):
    await rooms.deal(*players, suits=is_won_by(winner))
    await play_out(*players)


async def queued(rooms, host, name, face):
    wire = await rooms.spectator(host)
    await wire.do("queue", name=name, key=wire.key, face=face)
    return wire


async def claiming(rooms, owner, host):
    await goes_away(owner, seen_by=host)
    asker = await rooms.spectator(host)
    await asker.do("claim", seat=owner.seat, name="Me again", key=asker.key)
    await catch_up(host, asker)
    return asker


async def claimed(rooms, owner, host):
    asker = await claiming(rooms, owner, host)
    ticket = host.room["claims"][0]["ticket"]
    await host.do("answer_claim", seat=owner.seat, ticket=ticket, allow=True)
    return await asker.resume(host.code, asker.key)


async def opened_by_a_tv(stage):
    tv = await stage.rooms.connect()
    await tv.do("open_room", **SHORT)
    return {"no seat": tv}


async def lobby(stage):
    ada, gone, cy = await stage.rooms.lobby(3, walters=2, name="Zoë 🂡", **HOUSE)
    await gone.do("leave")
    await ada.do("configure", settings={"locked": True})
    return {"host": ada, "gone": gone, "guest": cy}


async def playing(stage):
    """One has flipped, one is on Auto play, one is covered and one sits out."""
    ada, bo, cy, di, ed = await stage.rooms.lobby(5, **HOUSE)
    await ada.do("start", salt="pepper", without=[4])
    await bo.do("flip", step=1)
    await cy.do("auto", on=True)
    await goes_away(di, seen_by=ada)
    await ada.do("cover", seat=3)
    return {"host": ada, "flipped": bo, "auto": cy, "covered": di, "sits out": ed}


async def in_a_war(stage):
    ada, bo = await stage.rooms.game(2, walters=1, suits=opens_with_war(0, 1), **HOUSE)
    await play_step(ada, bo)
    await bo.flip()
    return {"host": ada, "guest": bo}


async def finishing(stage):
    people = await in_a_war(stage)
    await people["host"].do("finish")
    return people


async def over(stage):
    """After a game that was stopped unplayed, one that was stopped later, and a whole one."""
    ada, bo = await stage.rooms.game(2, walters=1, **HOUSE)
    await ada.do("finish")
    await stage.rooms.deal(ada, bo)
    await play_step(ada, bo)
    await ada.do("finish")
    await win(stage.rooms, 1, ada, bo)
    await ada.do("configure", rules={"battle_limit": 5, "twos_beat_aces": True})
    return {"host": ada, "guest": bo}


async def champion(stage):
    ada, bo = await stage.rooms.lobby(2, rules=SHORT["rules"], settings=QUICK | {"first_to": 2})
    for winner in (1, 0, 1):
        await win(stage.rooms, winner, ada, bo)
    return {"host": ada, "champion": bo}


async def score_reset(stage):
    people = await champion(stage)
    await people["host"].do("reset_score")
    return people


async def busy(stage):
    """A score, faces, bans, a queue, a claimed key, a leaver, and the settings that came in 1.1."""
    rooms, later = stage.rooms, {"first_to": 9, "next_game_s": 5, "practice": True}
    players = await rooms.lobby(4, walters=1, rules={"battle_limit": 6}, settings=QUICK | later)
    ada, bo, cy, rude = players
    await ada.do("profile", face="koala")
    for winner in (1, 4, 2, 1):
        await win(rooms, winner, *players)
    await ada.do("remove", seat=3, ban=True)
    await rooms.deal(ada, bo, cy)
    await play_step(ada, bo, cy)
    await cy.do("leave")
    await ada.do("profile", name="Renamed")
    asker = await claimed(rooms, bo, ada)
    late, pest = await queued(rooms, ada, "Late", "tiger"), await queued(rooms, ada, "Pest", "owl")
    await ada.do("unqueue", name="Pest", ban=True)
    seated = {"host": ada, "first key": bo, "claimed key": asker}
    return seated | {"leaver": cy, "banned": rude, "queued": late, "banned from the queue": pest}


async def waiting_claim(stage):
    ada, bo = await stage.rooms.game(2, **HOUSE)
    asker = await claiming(stage.rooms, bo, ada)
    stage.keeps_running = True  # A claim goes when its server does.
    return {"host": ada, "asker": asker}


async def creator_gone(stage):
    ada, bo, cy = await stage.rooms.lobby(3, **SHORT)
    await win(stage.rooms, 2, ada, bo, cy)
    await ada.do("leave")
    return {"host": bo, "guest": cy, "creator": ada}


async def numbers_and_given_names(stage):
    rules, settings = {"pack": "numbers", "battle_limit": 8}, QUICK | {"given_names": True}
    ada, bo = await stage.rooms.lobby(2, rules=rules, settings=settings)
    await win(stage.rooms, 0, ada, bo)
    await stage.rooms.deal(ada, bo)
    await play_step(ada, bo)
    return {"host": ada, "guest": bo}


async def fifty_results(stage):
    ada, bo = await stage.rooms.lobby(2, **SHORT)
    for _ in range(52):
        await ada.do("start", salt=ada.room["commitment"][:32])
        await catch_up(ada, bo)
        await play_out(ada, bo)
    return {"host": ada, "guest": bo}


async def closed_room(stage):
    people = await in_a_war(stage)
    await stage.close(people["host"].code)
    return people


def _people_of(cup):
    return {"organiser": cup.organiser} | {
        f"player {number}": wire for number, wire in enumerate(cup.players, 1)
    }


async def tournament_lobby(stage):
    cup = await stage.cup().open(3, rounds=1, settings=QUICK | {"given_names": True})
    return _people_of(cup)


async def tournament_between_rounds(stage):
    cup = await stage.cup().open(5, rounds=2, table_size=3, settings=QUICK)
    await cup.next_round()
    await cup.play_round()
    return _people_of(cup)


async def tournament_over(stage):
    cup = await stage.cup().open(2, rounds=1, settings=QUICK)
    await cup.next_round()
    await cup.play_round()
    return _people_of(cup)


async def rounds_in_mid_round(stage, kind="rounds"):
    """In round 2, with a table that has ended, a handed-back key and a removed player."""
    cup = await stage.cup().open(7, kind, settings=QUICK | {"cover_after_s": 3600})
    await cup.next_round()
    await cup.play_round()
    await cup.join(name="Latecomer")
    await cup.next_round()
    tables = view(cup.organiser)["tables"]
    ended, begun, short = [each for each in tables if len(each["players"]) == 2][:3]
    seats = [await cup.sit(wire) for wire in cup.players if own_table(wire) == ended]
    await asyncio.gather(*map(play_table, seats))
    await until_view(cup.organiser, lambda seen: any(each["cards"] for each in seen["tables"]))
    await play_step(*[await cup.sit(wire) for wire in cup.players if own_table(wire) == begun])
    handed = await cup.dial()
    await cup.organiser.do("hand_back", player=begun["players"][0], key=handed.key)
    await cup.organiser.do("rename_player", player=begun["players"][1], name="Renamed")
    [removed] = [wire for wire in cup.players if picture(wire)["you"] == short["players"][0]]
    await cup.organiser.do("remove_player", player=short["players"][0])
    others = {name: wire for name, wire in _people_of(cup).items() if wire is not removed}
    return {"handed back": handed, "removed": removed} | others


async def knockout_in_mid_round(stage):
    return await rounds_in_mid_round(stage, "knockout")


async def closed_tournament(stage):
    people = await tournament_between_rounds(stage)
    await stage.close(view(people["organiser"])["code"])
    return people


SCENES = [
    *(opened_by_a_tv, lobby, playing, in_a_war, finishing, over, champion, score_reset, busy),
    *(waiting_claim, creator_gone, numbers_and_given_names, fifty_results, closed_room),
    *(tournament_lobby, tournament_between_rounds, tournament_over, closed_tournament),
    *(rounds_in_mid_round, knockout_in_mid_round),
]
