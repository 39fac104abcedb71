"""The part of the API that records lines."""

from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from woundbook.campaign.api.view import View
from woundbook.campaign.exchange import files
from woundbook.campaign.exchange.files import Name
from woundbook.campaign.recording.batches import Manner, Options, Recorded, lines_of, record

if TYPE_CHECKING:
    pass


class Entering(View):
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
        options = Options(label=str(name), file=files.storable_name(Path(name).name), again=again, **manner)
        return record(self.path, lambda book: lines, options, self.progress)
