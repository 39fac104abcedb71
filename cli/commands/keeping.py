"""Between sessions: reports, queries, exports and checks."""

from pathlib import Path
from typing import Annotated, Literal, TypeVar

from typer import Argument, BadParameter, Option

from woundbook.campaign.storage.file import FileProblem
from woundbook.campaign.view import ExportFormat, View
from woundbook.cli import output
from woundbook.cli.options import Json, Output, Which, opened, reads
from woundbook.projections.lines import counted

ReportFormat = Literal["text", "md", "html"]
F = TypeVar("F")
_REPORTS: dict[str, ReportFormat] = {".txt": "text", ".md": "md", ".markdown": "md", ".html": "html", ".htm": "html"}
_EXPORTS: dict[str, ExportFormat] = {
    ".jsonl": "jsonl",
    ".txt": "notes",
    ".md": "notes",
    ".notes": "notes",
    ".csv": "csv",
}


def _format_for(path: Path | None, formats: dict[str, F], default: F) -> F:
    if path is None or not path.suffix:
        return default
    if path.suffix.lower() not in formats:
        raise BadParameter(
            f"{path.suffix} names no format. Use {', '.join(formats)}, or add --format.", param_hint="-o"
        )
    return formats[path.suffix.lower()]


@reads
def report_command(
    view: View,
    session: Annotated[int | None, Option(metavar="N", help="This session, in place of the last.")] = None,
    everything: Annotated[bool, Option("--all", help="The whole campaign, with its tallies.")] = False,
    referee: Annotated[bool, Option("--referee", help="Include the secrets. Do not send this one.")] = False,
    format: Annotated[ReportFormat | None, Option(help="By default, what -o ends in, or text.")] = None,
    path: Output = None,
    as_json: Json = False,
) -> None:
    """Write the last session's report, safe to send to the players."""
    for first, second, clash in (
        ("--referee", "--players", referee and view.players),
        ("--all", "--session", everything and session is not None),
        ("--json", "--format or -o", as_json and (format or path)),
    ):
        if clash:
            raise BadParameter(f"it cannot go with {second}. Give one.", param_hint=first)
    format = format or _format_for(path, _REPORTS, "text")
    report = view.report(session, everything=everything, referee=referee)
    if format == "text" and path is None:
        output.answer(report, as_json)
    else:
        output.deliver([{"text": report.text, "md": report.markdown, "html": report.html}[format]().encode()], path)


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
    format = format or _format_for(path, _EXPORTS, "jsonl")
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
