"""Prose on its way to a terminal or a page. It is always plain text: a renderer never reads markup in it."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

Tone = Literal["plain", "heading", "aside", "roll", "good", "bad", "grave", "struck"]


class Line(NamedTuple):
    """`label` stands to the left of the text, which wraps clear of it."""

    text: str
    tone: Tone = "plain"
    label: str = ""


def indented(lines: Iterable[Line], by: int) -> list[Line]:
    return [line._replace(label=" " * by + line.label) for line in lines]


def series(words: Iterable[str], last: str = "and") -> str:
    *others, final = list(words) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + "." * (text[-1:] not in ".!?")


def columns(rows: Iterable[Iterable[str]]) -> list[str]:
    """Rows of cells, padded so that they line up."""
    table = [list(row) for row in rows]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in table]
