"""Questions put to the referee in the middle of a command."""

import sys

from woundbook.campaign.deciding.dice_sources import DiceMode
from woundbook.campaign.recording.batches import Manner, NeedsAccept
from woundbook.cli import output, receipts
from woundbook.domain.errors import Refusal
from woundbook.projections.wording.lines import Line


def ask(question: str) -> str:
    output.PROGRESS.stop()
    print("\n".join(map(output.literal, question.split("\n"))), end=" ", file=sys.stderr, flush=True)
    try:
        return input()
    except (EOFError, KeyboardInterrupt, UnicodeError):
        print(file=sys.stderr)
        raise Refusal("The question was not answered, so nothing was recorded.") from None


def confirm(danger: NeedsAccept) -> bool:
    output.show([*receipts.danger_lines(danger), *(Line(text, "grave") for text in danger.warnings)], err=True)
    return ask("Record that? [y/N]").strip().casefold() in ("y", "yes")


def manner(dice: DiceMode, accept: bool = False, dry_run: bool = False) -> Manner:
    return Manner(dice=dice, accept=accept, dry_run=dry_run, ask=ask, confirm=confirm if sys.stdin.isatty() else None)
