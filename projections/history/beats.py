"""An entry's events one by one, each with the people that it touches, as an audience may see them."""

from typing import NamedTuple

from woundbook.domain.events import Event
from woundbook.domain.evolve import evolve
from woundbook.domain.ruleset import Rules
from woundbook.domain.state import Character, State
from woundbook.domain.steps import Step
from woundbook.projections.history.timeline import Moment
from woundbook.projections.players.audience import SOMEONE, Audience


class Beat(NamedTuple):
    """`who` is the character just after the event and `was` just before. `by` is the doer's name."""

    event: Event
    who: Character | None
    was: Character | None
    by: str | None
    clock: int
    rules: Rules


def play(state: State, step: Step, entry: int, audience: Audience) -> list[Beat]:
    """Bring the state, in place, past a step."""
    spender = state.points.attacker if state.points and step.command.verb == "spend" else None
    actor, found = state.find(step.command.__dict__.get("by", spender) or ""), []
    for event in step.events:
        fields = event.__dict__  # a model is slow to say that it lacks an attribute
        subject = fields.get("who", "")
        was = state.living.get(subject) or state.dead.get(subject)
        evolve(state, event, entry)
        who = state.living.get(subject) or state.dead.get(subject) or was
        if audience.players:
            if (shown := audience.event(event, who, actor)) is None:
                continue
            event, fields = shown, shown.__dict__
        by = actor.name if (doer := fields.get("by")) and actor and doer != SOMEONE else doer
        found.append(Beat(event, who, was, by, state.clock, state.rules))
    return found


def beats(moment: Moment, audience: Audience) -> list[Beat]:
    state = moment.before.copy()
    return [beat for step in moment.entry.steps for beat in play(state, step, moment.entry.number, audience)]
