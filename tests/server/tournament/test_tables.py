"""The steps that bring tables and tournament into line, taken twice, late or not at all."""

from itertools import count

import pytest
from msgspec.structs import replace

from tests.server.tournament.hall import TEACHER, Hall, key_of
from wartable_engine import step
from wartable_protocol import requests
from wartable_protocol.events import Ended, Revealed
from wartable_server.tournament import tables
from wartable_server.tournament.tables import Absence


def test_nobody_hears_of_a_round_until_its_last_table_exists():
    hall = Hall(6)
    before = replace(hall.view, keep_days=90)
    hall.draw()
    for spec in hall.steps().for_tables:
        assert hall.steps().for_tournament == []
        assert hall.view == before
        hall.at(spec.code, spec)
    hall.settle()
    assert (hall.view.phase, hall.view.round) == ("playing", 1)
    assert hall.view.commitment != before.commitment


def test_a_stale_server_can_take_any_old_step_again():
    hall, taken = Hall(5, "knockout"), []
    take = hall.take
    hall.take = lambda steps: (taken.append(steps), take(steps))
    for name in ("Ada", "Bea"):
        hall.next_round()
        hall.send(TEACHER, requests.RenamePlayer(1, name))
        hall.settle()
        hall.send(TEACHER, requests.RenamePlayer(1, f"{name} again"))
        hall.play_round()
    tournament, rooms = hall.tournament, dict(hall.rooms)
    for steps in taken:
        take(steps)
        assert hall.tournament is tournament
        assert hall.rooms == rooms


def test_a_table_that_is_lost_is_dealt_again_with_the_same_cards():
    hall = Hall(2)
    hall.next_round()
    code = hall.view.tables[0].room
    dealt = hall.rooms.pop(code)
    hall.settle()
    assert hall.rooms[code].match == dealt.match
    hall.play_round()
    del hall.rooms[code]
    assert not any(hall.steps())


@pytest.mark.parametrize("squatter", [Absence.TAKEN, Absence.DAMAGED, "a room"])
def test_a_table_whose_code_is_in_use_takes_another(squatter):
    if squatter == "a room":
        other = Hall(2)
        other.next_round()
        other.play_round()
        other.next_round()
        squatter = other.rooms[other.view.tables[0].room]
    hall = Hall(2)
    hall.draw()
    code = hall.tournament.rounds[0].tables[0].code
    hall.rooms[code] = squatter
    hall.settle()
    assert hall.view.tables[0].room != code
    assert hall.rooms[code] is squatter


def test_a_closed_table_is_written_off_and_a_damaged_one_when_the_organiser_says():
    hall = Hall(4, "knockout")
    hall.next_round()
    closed, damaged = (table.room for table in hall.view.tables)
    hall.rooms |= {closed: Absence.TAKEN, damaged: Absence.DAMAGED}
    hall.settle()
    assert [table.winners for table in hall.view.tables] == [[], None]
    assert [table.written_off for table in hall.view.tables] == [True, False]
    hall.send(TEACHER, requests.EndRound(1))
    hall.settle()
    assert hall.view.phase == "between"
    assert not any(player.out or player.wins for player in hall.view.players)


def test_ending_a_round_plays_out_a_war_with_nobody_there():
    for salt in map(str, count()):
        hall = Hall(2)
        hall.next_round(salt)
        code = hall.view.tables[0].room
        if step(hall.rooms[code].match.game)[0].table:
            break
    hall.flip_all(code)
    hall.send(TEACHER, requests.EndRound(1))
    (spec,) = hall.steps().for_tables
    events = [event for update in hall.at(code, spec) for event in update.events]
    assert any(isinstance(event, Revealed) for event in events)
    assert isinstance(events[-1], Ended)
    hall.settle()
    assert sum(hall.view.tables[0].cards) == 52
    assert len(hall.view.tables[0].winners) == 1
    assert (hall.view.tables[0].drawn, hall.view.tables[0].written_off) == (False, False)


def test_a_draw_is_marked_even_when_it_is_with_walter():
    hall = Hall(3)
    hall.next_round()
    for table in hall.view.tables:
        # One flip against Walter would be revealed at once, so it is only marked.
        room = hall.rooms[table.room]
        in_person = 2 ** len(table.players) - 1
        hall.rooms[table.room] = replace(room, match=replace(room.match, in_person=in_person))
    hall.send(TEACHER, requests.EndRound(1))
    hall.settle()
    assert {len(table.winners): table.drawn for table in hall.view.tables} == {1: True, 2: True}


def test_a_friendly_table_is_stopped_before_the_next_round_opens():
    hall = Hall(8, "knockout")
    for _ in range(2):
        hall.next_round()
        hall.play_round()
    friendlies = [table.room for table in hall.view.tables if table.friendly]
    assert hall.view.phase == "between"
    assert friendlies
    assert all(hall.rooms[code].running for code in friendlies)
    hall.draw()
    while hall.view.round == 2:
        hall.take(hall.steps())
    assert not any(hall.rooms[code].running for code in friendlies)


def test_a_table_whose_players_have_all_gone_ends():
    hall = Hall(4)
    hall.next_round()
    for player in hall.view.tables[0].players:
        hall.send(TEACHER, requests.RemovePlayer(player))
    hall.settle()
    assert [table.winners for table in hall.view.tables] == [[], None]


def test_someone_removed_between_the_draw_and_the_deal_is_walter_from_the_start():
    hall = Hall(2)
    hall.draw()
    hall.send(TEACHER, requests.RemovePlayer(1))
    hall.settle()
    (pairing,) = hall.tournament.rounds[0].tables
    figures = tables.figures(pairing.players, hall.rooms[pairing.code], 0)
    assert {seat.player for seat in figures.seats} == {None, 2}
    hall.play_round()
    assert hall.view.phase == "between"


def test_a_key_gets_its_place_only_once_the_table_takes_it_even_from_the_next_seat():
    hall = Hall(3, table_size=3)
    hall.next_round()
    code = hall.view.tables[0].room
    own_seat = hall.rooms[code].table.seat_of(key_of(1)).number
    hall.send(TEACHER, requests.HandBack(1, 3))
    steps = hall.steps()
    assert steps.for_tournament == []
    hall.take(steps)
    assert hall.rooms[code].table.seat_of(key_of(3)).number == own_seat
    assert hall.tournament.player_of(key_of(3)).id == 3
    hall.settle()
    assert hall.tournament.player_of(key_of(3)).id == 1
    assert [player.id for player in hall.view.players] == [1, 2]


def test_a_newcomer_who_is_removed_on_the_way_to_a_place_does_not_get_it():
    hall = Hall(2)
    hall.next_round()
    hall.send(TEACHER, requests.HandBack(1, hall.join()))
    hall.take(hall.steps())
    late = hall.steps()
    hall.send(TEACHER, requests.RemovePlayer(3))
    hall.take(late)
    hall.settle()
    assert hall.tournament.player_of(key_of(3)) is None
    assert hall.rooms[hall.view.tables[0].room].table.seat_of(key_of(3)) is None
