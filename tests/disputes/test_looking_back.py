"""--at, --as-written, log, replay and why."""

import pytest

from tests.support import one
from woundbook import Refusal

NOTES = """session One
add Ann hp 20
add Bors hp 20
hit Ann with axe at left arm for 3
hit Bors with mace for 2
end adversity=14 hours=3
session Two
bandage Ann bandage=2
note Her player doubts #8.
wait 5h"""


@pytest.fixture
def played(book):
    book.record(NOTES, dice="typed")
    return book


def test_a_moment_in_the_middle_of_a_wait(played):
    assert one(played.at("day 1 08:59"), "Ann").dies_in_minutes == 1
    assert not one(played.at("Day 1 09:00"), "Ann").alive
    assert played.at("day 1 10:30").status().time == "10:30"


def test_an_entry_and_a_sessions_end(played):
    assert (one(played.at(4), "Bors").hp, played.at(4).status().in_fight) == (20, True)
    assert played.at("session 1").status().entry == 6


@pytest.mark.parametrize("point", [11, "session 3", "day 2", "day 1 05:59", "tuesday"])
def test_a_point_outside_the_campaign_is_refused(played, point):
    with pytest.raises(Refusal, match=r"(?i)no entry|no session|outside|not a point"):
        played.at(point).status()


@pytest.mark.parametrize("command", ["status", "log", "aim Ann", "why Ann hp", "replay", "report", "rules", "odds"])
def test_every_read_command_shows_the_past_as_corrected_or_as_written(played, shell, command):
    def read(options):
        return shell(f"{command} --at 6 {options}").out

    then = read("--as-written")
    played.enter("amend 2 add Ann con 15 hp 30 wearing chain; rule bandage_target 2 --drop")
    assert read("--as-written") == then != read("")


def test_log_filters_by_character_session_and_range(played):
    def numbers(*who, **choice):
        return [row.entry for row in played.log(*who, **choice)]

    assert (numbers("Bors"), numbers(session=2), numbers(entries=(3, 4))) == ([3, 5], [7, 8, 9, 10], [3, 4])


def test_log_strikes_through_an_earlier_wording(played, shell):
    shell('amend 5 "hit Bors with mace for 4" --why "misheard"')
    assert '~~hit Bors with mace for 2~~ hit Bors with mace for 4 (corrected by entry 11; why: "misheard")' in (
        shell("log 5").said
    )


def test_replay_gives_each_entrys_changes(played, shell):
    scenes = shell("replay --fight 1 --who Ann --json").json
    assert [scene["entry"] for scene in scenes] == [4, 6]
    assert {"name": "Ann", "what": "health", "before": "20/20 hp", "after": "17/20 hp"} in scenes[0]["changes"]
    assert [scene["entry"] for scene in shell("replay --json").json] == [7, 8, 9, 10]


def test_why_shows_only_the_causal_chain_with_its_dice_rules_and_notes(played, shell):
    assert [step.entry for step in played.why("Ann").steps] == [4, 6, 8, 10]
    ran = shell("why Ann")
    for words in (
        "Ann died Day 1 09:00, by blood loss",
        "[17/20 hp] hit Ann with axe at left arm for 3",
        "3d6 = 14 against Con 10 (assumed), failed (table)",
        "E6 [source",
        "Note 9: Her player doubts #8.",
        "Last chance: from Day 1 06:00 until just before Day 1 09:00",
    ):
        assert words in ran.said
    assert "Bors" not in ran.out and len(ran.out.splitlines()) <= 30


def test_the_rescue_that_why_suggests_works(played, shell):
    assert shell(played.why("Ann").last_chance.partition("Try: ")[2]).out.startswith("Ann lives.")


def test_why_gives_the_rule_as_it_stood_then_and_each_correction(played, shell):
    played.enter("insert 3 rule bandage_target 6")
    played.record("rule bandage_target 2\namend 8 bandage Ann bandage=5 --why it was a five")
    said = shell("why Ann").said
    assert "house rule from entry 11" in said and "needs 6+" in said
    assert 'Amended by entry 13, from "bandage Ann bandage=2": it was a five' in said


@pytest.mark.parametrize(
    ("words", "entries"),
    [
        ("Osric infection", [30]),
        ("Osric left leg", [24, 31]),
        ("Brannoc leather", [8]),
        ("Tibb leather", [25, 26]),
    ],
)
def test_why_takes_a_topic(demo, words, entries):
    assert [step.entry for step in demo.why(words).steps] == entries
