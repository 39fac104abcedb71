"""What differs between two states, life and limb first."""

from dataclasses import dataclass

from woundbook.domain.clock import stamp
from woundbook.domain.state import Character, State
from woundbook.projections.condition import armour, bleeding, wounds
from woundbook.projections.condition.cards import sheet_words
from woundbook.projections.players.audience import Audience
from woundbook.projections.wording.lines import Line, Tone, counted, series

ASPECTS = (
    "life", "lost parts", "bleeding", "infection", "roster", "health", "wounds", "penalties", "injuries", "armour",
    "rest", "name", "sheet", "time", "fight", "severity", "rules",
)  # fmt: skip


@dataclass(frozen=True)
class Change:
    """`name` is None for a change to the clock, the fight or the rules."""

    name: str | None
    what: str
    before: str
    after: str

    @property
    def subject(self) -> str:
        return self.what.capitalize() if self.name is None else f"{self.name}, {self.what}"

    @property
    def line(self) -> Line:
        grave = self.what in ASPECTS[:3]
        tone: Tone = "plain" if not grave else "good" if self.after in ("alive", "none", "no") else "grave"
        return Line(f"{self.subject}: {self.before} -> {self.after}", tone)


def changes(before: State, after: State, audience: Audience) -> list[Change]:
    before, after = audience.roster(before), audience.roster(after)
    found = _compare(None, _table_facts(before), _table_facts(after))
    if before.rules != after.rules:
        keys = [f"{s}.{name}" for s, values in before.rules.difference(after.rules).items() for name in values]
        found.append(Change(None, "rules", "as they were", f"changed: {', '.join(keys)}"))
    dead = {} if before.dead is after.dead else before.dead | after.dead
    for who in before.living | after.living | dead:
        old, new = before.find(who), after.find(who)
        if old and new and old != new:
            found += _compare(new.name, _facts(old, audience), _facts(new, audience))
        elif (only := old or new) and not (old and new) and (only.in_party or not only.death):
            there = f"{'dead' if only.death else 'present'}, {audience.health(only)}"
            found.append(Change(only.name, "roster", *((there, "absent") if old else ("absent", there))))
    return sorted(found, key=lambda change: ASPECTS.index(change.what))


def _compare(name: str | None, old: dict[str, str], new: dict[str, str]) -> list[Change]:
    return [Change(name, what, old[what], new[what]) for what in old if old[what] != new[what]]


def _facts(c: Character, audience: Audience) -> dict[str, str]:
    deadline = "yes" if audience.players or not c.timer else f"dies {stamp(c.timer.deadline)}"
    return {
        "life": bleeding.obituary(c.death) if c.death else "alive",
        "lost parts": series(mark.name for mark in c.lost) or "none",
        "bleeding": deadline if c.timer else "no",
        "infection": "no" if c.infection is None else "yes",
        "health": audience.health(c),
        "wounds": " / ".join(wounds.by_location(c)) or "none",
        "penalties": series(wounds.penalties(c, audience)) or "none",
        "injuries": ", ".join(wounds.injuries(c, audience)) or "none",
        "armour": " / ".join([armour.worn(c, audience), *armour.flaws(c, audience)]),
        "rest": "up" if c.resting_since is None else "resting",
        "name": c.name,
        "sheet": ", ".join(sheet_words(c, armours_ac=False)) if audience.counts(c) else c.sheet.side,
    }


def _table_facts(state: State) -> dict[str, str]:
    return {
        "time": stamp(state.clock),
        "fight": "open" if state.fight else "none",
        "severity": counted(state.points.points, "point") if state.points else "none",
    }


def grave_harm(before: State, after: State) -> list[str]:
    """The party's new deaths and lost parts, as a warning of what would happen."""
    found = []
    for new in (*after.living.values(), *(after.dead.values() if after.dead is not before.dead else ())):
        if not new.in_party or (old := before.find(new.id)) is new:
            continue
        had = {mark.name for mark in old.lost} if old else set()
        found += [f"{new.name} would lose the {mark.name}." for mark in new.lost if mark.name not in had]
        if new.death and not (old and old.death):
            found.append(f"{new.name} would die at {stamp(new.death.at)}, by {bleeding.CAUSES[new.death.cause]}.")
    return found
