"""What the terminal says of entries that were recorded, or nearly."""

from collections.abc import Iterable, Iterator

from woundbook.campaign.recording.batches import NeedsAccept, Recorded
from woundbook.campaign.recording.receipts import Receipt
from woundbook.cli.output import show
from woundbook.projections.wording.lines import Line, counted, indented


def danger_lines(danger: NeedsAccept) -> list[Line]:
    return [Line("Not recorded yet. This is what would happen:", "bad"), *receipt_lines(danger.receipts)]


def receipt_lines(receipts: Iterable[Receipt]) -> Iterator[Line]:
    for receipt in receipts:
        label = f"{receipt.entry:>3}  "
        yield Line("rules {...}" if receipt.text.startswith("rules {") else receipt.text, "heading", label)
        yield from indented(receipt.lines, len(label))


def show_recorded(recorded: Recorded, *, summary: bool = False) -> None:
    untold = recorded.count - len(recorded.receipts)
    lines = [Line(f"The first {untold:,} entries are not shown; `replay` tells them.", "aside")] * bool(untold)
    lines += [*receipt_lines(recorded.receipts), *(recorded.menu.lines() if recorded.menu else ())]
    count = counted(recorded.count, "entry", "entries")
    before = f" {counted(recorded.skipped, 'line')} had been recorded already." * bool(recorded.skipped)
    if recorded.rewritten and recorded.count:
        advice = "If you meant to correct them, `undo` these and use `amend`."
        lines.append(Line(f"This file's earlier lines are mostly gone, so it is taken as new. {advice}", "bad"))
    if not recorded.count:
        lines.append(Line(f"Nothing new to record.{before}"))
    elif recorded.dry_run:
        lines.append(Line(f"Dry run: {count} would be recorded, but nothing was.{before}", "bad"))
    elif summary:
        lines.append(Line(f"Recorded {count}.{before}", "good"))
    show(lines)
