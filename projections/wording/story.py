"""An entry told from beginning to end: each roll, each result and each assumption."""

from collections import Counter
from collections.abc import Iterator, Sequence

from woundbook.domain import events as e
from woundbook.domain.clock import spell, stamp
from woundbook.domain.dice import read_dice
from woundbook.domain.state import Character, State
from woundbook.domain.steps import Step
from woundbook.projections.condition import armour
from woundbook.projections.condition.cards import sheet_words
from woundbook.projections.history.beats import Beat, play
from woundbook.projections.history.timeline import Moment
from woundbook.projections.players.audience import Audience
from woundbook.projections.wording.lines import Line
from woundbook.projections.wording.phrases import say

HEADLINE = 110
_OF_THE_SHEET = (e.CharacterAdded, e.SheetChanged, e.HitPointsSet)


def tell(moment: Moment, audience: Audience) -> list[Line]:
    state, lines = moment.before.copy(), list[Line]()
    for step in moment.entry.steps:
        start = state.clock
        beats = play(state, step, moment.entry.number, audience)
        if step.command.verb == "add":
            lines += _arrivals(beats, state, audience)
        else:
            lines += narrate(beats, start, audience)
        if state.clock > start:
            lines.append(Line(f"{spell(state.clock - start)} later, it is now {stamp(state.clock)}."))
        if step.spare and not audience.players:
            lines += [_spare(step, state), *_typed_singly(step)]
    return lines


def narrate(beats: Sequence[Beat], start: int, audience: Audience) -> Iterator[Line]:
    """Events after the minute `start` are dated. A rest's healing is told once, when the last point returns."""
    rested = [beat.event.who for beat in beats if isinstance(beat.event, e.Healed) and beat.event.natural]
    left, gained = Counter(rested), Counter[str]()
    for beat in beats:
        if isinstance(event := beat.event, e.Healed) and event.natural:
            left[event.who] -= 1
            gained[event.who] += event.amount
            if left[event.who]:
                continue
            beat = beat._replace(event=event.model_copy(update={"amount": gained[event.who]}))
        if line := say(beat, audience):
            yield line._replace(text=f"{stamp(beat.clock)}: {line.text}") if beat.clock > start else line
            start = beat.clock


def wording(moment: Moment, audience: Audience) -> str:
    """The words as typed. Those can hold any secret, so players get the entry's first sentences: none, if secret."""
    if not audience.players:
        return moment.entry.wording
    lines, text = tell(moment, audience), ""
    for line in [line for line in lines if line.tone not in ("aside", "roll")] or lines:
        if text and len(text) + len(line.text) > HEADLINE:
            break
        text = f"{text} {line.text}".strip()
    return text


def reason(why: str | None, moment: Moment, audience: Audience) -> str | None:
    """Why an entry was corrected. The reason for changing a foe's sheet is bound to give its numbers away."""
    sheets = (event.who for event in moment.entry.events if isinstance(event, _OF_THE_SHEET))
    return audience.words(why) if why and all(audience.counts(moment.after.find(who)) for who in sheets) else None


def _arrivals(beats: Sequence[Beat], after: State, audience: Audience) -> Iterator[Line]:
    added = [after[beat.event.who] for beat in beats if isinstance(beat.event, e.CharacterAdded)]
    if added:
        first, healths = added[0], list(dict.fromkeys(map(audience.health, added)))
        names = first.name if len(added) == 1 else f"{first.name} to {added[-1].name}"
        health = [] if first.max_hp is None else healths if len(healths) == 1 else map(audience.health, added)
        yield Line(f"Added {names}: {', '.join([*health, *sheet_words(first), armour.worn(first, audience)])}.")
        if assumed := _assumed(first):
            yield Line(f"Assumed: {', '.join(assumed)}.", "aside")
    others = [beat for beat in beats if not isinstance(beat.event, e.CharacterAdded | e.PieceWorn)]
    yield from narrate(others, after.clock, audience)


def _assumed(c: Character) -> list[str]:
    defaults = {"side": "party side", "con": f"Con {c.sheet.con}", "level": f"level {c.sheet.level}"}
    found = [words for statistic, words in defaults.items() if c.stated_in(statistic) is None]
    found += ["unarmoured"] * (not c.pieces and not c.has("natural"))
    return found + ["no hit point maximum, so damage alone never kills"] * (c.max_hp is None)


def _spare(step: Step, state: State) -> Line:
    rolls = []
    for given in step.spare:
        whose = f"{owner.name}:" if (owner := state.find(given.who or "")) else ""
        rolls.append(f"{whose}{given.name}={given.word if given.value is None else given.value}")
    return Line(f"Not needed, but kept with the entry: {', '.join(rolls)}.", "aside")


def _typed_singly(step: Step) -> Iterator[Line]:
    """adversity=4,5,6 is three rolls, but with only one needed it is more likely the three dice of that one."""
    for roll in step.events:
        if isinstance(roll, e.Rolled) and roll.dice and roll.value and roll.roller == "table":
            faces = [roll.value, *(given.value for given in step.spare if given.name == roll.name and given.value)]
            dice = read_dice(roll.dice)
            if len(faces) == dice.low > 1 and max(faces) <= max(handful.sides for handful in dice.handfuls):
                advice = f"If those are the dice of one roll, give their total: {roll.name}={sum(faces)}."
                yield Line(f"Check: of {', '.join(map(str, faces))}, only {roll.value} was used. {advice}", "bad")
