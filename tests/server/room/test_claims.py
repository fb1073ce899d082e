"""Ben's phone has lost its key, so he asks for his seat from a tablet."""

import pytest

from tests.server.room.bench import key_of, refused
from wartable_protocol.fields import claim_ticket


@pytest.fixture
def asked(table):
    table.only_connected("Ada", "Cy")
    table.claim("Tablet", 1)
    return table


def test_a_claim_shows_to_everyone(asked):
    (claim,) = asked.updates[-1].room.claims
    assert (claim.seat, claim.name, claim.ticket) == (1, "Tablet", claim_ticket(key_of("Tablet")))
    assert len(claim.pictures) == 3


def test_only_a_persons_seat_that_is_away_can_be_claimed(table):
    table.leave("Cy")
    for seat in (1, 2, 5):
        with refused("bad_seat"):
            table.claim("Tablet", seat)


def test_any_player_can_allow_it_but_cannot_lock_the_owner_out(asked):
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


@pytest.mark.parametrize("event", [lambda b: b.resume("Ben"), lambda b: b.remove("Ada", 1)])
def test_a_claim_goes_when_the_player_returns_or_the_seat_is_given_up(asked, event):
    assert event(asked).room.claims == []


def test_one_key_asks_for_one_seat_at_a_time(asked):
    asked.only_connected("Ada")
    assert [claim.seat for claim in asked.claim("Tablet", 2).room.claims] == [2]


def test_one_key_never_holds_two_seats(asked):
    with refused("bad_seat"):
        asked.claim("Cy", 1)
    asked.finish("Ada")
    asked.join("Tablet")
    with refused("bad_seat"):
        asked.answer_claim("Ada", 1, "Tablet", allow=True)
