"""Jinja, set up alike for the report and the web table."""

import re
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Undefined
from markupsafe import Markup, escape

from woundbook.projections.report.look import FOLDER
from woundbook.projections.report.look.portraits import armour_rows, portrait_of

_LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
_RIGHT_TO_LEFT = re.compile(f"{_LETTER}+(?:[ -]{_LETTER}+)*")


def isolated(text: str | Undefined) -> Markup:
    """Escaped, with each run of right-to-left words set apart so that it cannot reorder its sentence."""
    return Markup(_RIGHT_TO_LEFT.sub(r"<bdi>\g<0></bdi>", str(escape(text))))


def environment_for(folder: Path) -> Environment:
    environment = Environment(
        loader=FileSystemLoader([folder, FOLDER]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["words"] = isolated
    environment.globals.update(portrait_of=portrait_of, armour_rows=armour_rows)
    return environment
