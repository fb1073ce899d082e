"""Deals, flips, events and endings, as they look on the wire."""

import hashlib
from itertools import islice, pairwise

import pytest

from tests.engine import stranger
from tests.support.deals import opens_with_war, steps_of
from tests.support.rooms import catch_up, lasts, play_out, seats
from tests.support.wire import play_step
from wartable_engine import Out, Revealed, Rules, deal, seed_of
from wartable_engine.cards import names_of

EVENT_FIELDS = {
    "dealt": set(),
    "flipped": {"seat"},
    "reshuffled": {"seat"},
    "revealed": {"step", "cards"},
    "forfeited": {"seat", "count"},
    "war": {"seats"},
    "taken": {"seat", "cards"},
    "carried": set(),
    "out": {"seat"},
    "ended": {"winners", "reason"},
}


def counts(game):
    return [(player["deck"], player["won"]) for player in game["players"]], game["pot"]


async def test_the_deal(rooms):
    host, _ = await rooms.lobby(walters=1)
    commitment = host.room["commitment"]
    await host.do("start", salt="s" * 64)
    assert host.of_type("update")[-1]["events"] == [{"type": "dealt"}]
    assert host.room["phase"] == "playing"
    assert host.game == {
        "number": 1,
        "step": 1,
        "battle": 0,
        "waiting": [0, 1, 2],
        "pot": 0,
        "aside": 1,
        "table": [],
        "players": [
            {"seat": seat, "name": name, "deck": 17, "won": 0, "out": False, "left": False}
            for seat, name in enumerate(["Host", "Guest 1", "Walter"])
        ],
        "time_left_ms": None,
        "commitment": commitment,
        "salt": "s" * 64,
        "finishing": False,
        "fighting": [0, 1, 2],
        "awaited": [0, 1],
        "result": None,
    }


async def test_cards_move_only_at_the_reveal_and_walter_flips_with_the_last_person(rooms):
    host, guest = await rooms.game(walters=1)
    dealt = host.game
    await host.flip()
    assert host.of_type("update")[-1]["events"] == [{"type": "flipped", "seat": 0}]
    assert host.game == dealt | {"waiting": [1, 2], "awaited": [1]}
    await guest.flip()
    first, second, revealed, taken = guest.of_type("update")[-1]["events"]
    assert {first["seat"], second["seat"]} == {1, 2}
    assert revealed["step"] == 1
    assert [(card["seat"], card["down"]) for card in revealed["cards"]] == [(0, 0), (1, 0), (2, 0)]
    assert set(taken["cards"]) == {card["card"] for card in revealed["cards"]}
    assert counts(guest.game) == ([(16, 3 * (seat == taken["seat"])) for seat in range(3)], 0)


async def test_flips_are_safe_to_repeat(rooms):
    host, guest = await rooms.game()
    for _ in range(3):
        await host.do("flip", step=1)
    for _ in range(3):
        await guest.do("flip", step=1)
    await host.do("finish")
    await host.do("flip", step=1)
    assert [event["seat"] for event in host.events("flipped")] == [0, 1]
    await host.do("start")
    await host.do("flip", step=1)
    assert host.game["waiting"] == [0, 1]


async def test_only_the_tied_seats_fight_a_war(rooms):
    first, bystander, last = players = await rooms.game(3, suits=opens_with_war(0, 2))
    await play_step(*players)
    assert first.events("war") == [{"type": "war", "seats": [0, 2]}]
    assert (first.game["waiting"], first.game["pot"], first.game["battle"]) == ([0, 2], 3, 0)
    seq = bystander.seq
    await bystander.flip()
    assert bystander.seq == seq
    assert await first.refused("cover", seat=1) == "bad_seat"
    await play_step(first, last)
    cards = first.events("revealed")[1]["cards"]
    assert [(card["seat"], card["down"]) for card in cards] == [(0, 3), (2, 3)]


@pytest.mark.parametrize(
    ("people", "walters", "rules", "reason"),
    [
        (2, 0, {}, "last_standing"),
        (2, 1, {"short_war": "lose", "won_cards": "under", "jokers": True}, "last_standing"),
        (3, 5, {"deal": "all", "twos_beat_aces": True}, "last_standing"),
        (1, 2, {"mode": "quick", "face_down": 1}, "deck_played"),
        (2, 0, {"battle_limit": 4}, "battle_limit"),
    ],
)
async def test_a_whole_game_is_the_one_its_seed_dictates(rooms, people, walters, rules, reason):
    players = await rooms.lobby(people, walters=walters, rules=rules, settings={"pace_ms": 0})
    spectator = await rooms.spectator(players[0])
    await rooms.deal(*players, suits=lambda game: ends_by(game, reason))
    await play_out(*players)
    await catch_up(*players, spectator)

    updates = spectator.of_type("update")
    for wire in (*players, spectator):
        assert wire.of_type("update")[-len(updates) :] == updates
        assert not wire.gaps
    for update in updates:
        assert_is_well_formed(update, pack=54 if rules.get("jokers") else 52)

    game, result = spectator.game, spectator.game["result"]
    assert hashlib.sha256(result["secret"].encode()).hexdigest() == game["commitment"]
    dealt = deal(Rules(**rules), range(people + walters), seed_of(result["secret"], game["salt"]))
    steps = list(steps_of(dealt))
    reveals = [next(e for e in events if isinstance(e, Revealed)) for _, events in steps]
    assert spectator.events("revealed") == [
        {"type": "revealed", "step": number, "cards": [play._asdict() for play in reveal.cards]}
        for number, reveal in enumerate(reveals, 1)
    ]
    end = steps[-1][0]
    winners = list(end.result.winners)
    assert spectator.events()[-1] == {"type": "ended", "winners": winners, "reason": reason}
    assert (result["winners"], result["reason"]) == (winners, reason)
    assert result["places"] == [list(place) for place in end.result.places]
    assert (game["battle"], game["step"], game["waiting"]) == (end.battles, end.steps + 1, [])
    assert spectator.room["phase"] == "over"


async def test_several_cards_a_turn_are_listed_in_reveals_and_on_the_table(rooms):
    host, guest = await rooms.lobby(2, rules={"mode": "quick", "pack": "numbers"})
    await host.ask("configure", rules={"compare": "difference"})
    await host.ask("configure", rules={"jokers": True})
    refusal = host.of_type("error")[-1]
    assert refusal["code"] == "bad_rules"
    assert "compare difference needs" in refusal["message"]

    await rooms.deal(host, guest, suits=opens_with_war(0, 1))
    await play_step(host, guest)
    rules, table = Rules(**host.room["rules"]), host.game["table"]
    spectator = await rooms.spectator(host)
    assert spectator.game["table"] == table == host.events("revealed")[0]["cards"]
    await play_out(host, guest)
    dealt = deal(rules, [0, 1], seed_of(host.game["result"]["secret"], host.game["salt"]))
    tops = [list(names_of(hand.deck[:2])) for hand in dealt.hands]
    assert table == [
        {"seat": seat, "card": top[0], "cards": top, "down": 0} for seat, top in enumerate(tops)
    ]
    await host.ask("record")
    stranger.check(host.of_type("record")[-1]["record"])


def ends_by(game, reason):
    *_, (end, _) = steps_of(game)
    return end.result.reason == reason and 4 <= end.steps <= 150


def assert_is_well_formed(update, pack):
    kinds = [event["type"] for event in update["events"]]
    for event in update["events"]:
        assert set(event) == {"type", *EVENT_FIELDS[event["type"]]}
    if "carried" in kinds and kinds[-2:] == ["taken", "ended"]:
        del kinds[-2]  # the last one standing collects what was left in the middle
    assert kinds == sorted(kinds, key=list(EVENT_FIELDS).index)
    assert kinds.count("revealed") <= 1
    assert "game" in update or not kinds
    if game := update.get("game"):
        hands, pot = counts(game)
        assert sum(map(sum, hands)) + pot + game["aside"] == pack


async def test_a_pot_is_sorted(rooms):
    players = await rooms.game(suits=opens_with_war(0, 1))
    while not (taken := players[0].events("taken")):
        await play_step(*players)
    ranks = ["23456789TJQKA".index(card[0]) for card in taken[0]["cards"]]
    assert len(ranks) >= 10
    assert all(low <= high for low, high in pairwise(ranks))


async def test_a_player_who_is_knocked_out_keeps_the_seat(rooms):
    def host_goes_out_early(game):
        return any(Out(0) in events for _, events in islice(steps_of(game), 8)) and lasts(9)(game)

    host, guest = await rooms.game(walters=6, suits=host_goes_out_early, settings={"pace_ms": 0})
    await host.do("auto", on=True)
    while not guest.game["players"][0]["out"]:
        await play_step(guest)
    assert 0 not in guest.game["waiting"]
    assert (await rooms.second_line(host)).room["host"] == 0
    await host.flip()


async def test_finish_between_battles_is_at_once_and_most_cards_wins(rooms):
    host, guest = await rooms.game()
    await play_step(host, guest)
    await guest.flip()
    await host.do("finish")
    winner = host.events("taken")[0]["seat"]
    assert host.events()[-1] == {"type": "ended", "winners": [winner], "reason": "stopped"}
    assert host.game["result"]["places"] == [[winner], [1 - winner]]


async def test_finish_in_a_war_waits_for_the_battle(rooms):
    host, guest = await rooms.game(suits=opens_with_war(0, 1))
    await play_step(host, guest)
    await host.do("finish")
    await host.do("finish")
    assert (await rooms.spectator(host)).game["finishing"]
    while host.game["table"]:
        assert host.game["result"] is None
        await play_step(host, guest)
    assert (host.game["battle"], host.game["result"]["reason"]) == (1, "stopped")
    await host.do("start")
    assert not host.game["finishing"]


async def test_a_rematch_has_a_new_secret_and_carries_on_the_steps(rooms):
    host, guest = await rooms.game()
    await play_step(host, guest)
    await host.do("finish")
    first, promised = host.game, host.room["commitment"]
    assert promised != first["commitment"]
    await host.do("configure", rules={"jokers": True})
    assert host.game == first
    await host.do("start")
    game = host.game
    assert (game["number"], game["step"], game["battle"], game["result"]) == (2, 2, 0, None)
    assert (game["commitment"], game["salt"]) == (promised, "")
    assert counts(game) == ([(27, 0), (27, 0)], 0)
    assert list(seats(host)) == [0, 1]
