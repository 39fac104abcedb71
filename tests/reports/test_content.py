"""What a report says."""

from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from benchmarks import workloads


def test_the_last_session_most_urgent_first(demo, shell):
    demo.enter("amend 42 hit Tollman 2 by Tibb with dagger at head for 7 --why misread the die")
    said = shell("report").said
    expected = [
        "Session 3: The toll house", "It is Day 12 19:00", "In danger - Tibb must", "Tibb: 7/10 hp (was 10/10 hp)",
        "torso: gash, bandaged", "Get stitched first", "Repair the leather", "Needs a cure for the infection",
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


def test_someone_down_or_doomed_is_in_danger(book):
    book.record("rule death_at_hp -10\nadd Ann hp 5\nadd Bors\nhurt Ann for 8\ninflict Bors with venom for 1h fatal")
    report = book.report()
    assert {text.split()[0] for text in report.dangers} == {"Ann", "Bors"}
    assert "Nobody is in danger" not in report.html()


def test_the_referees_words_a_raising_and_a_lost_level_are_told(book):
    book.record("add Ann level 4\nadd Bors\nkill Ann, Bors from poison gas\nday\nrevive Ann\nset Ann level 3")
    report = book.report()
    assert [(fallen.name, fallen.cause) for fallen in report.dead] == [("Bors", "poison gas")]
    assert "referee's word" not in report.text() + report.html()
    assert report.fates == [
        "Ann died Day 1 06:00, by poison gas, and lived again Day 2 06:00.",
        "Ann lost 1 level on Day 2 06:00, falling to level 3.",
    ]


def test_a_correction_shows_both_versions_where_it_was_made_and_where_it_applies(book):
    book.record("add Ann hp 20\nsession\nnote Rain\nsession\nhurt Ann for 3\nsession\namend 5 hurt Ann for 7\nsession")
    assert [len(book.report(session).corrections) for session in (1, 2, 3, 4)] == [0, 1, 1, 0]
    (told,) = book.report(2).corrections
    assert told.index("takes 3 damage") < told.index("takes 7 damage")
    assert "<mark>corrected</mark>" in book.report(2).html()


@pytest.mark.parametrize("note", ["1. First things", "See https://example.org/a_b_c?x=1&y=2.", "*stars* <b> #tag"])
def test_a_note_comes_out_of_markdown_as_typed(book, note):
    book.enter(f"note {note}")
    page = BeautifulSoup(MarkdownIt().render(book.report().markdown()), "html.parser")
    assert page.find_all("li")[-1].get_text() == note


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
