"""A class in memory, where the date and the controller's patience can be set."""

from hashlib import sha256

import pytest

from tests.server.room.bench import refused
from tests.server.tournament.hall import TEACHER, Hall, key_of, plain_key
from wartable_engine import commitment_of
from wartable_protocol import requests
from wartable_protocol.errors import RefusalError
from wartable_server.document import Command, Context, ErasedError
from wartable_server.presence import RollCall
from wartable_server.room.apply import apply
from wartable_server.room.waits import waits_of
from wartable_server.tournament import lessons, progress, view
from wartable_server.tournament.tables import Absence

SUMS = {"compare": "sum", "pack": "numbers", "battle_limit": 2}
NUMBERS = dict(zip("A23456789T", range(1, 11), strict=True))


class Class(Hall):
    """A lesson is on. A child's own tablet has the key of their id."""

    def __init__(self, children=2, rules=SUMS):
        super().__init__(0, "class")
        self.tell(requests.AddPlayers([""] * children))
        self.tell(requests.SetLevel(list(range(1, children + 1)), rules))
        self.tell(requests.StartLesson(10, salt="salt"))

    def tell(self, request):
        self.send(TEACHER, request)
        self.settle()

    def at(self, code, request, key=None):
        if isinstance(request, requests.Answer):
            apply(self.rooms[code], Command(request, Context(key)))  # Raises any refusal.
        try:
            return super().at(code, request, key)
        except ErasedError:
            self.rooms[code] = Absence.TAKEN

    def take_place(self, player, tablet=None):
        tablet, word = tablet or player, self.view.lesson.word
        self.send(tablet, requests.TakePlace("CUP", word, player, plain_key(tablet)))

    def seat(self, *players):
        """Returns the code of the first one's table."""
        for player in players:
            self.take_place(player)
        self.settle()
        return self.table_of(players[0])

    def table_of(self, player):
        table = view.own_tables(self.tournament.classroom).get(player)
        return table and table.room

    def answer(self, code, tablet, *, off_by=0, steps_ago=0):
        room = self.rooms[code]
        own = room.quiz.shown[room.table.seat_of(key_of(tablet)).number]
        value = sum(NUMBERS[card[0]] for card in own.face_up) + off_by
        self.at(code, requests.Answer(room.match.step - 1 - steps_ago, value), key_of(tablet))

    def play_out(self, code):
        while self.rooms[code].running:
            self.flip_all(code)

    def totals(self):
        """Each child's answered and right."""
        children = progress.report(self.tournament, requests.Report()).report
        return [(sum(d.answered for d in c.days), sum(d.right for d in c.days)) for c in children]


def test_a_partner_who_is_thinking_gets_a_minute_and_one_who_has_gone_five_seconds():
    room = Class()
    code = room.seat(1, 2)

    def wait_ms(*connected):
        here = Command(RollCall([key_of(child) for child in connected]), Context(None, "server"))
        table, _ = apply(room.rooms[code], here)
        flipped, _ = apply(table, Command(requests.Flip(table.match.step), Context(key_of(1))))
        [wait] = waits_of(flipped)
        return wait.ms

    assert wait_ms(1) == 60_000, "they have yet to arrive"
    room.flip_all(code)
    assert (wait_ms(1, 2), wait_ms(1)) == (60_000, 5000)


def test_a_batch_is_added_once():
    room = Class(1)
    for batch in ("a", "a", "b"):
        room.tell(requests.AddPlayers(["Mia", " "], batch))
    assert [player.name for player in room.view.players][1::2] == ["Mia", "Mia 2"]
    assert len({player.name for player in room.view.players}) == 5


@pytest.mark.parametrize(
    "request_",
    [
        requests.SetLevel([1], {"compare": "sum"}),
        requests.SetLevel([1], {"mode": "classic"}),
        requests.SetLevel([1], {"battle_limit": 2.0}),
        requests.SetLevel([1], {"battle_limit": [2]}),
        requests.SetLevel([1], {"cheat": True}),
        requests.ConfigureTournament(rules={"jokers": True}),
    ],
)
def test_no_change_can_spoil_a_level(request_):
    with refused("bad_rules"):
        Class().tell(request_)


def test_what_is_for_rounds_is_refused():
    room = Class()
    rounds = requests.NextRound(1), requests.EndRound(1), requests.RoundTables(1)
    for request in (*rounds, requests.JoinTournament("CUP", plain_key(TEACHER))):
        with refused("not_in_class"):
            room.tell(request)


def test_children_meet_at_their_own_level_and_the_odd_one_soon_gets_walter():
    room = Class(4)
    room.tell(requests.SetLevel([2], {}))
    room.seat(1, 2, 3, 4)
    assert {table.players for table in room.tournament.classroom.tables} == {(1, 3), (2,)}
    assert room.rooms[room.table_of(2)].table.rules.compare == "card"
    room.waited_s = 3
    room.settle()
    assert room.tournament.classroom.tables[-1].players == (4,)


def test_a_place_goes_to_another_tablet_only_once_its_holder_is_away():
    room = Class()
    code = room.seat(1, 2)
    before = room.tournament
    room.take_place(1)
    assert room.tournament.classroom is before.classroom
    with refused("place_taken"):
        room.take_place(1, "spare")
    with refused("key_in_use"):
        room.take_place(1, 2)
    room.send(None, RollCall([key_of(2)]))
    room.take_place(1, "spare")
    assert room.table_of(1) is None  # Until the seat takes the new key.
    room.settle()
    assert room.table_of(1) == code
    assert [seat.keys for seat in room.rooms[code].table.seats] == [
        (key_of("spare"),),
        (key_of(2),),
    ]
    with refused("place_gone"):
        room.send(1, requests.ResumeTournament("CUP", plain_key(1)))


LOCK = requests.ConfigureTournament(settings={"locked": True})


def ticket_of(room, player, tablet):
    with pytest.raises(RefusalError) as caught:
        room.take_place(player, tablet)
    assert caught.value.reason.word == "tournament_locked"
    return caught.value.ticket


@pytest.mark.parametrize(("tablet", "free_at_once"), [(1, []), (7, [1])])
def test_a_key_that_comes_back_waits_until_its_old_table_has_let_it_go(tablet, free_at_once):
    hall = Class()
    old_table = hall.seat(1, 2)
    hall.send(1, requests.Leave())
    hall.take_place(1, tablet)
    assert [child.id for child in lessons.free_children(hall.tournament)] == free_at_once
    hall.waited_s = 3
    hall.settle()
    assert hall.rooms[old_table].table.seat_of(key_of(1)) is None
    assert hall.table_of(1) not in (None, old_table)


def test_a_locked_lesson_gives_a_place_only_to_the_tablet_that_the_teacher_lets_in():
    room = Class(3)
    room.seat(1)
    room.tell(LOCK)
    room.send(None, RollCall())
    ticket_of(room, 1, "pupil")  # Not even while its holder is away.
    room.take_place(1)
    let_in = requests.LetIn(2, ticket_of(room, 2, 2))
    with refused("not_organiser"):
        room.send(1, let_in)
    room.tell(let_in)
    room.tell(requests.LetIn(3, let_in.ticket))
    ticket_of(room, 2, "pupil")
    ticket_of(room, 3, 2)
    room.waited_s = 3
    assert room.seat(2)
    room.tell(let_in)  # Sent again, it leaves nothing open.
    room.tell(requests.FreePlace(2))
    ticket_of(room, 2, 2)


@pytest.mark.parametrize("ending", [requests.EndLesson(), lessons.TimeIsUp()])
def test_a_lock_and_a_ticket_last_for_one_lesson(ending):
    room = Class()
    room.tell(LOCK)
    ticket = ticket_of(room, 1, 1)
    room.date += 10 * 60 * isinstance(ending, lessons.TimeIsUp)
    room.tell(ending)
    assert not room.view.settings["locked"]
    room.tell(LOCK)  # It was on its way when the lesson ended.
    room.tell(requests.StartLesson(10))
    room.take_place(2)
    room.tell(LOCK)
    room.tell(requests.LetIn(1, ticket))
    assert ticket_of(room, 1, 1) != ticket


def test_keys_that_are_put_out_together_lose_their_answers_and_those_places_alone():
    room = Class(3)
    room.waited_s = 3
    room.seat(1, 2, 3)
    for code in {room.table_of(child) for child in (1, 2, 3)}:
        room.flip_all(code)
    for child in (1, 2, 3):
        room.answer(room.table_of(child), child)
    with refused("no_such_player"):
        room.tell(requests.FreePlace(players=[3, 4]))
    room.tell(requests.FreePlace(players=[1, 2], discard=True))
    for child in (1, 2):
        with refused("place_freed"):
            room.take_place(child)
    room.take_place(2, 1)
    room.take_place(1, "the same tablet with a new key")
    room.tell(requests.EndLesson())
    assert room.totals() == [(0, 0), (0, 0), (1, 1)]
    room.tell(requests.StartLesson(10))
    room.take_place(1)


def test_an_answer_counts_once_and_never_changes_the_game():
    room = Class(rules=SUMS | {"battle_limit": 3})
    code = room.seat(1, 2)
    room.flip_all(code)
    room.answer(code, 1)
    room.flip_all(code)
    before = room.rooms[code]
    room.answer(code, 2, steps_ago=1)
    room.answer(code, 1, off_by=1)
    room.answer(code, 1)
    room.at(code, requests.Answer(before.match.step - 1, None, skip=True), key_of(2))
    room.answer(code, 2)
    with refused("too_early"):
        room.answer(code, 2, steps_ago=-1)
    after = room.rooms[code]
    assert (after.seq, after.table, after.match) == (before.seq, before.table, before.match)
    room.tell(requests.EndLesson())
    assert room.totals() == [(2, 1), (0, 0)]


@pytest.mark.parametrize(
    "rules",
    [
        {"jokers": True},
        {"twos_beat_aces": True},
        {"lowest_wins": True},
        {"short_war": "lose", "face_down": 3},
        {"pack": "numbers", "compare": "fraction"},
        {"pack": "numbers", "compare": "fraction", "lowest_wins": True},
    ],
    ids=str,
)
def test_the_right_answer_is_whoever_takes_the_battle(rules):
    room = Class(rules=rules)
    code, asked = room.seat(1, 2), 0
    while match := room.rooms[code].running:
        room.at(code, requests.Flip(match.step), key_of(1))
        [update] = room.at(code, requests.Flip(match.step), key_of(2))
        outcome = update.events[[type(e).__name__ for e in update.events].index("Revealed") + 1]
        if room.rooms[code].running:  # At the very end, a tie may be settled for want of cards.
            winner = getattr(outcome, "seat", None)
            room.at(code, requests.Answer(match.step, winner), key_of(1))
            room.at(code, requests.Answer(match.step, 7), key_of(2))
            asked += 1
    room.tell(requests.EndLesson())
    assert asked > 5
    assert room.totals() == [(asked, asked), (asked, 0)]


@pytest.mark.parametrize(("discard", "total"), [(False, (3, 1)), (True, (1, 1))])
def test_freeing_a_place_can_discard_what_its_holder_answered(discard, total):
    room = Class(1)
    for is_finished in (True, False):  # One table that is counted, and one that is not yet.
        code = room.seat(1)
        room.play_out(code) if is_finished else room.flip_all(code)
        room.answer(code, 1, off_by=1)
        room.settle()
    room.tell(requests.FreePlace(1, discard))
    room.take_place(1, "her own")
    room.settle()
    code = room.table_of(1)
    room.flip_all(code)
    room.answer(code, "her own")
    room.tell(requests.EndLesson())
    assert room.totals() == [total]


def test_a_place_that_changes_hands_again_and_again_does_not_grow_the_class():
    room = Class(1)
    for tablet in "abcde":
        room.take_place(1, tablet)
        room.settle()
        room.flip_all(code := room.table_of(1))
        room.answer(code, tablet)
        room.tell(requests.FreePlace(1))
    assert (len(room.tournament.classroom.sums), room.totals()) == (2, [(5, 5)])
    room.tell(requests.FreePlace(1, discard=True))
    assert room.totals() == [(4, 4)]


def test_a_table_is_sealed_by_its_last_answer_or_by_waiting():
    room = Class(3)
    code = room.seat(1, 2)
    room.play_out(code)
    room.answer(code, 1)
    room.settle()
    assert (room.table_of(1), room.table_of(2)) == (None, code)
    assert room.totals() == [(0, 0)] * 3

    room.waited_s = 30
    room.take(room.steps())
    with refused("table_sealed"):
        room.answer(code, 2)
    counting = room.steps()
    room.take(counting)
    room.take(counting)
    room.settle()
    assert room.totals() == [(1, 1), (0, 0), (0, 0)]
    assert room.rooms[code] is Absence.TAKEN

    code = room.table_of(1)
    room.play_out(code)
    room.answer(code, 1)
    with refused("table_sealed"):
        room.answer(code, 1)


@pytest.mark.parametrize("has_expired", [False, True])
def test_a_lesson_that_ran_out_with_nobody_there_ends_with_the_next_request(has_expired):
    room = Class()
    code, word = room.seat(1, 2), room.view.lesson.word
    room.flip_all(code)
    room.answer(code, 1)
    assert room.rooms[code].table.kept.days == 7
    room.send(None, RollCall())
    room.date += 10 * 60
    if has_expired:
        del room.rooms[code]
    with refused("wrong_word"):
        room.send(3, requests.TakePlace("CUP", word, 1, plain_key(3)))
    room.tell(requests.ResumeTournament("CUP", plain_key(TEACHER)))
    assert (room.view.phase, room.tournament.classroom.tables) == ("between", ())
    assert room.totals()[0] == ((0, 0) if has_expired else (1, 1))


def test_a_lessons_secret_is_promised_before_it_and_shown_after():
    room = Class()
    room.tell(requests.EndLesson())
    promised = room.view.commitment
    room.tell(requests.StartLesson(10, salt="pepper"))
    deal = room.rooms[room.seat(1, 2)].match.deal
    assert room.view.lesson.commitment == promised != room.view.last_lesson.commitment
    room.tell(requests.EndLesson())
    secret = room.view.last_lesson.secret
    assert commitment_of(secret) == promised
    assert (deal.secret, deal.salt) == (sha256(f"{secret}:1".encode()).hexdigest(), "pepper")
