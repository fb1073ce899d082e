"""The games of two and three cards, and lowest wins, in the SDK and in the terminal."""
# ruff: noqa: RUF001

import re
from fractions import Fraction
from itertools import islice

import pytest

import wartable_client as sdk
from tests.client.screen import terminal
from tests.client.test_commands import wartable
from tests.support.deals import opens_with_war, salt_where, steps_of
from wartable_client.terminal import sum_cards, sums
from wartable_client.terminal.cards import TINY
from wartable_engine import Taken

GAMES = ["sum", "difference", "product", "fraction", "tens", "hundreds"]


def rules_of(compare, **others):
    return {"mode": "quick", "pack": "numbers", "compare": compare, **others}


def shown(cards, seat=0):
    return sdk.ShownCard(seat, cards[:2], 0, cards.split())


@pytest.mark.parametrize(
    ("compare", "cards", "worth", "written", "drawn"),
    [
        ("sum", "5C 7H", 12, "5 + 7 = 12", "5♣ + 7♥"),
        ("difference", "4C 9H", 5, "9 − 4 = 5", "9♥ − 4♣"),
        ("product", "AC TH", 10, "1 × 10 = 10", "1♣ × 10♥"),
        ("fraction", "TC 4H", Fraction(2, 5), "4/10 = 2/5", "4♥ ━━━━━ 10♣"),
        ("fraction", "4C 3H", Fraction(3, 4), "3/4", "3♥ ━━━━━ 4♣"),
        ("tens", "TC 7H", 70, "70", "7♥ 0♣"),
        ("hundreds", "AC TH 9S", 910, "910", "9♠ 1♣ 0♥"),
    ],
)
def test_cards_are_written_and_drawn_as_their_sum(compare, cards, worth, written, drawn):
    play, rules = shown(cards), rules_of(compare, a_newer_rule=True)
    assert sdk.worth_of(play, rules) == worth
    assert sums.written(play, rules) == written
    picture = " ".join(row.plain for row in sum_cards.laid_out(play, rules, TINY))
    assert re.sub("[╭╮╰╯─│]", " ", picture).split() == drawn.split()


def test_a_program_is_told_whose_cards_win():
    table = [shown("2C 4C", 0), shown("3C 6C", 1), shown("AC 3D", 5)]
    assert sdk.best_seats(table, rules_of("fraction")) == [0, 1]
    assert sdk.best_seats(table, rules_of("fraction", lowest_wins=True)) == [5]
    war = [shown("AD 9C", 0), shown("AH 8C", 1)]
    assert sdk.best_seats(table + war, rules_of("fraction")) == [1]
    assert sdk.best_seats([], {}) == []
    for cards in ("KC 2C", "2C 3C 4C", "?? 2C"):
        with pytest.raises(ValueError, match="cannot turn up"):
            sdk.worth_of(shown(cards), rules_of("sum"))


@pytest.mark.parametrize("compare", ["card", *GAMES])
def test_one_flag_plays_a_game_whose_record_is_checked(server, compare):
    flags = ["--compare", compare, "--lowest-wins", "--walters", "2", "--battle-limit", "9"]
    outcome = wartable("play", "--server", server.url, "--pace-ms", "0", *flags)
    assert outcome.exit_code == 0, outcome.output
    assert "The record fits the commitment, your salt" in outcome.output
    is_card = not re.search(r"Battle 1: [^[]+\[[^♣♦♥♠]+?\]", outcome.output)
    assert is_card == (compare == "card")


def test_an_impossible_mix_of_flags_is_one_line():
    outcome = wartable("play", "--compare", "sum", "--mode", "classic")
    assert outcome.exit_code == 2
    assert re.fullmatch(r"Error: .*compare sum needs mode quick.*\n", outcome.output)


@pytest.mark.parametrize(
    ("compare", "seats"), [("sum", 8), ("fraction", 8), ("hundreds", 5), ("fraction", 2)]
)
async def test_every_seat_and_its_sum_fit_the_screen(server, redis, compare, seats):
    rules = rules_of(compare)
    async with terminal(server, walters=seats - 1, rules=rules) as ada:
        table, at_war = ada.table, opens_with_war(0, 1)
        code = table.room.code
        await table.start(salt_where(redis.url, code, at_war, seats=range(seats), rules=rules))
        await table.flip()
        await ada.shows("WAR!", *(f" {sums.written(each, rules)} " for each in table.game.table))
        assert ada.text.count(" WAR ") == 2
        assert len(re.findall(r"[│┃] +\d+ cards", ada.text)) == seats


async def test_a_double_war_is_announced_and_its_winner_sees_the_capture(server, redis):
    def seat_0_wins_a_double_war(game):
        first, second, third = islice(steps_of(game), 3)
        takers = [event.seat for event in third[1] if isinstance(event, Taken)]
        return first[0].table and second[0].table and takers == [0]

    rules = rules_of("difference", lowest_wins=True)
    async with terminal(server, walters=1, rules=rules, size=(80, 30)) as ada:
        table = ada.table
        suits = seat_0_wins_a_double_war
        await table.start(salt_where(redis.url, table.room.code, suits, rules=rules))
        await table.flip()
        await ada.shows("Lowest difference wins", "go to war!")
        await table.flip()
        await ada.shows("DOUBLE WAR! Press space", "Ada and Walter go to a double war!")
        await table.flip()
        await ada.shows("You captured", "and 18 more!", "Double war: Ada [")
        log = " ".join(ada.text.split())
        assert re.search(r"Ada is lowest and takes 24 cards, capturing( \d+.){24}\.", log)


async def test_the_form_cannot_choose_an_impossible_mix(server):
    async with terminal(server, rules={"jokers": True}) as ada:
        await ada.press("r")
        await ada.shows("House rules")
        form = ada.app.screen
        form.query_one("#compare").focus()
        await ada.press("enter", "down", "enter")
        await ada.shows("quick", "numbers", "no jokers")
        assert all(form.query_one(name).disabled for name in ("#mode", "#pack", "#jokers"))
        await ada.press("ctrl+s")
        await ada.shows("Quick, Pack: numbers, Compare: sum")
