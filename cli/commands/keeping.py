"""Between sessions: queries, exports and checks."""

from typing import Annotated

from typer import Argument, BadParameter, Option

from woundbook.campaign.api.view import ExportFormat, View
from woundbook.campaign.storage.file import FileProblem
from woundbook.cli import output
from woundbook.cli.options import Json, Output, Which, format_for, opened, reads
from woundbook.projections.wording.lines import counted

_EXPORTS: dict[str, ExportFormat] = {
    ".jsonl": "jsonl",
    ".txt": "notes",
    ".md": "notes",
    ".notes": "notes",
    ".csv": "csv",
}


@reads
def sql_command(
    view: View,
    query: Annotated[list[str], Argument(metavar="QUERY", help="One SELECT; docs/data.md lists the tables.")],
    as_json: Json = False,
    as_csv: Annotated[bool, Option("--csv", help="Answer in CSV.")] = False,
) -> None:
    """Run a read-only query on the campaign's tables."""
    if as_json and as_csv:
        raise BadParameter("it cannot go with --csv. Give one.", param_hint="--json")
    answer = view.sql(" ".join(query))
    if as_csv:
        output.deliver(answer.csv(), None)
    elif as_json:
        output.show_json(answer.records())
    else:
        output.show(answer.lines())


@reads
def export_command(
    view: View,
    format: Annotated[ExportFormat | None, Option(help="By default, what -o ends in, or jsonl.")] = None,
    path: Output = None,
) -> None:
    """Write the history as JSON Lines (lossless), notes or CSV."""
    format = format or format_for(path, _EXPORTS, "jsonl")
    output.deliver(view.export(format), path, for_spreadsheet=format == "csv")


@reads
def verify_command(
    view: View,
    seal: Annotated[str | None, Option("--seal", metavar="SEAL", help="Check a seal that someone kept.")] = None,
    as_json: Json = False,
) -> None:
    """Check that nothing was altered, and print the seal."""
    try:
        output.answer(view.verify(seal), as_json)
    except FileProblem as problem:
        if as_json:
            output.show_json({"ok": False, "entry": getattr(problem, "entry", None), "problem": str(problem)})
        raise


def rebuild_command(campaign: Which = None) -> None:
    """Fold every table afresh from the log."""
    output.say(f"Rebuilt the tables from {counted(opened(campaign).rebuild(), 'entry', 'entries')}.")
