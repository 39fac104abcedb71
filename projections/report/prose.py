"""A report as text and as Markdown, from one outline."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from woundbook.projections.report.content import Person, Report
from woundbook.projections.wording.lines import Line, Tone, counted, layout

MOST_ITEMS = 40


class Item(NamedTuple):
    text: str
    lead: str = ""
    details: Sequence[str] = ()
    tone: Tone = "plain"


def latest(items: list[Item]) -> list[Item]:
    """A long list keeps its end, and says so."""
    over = len(items) - MOST_ITEMS
    return [Item(f"({over:,} earlier ones are left out.)", tone="aside"), *items[over:]] if over > 0 else items


def _person(p: Person) -> Item:
    facts = ", ".join([p.health + f" (was {p.before})" * (p.before != p.health), *p.flags])
    details = [*p.wounds, *p.injuries, *p.flaws, *[f"Next: {' '.join(p.advice)}"] * bool(p.advice)]
    return Item(facts, p.name, details if p.alive else ())


def events(report: Report) -> dict[str, list[Item]]:
    """The sections that every format words alike."""
    ours, theirs = ([Item(f.summary, f.name) for f in report.dead if f.side == side] for side in ("party", "foe"))
    sections = {
        "The roll of the dead" if report.tallies else "The dead": ours,
        "Foes slain": latest(theirs),
        "Fights": latest([Item(fight.summary, fight.name) for fight in report.fights]),
        "Notes": latest([Item(note) for note in report.notes]),
        "Corrections": latest([Item(text) for text in report.corrections]),
    }
    if tallies := report.tallies:
        damage = [
            Item(f"dealt {t.dealt:,}, took {t.taken:,}, {counted(t.kills, 'kill')}", t.name) for t in tallies.damage
        ]
        sections |= {
            "Damage dealt and taken": damage,
            "Closest calls": [Item(text) for text in tallies.closest_calls],
            "Lost limbs": [Item(text) for text in tallies.lost_limbs],
        }
    return {title: items for title, items in sections.items() if items}


def _outline(report: Report) -> dict[str, list[Item]]:
    sections = {
        "In danger": [Item(text, tone="grave") for text in report.dangers] or [Item("Nobody.")],
        "The party": [_person(person) for person in report.party],
        "Foes still standing": latest([_person(person) for person in report.foes]),
    }
    return {title: items for title, items in sections.items() if items} | events(report)


def _dateline(report: Report) -> str:
    return f"It is {report.date}." + " Referee's copy: it holds secrets." * report.referee


def as_lines(report: Report) -> list[Line]:
    lines = [Line(f"{report.campaign} - {report.title}", "heading"), Line(_dateline(report))]
    for title, items in _outline(report).items():
        lines += [Line(""), Line(title, "heading")]
        for item in items:
            lines.append(Line(f"{item.lead}: {item.text}" if item.lead else item.text, item.tone, "- "))
            lines += [Line(detail, "plain", "    ") for detail in item.details]
    return [*lines, Line(""), Line(f"Seal: {report.seal}", "aside")]


def as_text(report: Report) -> str:
    return "".join(f"{margin}{text}\n" for line in as_lines(report) for margin, text in layout(line, 80))


def _escaped(text: str) -> str:
    """Neither markup nor a chat's @mention, and no list or heading at the start of an item."""
    inline = re.sub(r"[\\`*_\[\]<>|~$@]|&(?=#?\w+;)|#(?=#*$)", r"\\\g<0>", text)
    return re.sub(r"^(\d+(?=[.)] )|(?=[#+=-]))", r"\1\\", inline)


def _markdown_rows(report: Report) -> Iterator[str]:
    yield from (f"# {_escaped(f'{report.campaign} - {report.title}')}", "", _dateline(report))
    for title, items in _outline(report).items():
        yield from ("", f"## {title}", "")
        for item in items:
            yield "- " + f"**{_escaped(item.lead)}**: " * bool(item.lead) + _escaped(item.text)
            yield from (f"  - {_escaped(detail)}" for detail in item.details)
    yield from ("", f"Seal: `{report.seal}`")


def as_markdown(report: Report) -> str:
    return "\n".join(_markdown_rows(report)) + "\n"
