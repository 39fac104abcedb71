"""Printing. Users' text is never read as markup, and no control character in it reaches the terminal."""

import dataclasses
import json
import os
import re
import shutil
import sys
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from textwrap import wrap
from typing import Any, Protocol, TextIO

import typer

from woundbook.campaign.exchange import files
from woundbook.cli.progress import ProgressBar
from woundbook.projections.wording.lines import Line, Tone, layout

PROGRESS = ProgressBar()
WIDEST = 100
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_STYLES: dict[Tone, dict[str, Any]] = {
    "heading": {"bold": True},
    "aside": {"dim": True},
    "roll": {"fg": "cyan"},
    "good": {"fg": "green"},
    "bad": {"fg": "yellow"},
    "grave": {"fg": "red", "bold": True},
    "struck": {"strikethrough": True, "dim": True},
}


class Printable(Protocol):
    def lines(self) -> list[Line]: ...


def literal(text: str) -> str:
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def _width(stream: TextIO) -> int:
    return min(shutil.get_terminal_size().columns, WIDEST) if stream.isatty() else 80


def _in_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def _rows(lines: Iterable[Line], stream: TextIO) -> Iterator[str]:
    colour, width = _in_colour(stream), _width(stream)
    for text, tone, label in lines:
        style = _STYLES.get(tone, {}) if colour else {}
        struck = tone == "struck"
        for left, right in layout(
            Line(literal(f"~~{text}~~" if struck and not colour else text), tone, literal(label)), width
        ):
            if not style:
                yield (left + right).rstrip()
            else:
                yield left + typer.style(right, **style) if struck else typer.style((left + right).rstrip(), **style)


@contextmanager
def _writing() -> Iterator[None]:
    PROGRESS.stop()
    try:
        yield
        sys.stdout.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python tries again on the way out
        if not isinstance(error, BrokenPipeError):
            typer.echo(f"The work is done, but its output could not be written: {error.strerror}.", err=True)
            raise typer.Exit(1) from None
        raise typer.Exit from None


def show(lines: Iterable[Line], *, err: bool = False) -> None:
    stream = sys.stderr if err else sys.stdout
    with _writing():
        stream.writelines(f"{row}\n" for row in _rows(lines, stream))


def say(text: str, tone: Tone = "plain") -> None:
    show([Line(text, tone)])


def show_json(value: object) -> None:
    with _writing():
        sys.stdout.write(json.dumps(_plain(value), indent=2) + "\n")


def _plain(value: Any) -> Any:
    if isinstance(value, Line):
        return value.text
    if dataclasses.is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in dataclasses.fields(value) if field.repr}
    if isinstance(value, dict):
        return {key: _plain(inner) for key, inner in value.items()}
    return list(map(_plain, value)) if isinstance(value, list | tuple) else value


def answer(value: Printable, as_json: bool) -> None:
    if as_json:
        show_json(value)
    else:
        show(value.lines())


def deliver(chunks: list[bytes], path: Path | None, *, for_spreadsheet: bool = False) -> None:
    """Write a file, or standard output. Excel needs a BOM to read a file as UTF-8."""
    if path is None or str(path) == "-":
        with _writing():
            sys.stdout.buffer.writelines(chunks)
    else:
        files.write(path, [BOM_UTF8, *chunks] if for_spreadsheet else chunks)
        show([Line("", label=f"Wrote {path}")])


def complain(message: str) -> None:
    """Away from a terminal each fault keeps to one line, for editors and scripts."""
    PROGRESS.stop()
    for text in map(literal, message.split("\n")):
        text = text if len(text) <= 2000 else f"{text[:300]} ... {text[-300:]}"
        wrapped = sys.stderr.isatty() and not text.startswith("  woundbook")
        for row in (
            wrap(text, _width(sys.stderr), break_on_hyphens=False, break_long_words=False) if wrapped else [text]
        ):
            typer.secho(row, err=True, fg="red", color=_in_colour(sys.stderr))
