"""Two campaigns that differ only in their secrets look the same to players, in every command, format and object."""

import pickle
import random
import shlex
from contextlib import suppress
from pathlib import Path

import pytest

from tests.chance import CAST, extend
from woundbook import Campaign, Refusal
from woundbook.cli.app import run
from woundbook.projections.history import tables

READS = (
    "status", "status Ann", "status Dragon", "status Zorb", "log", "log --who Ann", "replay 1-", "aim Ann",
    "aim Dragon", "rules", "why Ann --full", "why Ann hp --full", "why Dragon hp --full", "why Bors --full", "odds",
    "verify", 'odds "hurt Dragon, Ann for 1d6"', 'odds "end; wait 4h"', 'odds "wait 4h"', 'whatif "wait 4h"',
    'whatif "hurt Dragon for 700"', 'whatif "hurt Ann for 2"', 'whatif "hit Dragon with axe for 1 attack=15"',
    'whatif "hurt Zorblax for 1"', 'whatif "add Zorblax"', "whatif undo", 'whatif "void 6"',
    'whatif "insert 9 hurt Zorb for 1"', 'whatif "insert 9 wait 4h"', 'whatif "insert 12 stitch Ann leech 1"',
    'whatif "wait 3 rounds"', "report --all", "report", "report --format discord",
    *(f'sql "select * from {table}"' for table in tables.NAMES),
)  # fmt: skip
FORMATS = ("report --all --format md", "report --all --format html", "export --format csv", "rules export")
ONE = {"name": "Zorblax", "word": "xyzzy", "hp": 731, "con": 17, "ac": 2, "hours": 5, "rounds": 40, "lurker": "Plugh"}
OTHER = {"name": "Quendor", "word": "frotz", "hp": 745, "con": 16, "ac": 4, "hours": 6, "rounds": 50, "lurker": "Grue"}
NOTES = """
add Ann hp 20 con 9
add Bors hp 9 wearing leather
add {name} the Pale foe hidden hp {hp}
add Dragon foe hp {hp} con {con} ac {ac} regenerates 1
add {lurker} foe hp 4
add Mask of {word} foe hidden
session {name} returns
note secret {word}
note {name}'s shadow falls
fight The lair of {name}
hit Ann by Dragon with claws for 3
hit Dragon by Ann with axe for 5
hit Bors by {name} with mace for 1
hurt Bors for 1 from {name}'s breath
inflict Dragon with slowed for {rounds}h
end Ann:adversity=15 Dragon:adversity={con} hours={hours}
set Mask name Innkeeper
set Innkeeper not hidden
meet Innkeeper
amend 4 add Dragon foe hp {hp} con {con} ac {ac} level 9 regenerates 1 --why it has {hp} hp
note {word} was a slip
undo
wait 1h
inflict Bors with venom for {rounds} rounds fatal
wait 2 rounds
"""


@pytest.fixture(autouse=True)
def same_clock_and_seal(monkeypatch):
    monkeypatch.setattr("woundbook.campaign.recording.entry_writer.now", lambda: "2020-01-01T00:00:00Z")
    monkeypatch.setattr("woundbook.campaign.storage.history.short_seal", lambda *hashed: "seal")


def answers(capsys, options):
    """The exit status and both streams of every read. A crash fails the test."""
    found = {}
    for command in (*READS, *(f"{command} --json" for command in READS), *FORMATS):
        status = run(shlex.split(f"{command} {options}"))
        assert status in (0, 1), command
        found[command] = status, "".join(capsys.readouterr())
    return found


def objects(view):
    found = [view.status(), view.log(), view.replay(), view.table(), view.state(), view.glance(), view.why("Ann")]
    return [*found, view.report(everything=True), view.report().html(), view.triage(), view.aim("Dragon")]


def site(view, format):
    view.write_site("site", format)
    return {path.name: path.read_bytes() for path in Path("site").iterdir()}


@pytest.mark.parametrize("point", [{}, {"point": 16}, {"point": 21, "as_written": True}])
def test_players_cannot_tell_the_two_apart(capsys, monkeypatch, tmp_path, point):
    options = f"--at {point['point']}" if point else ""
    options += " --as-written" if point.get("as_written") else ""
    seen, known = [], []
    for secrets in (ONE, OTHER):
        folder = tmp_path / secrets["name"]
        folder.mkdir()
        monkeypatch.chdir(folder)
        campaign = Campaign.create("book", seed=secrets["hp"])
        campaign.record(NOTES.format(**secrets), dice="typed")
        view = campaign.at(**point, players=True)
        seen.append(answers(capsys, f"{options} --players") | {"api": objects(view), "site": site(view, "html")})
        known.append(campaign.at(**point).status())
        held = pickle.dumps(seen[-1]["api"]).lower()
        assert not [word for word in ("name", "word", "lurker") if secrets[word].lower().encode() in held]
    assert known[0] != known[1]
    assert sum(status == 0 for status, _ in map(seen[0].get, READS)) > 20
    for command, answer in seen[0].items():
        assert answer == seen[1][command], command


def words_in(text):
    return set("".join(c if c.isalnum() or c == "." else " " for c in text.casefold()).replace(". ", " ").split())


@pytest.mark.parametrize("seed", range(3))
def test_no_secret_word_reaches_players_of_a_random_campaign(capsys, seed):
    secrets = {"morgul", "xyzzy", "8675309123", "731", "437", "plugh"}
    campaign, chance = Campaign.create("book", seed=8675309123), random.Random(seed)
    campaign.record("\n".join([*CAST, "add Morgul foe hidden hp 90", "add Dragon foe hp 731 con 437 thac0 5"]))
    lines = (
        "note secret xyzzy", "note Morgul lurks", "hit Ann by Morgul with axe for 1", "fight Morgul strikes",
        "hurt Ann for 1 from Morgul's breath", "hit Ann by Dragon with bite for 1 attack=19", "set Dragon con 437",
        "amend 8 add Dragon foe hp 731 con 437 level 9 thac0 5 --why it has 731 hp",
    )  # fmt: skip
    extend(campaign, chance, 40, extra=lambda: chance.choice(lines) if chance.random() < 0.4 else None)
    with suppress(Refusal):
        campaign.record("add Plugh hidden\nundo\nnote xyzzy\nundo\nnote secret xyzzy")
    assert secrets - {"8675309123"} <= words_in(" ".join(text for _, text in answers(capsys, "").values()))
    for options in ("--players", "--players --at 30 --as-written"):
        told = {command: secrets & words_in(text) for command, (_, text) in answers(capsys, options).items()}
        assert {command: found for command, found in told.items() if found} == {}
