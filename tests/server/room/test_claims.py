"""Ben's phone has lost its key, so he asks for his seat from a tablet."""

from copy import copy
from itertools import count

import pytest

from tests.server.room.bench import key_of, refused
from wartable_protocol import requests
from wartable_protocol.fields import public_id
from wartable_server.presence import ServerGone
from wartable_server.room.claims import MAX_CLAIMS


@pytest.fixture
def asked(table):
    table.only_connected("Ada", "Cy")
    table.claim("Tablet", 1)
    return table


def test_a_claim_shows_to_everyone(asked):
    (claim,) = asked.updates[-1].room.claims
    assert (claim.seat, claim.name, claim.ticket) == (1, "Tablet", public_id(key_of("Tablet")))
    assert len(claim.pictures) == 3


def test_only_a_persons_seat_that_is_away_can_be_claimed(table):
    table.send("Cy", requests.Leave())
    for seat in (1, 2, 5):
        with refused("bad_seat"):
            table.claim("Tablet", seat)


def test_any_regular_can_allow_it_but_cannot_lock_the_owner_out(asked):
    assert asked.answer_claim("Cy", 1, "Tablet", allow=True).room.claims == []
    seat = asked.resume("Tablet").room.seats[1]
    assert (seat.name, seat.connected) == ("Ben", True)
    asked.resume("Ben")


def test_a_claim_that_is_refused_changes_no_key(asked):
    assert asked.answer_claim("Cy", 1, "Tablet", allow=False).room.claims == []
    with refused("seat_gone"):
        asked.resume("Tablet")
    asked.resume("Ben")


def test_the_asker_cannot_answer(asked):
    with refused("not_seated"):
        asked.answer_claim("Tablet", 1, "Tablet", allow=True)


def test_claims_stand_side_by_side_and_a_yes_lets_in_only_the_one_that_it_names(asked):
    assert [c.name for c in asked.claim("Intruder", 1).room.claims] == ["Tablet", "Intruder"]
    assert asked.answer_claim("Ada", 1, "Tablet", allow=True).room.claims == []
    with refused("seat_gone"):
        asked.resume("Intruder")
    asked.resume("Tablet")


@pytest.mark.parametrize(
    "event", [lambda b: b.resume("Ben"), lambda b: b.send("Ada", requests.Remove(1))]
)
def test_a_claim_goes_when_the_player_returns_or_the_seat_is_given_up(asked, event):
    assert event(asked).room.claims == []


def test_one_key_asks_for_one_seat_at_a_time(asked):
    asked.only_connected("Ada")
    assert [claim.seat for claim in asked.claim("Tablet", 2).room.claims] == [2]


def test_one_key_never_holds_two_seats(asked):
    with refused("bad_seat"):
        asked.claim("Cy", 1)
    asked.send("Ada", requests.Finish())
    asked.join("Tablet")
    with refused("bad_seat"):
        asked.answer_claim("Ada", 1, "Tablet", allow=True)


def test_a_claim_goes_with_its_asker_or_its_askers_server(asked):
    asked.claim("Phone", 1, server="elsewhere")
    assert asked.only_connected("Ada", "Cy", spectators=1, askers=["Tablet"]) is None
    assert [c.name for c in asked.only_connected("Ada", "Cy").room.claims] == ["Phone"]
    assert asked.send(None, ServerGone("elsewhere")).room.claims == []


def test_claims_are_bounded_and_a_repeat_stores_nothing(asked):
    before = asked.room
    asked.claim("Tablet", 1)
    assert asked.room is before
    for number in range(MAX_CLAIMS - 1):
        asked.claim(f"Stranger {number}", 1)
    with refused("room_full"):
        asked.claim("One too many", 1)


def test_no_key_gets_the_pictures_of_a_claim_that_stands(asked):
    (shown,) = asked.seen.claims
    unasked = copy(asked)
    unasked.only_connected("Ada", "Cy")

    def pictures_when_alone(name):
        return copy(unasked).claim(name, 1).room.claims[0].pictures

    names = (f"Stranger {number}" for number in count())
    twin = next(name for name in names if pictures_when_alone(name) == shown.pictures)
    assert asked.claim(twin, 1).room.claims[1].pictures != shown.pictures


def test_a_claimed_key_that_leaves_takes_nothing_from_the_owner(asked):
    asked.answer_claim("Cy", 1, "Tablet", allow=True)
    seat = asked.send("Tablet", requests.Leave()).room.seats[1]
    assert (seat.name, seat.covered, seat.claimed) == ("Ben", True, False)
    with refused("seat_gone"):
        asked.resume("Tablet")
    assert not asked.resume("Ben").room.seats[1].covered


@pytest.mark.parametrize("undoer", ["Ada", "Ben"])
def test_the_owner_or_the_holder_undoes_a_claim_that_the_owner_allowed(asked, undoer):
    asked.answer_claim("Ada", 1, "Tablet", allow=True)
    with refused("not_host"):
        asked.send("Cy", requests.UndoClaim(1))
    assert not asked.send(undoer, requests.UndoClaim(1)).room.seats[1].claimed
    with refused("seat_gone"):
        asked.resume("Tablet")
    with refused("bad_seat"):
        asked.send(undoer, requests.UndoClaim(1))


def test_a_regular_can_put_out_a_stranger_who_was_let_into_the_owners_seat(lobby):
    lobby.only_connected("Ben", "Cy")
    lobby.claim("Stranger", 0)
    lobby.answer_claim("Cy", 0, "Stranger", allow=True)
    assert lobby.resume("Stranger").room.host == 0
    with refused("not_owner"):
        lobby.send("Cy", requests.UndoClaim(0, ban=True))
    lobby.send("Cy", requests.UndoClaim(0))
    with refused("key_dropped"):
        lobby.resume("Stranger")
