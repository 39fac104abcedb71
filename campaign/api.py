"""The Python API, which the command line uses too."""

import secrets
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Self, Unpack

from woundbook import data
from woundbook.campaign import files
from woundbook.campaign.files import Name
from woundbook.campaign.history import History, Point
from woundbook.campaign.recording import Lines, Manner, Options, Recorded, lines_of, record
from woundbook.campaign.storage import book, records
from woundbook.campaign.storage.book import Progress
from woundbook.campaign.view import View
from woundbook.domain.errors import Misread
from woundbook.domain.state import State

if TYPE_CHECKING:
    from woundbook.campaign.importers.imported import Imported

SEED_BITS = 53


class Campaign(View):
    """A campaign file. Reading it gives the referee's view of the present; `at` gives any other."""

    @classmethod
    def create(cls, name: Name, *, seed: int | None = None, progress: Progress | None = None) -> Self:
        path, seed = files.with_suffix(name), secrets.randbits(SEED_BITS) if seed is None else seed
        if abs(seed) >= 2**63:
            raise Misread("That seed is too long. Use at most 18 digits.")
        opened = records.Opened(
            number=0, at=records.now(), name=_plain(path.stem), seed=seed, rules=data.default_rules()
        )
        book.create(path, [[records.seal(opened, "")]])
        return cls(path.absolute(), progress)

    @classmethod
    def restore(cls, name: Name, export: Name, *, progress: Progress | None = None) -> Self:
        """Make a campaign from a JSON Lines export, with the same history and seal."""
        from woundbook.campaign.restoring import batches_in

        path = files.with_suffix(name)
        book.create(path, batches_in(Path(export)), progress)
        return cls(path.absolute(), progress)

    @classmethod
    def open(cls, name: Name | None = None, *, progress: Progress | None = None) -> Self:
        """With no name: WOUNDBOOK_CAMPAIGN, or else the only campaign in the current folder."""
        return cls(files.locate(name).absolute(), progress)

    def at(self, point: Point = None, *, as_written: bool = False, players: bool = False) -> View:
        return View(self.path, self.progress, point, as_written, players)

    def enter(self, line: str, **manner: Unpack[Manner]) -> Recorded:
        """Record one entry or correction."""
        return record(self.path, lambda book: [(1, line)], Options(**manner), self.progress)

    def record(self, notes: str, *, label: str = "notes", **manner: Unpack[Manner]) -> Recorded:
        """Record lines of notes, all or none. `label` names them in faults."""
        lines = lines_of(notes)
        return record(self.path, lambda book: lines, Options(label=label, **manner), self.progress)

    def record_file(
        self, name: Name, *, encoding: str | None = None, again: bool = False, **manner: Unpack[Manner]
    ) -> Recorded:
        """Record the lines of a notes file that are not in the book already."""
        lines = lines_of(files.read_text(name, encoding))
        options = Options(label=str(name), file=_plain(Path(name).name), again=again, **manner)
        return record(self.path, lambda book: lines, options, self.progress)

    def import_roster(self, text: str, *, label: str = "roster", dry_run: bool = False) -> "Imported":
        """Add the characters in a CSV or TSV roster, or in pasted stat lines."""
        from woundbook.campaign.importers.roster import roster_lines

        return self._import(lambda state: roster_lines(text, label, state), label, dry_run)

    def load_rules(self, text: str, *, label: str = "rules", dry_run: bool = False) -> "Imported":
        """Record what a house-rules file changes."""
        from woundbook.campaign.importers.house_rules import rules_lines

        return self._import(lambda state: rules_lines(text, label, state), label, dry_run)

    def load_table(
        self, table: str, text: str, *, label: str = "table", reverse: bool = False, dry_run: bool = False
    ) -> "Imported":
        """Replace the head, torso, arm or leg wound table with one from CSV or Foundry VTT."""
        from woundbook.campaign.importers.wound_table import table_lines

        return self._import(lambda state: table_lines(table, text, label, reverse, state), label, dry_run)

    def _import(self, convert: Callable[[State], tuple[Lines, list[str]]], label: str, dry_run: bool) -> "Imported":
        from woundbook.campaign.importers.imported import Imported

        remarks: list[str] = []

        def lines(open_book: book.Book) -> Lines:
            found, remarks[:] = convert(History(open_book).state)
            return found

        return Imported(record(self.path, lines, Options(label=label, dry_run=dry_run), self.progress), remarks)

    def rebuild(self) -> int:
        """Fold every table afresh from the log. Returns the number of entries."""
        return book.rebuild(self.path, self.progress)


def _plain(file_name: str) -> str:
    """A file's name as it can be stored: the same on every system, and valid text."""
    return unicodedata.normalize("NFC", file_name.encode(errors="replace").decode())
