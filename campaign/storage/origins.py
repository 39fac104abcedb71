"""What the book holds of a notes file, and what has been done to those entries since."""

import unicodedata
from typing import NamedTuple

from woundbook.campaign.storage.book import Book
from woundbook.campaign.storage.places import own_place, past_inserts


class FromFile(NamedTuple):
    """A record made from one of a file's lines. `evening` is the number of the first record of its evening."""

    number: int
    evening: int
    kind: str
    verb: str | None
    text: str
    target: int | None


class Mending(NamedTuple):
    """A standing amend or insert that was not itself a line of the file."""

    number: int
    kind: str
    target: int
    place: str
    lines: tuple[str, ...]


def recorded_from(book: Book, file: str) -> list[FromFile]:
    """In order, without those that were undone from outside the file. Capitals in its name make no difference."""
    known = book.sql.execute("SELECT DISTINCT file FROM _records WHERE file IS NOT NULL").fetchall()
    names = [name for (name,) in known if _folded(name) == _folded(file)]
    query = f"""SELECT number, first, evening, kind, verb, text, target FROM _records
        WHERE file IN ({", ".join("?" * len(names))}) ORDER BY number"""
    records, latest = [], 0
    for number, first, evening, *rest in book.sql.execute(query, names):
        if first:
            latest = number
        records.append(FromFile(number, evening or latest, *rest))
    return _without_the_undone(book, records)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name.casefold())


def _without_the_undone(book: Book, records: list[FromFile]) -> list[FromFile]:
    """An undo reaches back past whatever the file had itself undone, so that goes too, with the file's own undo."""
    own = {record.number for record in records}
    query = "SELECT undone_by, record FROM _undone WHERE redone_by IS NULL ORDER BY undone_by"
    undos = [(undo, target) for undo, target in book.sql.execute(query) if undo not in own]
    gone, reach = set(), book.head + 1
    for record in reversed(records):
        while undos and undos[-1][0] > record.number:
            reach = min(reach, undos.pop()[1])
        if record.number >= reach and record.kind not in ("undo", "redo"):
            gone.add(record.number)
    kept = []
    for record in records:
        toggles_what_is_gone = record.kind in ("undo", "redo") and record.target in gone
        if record.number not in gone and not toggles_what_is_gone:
            kept.append(record)
    return kept


def mendings(book: Book, own: set[int]) -> list[Mending]:
    """In the order of their places, which for the inserts is the order of play."""
    where = "kind != 'played' AND kind IN ('amend', 'insert') AND stands"
    return [
        Mending(header.number, header.kind, header.target or 0, header.place, book.index.lines_of(header.number))
        for header in book.index.headers(book.head, where, "place")
        if header.number not in own
    ]


def voided(book: Book) -> set[int]:
    """The entries that a standing correction has voided or dropped."""
    query = """SELECT entry.number FROM _revisions revision
        JOIN _records entry ON entry.place = revision.place JOIN _records made ON made.number = revision.record
        WHERE made.standing AND length(revision.steps) = length('[]')"""
    return {number for (number,) in book.sql.execute(query)}


def entry_before(book: Book, number: int) -> int:
    """What to insert after, so as to come just before a record."""
    query = "SELECT max(number) FROM _records WHERE number < ? AND kind != 'insert'"
    return book.sql.execute(query, (number,)).fetchone()[0] or 0


def span_of(book: Book, records: list[FromFile]) -> tuple[str, str]:
    """The places between which an insert falls among these records, or next to them."""
    return own_place(entry_before(book, records[0].number)), past_inserts(own_place(records[-1].number))
