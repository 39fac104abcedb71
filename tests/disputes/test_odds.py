"""Odds, triage and what-ifs, against chances worked out by hand."""

import pytest

from woundbook import Refusal

GASHED = "add Ann con 10 hp 20\nhit Ann with axe for 2\n"
BLEEDING = GASHED + "end adversity=fail hours=3\n"


@pytest.mark.parametrize(
    ("rule", "lines", "alive", "bleeding", "infected"),
    [
        ("", "end; wait 6h", 1 / 2, 0, 0),
        ("", "end; bandage Ann; wait 6h", 2 / 3, 0, 0),
        ("", "end; wait 2h", 5 / 6, 1 / 3, 0),
        ("", "end adversity=fail; bandage Ann dirty leech 0", 1, 2 / 3, 1 / 3),
        ("rule bandage_target 4", "end; bandage Ann; wait 6h", 3 / 4, 0, 0),
        ("rule adversity_dice 1d12", "end; wait 6h", 5 / 6, 0, 0),
    ],
)
def test_exact_odds_under_the_tables_own_rules(book, shell, rule, lines, alive, bleeding, infected):
    book.record(GASHED + rule)
    answer = shell(f'odds "{lines}" --json').json
    chances = {"alive": round(alive, 4), "bleeding": round(bleeding, 4), "infected": round(infected, 4), "maimed": 0}
    assert answer["exact"] and answer["characters"] == [{"name": "Ann", **chances}]


def test_the_chance_of_a_maiming(book):
    book.record("add Ann hp 20\nhit Ann with mace at left arm for 1 called=3")
    assert book.odds("spend wound").characters[0].maimed == round(13 / 20 * 1 / 20, 4)


def test_many_characters_are_still_exact(book):
    book.record("add Orc count 8 hp 20\n" + "".join(f"hit Orc {n} with axe for 2\n" for n in range(1, 9)))
    odds = book.odds("end; wait 3h")
    assert odds.exact and [c.alive for c in odds.characters] == [0.75] * 8


def test_past_its_size_it_samples_and_gives_the_margin(book):
    book.enter("add Ann hp 2002")
    odds = book.odds("hurt Ann for 2d1000; hurt Ann for 2d1000")
    assert not odds.exact and abs(odds.characters[0].alive - 0.5) < odds.margin < 0.03
    assert "sampled. Margin" in odds.lines()[-1].text


def test_triage_weighs_four_courses_with_the_best_healer_present(book):
    book.record(BLEEDING + "add Mira leech 1\nadd Sage leech 3 away\nadd Bors")
    triage = book.triage()
    (ann,) = triage.characters
    assert (triage.exact, triage.healer) == (True, "Mira")
    assert (ann.alone, ann.resting, ann.stitched) == (0, 0.5, 1)
    assert ann.bandaged == 0.5**3  # the third dawn comes at the very end, too late to kill


def test_a_line_that_can_never_be_done_is_refused(book):
    book.record(GASHED)
    with pytest.raises(Refusal, match='"wait 6h" cannot be done: A fight is still open'):
        book.odds("wait 6h")


def test_whatif_answers_first_and_records_nothing(demo, shell):
    before = demo.path.read_bytes()
    ran = shell('whatif "amend 53 bandage Brannoc by Mira"')
    assert ran.out.startswith("Brannoc lives.") and "As it would be" in ran.out
    shell("whatif undo")
    assert demo.path.read_bytes() == before


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("wait 3h", "Ann dies."),
        ("stitch Ann", "Ann is not bleeding."),
        ("bandage Ann", "Ann may stop bleeding: the chance is 33.3%."),
        ("bandage Ann; wait 3h", "Ann may die: the chance is 66.7%."),
    ],
)
def test_whatif_gives_odds_when_it_rests_on_dice_that_nobody_rolled(book, line, answer):
    book.record(BLEEDING)
    found = book.whatif(line)
    assert found.answer == answer and bool(found.odds) == ("chance" in answer)


def test_a_correction_that_needs_a_new_roll_gives_odds(book):
    book.record(BLEEDING + "wait 4h", accept=True)
    assert book.whatif("insert 3 bandage Ann").answer == "Ann may live: the chance is 33.3%."
