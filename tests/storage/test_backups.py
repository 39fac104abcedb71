"""Backups, restoring, and the copies that a sync service leaves."""

import re
import shutil
import zipfile
from datetime import date
from pathlib import Path

import pytest

from tests.support import raw_rows, raw_sql
from woundbook import Campaign, Damaged, Refusal
from woundbook.campaign.storage import backups

CONFLICTED = "book (Ann's conflicted copy 2026-03-01).woundbook"


def test_a_backup_restores_the_same_campaign(demo, shell):
    raw_sql(demo, "CREATE TABLE loot (item); INSERT INTO loot VALUES ('opal')")
    said = shell("backup").out
    (path,) = Path("backups").iterdir()
    assert path.name == f"demo-{date.today()}-entry-{demo.head()[0]}.zip" and demo.verify().seal in said
    assert path.stat().st_size < demo.path.stat().st_size / 6
    assert shell("status --json").json["entry"] == demo.head()[0]

    shell(said.splitlines()[-1].removeprefix("  woundbook ").replace("NAME", "again"))
    again = Campaign.open("again")
    assert (again.verify(), again.status(), again.log()) == (demo.verify(), demo.status(), demo.log())
    assert raw_rows(again, "SELECT item FROM loot") == [("opal",)]


def test_a_backup_never_replaces_another(book):
    paths = {book.backup("far/away").path for _ in range(3)}
    assert len(paths) == 3 and paths == set(Path("far/away").iterdir())


def test_a_backup_unpacked_by_hand_is_a_campaign(demo):
    with zipfile.ZipFile(demo.backup().path) as archive:
        archive.extractall("unpacked")
    assert Campaign.restore("again", "unpacked/demo.woundbook").status() == demo.status()
    assert Campaign.open("unpacked/demo").status() == demo.status()


def test_others_write_while_a_backup_is_made(book, monkeypatch):
    def checked_after_a_write(*arguments, checked=backups._checked):
        book.enter("note Meanwhile")
        return checked(*arguments)

    book.enter("add Ann")
    monkeypatch.setattr(backups, "_checked", checked_after_a_write)
    backup = book.backup()
    assert (backup.entries, book.head()[0]) == (1, 2)
    assert book.verify(backup.seal).ok and Campaign.restore("again", backup.path).verify().seal == backup.seal


def test_a_damaged_campaign_is_not_backed_up(demo):
    raw_sql(demo, "DROP TRIGGER log_no_delete; DELETE FROM stored_events WHERE originator_version = 8")
    with pytest.raises(Damaged, match="Entry 8 has been removed"):
        demo.backup()
    assert not list(Path().glob("backups/*"))


def test_a_folder_that_cannot_be_made_is_named(book, shell):
    Path("taken").touch()
    assert "taken cannot be used" in shell("backup taken", 1).err


@pytest.mark.parametrize(
    "spoil", [lambda raw: raw[: len(raw) // 2], lambda raw: raw[:500] + bytes(20) + raw[520:], lambda raw: b"PK"]
)
def test_a_damaged_backup_makes_nothing(demo, shell, spoil):
    Path("bad.zip").write_bytes(spoil(demo.backup().path.read_bytes()))
    assert "bad.zip is damaged" in shell("init again --from bad.zip", 1).err
    assert not Path("again.woundbook").exists()


def test_another_archive_is_not_a_backup(shell):
    with zipfile.ZipFile("photos.zip", "w") as archive:
        archive.writestr("cat.txt", "meow")
    assert "should hold one campaign, and holds 0" in shell("init again --from photos.zip", 1).err


@pytest.mark.parametrize(("encoding", "cause"), [("utf-16", "is UTF-16 text"), ("cp1252", ":2: This is not UTF-8")])
def test_an_export_in_another_encoding_is_named_as_such(book, shell, encoding, cause):
    book.enter("add Míra")
    Path("saved.jsonl").write_bytes(b"".join(book.export()).decode().encode(encoding))
    said = shell("init again --from saved.jsonl", 1).err
    assert cause in said and "woundbook export -o history.jsonl" in said


def copy_of(book, name=CONFLICTED):
    book.record("add Ann\nadd Bors")
    return Campaign.open(shutil.copy(book.path, name))


def test_an_identical_copy(book, shell):
    copy_of(book)
    assert f"{CONFLICTED} is a copy of book.woundbook, with the very same entries" in shell("status", 1).err


def test_a_copy_that_is_ahead(book, shell):
    copy_of(book).record("note One\nnote Two")
    said = shell("status", 1).err
    assert f"{CONFLICTED} is ahead: it has all that book.woundbook has, and 2 entries more" in said
    assert "Move book.woundbook out of this folder; no entry is lost" in said


def test_copies_that_part(book, shell):
    copy_of(book).record("note Theirs\nnote Also theirs")
    book.enter("note Ours")
    said = shell("status", 1).err
    assert "part at entry 3: the first has 1 entry from there on, and the second 2 entries" in said
    ours, theirs = (shell(words).out for words in re.findall(r"^  woundbook (log .*)", said, re.MULTILINE))
    assert "Ours" in ours and "Also theirs" in theirs and "Bors" not in ours + theirs


def test_different_campaigns_are_not_called_copies(book, demo):
    with pytest.raises(Refusal, match=r"several campaigns here: book.woundbook, demo.woundbook.$"):
        Campaign.open()


def test_the_twin_that_macos_leaves_is_no_campaign(book, shell):
    Path("._book.woundbook").write_bytes(bytes(4096))
    shell("note Rain")
    assert book.head()[0] == 1
