"""A chosen stretch of the history: listed as the book has it (`log`), or told blow by blow (`replay`)."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, NamedTuple

from woundbook.domain.clock import day_of, time_of
from woundbook.domain.errors import Refusal
from woundbook.domain.events import Rolled
from woundbook.domain.names import key_of
from woundbook.domain.state import Character
from woundbook.projections.condition.changes import Change, changes
from woundbook.projections.history.beats import beats
from woundbook.projections.history.timeline import Amendment, Moment, Timeline
from woundbook.projections.players.audience import Audience
from woundbook.projections.wording import story
from woundbook.projections.wording.lines import Line, indented


class Selection(NamedTuple):
    who: Character | None = None
    session: int | None = None
    fight: int | None = None
    entries: tuple[int, int] | None = None


def select(timeline: Timeline, chosen: Selection) -> Iterator[Moment]:
    """The entries of a session, a fight and a range, in the order in which they happened."""
    state, session, fight = timeline.state, chosen.session, chosen.fight
    for what, number, latest in (("session", session, state.session), ("fight", fight, state.fights)):
        if number is not None and not (what == "fight") <= number <= latest:
            raise Refusal(f"There is no {what} {number}: {f'the latest is {latest}' if latest else 'none has begun'}.")
    if fight is not None:
        found: Iterator[Moment] = takewhile(lambda m: _in_fight(m, fight), timeline.since("fights", fight))
    elif session is not None:
        found = takewhile(lambda m: m.after.session == session, timeline.since("session", session))
    else:
        found = timeline.numbered(*chosen.entries) if chosen.entries else timeline.moments()
    first, last = chosen.entries or (0, 2**62)
    return (m for m in found if first <= m.entry.number <= last and session in (None, m.after.session))


def _in_fight(moment: Moment, number: int) -> bool:
    return moment.before.fights < number or bool(moment.before.fight and moment.before.fight.number == number)


def _involves(moment: Moment, who: Character | None) -> bool:
    if who is None:
        return True
    if not moment.entry.steps:
        return key_of(who.name) in key_of(moment.entry.text)
    return any(who.id in (getattr(e, "who", None), getattr(e, "by", None)) for e in moment.entry.events)


@dataclass(frozen=True)
class LogRow:
    """`earlier` holds the wordings that amendments replaced, oldest first."""

    entry: int
    kind: str
    status: str
    text: str
    day: int
    time: str
    session: int
    recorded_at: str
    target: int | None
    why: str | None
    earlier: list[str]
    corrected_by: list[int]
    rolls: list[dict[str, Any]]

    def lines(self) -> list[Line]:
        label = f"{self.entry:>5}  Day {self.day} {self.time}  "
        text = self.text if len(self.text) < 400 else self.text[:200] + " ..."
        lines = [Line(old[:400], "struck") for old in self.earlier]
        lines.append(Line(text, "struck" if self.status != "standing" else "heading" if _is_heading(text) else "plain"))
        remarks = [self.status] * (self.status != "standing")
        if self.kind == "insert" and not self.text.startswith("insert"):
            remarks.append(f"inserted after entry {self.target}")
        if self.kind in ("undo", "redo"):
            remarks.append(f"{'takes' if self.kind == 'undo' else 'puts'} back entry {self.target}")
        if self.corrected_by:
            remarks.append(f"corrected by entry {', '.join(map(str, self.corrected_by))}")
        remarks += [f'why: "{self.why}"'] * bool(self.why and self.why not in text)
        if thrown := [f"{r['name']}={r['value']}" for r in self.rolls if r["roller"] == "program"]:
            remarks.append(f"program rolled {', '.join(thrown[:12])}{', ...' * (len(thrown) > 12)}")
        lines += [Line(f"({'; '.join(remarks)})", "aside")] * bool(remarks)
        return [lines[0]._replace(label=label), *indented(lines[1:], len(label))]


def _is_heading(text: str) -> bool:
    return text.casefold().startswith(("session", "a new session"))


def log(timeline: Timeline, chosen: Selection, audience: Audience) -> list[LogRow]:
    """In the order of their numbers. Players see only what stands, and no earlier wording."""
    amended, listed = defaultdict[int, list[Amendment]](list), dict[int, LogRow]()
    for amendment in timeline.amendments():
        if amendment.kind != "insert":
            amended[amendment.entry].append(amendment)
    for moment in select(timeline, chosen):
        entry, corrections = moment.entry, amended[moment.entry.number]
        if not (_involves(moment, chosen.who) or (not entry.steps and entry.target in listed)):
            continue
        text = story.wording(moment, audience)
        if audience.players and entry.kind == "amend" and entry.status == "standing" and entry.target in listed:
            text = f"Entry {entry.target} was corrected."
        if [step.command.verb for step in entry.steps] == ["rules"]:
            text = story.tell(moment, audience)[-1].text  # as typed, it is a whole file in JSON
        if not text:
            continue
        wordings = [entry.text, *(a.wording for a in corrections if a.wording)]
        if not entry.steps and not audience.players:
            text = wordings[-1]
        why = story.reason(next((a.why for a in reversed(corrections) if a.why), entry.why), moment, audience)
        if audience.players and entry.kind == "amend":
            why = None  # it stands with the corrected entry, if it may be shown
        clock = moment.after.clock
        listed[entry.number] = LogRow(
            entry.number, entry.kind, entry.status, text, day_of(clock), time_of(clock), moment.after.session, entry.at,
            entry.target, why, [] if audience.players else wordings[:-1],
            [a.number for a in corrections], rolls_in(moment, audience),
        )  # fmt: skip
    return [listed[number] for number in sorted(listed)]


def rolls_in(moment: Moment, audience: Audience) -> list[dict[str, Any]]:
    if not any(isinstance(event, Rolled) for event in moment.entry.events):
        return []
    fields = ("name", "dice", "value", "modifiers", "target", "outcome", "roller")
    return [
        {"character": beat.who.name} | {field: getattr(beat.event, field) for field in fields}
        for beat in beats(moment, audience)
        if isinstance(beat.event, Rolled) and beat.who
    ]


@dataclass(frozen=True)
class Scene:
    entry: int
    day: int
    time: str
    text: str | None
    story: list[Line]
    changes: list[Change]
    rolls: list[dict[str, Any]]

    def lines(self) -> list[Line]:
        heading = Line(self.text or "", "heading", f"{self.entry:>4}  Day {self.day} {self.time}  ")
        died = {change.name for change in self.changes if change.what == "life"}
        bodily = [
            change.line
            for change in self.changes
            if change.what in (("life",) if change.name in died else ("health", "bleeding", "penalties"))
        ]
        return [heading, *indented(self.story, 6), *(Line(line.text, "aside", "      = ") for line in bodily)]


def replay(timeline: Timeline, chosen: Selection, audience: Audience) -> Iterator[Scene]:
    for moment in select(timeline, chosen):
        if moment.entry.steps and _involves(moment, chosen.who) and (told := story.tell(moment, audience)):
            clock, text = moment.before.clock, None if audience.players else moment.entry.wording
            changed = changes(moment.before, moment.after, audience)
            yield Scene(
                moment.entry.number, day_of(clock), time_of(clock), text, told, changed, rolls_in(moment, audience)
            )
