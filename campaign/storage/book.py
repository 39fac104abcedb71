"""An open campaign file: the log, and the upkeep of everything disposable beside it."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Literal, TypeVar

from woundbook import domain, projections
from woundbook.campaign.storage import checkpoints, file, index
from woundbook.campaign.storage.index import LAST, Index, own_place
from woundbook.campaign.storage.log import PAGE, Log, last_in
from woundbook.campaign.storage.records import FORMAT, Corrected, Played, Sealed, hash_in
from woundbook.domain.state import State
from woundbook.projections.history import tables
from woundbook.projections.history.timeline import Entry, fold

T = TypeVar("T")
Progress = Callable[[str, int, int], None]
"""Told what is being done, how much is done, and how much there is."""

Inspect = Callable[[State, Entry], None]
"""Shown each entry, with the state before it."""

Freshness = Literal["fresh", "stale", "edited"]
DISPOSABLE = (*index.TABLES, *checkpoints.TABLES, *tables.NAMES)


@cache
def code_fingerprint() -> str:
    """Changes whenever the code that writes the disposable tables does."""
    folders = (Path(domain.__file__).parent, Path(projections.__file__).parent, Path(__file__).parent)
    return sha256(b"".join(p.read_bytes() for folder in folders for p in sorted(folder.rglob("*.py")))).hexdigest()


class Book:
    """Lives for one transaction."""

    def __init__(self, connection: sqlite3.Connection, progress: Progress | None = None) -> None:
        self.sql, self.progress = connection, progress
        self.log = Log(connection)
        self.index = Index(connection, self.log)
        self.head, self.hash = self.log.head()

    def tracked(self, items: Iterable[T], doing: str, total: int | None = None) -> Iterator[T]:
        for done, item in enumerate(items):
            if self.progress and done % 100 == 99:
                self.progress(doing, done, total or self.head)
            yield item

    def append(self, records: Sequence[Sealed]) -> None:
        """Store records, and bring the tables up to date from the first place that they change."""
        self.log.append(records)
        file.set_format(self.sql, FORMAT)
        before, self.head, self.hash = self.head, records[-1].record.number, hash_in(records[-1].stored)
        self.index.add_played(played := [record for record, _ in records if type(record) is Played])
        for record, _ in records:
            if type(record) is Corrected:
                self.index.add_correction(record)
        since = self.index.first_change_after(before)
        self._project(since, lambda after: self.index.entries(self.head, after, LAST, played))

    def commit(self) -> None:
        self.sql.execute("DELETE FROM _meta")
        self.sql.execute("INSERT INTO _meta VALUES (?, 0)", (self._signature(),))
        self.sql.commit()

    def freshness(self) -> Freshness:
        """Stale tables are for another head, schema or code. Edited ones were written to by another program."""
        with suppress(sqlite3.OperationalError):
            if row := self.sql.execute("SELECT edited FROM _meta WHERE signature = ?", (self._signature(),)).fetchone():
                return "edited" if row[0] else "fresh"
        return "stale"

    def _signature(self) -> str:
        ours = (*DISPOSABLE, "stored_events")
        schema = self.sql.execute(
            f"SELECT sql FROM sqlite_master WHERE type != 'index' AND tbl_name IN {ours} ORDER BY name"
        ).fetchall()
        return sha256(f"{code_fingerprint()}{self.hash}{schema}".encode()).hexdigest()

    def rebuild(self, inspect: Inspect | None = None) -> None:
        """Throw away everything but the log, check its chain, and fold it afresh."""
        for name in ("_meta", *DISPOSABLE):
            for (kind,) in self.sql.execute("SELECT type FROM sqlite_master WHERE name = ?", (name,)).fetchall():
                self.sql.execute(f"DROP {kind} {name}")
        self.sql.execute("CREATE TABLE _meta (signature TEXT, edited INTEGER)")
        for name, columns in (index.TABLES | checkpoints.TABLES).items():
            self.sql.execute(f"CREATE TABLE {name} {columns}")
        for definition in (*index.INDEXES, *checkpoints.INDEXES):
            self.sql.execute(f"CREATE INDEX {definition}")
        tables.create(self.sql)
        corrections = [event.originator_version for event in self.log.checked() if event.topic != "played"][1:]
        checkpoints.save(self.sql, "", State(self.log.opening().rules), {})
        for number in corrections:
            (record,) = self.log.between(number, number)
            assert isinstance(record, Corrected)
            self.index.add_correction(record)
        self._project(own_place(0), self._indexing, inspect)
        self.log.guard()
        for name in DISPOSABLE:
            for change in ("INSERT", "UPDATE", "DELETE"):
                self.sql.execute(
                    f"CREATE TRIGGER _watch_{name}_{change.lower()} AFTER {change} ON {name} "
                    "BEGIN UPDATE _meta SET edited = 1 WHERE NOT edited; END"
                )

    def _indexing(self, after: str) -> Iterator[Entry]:
        """Every entry, with the corrections indexed already. The others are indexed on the way, and so read once."""
        for first in range(1, self.head + 1, PAGE):
            last = min(first + PAGE - 1, self.head)
            self.index.add_played(played := [r for r in self.log.between(first, last) if type(r) is Played])
            yield from self.index.entries(self.head, after, after := own_place(last) + LAST, played)

    def _project(self, since: str, entries: Callable[[str], Iterable[Entry]], inspect: Inspect | None = None) -> None:
        """`entries` gives those after a place, which will be that of the last checkpoint before `since`."""
        checkpoints.forget(self.sql, since)
        place, state = checkpoints.load(self.sql, since)
        dead, writer, count = state.dead, tables.Writer(self.sql, since), 0
        for count, entry in enumerate(self.tracked(entries(place), "Folding the log"), 1):
            if inspect:
                inspect(state, entry)
            try:
                (fold if entry.place < since else writer.fold)(state, entry)
            except KeyError as error:
                raise file.Damaged(f"Entry {entry.number} does not follow from the others.", entry.number) from error
            if count % checkpoints.EVERY == 0:
                checkpoints.save(self.sql, entry.place, state, dead)
                dead = state.dead
        if count % checkpoints.EVERY:
            checkpoints.save(self.sql, entry.place, state, dead)
        writer.finish(state)


@contextmanager
def writing(path: Path, progress: Progress | None) -> Iterator[Book]:
    """The book, locked against other writers. Nothing lasts unless the caller commits."""
    with file.transaction(path, write=True) as connection:
        yield _freshened(Book(connection, progress))


def head_of(path: Path) -> tuple[int, str]:
    """The last record's number and hash, and nothing else: cheap enough to ask for many times a second."""
    with file.transaction(path, write=False) as connection:
        return last_in(connection)


@contextmanager
def rehearsing(path: Path, progress: Progress | None) -> Iterator[Book]:
    """A book to write in and throw away, which works on a read-only file too."""
    with file.explained(path):
        writable = path.is_file() and file.is_writable(path)
    with (writing if writable else _copied)(path, progress) as book:
        yield book


@contextmanager
def reading(path: Path, progress: Progress | None) -> Iterator[Book]:
    """The book at one instant. Out-of-date tables are rebuilt first: in the file, or failing that in a copy."""
    for attempt in range(2):
        with file.transaction(path, write=False) as connection:
            if (book := Book(connection, progress)).freshness() == "fresh":
                yield book
                return
            if file.format_of(connection) < FORMAT:
                break
        if not attempt:
            with suppress(file.CannotWrite), writing(path, progress) as book:
                book.commit()
    with _copied(path, progress) as book:
        yield book


@contextmanager
def _copied(path: Path, progress: Progress | None) -> Iterator[Book]:
    with file.transaction(path, write=False) as connection, file.scratch_copy(connection) as copy:
        connection.rollback()
        (book := _freshened(Book(copy, progress))).commit()  # SQLite waits for ever to copy what is being written
        copy.execute("BEGIN")
        yield book


def _freshened(book: Book) -> Book:
    if book.freshness() != "fresh":
        book.rebuild()
    return book


def rebuild(path: Path, progress: Progress | None) -> int:
    with file.transaction(path, write=True) as connection:
        book = Book(connection, progress)
        book.rebuild()
        book.commit()
        return book.head


def create(path: Path, records: Iterable[Sequence[Sealed]], progress: Progress | None = None) -> None:
    """Make a campaign file from batches of records, the opening one first."""
    with file.new_file(path) as connection:
        log = Log(connection)
        log.recorder.create_table()
        newest = 1
        for batch in records:
            log.append(batch)
            newest = max([newest, *(sealed.record.format for sealed in batch)])
        file.set_format(connection, newest)
        _freshened(Book(connection, progress)).commit()
