"""Who is bleeding, and how long they have."""

from woundbook.domain.clock import day_of, spell, stamp, time_of
from woundbook.domain.ruleset import Rules
from woundbook.domain.state import Character, Death, State
from woundbook.projections.players.audience import Audience

CAUSES = {
    "hits": "loss of hit points",
    "beheaded": "beheading",
    "pierced": "a pierced vital spot",
    "blood loss": "blood loss",
    "wound": "a mortal wound",
    "referee": "the referee's word",
}


def minutes_left(character: Character, state: State, audience: Audience) -> int | None:
    return character.timer.deadline - state.clock if character.timer and not audience.players else None


def dying(state: State, audience: Audience) -> list[Character]:
    """Soonest first; for players, in roster order, since even the order would tell them something."""
    found = [c for c in state.living.values() if c.timer and audience.sees(c)]
    return sorted(found, key=lambda c: minutes_left(c, state, audience) or 0)


def warning(character: Character, clock: int, rules: Rules, audience: Audience) -> str:
    remedy = f"unless bandaged ({rules.settings.bandage_target}+ on 1d6) or stitched"
    if character.timer is None or audience.players:
        return f"{character.name} will bleed to death {remedy}."
    deadline = character.timer.deadline
    return f"{character.name} bleeds to death at {when(deadline, clock)}, in {spell(deadline - clock)}, {remedy}."


def when(minute: int, now: int) -> str:
    return time_of(minute) if day_of(minute) == day_of(now) else stamp(minute)


def obituary(death: Death) -> str:
    return f"died {stamp(death.at)}, by {CAUSES[death.cause]}"
