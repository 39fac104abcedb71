"""Writing entries into an open book, one line at a time."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from woundbook.campaign.deciding import correcting
from woundbook.campaign.deciding.dice_sources import DiceMode, Interview, ProgramDice
from woundbook.campaign.deciding.pending import NewLine
from woundbook.campaign.language.corrections import Correction, read_correction, take_accept
from woundbook.campaign.language.lines import first_word
from woundbook.campaign.language.verbs import CORRECTIONS
from woundbook.campaign.recording import receipts
from woundbook.campaign.recording.receipts import Receipt
from woundbook.campaign.storage.book import Book
from woundbook.campaign.storage.history import History
from woundbook.campaign.storage.index import Header, own_place
from woundbook.campaign.storage.records import Corrected, Origin, Played, Sealed, hash_in, now, seal
from woundbook.domain.errors import Refusal
from woundbook.domain.rolls import Source, TypedOnly
from woundbook.projections.condition.changes import grave_harm
from woundbook.projections.history.timeline import Entry, Moment

BATCH = 2_048
NEED_A_YES = ("wait", "day", "rest", "spend", "set")


class Outcome(NamedTuple):
    """`surprises` holds the deaths and maimings that still need a yes. The receipt is only made if it is wanted."""

    receipt: Callable[[], Receipt]
    surprises: list[str]


class EntryWriter:
    def __init__(self, book: Book, dice: DiceMode, interview: Interview | None = None) -> None:
        self.book, self.state = book, History(book).state
        self.number, self.hash, self.at = book.head, book.hash, now()
        self.waiting: list[Sealed] = []
        self.program = ProgramDice(book)
        self.source: Source = TypedOnly() if dice == "typed" else self.program
        if interview:
            self.source = interview.begin(self.program)

    def write(self, text: str, origin: Origin | None = None) -> Outcome:
        """Decide one tidy line and add it to the book, or raise a Refusal and add nothing."""
        if first_word(text)[0] not in CORRECTIONS:
            return self._play(text, origin)
        correction, before = read_correction(text), self.state
        self.flush()
        receipt = (self._toggle if correction.kind in ("undo", "redo") else self._correct)(text, correction, origin)
        self.flush()
        self.program.used.clear()
        return Outcome(receipt, [] if correction.accept else grave_harm(before, self.state))

    def flush(self) -> None:
        if self.waiting:
            self.book.append(self.waiting)
            self.waiting = []

    def _add(self, record: Played | Corrected) -> None:
        self.waiting.append(seal(record, self.hash))
        self.number, self.hash = record.number, hash_in(self.waiting[-1].stored)
        if len(self.waiting) >= BATCH:
            self.flush()

    def _play(self, text: str, origin: Origin | None) -> Outcome:
        text, accepted = take_accept(text)
        number, before = self.number + 1, self.state
        steps, self.state = NewLine(number, text, str(number)).run(before, self.source)
        self._add(Played(number=number, at=self.at, clock=self.state.clock, origin=origin, step=steps[0]))
        entry = Entry(number, own_place(number), "played", text, self.at, None, None, "standing", steps)
        risky = steps[0].command.verb in NEED_A_YES and not accepted
        receipt = partial(receipts.for_entry, Moment(entry, before, self.state))
        return Outcome(receipt, grave_harm(before, self.state) if risky else [])

    def _correct(self, text: str, correction: Correction, origin: Origin | None) -> Callable[[], Receipt]:
        before, result = self.state, correcting.rewrite(History(self.book), correction, self.source)
        self.state = result.state
        self._add(
            Corrected(
                number=self.number + 1, at=self.at, clock=self.state.clock, origin=origin, kind=correction.kind,
                text=text, target=correction.target, why=correction.why, patch=tuple(result.patch),
            )
        )  # fmt: skip
        receipt = receipts.for_correction(self.number, text, correction, before, result)
        return lambda: receipt

    def _toggle(self, text: str, correction: Correction, origin: Origin | None) -> Callable[[], Receipt]:
        before, target = self.state, self._to_undo() if correction.kind == "undo" else self._to_redo()
        record = Corrected(
            number=self.number + 1, at=self.at, clock=before.clock, origin=origin, kind=correction.kind,
            text=text, target=target.number, why=correction.why,
        )  # fmt: skip
        self._add(record)
        self.flush()
        self.state = History(self.book).state
        return partial(receipts.for_toggle, record, target.text, before, self.state)

    def _latest(self, where: str) -> Header | None:
        return next(iter(self.book.index.headers(self.number, where, "number DESC", 1)), None)

    def _to_undo(self) -> Header:
        if target := self._latest("kind NOT IN ('undo', 'redo') AND stands"):
            return target
        raise Refusal("There is nothing to undo: no entry is standing.")

    def _to_redo(self) -> Header:
        """The entry undone last, of those undone since anything else was recorded."""
        other = self._latest("kind NOT IN ('undo', 'redo')")
        undos = self.book.index.headers(self.number, "number > :n AND kind = 'undo'", n=other.number if other else 0)
        for undo in reversed(undos):
            if target := self._latest(f"number = {undo.target} AND NOT stands"):
                return target
        raise Refusal("There is nothing to redo. `redo` puts back what `undo` took, until another entry is made.")
