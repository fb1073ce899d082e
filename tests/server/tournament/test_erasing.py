"""A tournament goes after its tables, so any server can finish what another began."""

import pytest

from tests.server.room.bench import Bench, refused
from tests.server.tournament.hall import TEACHER, Hall
from wartable_protocol import requests
from wartable_server.document import ErasedError
from wartable_server.tournament.tables import Absence


@pytest.mark.parametrize("is_dealt", [True, False])
def test_a_server_that_dies_after_each_table_leaves_none_behind(is_dealt):
    hall = Hall(4, rounds=4)
    for _ in range(2):
        hall.next_round()
        hall.play_round()
    hall.next_round() if is_dealt else hall.draw()
    hall.send(TEACHER, requests.Erase())
    with refused("room_erased"):
        hall.send(TEACHER, requests.NextRound(4))
    for _ in range(6):
        steps = hall.steps()
        assert steps.for_tournament == []
        spec = steps.for_tables[0]
        with pytest.raises(ErasedError):
            hall.at(spec.code, spec)
        hall.rooms[spec.code] = Absence.TAKEN
    assert list(hall.rooms.values()) == [Absence.TAKEN] * 6
    with pytest.raises(ErasedError):
        hall.settle()


def test_it_spares_a_room_that_has_since_got_a_tables_code():
    hall, bench = Hall(2), Bench("Ada")
    hall.next_round()
    hall.send(TEACHER, requests.Erase())
    with refused("code_taken"):
        bench.send(None, *hall.steps().for_tables)
