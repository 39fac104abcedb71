"""The rules in force, written as commented TOML."""

import json
import re
from textwrap import wrap
from typing import Any

from woundbook import data
from woundbook.domain.ruleset import Rules

_INTRODUCTION = """\
# Woundbook house rules. Edit this, then run: woundbook rules load FILE
# Only what differs from the rules in force is recorded. What you delete from this file stays as it is."""


def write_rules(rules: Rules) -> str:
    book, lines = data.rulebook(), [_INTRODUCTION]
    for section, values in rules.as_data().items():
        lines += ["", *_comment(book["sections"][section]["says"]), f"[{section}]"]
        for name, value in values.items():
            if section == "settings":
                about = book["settings"][name]
                lines += _comment(f"{about['says']} ({about['rule']}).")
            if section == "tables":
                rows = [f"    {_value(row)}," for row in value["rows"]]
                lines += ["", f"[tables.{name}]", f"dice = {_value(value['dice'])}", "rows = [", *rows, "]"]
            else:
                lines.append(f"{_key(name)} = {_value(value)}")
    return "\n".join(lines) + "\n"


def _comment(text: str) -> list[str]:
    return wrap(text, 100, initial_indent="# ", subsequent_indent="# ")


def _key(name: str) -> str:
    return name if re.fullmatch(r"[a-z][a-z0-9_]*", name) else _value(name)


def _value(value: Any) -> str:
    """Apart from its tables, TOML writes values as JSON does."""
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_key(key)} = {_value(inner)}" for key, inner in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False)
