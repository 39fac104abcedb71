"""What players are allowed, what they get in place of the rest, and what the referee is told of it."""

from typing import get_args

import pytest

from woundbook import Refusal
from woundbook.domain.events import Event
from woundbook.projections.players.allowed_events import FIELDS, PUBLIC_REMARKS
from woundbook.projections.wording.remarks import REMARKS


def names(view):
    return [character.name for character in view.status().characters]


def test_every_event_has_a_players_form():
    assert set(FIELDS) == set(get_args(get_args(Event)[0]))
    assert all(set((fields or "").split()) <= set(kind.model_fields) for kind, fields in FIELDS.items())
    assert PUBLIC_REMARKS - {"will die"} <= set(REMARKS)


def test_a_hidden_characters_deed_is_someones_and_a_foes_health_is_in_words(demo, shell):
    assert "Someone hits Mira" in shell("replay --players").said
    assert shell("status Hask --players --at 49").said.count("hurt") == 1


def test_a_report_is_for_players_unless_the_referee_asks(demo, shell):
    assert "Watcher" not in shell("report --all").out
    assert {"Watcher:", "Secret:"} <= set(shell("report --all --referee").out.split())


@pytest.mark.parametrize(
    ("hidden", "note", "is_told"),
    [
        ("Strahd von Zarovich", "Strahd returns", False),
        ("Anna Maria Voss", "Maria was here", False),
        ("影丸", "昨夜影丸が来た", False),
        ("Wolf count 2", "Two wolves wait", False),
        ("Morgath", "A Morgathian blade", False),
        ("The Watcher", "The door is shut", True),
        ("Goblin 2", "A goblin sneezes", True),
        ("Goblin 2", "Goblin 2 sneezes", False),
    ],
)
def test_a_text_with_a_telling_word_is_withheld_whole(book, hidden, note, is_told):
    book.record(f"add Goblin 1 foe\nmeet Goblin 1\nadd {hidden} foe hidden")
    receipt = " ".join(line.text for line in book.enter(f"note {note}").receipts[0].lines)
    assert book.report().notes == ([note] if is_told else [])
    assert ("Withheld from players" in receipt) != is_told


def test_a_title_and_a_name_get_stand_ins_until_the_secret_is_out(book, shell):
    book.record('add Ann\nadd Morgath foe hidden\nsession Morgath Returns\nfight\nadd "Morgath\'s Hound" foe')
    assert (book.report().title, names(book.at(players=True))) == ("Session 1", ["Ann", "a foe"])
    assert "set Morgath not hidden" in shell("report -o r.html").said
    book.enter("set Morgath not hidden")
    assert book.report().title == "Session 1: Morgath Returns" and book.withheld() == []


def test_every_name_borne_while_hidden_stays_secret_but_the_last(book, shell):
    book.record("add Doppelganger hidden\nset Doppelganger name Mimic\nset Mimic name Innkeeper")
    book.record("set Innkeeper not hidden\nnote No mimic here")
    said = shell("replay --players").said.casefold()
    assert "innkeeper" in said and "doppelganger" not in said and "mimic" not in said


@pytest.mark.parametrize(
    "meeting", ["hit Ann by Orc for 1", "miss Orc by Ann", "hurt Orc for 1", "bandage Ann by Orc", "meet Orc"]
)
def test_a_foe_is_unknown_until_met(book, meeting):
    book.record("add Ann\nadd Orc foe hp 9\ninflict Ann with cut")
    assert names(book.at(players=True)) == ["Ann"]
    book.enter(meeting)
    assert names(book.at(players=True)) == ["Ann", "Orc"]


def test_players_may_ask_what_better_care_would_have_done(demo):
    players = demo.at(players=True)
    assert players.whatif(players.why("Brannoc").rescue.line).answer.startswith("Brannoc")
    with pytest.raises(Refusal, match="give a secret away"):
        players.whatif("void 42")


def test_watch_warns_that_its_minute_tells(book):
    book.record("add Ann\nhit Ann with axe for 1\nend adversity=fail hours=2")
    assert "odd minute" in " ".join(line.text for line in book.enter("wait 5h watch").receipts[0].lines)


def test_what_was_taken_back_for_being_public_is_not_retold(book):
    book.record("session\nadd Spy\nundo\nadd Spy hidden\nnote The key\namend 5 note secret The key\nnote Gold\nvoid 7")
    assert book.report().corrections == [] and len(book.report(referee=True).corrections) == 3
    assert "key" not in book.at(5, as_written=True).report().text()


@pytest.mark.parametrize("format", ["jsonl", "notes"])
def test_a_whole_export_is_refused_to_players(demo, format):
    with pytest.raises(Refusal, match="every secret"):
        demo.at(players=True).export(format)


@pytest.mark.parametrize("correction", ["undo", "void 2", "amend 2 note The ferryman is helpful"])
def test_a_note_taken_back_stays_so_as_written(book, correction):
    book.record(f"note Rain\nnote The ferryman is the traitor\n{correction}")
    then = book.at(2, as_written=True)
    assert then.report().notes == ["Rain"] and len(then.report(referee=True).notes) == 2


def test_a_slip_in_the_word_secret_publishes_nothing(book, shell):
    assert 'Did you mean "secret"' in shell("note secert the king is a lich", 1).err
    book.record("note *secret* The king is a lich\nnote **Secret:** So is the queen\nnote Secrets were told")
    assert book.report().notes == ["Secrets were told"]
