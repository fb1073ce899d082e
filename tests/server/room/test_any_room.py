"""What holds for every room that can be reached, tried on seeded walks through all the commands."""

import random
import re
from contextlib import suppress

import pytest
from msgspec.structs import replace

from tests.server.room.bench import Bench, id_of, key_of, kinds
from wartable_protocol import requests
from wartable_protocol.encoding import JSON
from wartable_protocol.errors import RefusalError
from wartable_protocol.people import FACES
from wartable_server.room import view
from wartable_server.store.format import write_of
from wartable_server.store.script import snapshot_of

NAMES = ("Ada", "Ben", "Cy", "Dee", "Éli 🃏")
EVENT_ORDER = (
    *("dealt", "flipped", "reshuffled", "revealed", "forfeited"),
    *("war", "taken", "carried", "out", "ended"),
)
COMMIT_ID = b"12345678"


def any_rules(dice):
    return {
        "mode": dice.choice(("classic", "quick")),
        "won_cards": dice.choice(("pile", "under")),
        "short_war": dice.choice(("last_card", "lose")),
        "deal": dice.choice(("even", "all")),
        "jokers": dice.random() < 0.5,
        "time_limit": dice.choice((None, 200)),
    }


def do_anything(bench, dice):
    table = bench.room.table
    name, other = dice.choice(NAMES), dice.choice(NAMES)
    host = next(
        (n for n in NAMES if (s := table.seat_of(key_of(n))) and s.number == table.host), name
    )
    seat, server = dice.randrange(4), dice.choice(("here", "there"))
    weighted = {
        lambda: bench.flip(name, None if bench.room.match else 1, dice.randrange(9000)): 40,
        lambda: bench.waits and bench.send(None, dice.choice(bench.waits), elapsed_ms=1000): 40,
        lambda: bench.join(name, server): 5,
        lambda: bench.only_connected(name, other, server=server, spectators=seat): 4,
        lambda: bench.send(host, requests.AddWalter()): 8,
        lambda: bench.start(host): 4,
        lambda: bench.send(name, requests.Auto(dice.random() < 0.8)): 4,
        lambda: bench.send(name, requests.Cover(seat)): 4,
        lambda: bench.claim(name, seat): 3,
        lambda: bench.answer_claim(name, seat, other, allow=True): 4,
        lambda: bench.configure(host, **any_rules(dice)): 2,
        lambda: bench.configure(host, cover_after_s=dice.choice((None, 5))): 1,
        lambda: bench.queue(name, "owl"): 2,
        lambda: bench.send(name, requests.Profile(face=dice.choice(FACES))): 2,
        lambda: bench.configure(host, first_to=dice.choice((None, 1)), practice=seat > 1): 1,
        lambda: bench.send(name, requests.Leave()): 1,
        lambda: bench.send(host, requests.Remove(seat)): 0.5,
        lambda: bench.send(host, requests.Finish()): 0.5,
        lambda: bench.join(name, server, undo_leave=True): 2,
        lambda: bench.hand_back(name, seat, other): 0.5,
        lambda: bench.send(name, requests.DropKey(seat, id_of(other))): 2,
        lambda: bench.send(name, requests.Admit(other)): 2,
        lambda: bench.send(host, requests.RestoreSeat(table.last_id)): 2,
        lambda: bench.send(name, requests.MakeOwner(seat)): 1,
        lambda: bench.send(name, requests.LeaveCards(seat > 1, "wave")): 1,
        lambda: bench.days_pass(100): 1,
    }
    with suppress(RefusalError):
        dice.choices(list(weighted), weighted.values())[0]()


@pytest.fixture(scope="module")
def walks():
    """For each seed, every room on the way, with the updates that led to it."""
    walks = []
    for seed in range(25):
        dice = random.Random(seed)
        bench = Bench("Ada", "Ben", **any_rules(dice))
        walk, bench.updates = [(bench.room, [])], []
        for _ in range(400):
            do_anything(bench, dice)
            if bench.room is not walk[-1][0]:
                walk.append((bench.room, bench.updates))
                bench.updates = []
        walks.append(walk)
    return walks


@pytest.fixture(scope="module")
def stops(walks):
    return [stop for walk in walks for stop in walk]


def test_a_room_comes_back_from_the_store_as_it_went_in(walks):
    for walk in walks:
        before = table = None
        for room, updates in walk:
            write = write_of(before, room, COMMIT_ID, ["peer"], updates)
            table, archive = write.table or table, write.archive or None
            known, log = before if archive is None else None, [write.updates]
            stored = snapshot_of(known, COMMIT_ID, b"room", table, archive, write.play, log)
            assert stored.document == room
            assert list(map(JSON.encode, stored.missed)) == list(map(JSON.encode, updates))
            before = room


def test_the_updates_add_up_to_the_next_welcome(walks):
    for walk in walks:
        known = view.welcome(walk[0][0], None)
        for room, updates in walk:
            for update in updates:
                assert update.seq == known.seq + 1
                now = update.room or known.room, update.game or known.game
                assert now != (known.room, known.game)
                known = replace(known, seq=update.seq, room=now[0], game=now[1])
            assert known == view.welcome(room, None)


def test_events_come_in_the_protocols_order(stops):
    seen = set()
    for update in [update for _, updates in stops for update in updates]:
        told = kinds(update)
        seen.update(told)
        if told[-3:] == ["out", "taken", "ended"]:  # A pot left in the middle goes to the winner.
            del told[-2]
        assert told == sorted(told, key=EVENT_ORDER.index)
        assert told.count("revealed") <= 1
    assert seen >= set(EVENT_ORDER) - {"carried"}


def test_the_view_hides_keys_secrets_and_every_card_that_is_face_down(stops):
    for room, _ in stops:
        welcome = view.welcome(room, None)
        shown = JSON.encode(welcome).decode()
        assert room.table.next_secret not in shown
        assert not any(name in shown for name in ('"key"', '"seed"', '"presence"'))
        if match := room.running:
            assert match.deal.secret not in shown
            cards = re.findall(r'"([2-9TJQKA][CDHS]|X[12])"', shown)
            assert cards == [play.card for play in match.game.table]


def test_no_order_of_the_hidden_cards_shows_in_the_view(table):
    match = table.room.match
    hands = tuple(hand._replace(deck=hand.deck[::-1]) for hand in match.game.hands)
    other = replace(match, game=match.game._replace(hands=hands, seed=b"another"))
    assert view.game_view(replace(table.room, match=other)) == view.game_view(table.room)


def test_the_host_is_a_person_and_is_connected_if_anyone_is(stops):
    for room, _ in stops:
        seen = view.welcome(room, None).room
        people = [seat.seat for seat in seen.seats if not seat.walter]
        connected = [seat.seat for seat in seen.seats if seat.connected]
        assert set(connected) <= set(people)
        assert seen.host in (connected or people or [None])


def test_a_running_game_has_all_its_seats_and_someone_to_play_for(stops):
    for room, _ in stops:
        if match := room.running:
            seats = room.table.seats
            # Someone who is brought back during a game may have no cards in it.
            dealt = [seat.number for seat in seats if match.deal.includes(seat.number)]
            assert dealt == [hand.seat for hand in match.game.hands]
            assert any(seat.keys for seat in seats)


def test_no_two_people_share_a_name_or_a_face(stops):
    for room, _ in stops:
        seen = view.welcome(room, None).room
        people = [*(seat for seat in seen.seats if not seat.walter), *seen.queue]
        assert (
            len({each.name for each in people})
            == len({each.face for each in people})
            == len(people)
        )


def test_a_table_with_people_has_a_regular_for_its_owner_and_no_key_holds_two_seats(stops):
    for room, _ in stops:
        seen = view.welcome(room, None).room
        assert seen.owner in ([seat.seat for seat in seen.seats if seat.regular] or [None])
        assert (seen.owner is None) == all(seat.walter for seat in seen.seats)
        keys = [key.id for seat in seen.seats for key in seat.keys]
        assert len(set(keys)) == len(keys)
