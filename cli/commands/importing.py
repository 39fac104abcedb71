"""Bringing in a roster."""

from typing import Annotated

from typer import Argument

from woundbook.campaign.importers.imported import Imported
from woundbook.cli import output, receipts
from woundbook.cli.options import DryRun, Encoding, Which, opened, text_of
from woundbook.projections.wording.lines import Line

File = Annotated[str, Argument(metavar="FILE", help="The file, or - for standard input.")]


def show_imported(imported: Imported) -> None:
    output.show(Line(remark) for remark in imported.remarks)
    receipts.show_recorded(imported.recorded, summary=True)


def import_command(file: File, encoding: Encoding = None, dry_run: DryRun = False, campaign: Which = None) -> None:
    """Add characters from a CSV or TSV roster, or from stat lines."""
    text, label = text_of(file, encoding)
    show_imported(opened(campaign).import_roster(text, label=label, dry_run=dry_run))
