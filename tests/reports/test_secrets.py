"""Nothing that players are shown holds a secret, in any read command or format."""

import random
import shlex

import pytest

from tests.chance import CAST, extend
from woundbook import Campaign, Refusal
from woundbook.cli.app import run

SEED, SECRETS = 8675309123, ("zorblax", "xyzzy", "8675309123", "731", "437", "plugh")
READS = (
    "status", "status Ann", "status Dragon", "log", "log --who Ann", "replay 1-", "aim Ann", "aim Dragon", "rules",
    "why Ann --full", "why Ann hp --full", "why Dragon hp --full", "why Bors --full", "odds", "verify",
    'odds "hurt Dragon, Ann for 1d6"', 'whatif "hurt Dragon, Ann for 2"', "whatif undo", 'whatif "void 6"',
    'whatif "hurt Zorb for 1"', 'odds "hurt Nobody for 1"', 'whatif "insert 7 hurt Zorb for 1"', "status Zorb",
    "report --all", "report",
    *(f'sql "select * from {table}"' for table in ("entries", "events", "rolls", "characters", "wounds", "bleeding")),
)  # fmt: skip
FORMATS = ("report --all --format md", "report --all --format html", "export --format csv", "rules export")


def shown(capsys, words):
    run(shlex.split(words))
    return "".join(capsys.readouterr()).casefold()


def everything(capsys, options):
    commands = (*READS, *(f"{command} --json" for command in READS), *FORMATS)
    return {command: shown(capsys, f"{command} {options}") for command in commands}


def leaks(text):
    words = "".join(c if c.isalnum() or c == "." else " " for c in text).replace(". ", " ").split()
    return {secret for secret in SECRETS if secret in words}


@pytest.mark.parametrize("seed", range(4))
def test_no_secret_reaches_players(capsys, seed):
    campaign, chance = Campaign.create("book", seed=SEED), random.Random(seed)
    campaign.record("\n".join([*CAST, "add Zorblax foe hidden hp 90", "add Dragon foe hp 731 con 437 thac0 5"]))
    lines = (
        "note secret xyzzy", "note Zorblax lurks", "hit Ann by Zorblax with axe for 1", "fight Zorblax strikes",
        "hurt Ann for 1 from Zorblax's breath", "hit Ann by Dragon with bite for 1 attack=19", "set Dragon con 437",
        "amend 7 add Dragon foe hp 731 con 437 level 9 thac0 5 --why it has 731 hp",
    )  # fmt: skip
    extend(campaign, chance, 40, extra=lambda: chance.choice(lines) if chance.random() < 0.4 else None)
    campaign.record("add Plugh hidden\nundo\nnote xyzzy\nundo\nnote secret xyzzy")
    assert {"zorblax", "xyzzy", "731", "437", "plugh"} <= leaks(" ".join(everything(capsys, "").values()))
    for options in ("--players", "--players --at 25", "--players --at 30 --as-written"):
        assert {command: found for command, text in everything(capsys, options).items() if (found := leaks(text))} == {}


def test_what_players_see_does_not_depend_on_a_deadline_or_a_foes_numbers(capsys, monkeypatch, tmp_path):
    monkeypatch.setattr("woundbook.campaign.recording.entry_writer.now", lambda: "2020-01-01T00:00:00Z")
    monkeypatch.setattr("woundbook.campaign.storage.history.short_seal", lambda *hashed: "seal")
    seen = []
    for hours, hp, con in ((3, 100, 9), (6, 104, 12)):
        (folder := tmp_path / str(hours)).mkdir()
        monkeypatch.chdir(folder)
        Campaign.create("book", seed=hours).record(
            f"add Ann hp 20\nadd Bors hp 9\nadd Dragon foe hp {hp} con {con}\nhit Ann by Dragon with claws for 3\n"
            f"hit Dragon by Ann with axe for 5\nend Ann:adversity=15 Dragon:adversity={con} hours={hours}\nwait 1h"
        )
        probes = ('whatif "wait 4h"', 'odds "wait 4h"', 'whatif "amend 7 wait 4h"', 'odds "insert 7 wait 4h"')
        seen.append(everything(capsys, "--players") | {probe: shown(capsys, f"{probe} --players") for probe in probes})
    assert seen[0] == seen[1]


def test_a_hidden_characters_deed_is_someones_and_a_foes_health_is_in_words(demo, shell):
    assert "Someone hits Mira" in shell("replay --players").said
    assert shell("status Hask --players --at 49").said.count("hurt") == 1


def test_a_report_is_for_players_unless_the_referee_asks(demo, shell):
    assert "Watcher" not in shell("report --all").out
    assert {"Watcher:", "Secret:"} <= set(shell("report --all --referee").out.split())


def test_what_was_taken_back_for_being_public_is_not_retold(book):
    book.record("session\nadd Spy\nundo\nadd Spy hidden\nnote The key\namend 5 note secret The key\nnote Gold\nvoid 7")
    assert book.report().corrections == ["Entry 7 was voided."]
    assert "key" not in book.at(5, as_written=True).report().text()


@pytest.mark.parametrize(
    ("name", "note", "told"),
    [
        ("Black Knight", "The Black Gate drips black blood", "The Black Gate drips black blood"),
        ("Black Knight", "the black knight rides", "the someone rides"),
        ("Edric of York", "Edric waits", "someone waits"),
        ("The Watcher", "A Watcher waits", "A someone waits"),
        ("Wolf count 2", "Two wolves wait", "Two someone wait"),
    ],
)
def test_a_hidden_name_is_masked_in_free_text(book, name, note, told):
    book.record(f"add {name} hidden\nnote {note}")
    assert book.report().notes == [told]


@pytest.mark.parametrize("format", ["jsonl", "notes"])
def test_a_whole_export_is_refused_to_players(demo, format):
    with pytest.raises(Refusal, match="every secret"):
        demo.at(players=True).export(format)


def test_a_hidden_surname_is_masked_but_not_a_place(book):
    book.record("add Lord Vexmoor hidden\nadd Edric of York hidden\nnote Vexmoor's men and Edric rode to York.")
    assert book.report().notes == ["someone's men and someone rode to York."]


@pytest.mark.parametrize("correction", ["undo", "void 2", "amend 2 note The ferryman is helpful"])
def test_a_note_taken_back_stays_so_as_written(book, correction):
    book.record(f"note Rain\nnote The ferryman is the traitor\n{correction}")
    then = book.at(2, as_written=True)
    assert then.report().notes == ["Rain"] and len(then.report(referee=True).notes) == 2


def test_a_slip_in_the_word_secret_publishes_nothing(book, shell):
    assert 'Did you mean "secret"' in shell("note secert the king is a lich", 1).err
    book.record("note *secret* The king is a lich\nnote **Secret:** So is the queen\nnote Secrets were told")
    assert book.report().notes == ["Secrets were told"]
