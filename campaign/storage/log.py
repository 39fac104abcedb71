"""The append-only log: an `eventsourcing` application with one stream, whose versions are the entry numbers."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any, cast

from eventsourcing.application import Application
from eventsourcing.persistence import ApplicationRecorder, Mapper, StoredEvent
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteCursor, SQLiteDatastore
from eventsourcing.utils import Environment, EnvType

from woundbook.campaign.storage.file import Damaged
from woundbook.campaign.storage.mapper import RecordMapper
from woundbook.campaign.storage.records import (
    STREAM,
    Opened,
    Record,
    Sealed,
    body_in,
    chained,
    hash_in,
)

PAGE = 64

_GUARDS = {
    "log_no_update": "BEFORE UPDATE ON stored_events",
    "log_no_delete": "BEFORE DELETE ON stored_events",
    "log_next_only": f"""BEFORE INSERT ON stored_events WHEN NEW.originator_id IS NOT '{STREAM}'
        OR NEW.originator_version IS NOT (
            SELECT coalesce(max(originator_version) + 1, 0) FROM stored_events WHERE originator_id = '{STREAM}'
        ) OR EXISTS (SELECT 1 FROM stored_events WHERE rowid = NEW.rowid)""",
}


class _OpenTransaction(SQLiteDatastore):
    """Lends the recorder our transaction, so that an entry and the tables that follow from it commit together."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        super().__init__(":memory:", originator_id_type="text")  # the pool that this makes is never drawn on
        self.connection = connection

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[SQLiteCursor]:
        with closing(self.connection.cursor()) as cursor:
            cursor.row_factory = cast(Any, sqlite3.Row)
            yield SQLiteCursor(cursor)


class Log(Application[str]):
    recorder: SQLiteApplicationRecorder

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        super().__init__()

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        """Empty, so that PERSISTENCE_MODULE and its kin in the user's shell change nothing."""
        return Environment(name, {})

    def construct_mapper(self) -> Mapper[str]:
        return RecordMapper()

    def construct_recorder(self) -> ApplicationRecorder:
        return SQLiteApplicationRecorder(_OpenTransaction(self.connection))

    def guard(self) -> None:
        """Make the triggers that let nothing but the next record in, and nothing out."""
        for name, when in _GUARDS.items():
            self.connection.execute(
                f"CREATE TRIGGER IF NOT EXISTS {name} {when} BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END"
            )

    def append(self, records: Sequence[Sealed]) -> None:
        self.events.put(cast(Any, records))

    def cut_back_to(self, number: int) -> None:
        """For a private copy, which is to be as the campaign was a moment ago."""
        self.connection.execute("DROP TRIGGER log_no_delete")
        query = "DELETE FROM stored_events WHERE originator_id = ? AND originator_version > ?"
        self.connection.execute(query, (STREAM, number))
        self.guard()

    def between(self, first: int, last: int) -> list[Record]:
        found = [sealed.record for sealed in cast(Iterator[Sealed], self.events.get(STREAM, gt=first - 1, lte=last))]
        if len(found) != last - first + 1:
            raise Damaged(f"An entry from {first} to {last} is missing.", first)
        return found

    def opening(self) -> Opened:
        return cast(Opened, self.between(0, 0)[0])

    def head(self) -> tuple[int, str]:
        return last_in(self.connection)

    def hash_of(self, number: int) -> str | None:
        found = self.recorder.select_events(STREAM, gt=number - 1, lte=number)
        return hash_in(_bytes_of(found[0])) if found else None

    def stored(self) -> Iterator[StoredEvent]:
        after = -1
        while True:
            page = self.recorder.select_events(STREAM, gt=after, limit=PAGE)
            if not page:
                return
            yield from page
            after = page[-1].originator_version

    def checked(self) -> Iterator[StoredEvent]:
        """Every stored record in order, each checked against the hash chain."""
        previous = ""
        for number, event in enumerate(self.stored()):
            if event.originator_version != number:
                raise Damaged(f"Entry {number} has been removed from the log.", number)
            if event.state != chained(body_in(_bytes_of(event)), previous):
                raise Damaged(f"Entry {number} has been altered or moved: its hash does not match.", number)
            yield event
            previous = hash_in(event.state)


def last_in(connection: sqlite3.Connection) -> tuple[int, str]:
    """The last record's number and hash. Only the start of it is fetched, since a correction can be large."""
    query = """SELECT originator_version, CAST(substr(state, 1, 80) AS BLOB) FROM stored_events
        WHERE originator_id = ? ORDER BY originator_version DESC LIMIT 1"""
    last = connection.execute(query, (STREAM,)).fetchone()
    if last is None:
        raise Damaged("The log is empty: even its opening record is gone.", 0)
    number, start = last
    return number, hash_in(start or b"")


def _bytes_of(event: StoredEvent) -> bytes:
    """Woundbook stores bytes; an edit made in SQL can leave text or NULL."""
    return event.state if isinstance(event.state, bytes) else b""
