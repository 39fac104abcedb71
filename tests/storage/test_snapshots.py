"""A reader holds no lock, and sees the book as it was when it began."""

import sqlite3
from contextlib import closing

import pytest

from benchmarks.workloads import campaign
from woundbook.campaign.storage import file
from woundbook.campaign.storage.history import History
from woundbook.campaign.storage.opening import reading

LATER = [
    "note Later",
    "undo\nundo",
    "amend 2 " + campaign(299).splitlines()[1] + " ac 3",
    "insert 7 note Early",
    "void 300\nundo\nredo",
]


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(file, "LOCK_SECONDS", 0.05)


@pytest.fixture
def long_book(book):
    book.record(campaign(299) + "\nnote Rain")
    return book


def everything_in(history):
    with history.book.tables() as sql:
        tables = [sorted(sql.execute(f"SELECT * FROM {name}"), key=str) for name in ("entries", "characters")]
    return list(history.moments()), history.state, history.moment(200), history.seal(), history.amendments(), tables


@pytest.mark.parametrize("later", LATER)
def test_a_reader_does_not_see_what_is_recorded_meanwhile(long_book, impatient, later):
    with reading(long_book.path, None) as opened:
        expected = everything_in(History(opened))
    with reading(long_book.path, None) as opened:
        under_way = History(opened).moments()
        first = next(under_way)
        long_book.record(later.replace("300", str(long_book.head()[0])), accept=True)
        assert [first, *under_way] == expected[0]
        assert everything_in(History(opened)) == expected


def test_entries_are_recorded_all_through_a_report(long_book, impatient):
    expected, head = long_book.report(everything=True).text(), long_book.head()[0]
    busy = type(long_book)(long_book.path, lambda *progress: long_book.enter("note Meanwhile"))
    assert busy.report(everything=True).text() == expected
    assert long_book.head()[0] > head


def test_a_reader_that_times_out_does_not_speak_of_recording(book, shell, impatient):
    with closing(sqlite3.connect(book.path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        said = shell("status", 1).err
        assert "could not be read" in said and "recorded" not in said
        assert "nothing was recorded" in shell("note Rain", 1).err
