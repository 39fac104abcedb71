"""A report as plain text."""

from woundbook.projections.report.content import Content
from woundbook.projections.report.writing.outline import dateline, heading, outline
from woundbook.projections.wording.lines import Line, layout

WIDTH = 80


def as_lines(report: Content) -> list[Line]:
    lines = [Line(heading(report), "heading"), Line(dateline(report))]
    for title, items in outline(report).items():
        lines += [Line(""), Line(title, "heading")]
        for item in items:
            lines.append(Line(f"{item.lead}: {item.text}" if item.lead else item.text, item.tone, "- "))
            lines += [Line(detail, "plain", "    ") for detail in item.details]
    return [*lines, Line(""), Line(f"Seal: {report.seal}", "aside")]


def as_text(report: Content) -> str:
    return "".join(f"{margin}{text}\n" for line in as_lines(report) for margin, text in layout(line, WIDTH))
