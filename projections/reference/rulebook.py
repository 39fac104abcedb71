"""The rules in force, in plain words, each with where it comes from and the entry that last changed it."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from woundbook import data
from woundbook.domain.ruleset import Rules
from woundbook.domain.state import State
from woundbook.projections.wording.lines import Line, series

ORIGINS = {"source": "source", "author": "its author", "ruling": "our ruling"}
BOOKS = {"B": "Basics", "E": "Edged Weapons, by Talysman", "S": "Severity, from the FullPlate wiki"}


@dataclass(frozen=True)
class Rule:
    id: str
    says: str
    origin: str
    in_force: bool


@dataclass(frozen=True)
class Setting:
    """`entry` last changed it; None if it is as the campaign began."""

    name: str
    value: Any
    says: str
    rule: str
    origin: str
    entry: int | None


@dataclass(frozen=True)
class Rulebook:
    rules: list[Rule]
    settings: list[Setting]
    data: dict[str, dict[str, Any]]
    changed: dict[str, int]

    def lines(self) -> list[Line]:
        lines = []
        for letter, book in BOOKS.items():
            rules = [rule for rule in self.rules if rule.id[0] == letter]
            lines.append(Line(book + ("" if rules[0].in_force else ": switched off"), "heading"))
            lines += [Line(f"{r.says} [{r.origin}]", "plain", f"  {r.id:<4}") for r in rules if r.in_force] + [Line("")]
        lines.append(Line("Settings: change one with `rule NAME VALUE`", "heading"))
        for s in self.settings:
            mark = f"house rule since entry {s.entry}" if s.entry else s.origin
            lines.append(
                Line(f"{s.name} = {str(s.value).lower()}  [{s.rule}, {mark}]", "good" if s.entry else "plain", "  ")
            )
            lines.append(Line(f"{s.says}.", "aside", "      "))
        for section, values in self.data.items():
            about = data.rulebook()["sections"][section]
            lines += [Line(""), Line(f"{section.capitalize()} [{_origin(about['origin'])}]", "heading")]
            lines += [Line(about["says"], "aside", "  "), *self._section(section, values)]
        return [
            *lines,
            Line(""),
            Line("`rules export` writes all of this as a file to edit, for `rules load`.", "aside"),
        ]

    def _section(self, section: str, values: dict[str, Any]) -> list[Line]:
        def named(name: str) -> str:
            entry = self.changed.get(f"{section}.{name}")
            return f"{name} (since entry {entry})" if entry else name

        if section == "weapons":
            kinds = {kind: [named(name) for name in values if values[name] == kind] for kind in values.values()}
            return [Line(f"{kind}: {', '.join(names)}", "plain", "  - ") for kind, names in kinds.items()]
        lines = []
        for name, value in values.items():
            lines.append(
                Line(f"{named(name)}: {value['dice'] if section == 'tables' else _flat(value)}", "plain", "  - ")
            )
            for row in value["rows"] if section == "tables" else ():
                text = row.get("location") or f"{row['kind']}: {row['text']}"
                lines.append(Line(text, "plain", f"    {row['roll']:>6}  "))
        return lines


def rulebook_of(state: State) -> Rulebook:
    book, values = data.rulebook(), state.rules.as_data()
    on = {"B": True, "E": state.rules.settings.edged, "S": state.rules.settings.severity}
    rules = [
        Rule(id_, _says(id_, state.rules), _origin(r["origin"]), on.get(id_[0], True))
        for id_, r in book["rules"].items()
    ]
    settings = [
        Setting(
            name,
            value,
            about["says"],
            about["rule"],
            _origin(about["origin"]),
            state.rule_entries.get(f"settings.{name}"),
        )
        for name, value in values.pop("settings").items()
        for about in [book["settings"][name]]
    ]
    return Rulebook(rules, settings, values, state.rule_entries)


def citation(rule: str, state: State) -> str:
    """One rule as it then stood, as in "E6 [source, its author]: After a fight, ..."."""
    book = data.rulebook()
    own = [f"settings.{name}" for name, about in book["settings"].items() if about["rule"] == rule]
    changed = sorted({state.rule_entries[key] for key in own if key in state.rule_entries})
    house = f"; house rule from entry {series(map(str, changed))}" if changed else ""
    return f"{rule} [{_origin(book['rules'][rule]['origin'])}{house}]: {_says(rule, state.rules)}"


def _says(rule: str, rules: Rules) -> str:
    phrase = "any other sharp hit" if rules.settings.gash_needs == "hit" else "only a called shot"
    return str(data.rulebook()["rules"][rule]["says"]).format_map(
        defaultdict(lambda: 1, dict(rules.settings), gash_needs_phrase=phrase)
    )


def _origin(marks: str) -> str:
    return ", ".join(ORIGINS[mark] for mark in marks.split(", "))


def _flat(value: Any) -> str:
    if isinstance(value, dict):
        parts = {key: text for key, inner in value.items() if (text := _flat(inner))}
        return "; ".join(f"level {key}: {text}" if key[0].isdigit() else f"{key} {text}" for key, text in parts.items())
    return ", ".join(value) if isinstance(value, list) else str(value)
