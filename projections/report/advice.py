"""What each party member should do next, worked out by the rules themselves."""

from dataclasses import replace

from woundbook.domain import limits
from woundbook.domain.clock import DAY, day_of, stamp
from woundbook.domain.commands import Rest
from woundbook.domain.decide import decide
from woundbook.domain.events import Healed, InjuryEnded, TimePassed, WoundsHealed
from woundbook.domain.rolls import Pool, TypedOnly
from woundbook.domain.rulings.bleeding import has_rested_for
from woundbook.domain.rulings.time import next_dawn
from woundbook.domain.state import Character, State
from woundbook.projections.condition import armour, bleeding
from woundbook.projections.players.audience import Audience
from woundbook.projections.wording.lines import counted, series


def danger(c: Character, state: State, audience: Audience) -> str | None:
    """What could kill a character before the next session gets going."""
    if c.timer:
        return bleeding.warning(c, state.clock, state.rules, audience)
    if c.death or not state.rules.settings.edged:
        return None
    if c.wounds_that_are("open"):
        return f"{c.name} has open wounds, which may start to bleed when the fight ends."
    dawn = next_dawn(state)
    if not c.wounds_that_are("bandaged") or has_rested_for(c, dawn):
        return None
    if has_rested_for(c._replace(resting_since=state.clock), dawn):
        return f"{c.name} must rest from now, or be stitched before dawn ({stamp(dawn)}), or may bleed again."
    return f"{c.name} must be stitched before dawn ({stamp(dawn)}), or may bleed again: rest spares only later dawns."


def advice(c: Character, state: State, audience: Audience) -> list[str]:
    if c.death:
        return []
    found = ["Stop the bleeding first."] * bool(c.timer)
    if c.infection is not None:
        found.append("Needs a cure for the infection: until then, rest heals nothing.")
    if (fit := _fit_at(c, state)) and c.infection is not None:
        found.append(f"Once cured, fit after {counted(day_of(fit) - day_of(state.clock), 'day')} of rest.")
    elif fit:
        found.append(f"Resting, fit on Day {day_of(fit)}.")
    if c.wounds_that_are("stitched") and state.rules.settings.edged:
        found.append("Should keep out of fights, or have a leech redo the stitches.")
    if pieces := [audience.words(piece.name) for piece in c.pieces if armour.is_damaged(piece)]:
        found.append(f"Repair the {series(pieces)}.")
    return found


def _fit_at(c: Character, state: State) -> int | None:
    """When the last thing would heal, in bed from now on, with nothing bleeding and no infection."""
    wounds = tuple(wound._replace(care=None) for wound in c.wounds)
    patient = c._replace(wounds=wounds, timer=None, infection=None)
    abed = replace(state, living={c.id: patient}, fight=None, points=None)
    events, _, after = decide(abed, Rest(people=(c.id,), minutes=limits.WAIT_DAYS * DAY), Pool(TypedOnly()), 0)
    clock, fit = state.clock, None
    for event in events:
        if isinstance(event, TimePassed):
            clock += event.minutes
        elif isinstance(event, Healed | WoundsHealed | InjuryEnded):
            fit = clock
    return None if after[c.id].damage else fit
