"""Rooms that a 1.0 server wrote, alone or after a 1.2 server whose `extras` it left stale."""

from tests.compatibility import scenes
from tests.compatibility.scenes import HOUSE, QUICK, SHORT, claimed, queued, win
from tests.support.deals import opens_with_war
from tests.support.rooms import play_out
from tests.support.wire import play_step


async def only_1_0_lobby(stage):
    await stage.go_back()
    return await scenes.lobby(stage)


async def only_1_0_over(stage):
    await stage.go_back()
    return await scenes.over(stage)


async def only_1_0_in_a_war(stage):
    """In its second game, with a claimed key and a leaver."""
    await stage.go_back()
    ada, bo, cy = await stage.rooms.lobby(3, walters=1, **HOUSE)
    await win(stage.rooms, 1, ada, bo, cy)
    await stage.rooms.deal(ada, bo, cy, suits=opens_with_war(0, 1))
    await play_step(ada, bo, cy)
    await cy.do("leave")
    asker = await claimed(stage.rooms, bo, ada)
    return {"host": ada, "first key": bo, "claimed key": asker, "leaver": cy}


async def _with_a_score(stage, people=2, **settings):
    players = await stage.rooms.lobby(people, rules=SHORT["rules"], settings=QUICK | settings)
    await players[1].do("profile", face="koala")
    await win(stage.rooms, 1, *players)
    return players


async def stale_one_game_makes_a_champion(stage):
    ada, bo = await stage.go_back(*await _with_a_score(stage, first_to=2, practice=True))
    await win(stage.rooms, 1, ada, bo)
    await ada.do("configure", settings={"cover_after_s": 999})
    return {"host": ada, "guest": bo}


async def stale_two_games(stage):
    ada, bo = await stage.go_back(*await _with_a_score(stage))
    for winner in (0, 1):
        await win(stage.rooms, winner, ada, bo)
    return {"host": ada, "guest": bo}


async def stale_three_games_and_one_running(stage):
    ada, bo = await stage.go_back(*await _with_a_score(stage))
    for winner in (1, 1, 0):
        await win(stage.rooms, winner, ada, bo)
    await stage.rooms.deal(ada, bo)
    return {"host": ada, "guest": bo}


async def stale_deal_after_a_champion(stage):
    ada, bo = await stage.go_back(*await _with_a_score(stage, first_to=1))
    await stage.rooms.deal(ada, bo)
    return {"host": ada, "guest": bo}


async def stale_seats(stage):
    """It seated people, and gave a winner's seat to someone else."""
    ada, bo = await stage.go_back(*await _with_a_score(stage))
    cy = await stage.rooms.guest(ada, "Cy")
    for winner in (2, 1):
        await win(stage.rooms, winner, ada, bo, cy)
    await bo.do("leave")
    newcomer = await stage.rooms.guest(ada, "Newcomer")
    await ada.do("add_walter")
    return {"host": ada, "gone": bo, "seated": cy, "in the freed seat": newcomer}


async def stale_ban(stage):
    """It let a banned key in."""
    ada, bo, rude = await _with_a_score(stage, 3)
    await ada.do("remove", seat=2, ban=True)
    ada, bo = await stage.go_back(ada, bo)
    again = await stage.rooms.connect()
    again.key = rude.key
    return {"host": ada, "guest": bo, "banned": await again.join(ada.code, "Rude")}


async def stale_ban_in_a_game(stage):
    people = await stale_ban(stage)
    await stage.rooms.deal(*people.values())
    return people


async def stale_queue(stage, **settings):
    """It ended a game without seating the queue, and seated someone of the same name."""
    ada, bo = await _with_a_score(stage, **settings)
    await stage.rooms.deal(ada, bo)
    late = await queued(stage.rooms, ada, "Late", "tiger")
    ada, bo = await stage.go_back(ada, bo)
    await play_out(ada, bo)
    namesake = await stage.rooms.guest(ada, "Late")
    return {"host": ada, "guest": bo, "queued": late, "namesake": namesake}


async def stale_given_names(stage):
    return await stale_queue(stage, given_names=True)


SCENES = [
    *(only_1_0_lobby, only_1_0_over, only_1_0_in_a_war),
    *(stale_one_game_makes_a_champion, stale_two_games, stale_three_games_and_one_running),
    *(stale_deal_after_a_champion, stale_seats, stale_ban, stale_ban_in_a_game),
    *(stale_queue, stale_given_names),
]
