"""`--dice ask`."""

import io
from pathlib import Path

import pytest

from tests.support import condition, one
from woundbook import Campaign

GASHED = "add Brannoc con 9 hp 14\nhit Brannoc with axe for 3"


@pytest.fixture
def answering(shell, monkeypatch):
    def call(words, *answers, status=0):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{answer}\n" for answer in answers)))
        return shell(f"{words} --dice ask", status)

    return call


def test_each_roll_is_asked_as_it_falls_due(book, answering):
    book.record(GASHED)
    assert answering("end", 14, 3).err == "Brannoc, adversity, 3d6, 9 or less: Brannoc, hours, 1d6: "
    assert one(book, "Brannoc").dies_in_minutes == 180


def test_an_outcome_word_invents_no_number(book, answering):
    book.record(GASHED)
    answering("end", "pass")
    assert book.sql("select value, outcome, roller from rolls").rows == [(None, "pass", "referee")]


def test_an_impossible_answer_is_asked_again(book, answering):
    book.record(GASHED)
    asked = answering("end", 19, "maybe", 9).err
    assert asked.count("9 or less:") == 3 and "3d6 shows 3 to 18" in asked
    assert one(book, "Brannoc").wounds[0].care == "clotted"


def test_enter_rolls_as_the_program_would(book, answering):
    unasked = Campaign.create("unasked", seed=1)
    unasked.record(f"{GASHED}\nend")
    book.record(GASHED)
    answering("end -c book", "", "")
    assert condition(book) == condition(unasked) and book.log()[-1].rolls == unasked.log()[-1].rolls


def test_abandoning_it_records_nothing(book, answering):
    Path("notes.txt").write_text(f"{GASHED}\nend")
    assert "nothing was recorded" in answering("record notes.txt", 14, status=1).err
    assert book.status().entry == 0


def test_the_wearer_chooses_whether_a_helmet_flies_off(book, answering):
    book.record("add Orc foe hp 30 wearing helmet\nhit Orc with mace for 1 critical=4")
    assert "let the helmet fly off, yes or no:" in answering("spend sunder head", 1, "y", 2, 3).err
    assert not one(book, "Orc").armour[0].worn


def test_the_attacker_shifts_a_deep_wound_on_seeing_the_roll(book, answering):
    book.record("add Orc foe hp 30\nhit Orc with mace at left arm for 1 called=3")
    assert "stands at 14 (Enter gives +2), -2 to 2:" in answering("spend wound deep 2", 1, 14, -1).err
    assert one(book, "Orc").wounds[0].kind == "gash"


def test_a_correction_asks_only_for_rolls_that_nobody_made(book, answering):
    book.record("add Brannoc con 15\nhit Brannoc with axe for 3\nend adversity=14")
    assert answering("amend 1 'add Brannoc con 9'", 2).err == "Brannoc, hours, 1d6: "
    assert one(book, "Brannoc").dies_in_minutes == 120
