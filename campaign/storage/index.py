"""A disposable index of the log, from which the timeline is read as it stood after any record.

An entry's *place* orders it in the timeline and never changes: its number, or for an insert, the place of the entry
that it follows plus its own number. Places are text, so that "00000006" < "00000006.00000009" < "00000007".
"""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from woundbook.campaign.storage.log import PAGE, Log
from woundbook.campaign.storage.records import Corrected, Played
from woundbook.domain.events import Rolled
from woundbook.domain.steps import Step
from woundbook.projections.history.timeline import Entry, Status

TABLES = {
    "_records": """(number INTEGER PRIMARY KEY, place TEXT UNIQUE, kind TEXT, text TEXT, at TEXT, target INTEGER,
        why TEXT, clock INTEGER, file TEXT, first INTEGER, request TEXT, lines TEXT, verb TEXT)""",
    "_revisions": "(place TEXT, record INTEGER, steps BLOB, PRIMARY KEY (place, record))",
    "_undone": "(record INTEGER, undone_by INTEGER, redone_by INTEGER, PRIMARY KEY (record, undone_by))",
    "_draws": "(key TEXT, name TEXT, k INTEGER, record INTEGER, PRIMARY KEY (key, name, k, record)) WITHOUT ROWID",
}
INDEXES = (
    "_records_corrections ON _records (number) WHERE kind != 'played'",
    "_records_files ON _records (file, first, number) WHERE file IS NOT NULL",
    "_records_requests ON _records (request) WHERE request IS NOT NULL",
    "_records_ties ON _records (number) WHERE instr(text, '#')",
    "_revisions_records ON _revisions (record)",
)
LAST = "~"
"""A place after every entry. The empty string is one before them all."""


def _stands(record: str) -> str:
    """SQL for: the record was not undone, as the book stood after record :written."""
    return f"""NOT EXISTS (SELECT 1 FROM _undone u WHERE u.record = {record} AND u.undone_by <= :written
        AND (u.redone_by IS NULL OR u.redone_by > :written))"""


class Header(NamedTuple):
    """A record without its events."""

    number: int
    place: str
    kind: str
    text: str
    at: str
    target: int | None
    why: str | None
    stands: bool


_HEADERS = f"SELECT number, place, kind, text, at, target, why, {_stands('number')} AS stands FROM _records"


@cache
def _steps() -> TypeAdapter[tuple[Step, ...]]:
    return TypeAdapter(tuple[Step, ...])


def own_place(number: int) -> str:
    return f"{number:08}"


def _origin(record: Played | Corrected) -> tuple[str | None, int]:
    return (record.origin.file, int(record.origin.first)) if record.origin else (None, 0)


class Index:
    def __init__(self, connection: sqlite3.Connection, log: Log) -> None:
        self.sql, self.log = connection, log

    def add_played(self, records: Sequence[Played]) -> None:
        rows = []
        for record in records:
            number, step = record.number, record.step
            rows.append(
                (
                    number,
                    own_place(number),
                    record.text,
                    record.at,
                    record.clock,
                    *_origin(record),
                    record.request,
                    step.command.verb,
                )
            )
            self._add_draws(number, record.steps)
        self.sql.executemany("INSERT INTO _records VALUES (?,?,'played',?,?,NULL,NULL,?,?,?,?,NULL,?)", rows)

    def add_correction(self, record: Corrected) -> None:
        number, target, place = record.number, record.target, own_place(record.number)
        if record.kind == "insert":
            place = f"{self.place_of(target)}.{place}"
        lines = json.dumps(record.lines)
        row = (number, place, record.kind, record.text, record.at, target, record.why, record.clock, *_origin(record))
        self.sql.execute("INSERT INTO _records VALUES (?,?,?,?,?,?,?,?,?,?,?,?,NULL)", (*row, record.request, lines))
        if record.kind == "undo":
            self.sql.execute("INSERT INTO _undone VALUES (?, ?, NULL)", (target, number))
        elif record.kind == "redo":
            query = "UPDATE _undone SET redone_by = ? WHERE record = ? AND redone_by IS NULL"
            self.sql.execute(query, (number, target))
        for revision in record.patch:
            steps = _steps().dump_json(revision.steps, exclude_none=True)
            self.sql.execute("INSERT INTO _revisions VALUES (?,?,?)", (self.place_of(revision.entry), number, steps))
            self._add_draws(number, revision.steps)

    def _add_draws(self, number: int, steps: Iterable[Step]) -> None:
        for step in steps:
            for event in step.events:
                if type(event) is Rolled and (draw := event.draw):
                    row = (draw.key, event.name, draw.k, number)
                    self.sql.execute("INSERT OR IGNORE INTO _draws VALUES (?,?,?,?)", row)

    def place_of(self, number: int) -> str:
        row = self.sql.execute("SELECT place FROM _records WHERE number = ?", (number,)).fetchone()
        return str(row[0]) if row else own_place(number)

    def lines_of(self, number: int) -> tuple[str, ...]:
        """The lines that an amend or an insert put into the book. Any other record has none."""
        (lines,) = self.sql.execute("SELECT lines FROM _records WHERE number = ?", (number,)).fetchone()
        return tuple(json.loads(lines or "[]"))

    def recorded_by(self, request: str) -> list[int]:
        """The numbers of the records that carry a request's key, in order."""
        rows = self.sql.execute("SELECT number FROM _records WHERE request = ? ORDER BY number", (request,))
        return [number for (number,) in rows]

    def first_change_after(self, written: int) -> str:
        """The earliest place that any later record touches. Before it, the book reads now as it did then."""
        (place,) = self.sql.execute(
            """WITH toggled AS (SELECT target FROM _records WHERE number > :written AND kind IN ('undo', 'redo'))
            SELECT min(place) FROM (
                SELECT +place AS place FROM _records WHERE number > :written
                UNION ALL SELECT +place FROM _records WHERE number IN toggled
                UNION ALL SELECT +place FROM _revisions WHERE record > :written
                UNION ALL SELECT +place FROM _revisions WHERE record IN toggled
            )""",
            {"written": written},
        ).fetchone()
        return place or LAST

    def last_draw(self, key: str, name: str, written: int) -> int:
        """The highest k that a standing record has used for one character's rolls of one name."""
        query = f"SELECT k FROM _draws d WHERE key = :key AND name = :name AND {_stands('d.record')} ORDER BY k DESC"
        row = self.sql.execute(f"{query} LIMIT 1", {"key": key, "name": name, "written": written}).fetchone()
        return int(row[0]) if row else 0

    def headers(self, written: int, where: str, order: str = "number", limit: int = -1, **values: Any) -> list[Header]:
        """The records up to `written` that meet an SQL condition."""
        query = f"{_HEADERS} WHERE +number <= :written AND {where} ORDER BY {order} LIMIT {limit}"
        return list(map(Header._make, self.sql.execute(query, values | {"written": written})))

    def entries(self, written: int, after: str, last: str, at_hand: Sequence[Played] = ()) -> Iterator[Entry]:
        """The entries past one place and up to another, each in its latest version that stood after `written`.

        The records `at_hand` need not be read again.
        """
        size, known = PAGE if at_hand else PAGE // 8, {record.number: record.steps for record in at_hand}
        while page := self.headers(written, "place > :after AND place <= :last", "place", size, after=after, last=last):
            revised = {
                place: steps
                for place, steps, _ in self.sql.execute(
                    f"""SELECT place, steps, max(record) FROM _revisions r WHERE place > :after AND place <= :last
                    AND +record <= :written AND {_stands("r.record")} GROUP BY place""",
                    {"after": after, "last": page[-1].place, "written": written},
                )
            }
            unread = [h.number for h in page if h.kind == "played" and h.number not in known and h.place not in revised]
            originals = self._originals(unread)
            for number, place, kind, text, at, target, why, stands in page:
                status: Status = "standing" if stands else "undone"
                steps: tuple[Step, ...] = ()
                if stands and place in revised:
                    steps = _steps().validate_json(revised[place])
                    status = "standing" if steps else "voided"
                elif stands:
                    steps = known.get(number) or originals.get(number, ())
                yield Entry(number, place, kind, text, at, target, why, status, steps)
            if len(page) < size:
                return
            after, size = page[-1].place, min(2 * size, PAGE)

    def _originals(self, numbers: list[int]) -> dict[int, tuple[Step, ...]]:
        """Fetched in unbroken runs, so that a large correction lying between them is never read."""
        found: dict[int, tuple[Step, ...]] = {}
        start = 0
        for end, number in enumerate(numbers, 1):
            if end == len(numbers) or numbers[end] != number + 1:
                run = self.log.between(numbers[start], number)
                found |= {record.number: record.steps for record in run if type(record) is Played}
                start = end
        return found
