"""What an entry or a correction would do, with nothing recorded and no die rolled."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from textwrap import wrap
from typing import TypeVar

from woundbook.campaign.deciding import correcting
from woundbook.campaign.forecasting.odds import Odds, percent, weigh
from woundbook.campaign.forecasting.scenario import (
    Scenario,
    correction_in,
    discreetly,
    keep_deadlines_secret,
    scenario_of,
)
from woundbook.campaign.recording.entry_writer import EntryWriter
from woundbook.campaign.storage.book import Book
from woundbook.campaign.storage.file import scratch_copy
from woundbook.campaign.storage.history import History
from woundbook.domain.errors import MissingRoll, Refusal
from woundbook.domain.rolls import TypedOnly
from woundbook.domain.state import Character, State
from woundbook.projections.condition.changes import Change, changes
from woundbook.projections.history.timeline import Entry, Moment
from woundbook.projections.players.audience import Audience
from woundbook.projections.wording.lines import Line, table
from woundbook.projections.wording.story import tell

T = TypeVar("T")
MOST_CHANGES = 30
_WIDTHS = (22, 26, 26)


@dataclass(frozen=True)
class WhatIf:
    """`odds` is given when the answer rests on dice that nobody rolled; `changes` then holds only what is certain."""

    answer: str
    changes: list[Change]
    odds: Odds | None = None
    story: list[Line] = field(default_factory=list)

    def lines(self) -> list[Line]:
        lines = [Line(self.answer, "heading")]
        if self.odds:
            lines += [Line("This rests on dice that nobody rolled, so here are the odds:"), *self.odds.lines()]
        if self.changes:
            rows = [("", "As it is", "As it would be"), *(row for c in self.changes[:MOST_CHANGES] for row in _rows(c))]
            lines += [Line(""), *table(rows)]
            lines += [Line("There are more: --json lists all.", "aside")] * (len(self.changes) > MOST_CHANGES)
        return [*lines, *[Line("")] * bool(self.story), *self.story, Line("Nothing was recorded.", "aside")]


def _rows(change: Change) -> list[tuple[str, ...]]:
    cells = (change.subject, change.before, change.after)
    return list(zip_longest(*map(wrap, cells, _WIDTHS), fillvalue=""))


def whatif(history: History, text: str, audience: Audience) -> WhatIf:
    actual = history.state
    with discreetly(text, audience):
        with suppress(MissingRoll):
            if outcome := _without_dice(history, text, audience):
                supposed, story = outcome
                found = _differences(actual, supposed, audience)
                fates = [_fate(actual.find(c.id), c) for c in audience.roster(supposed).roster()]
                return WhatIf(_answer(fates, bool(found)), found, story=story)
        return _by_odds(scenario_of(history, text, audience), actual, audience)


def _without_dice(history: History, text: str, audience: Audience) -> tuple[State, list[Line]] | None:
    correction = correction_in(text)
    if correction and correction.kind in ("undo", "redo"):
        return _toggled(history, correction.kind), []
    if correction:
        result = correcting.rewrite(history, correction, TypedOnly())
        keep_deadlines_secret(history.state, result.state, audience)
        story = [line for moment in result.notable[: correction.kind != "void"] for line in tell(moment, audience)]
        dropped = [Line(f"Entry {e.number} could not have happened: {cause}", "bad") for e, cause in result.stranded]
        return result.state, [] if audience.players else story + dropped[: correcting.SHOWN]
    state, pending = scenario_of(history, text, audience)
    story, start = [], state
    for item in pending:
        steps, after = item.run(state, TypedOnly())
        entry = Entry(item.entry, "", "played", item.text, "", None, None, "standing", steps)
        story, state = story + tell(Moment(entry, state, after), audience), after
        if audience.players and state.clock > start.clock and any(c.timer for c in start.living.values()):
            return None  # the plain answer would give a deadline away
    return state, story


def _toggled(history: History, kind: str) -> State:
    if not history.is_present:
        raise Refusal(f"`{kind}` works on the book as it is now. Leave out --at.")
    with scratch_copy(history.book.sql) as copy:
        writer = EntryWriter(Book(copy), "typed")
        writer.write(kind)
        return writer.state


def _differences(actual: State, supposed: State, audience: Audience) -> list[Change]:
    found = changes(actual, supposed, audience)
    return [replace(c, after="dead") if audience.players and c.after.startswith("died") else c for c in found]


def _fate(was: Character | None, c: Character) -> list[str]:
    """What would be different of someone's life and limbs."""
    if was is None or was == c or (was.death and c.death and was.death.at == c.death.at):
        return []
    if c.death:
        return [f"{c.name} {'still dies' if was.death else 'dies'}."]
    before, after = ({mark.name for mark in one.lost} for one in (was, c))
    found = [f"{c.name} lives{', but is still bleeding' * bool(c.timer)}."] * bool(was.death)
    found += [f"{c.name} keeps the {part}." for part in sorted(before - after)]
    found += [f"{c.name} loses the {part}." for part in sorted(after - before)]
    if not was.death and bool(was.timer) != bool(c.timer):
        found.append(f"{c.name} is {'' if c.timer else 'not '}bleeding.")
    return found


def _answer(fates: list[list[str]], differs: bool) -> str:
    said = [sentence for fate in fates for sentence in fate]
    otherwise = "Life and limb would be the same." if differs else "Everyone would end up as they are."
    return " ".join(said[:6]) or otherwise


def _by_odds(scenario: Scenario, actual: State, audience: Audience) -> WhatIf:
    odds, found, people = weigh(scenario, actual, audience)
    fates, certain = [], list[Change]()
    for person, chances in zip(people, odds.characters, strict=True):
        was, ends = actual.find(person.id), {state.find(person.id): state for _, state in found.of(person.id)}
        if 0 < chances.alive < 1 or (not odds.exact and was and bool(was.death) == bool(chances.alive)):
            fate, chance = ("live", chances.alive) if was and was.death else ("die", 1 - chances.alive)
            fates.append([f"{person.name} may {fate}: the chance is {percent(chance)}."])
        elif odds.exact:
            fates.append(_common([_fate(was, end) if end else [] for end in ends]))
        if chances.alive == 1 and 0 < chances.bleeding < 1:
            fate, chance = ("stop", 1 - chances.bleeding) if was and was.timer else ("be", chances.bleeding)
            fates.append([f"{person.name} may {fate} bleeding: the chance is {percent(chance)}."])
        if 0 < chances.maimed < 1:
            fates.append([f"{person.name} may be maimed: the chance is {percent(chances.maimed)}."])
        if odds.exact:
            shared = _common([_differences(actual, state, audience) for state in ends.values()])
            certain += [change for change in shared if change.name == person.name]
    return WhatIf(_answer(fates, True) if any(fates) else "Nobody's life turns on it.", certain, odds)


def _common(lists: list[list[T]]) -> list[T]:
    return [item for item in lists[0] if all(item in other for other in lists)]
