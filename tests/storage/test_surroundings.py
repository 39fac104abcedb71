"""The user's shell, locale, pipes and paths change nothing."""

import os
import subprocess
from pathlib import Path

import pytest

from benchmarks.workloads import campaign
from tests.support import ON_WINDOWS, PROGRAM, one, process
from woundbook import Campaign

EVENTSOURCING = {
    prefix + name: value
    for prefix in ("", "LOG_")
    for name, value in {
        "PERSISTENCE_MODULE": "eventsourcing.popo",
        "INFRASTRUCTURE_FACTORY": "eventsourcing.popo:Factory",
        "SQLITE_DBNAME": "elsewhere.db",
        "COMPRESSOR_TOPIC": "zlib",
        "CIPHER_KEY": "nonsense",
        "MAPPER_TOPIC": "no.such:Mapper",
        "IS_SNAPSHOTTING_ENABLED": "yes",
        "CREATE_TABLE": "no",
    }.items()
}


@pytest.mark.parametrize("variables", [EVENTSOURCING, {"LANG": "C", "LC_ALL": "C"}], ids=["eventsourcing", "LANG=C"])
def test_the_environment_changes_nothing(variables):
    env = os.environ | variables
    process("init", "book", env=env)
    process("add", "Míra", "--hp", "8", env=env)
    process("record", "-", input="hurt Míra for 3", env=env)
    assert "Míra  5/8 hp" in process("status", env=env).out
    assert os.listdir() == ["book.woundbook"] and one(Campaign.open(), "Míra").hp == 5


@pytest.mark.parametrize("words", ["log", "export", "replay 1- --json"])
@pytest.mark.skipif(ON_WINDOWS, reason="it needs bash and head")
def test_output_piped_to_head(book, words):
    book.record(campaign(1200))
    script = f'set -o pipefail; "$0" {words} | head -1'
    ran = subprocess.run(["bash", "-c", script, *PROGRAM], capture_output=True, text=True)
    assert (ran.returncode, ran.stderr, ran.stdout.count("\n")) == (0, "", 1)


@pytest.mark.parametrize("name", ["two words", "what?mode=ro", "no #1", ":memory:", "file:x", "100%25", "Míra's"])
def test_odd_paths(shell, monkeypatch, name):
    if ON_WINDOWS and set(name) & set("?:"):
        pytest.skip("Windows allows no such name")
    Path(name).mkdir()
    monkeypatch.chdir(name)
    shell(f'init "{name}"')
    shell(f'add Ann -c "{name}"')
    assert os.listdir() == [f"{name}.woundbook"]
    assert shell("status --json").json["entry"] == 1


def test_which_campaign_is_meant(book, demo, shell, monkeypatch):
    assert "several campaigns here: book.woundbook, demo.woundbook" in shell("status", 1).err
    monkeypatch.setenv("WOUNDBOOK_CAMPAIGN", "demo")
    entries = [
        shell(words).json["entry"] for words in ("status --json", "status --json -c book", "-c book status --json")
    ]
    assert entries == [56, 0, 0]
