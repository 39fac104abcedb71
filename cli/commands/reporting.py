"""The report for the players."""

from typing import Annotated, Literal

from typer import BadParameter, Option

from woundbook.campaign.api.view import View
from woundbook.cli import output
from woundbook.cli.options import Json, Output, format_for, reads

ReportFormat = Literal["text", "md", "html"]
_REPORTS: dict[str, ReportFormat] = {".txt": "text", ".md": "md", ".markdown": "md", ".html": "html", ".htm": "html"}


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
    format = format or format_for(path, _REPORTS, "text")
    report = view.report(session, everything=everything, referee=referee)
    if format == "text" and path is None:
        output.answer(report, as_json)
    else:
        output.deliver([{"text": report.text, "md": report.markdown, "html": report.html}[format]().encode()], path)
