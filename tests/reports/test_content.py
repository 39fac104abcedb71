"""What a report says."""

from pathlib import Path

import pytest

from benchmarks import workloads
from tests.support import one


def test_the_last_session_most_urgent_first(demo, shell):
    demo.enter("amend 42 hit Tollman 2 by Tibb with dagger at head for 7 --why misread the die")
    said = shell("report").said
    expected = [
        "Session 3: The toll house", "It is Day 12 19:00", "In danger - Tibb must", "Tibb: 6/10 hp (was 9/10 hp)",
        "torso: gash, bandaged", "Repair the leather", "Needs a cure for the infection",
        "Brannoc: blood loss, Day 12 18:00; wounded by Hask in Hask's last stand", "Toll at the bridge: Day 12 14:00",
        "They bury Brannoc", "Why: misread the die", f"Seal: {demo.verify().seal}",
    ]  # fmt: skip
    places = [said.index(words) for words in expected]
    assert places == sorted(places) and "Ambush" not in said


def test_an_earlier_session_is_told_as_it_ended(demo):
    report = demo.report(1)
    assert (report.date, [fight.name for fight in report.fights]) == ("Day 7 06:00", ["Ambush at the ford"])
    assert all(person.alive for person in report.party)


def test_all_adds_the_tallies(demo):
    tallies = demo.report(everything=True).tallies
    brannoc = next(tally for tally in tallies.damage if tally.name == "Brannoc")
    assert (brannoc.dealt, brannoc.taken, brannoc.kills) == (6 + 6 + 7, 2 + 5, 2)
    assert tallies.lost_limbs == ["Osric: the left leg, on Day 7, to Sexton."] and tallies.closest_calls


@pytest.mark.parametrize("rule", ["", "rule rest_days_per_hp 3", "inflict Ann with break at left leg"])
def test_the_day_of_fitness_is_the_day_that_rest_gives(book, rule):
    book.record(f"add Ann hp 5/9\ninflict Ann with gash\nwait 3h\n{rule}")
    day = int(book.report().party[0].advice[0].removeprefix("Resting, fit on Day ").rstrip("."))
    book.record(f"rest Ann\nday {day - 2}")
    assert one(book, "Ann").wounds
    book.record("day\nwait 17h")
    assert not one(book, "Ann").wounds and one(book, "Ann").hp == 9


@pytest.mark.parametrize(("name", "start"), [("r.md", "# demo"), ("r.HTML", "<!doctype html>"), ("r.txt", "demo - ")])
def test_the_format_is_taken_from_the_files_name(demo, shell, name, start):
    shell(f"report -o {name}")
    assert Path(name).read_text(encoding="utf-8").startswith(start)


def test_a_report_is_never_written_over_a_campaign(demo, shell):
    assert "left as it is" in shell("report --format md -o demo.woundbook", 1).err
    assert demo.verify().ok


def test_a_page_stays_small_however_long_its_stretch(book):
    book.record(workloads.campaign(1500), dice="typed")
    assert len(book.report(everything=True, referee=True).html().encode()) < 500_000
