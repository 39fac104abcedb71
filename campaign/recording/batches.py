"""Recording a batch of lines: all of them or none, with every fault reported at once."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

from woundbook.campaign.deciding.dice_sources import Ask, DiceMode, Interview
from woundbook.campaign.language.corrections import read_correction
from woundbook.campaign.language.lines import first_word, numbered, tidy
from woundbook.campaign.language.verbs import CORRECTIONS
from woundbook.campaign.recording import repeats
from woundbook.campaign.recording.entry_writer import EntryWriter
from woundbook.campaign.recording.faults import Faults
from woundbook.campaign.recording.receipts import Receipt
from woundbook.campaign.storage.book import Book, Progress, rehearsing, writing
from woundbook.campaign.storage.file import FileProblem
from woundbook.campaign.storage.records import Origin
from woundbook.domain import limits
from woundbook.domain.errors import Misread, Refusal
from woundbook.projections.reference.menu import Menu, menu_for

MOST_RECEIPTS = 500


@dataclass(frozen=True)
class Recorded:
    """`receipts` holds the last 500 at most. `skipped` counts the lines of a file that were recorded before.

    `rewritten` says that a file's name was known, but that its lines were taken as a new evening's.
    """

    count: int
    skipped: int
    receipts: list[Receipt]
    menu: Menu | None
    dry_run: bool
    rewritten: bool


class NeedsAccept(Refusal):
    """Recording would kill or maim a party member. `receipts` shows how."""

    def __init__(self, warnings: list[str], receipts: list[Receipt]) -> None:
        super().__init__("\n".join([*warnings, "Nothing was recorded. If that is what happens, add --accept."]))
        self.warnings, self.receipts = warnings, receipts


Confirm = Callable[[NeedsAccept], bool]
Lines = Sequence[tuple[int, str]]


class Manner(TypedDict, total=False):
    """How to record. `ask` serves dice="ask". `confirm` is given the chance to say yes to a death or a maiming."""

    dice: DiceMode
    accept: bool
    dry_run: bool
    ask: Ask | None
    confirm: Confirm | None


@dataclass(frozen=True)
class Options:
    """`label` names the text in faults. `file` is the name by which it is known, so as not to be recorded twice."""

    dice: DiceMode = "auto"
    accept: bool = False
    dry_run: bool = False
    label: str | None = None
    file: str | None = None
    again: bool = False
    ask: Ask | None = None
    confirm: Confirm | None = None


def lines_of(text: str) -> Lines:
    if len(text) > limits.FILE_BYTES:
        raise Misread(f"These notes are over the limit of {limits.FILE_BYTES:,} characters. Split them up.")
    return list(numbered(text))


def record(path: Path, lines: Callable[[Book], Lines], options: Options, progress: Progress | None) -> Recorded:
    """Any question is put with the file unlocked, and the lines are then decided again on the true state."""
    if options.dice not in ("auto", "typed", "ask") or (options.dice == "ask" and options.ask is None):
        raise Misread('dice is "auto", "typed", or "ask" together with a function to ask.')
    interview = Interview(options.ask) if options.dice == "ask" and options.ask else None
    agreed: list[str] = []
    while True:
        with (rehearsing if options.dry_run else writing)(path, progress) as book:
            recorded, danger = _attempt(book, lines(book), options, interview)
            unanswered = interview is not None and interview.unanswered is not None
            if not unanswered and (danger is None or danger.warnings == agreed):
                if not options.dry_run:
                    book.commit()
                return recorded
        if interview and unanswered:
            interview.ask_next()
        elif danger and options.confirm is None:
            raise danger
        elif danger and options.confirm and options.confirm(danger):
            agreed = danger.warnings
        else:
            raise Refusal("Nothing was recorded.")


def _attempt(
    book: Book, raw: Lines, options: Options, interview: Interview | None
) -> tuple[Recorded, NeedsAccept | None]:
    faults, lines = Faults(options.label), list[tuple[int, str]]()
    for place, line in raw:
        try:
            if text := tidy(line):
                lines.append((place, text))
        except Misread as fault:
            faults.add(place, line[:200], fault)
    known: int | None = 0
    if options.file and not options.again:
        known = repeats.already_recorded(book, options.file, options.label or options.file, lines)
    skipped = known or 0
    writer, told = EntryWriter(book, options.dice, interview), deque[Callable[[], Receipt]](maxlen=MOST_RECEIPTS)
    warnings, dangers = list[str](), list[Receipt]()
    origin = Origin(file=options.file, first=not skipped) if options.file else None
    for place, text in book.tracked(lines[skipped:], "Recording", len(lines) - skipped):
        try:
            if faults.found and first_word(text)[0] in CORRECTIONS:
                read_correction(text)  # its entry numbers mean nothing once a line before it has failed
                faults.add(place, text, None)
                continue
            receipt, surprises = writer.write(text, origin)
        except FileProblem:
            raise
        except Refusal as fault:
            if isinstance(fault, Misread) or not (interview and interview.unanswered):
                faults.add(place, text, fault)
            if faults.too_many:
                break
            continue
        told.append(receipt)
        if origin and origin.first:
            origin = Origin(file=origin.file)
        if surprises and not (options.accept or options.dry_run or options.dice == "typed"):
            warnings.append(f"{faults.where(place)}{' '.join(surprises)}")
            dangers.append(receipt())
    faults.raise_any()
    writer.flush()
    menu = menu_for(writer.state) if told else None
    receipts = [receipt() for receipt in told]
    recorded = Recorded(len(lines) - skipped, skipped, receipts, menu, options.dry_run, rewritten=known is None)
    return recorded, NeedsAccept(warnings, dangers) if warnings else None
