"""A house-rules file, turned into one entry that holds what it changes."""

import re
import tomllib
from datetime import date, time
from typing import Any

from woundbook.campaign.language.writer import rules_line
from woundbook.campaign.recording.batches import Lines
from woundbook.domain.errors import Misread, unknown
from woundbook.domain.names import term
from woundbook.domain.ruleset import Changes, Rules, Settings
from woundbook.domain.state import State

_AS_TYPED = ("text", "roll", "dice", "dawn", "adversity_dice", "bleeding_hours", "lasts", "death_at_hp", "ac")


def rules_lines(text: str, label: str, state: State) -> tuple[Lines, list[str]]:
    try:
        wanted = _sections(tomllib.loads(re.sub(r"\r\n?", "\n", text)))
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"line (\d+)", str(error))
        advice = "`rules export` writes a file to start from; words take straight double quotes."
        raise Misread(f"{label}{':' + line[1] if line else ''}: This is not valid TOML: {error}. {advice}") from None
    except (Misread, RecursionError, ValueError) as fault:
        raise Misread(f"{label}: {fault}") from None
    if not wanted:
        raise Misread(f"{label} holds no rules. `rules export` writes a file to start from.")
    return entry_for(wanted, label, state)


def entry_for(wanted: Changes, label: str, state: State) -> tuple[Lines, list[str]]:
    try:
        changes = state.rules.difference(state.rules.changed(wanted))
    except Misread as faults:
        lines = [f"{label}: {fault}" for fault in str(faults).splitlines()]
        raise Misread("\n".join([*lines, "Nothing was recorded."])) from None
    return ([(1, rules_line(changes))], []) if changes else ([], [f"{label} is the same as the rules in force."])


def _sections(document: dict[str, Any]) -> Changes:
    """A setting may stand above every section heading."""
    found: Changes = {}
    for key, value in document.items():
        name = _setting(key)
        section, values = ("settings", {name: value}) if name in Settings.model_fields else (name, value)
        if section not in Rules.model_fields:
            raise unknown(key, "a section or a setting", [*Rules.model_fields, *Settings.model_fields])
        if not isinstance(values, dict):
            raise Misread(f"{key} is a section. Write [{section}] on a line of its own, with its keys below.")
        for inner, tidy in _tidy(values, section).items():
            if inner in found.setdefault(section, {}):
                raise Misread(f"{section}.{inner} is given twice. Keep one.")
            found[section][inner] = tidy
    return found


def _setting(key: str) -> str:
    return term(key).replace(" ", "_")


def _tidy(value: Any, key: str) -> Any:
    """Keys and the game's words, in their one spelling."""
    if isinstance(value, dict):
        names = [k if key == "death" else _setting(k) if key == "settings" else term(k) for k in value]
        if twice := next((name for n, name in enumerate(names) if name in names[:n]), None):
            raise Misread(f"{key}.{twice} is given twice. Keep one.")
        return {name: _tidy(inner, name) for name, inner in zip(names, value.values(), strict=True)}
    if isinstance(value, list):
        return [_tidy(inner, key) for inner in value]
    if isinstance(value, date | time):
        return value.isoformat().removesuffix(":00")
    is_word = isinstance(value, str) and key not in _AS_TYPED and value.strip()[:1].isalpha()
    return term(value) if is_word else value
