"""The part of the API that brings in rosters, house rules and tables."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from woundbook.campaign.api.view import View
from woundbook.campaign.recording.batches import Lines, Options, record
from woundbook.campaign.storage import book
from woundbook.campaign.storage.history import History
from woundbook.domain.state import State

if TYPE_CHECKING:
    from woundbook.campaign.importers.imported import Imported


class Importing(View):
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
