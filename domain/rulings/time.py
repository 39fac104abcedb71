"""B7 and B8: the clock, and all that falls due as it runs."""

from woundbook.domain import roster
from woundbook.domain.clock import DAY, next_time, read_time
from woundbook.domain.commands import Act, Day, Rest, Wait
from woundbook.domain.errors import Misread
from woundbook.domain.events import InjuryEnded, RestBegan, TimePassed
from woundbook.domain.rulings import bleeding, fights, harm
from woundbook.domain.state import Character, State
from woundbook.domain.turn import Turn


def next_dawn(state: State, after: int | None = None) -> int:
    return next_time(state.clock if after is None else after, read_time(state.rules.settings.dawn))


def wait(turn: Turn, command: Wait) -> None:
    if (command.minutes is None) == (command.until is None):
        raise Misread("Say how long, as in `wait 3h`, or until when, as in `wait until 23:00`.")
    fights.require_peace(turn, "wait")
    now = turn.state.clock
    _run(turn, now + (command.minutes or 0) if command.until is None else next_time(now, command.until), command.watch)


def day(turn: Turn, command: Day) -> None:
    fights.require_peace(turn, "day")
    _run(turn, next_dawn(turn.state) + (command.dawns - 1) * DAY, command.watch)


def rest(turn: Turn, command: Rest) -> None:
    fights.require_peace(turn, "rest")
    sleepers = [roster.alive(turn.state, who, "rest") for who in roster.expand(turn.state, command.people)]
    for character in sleepers:
        if character.resting_since is None:
            turn.emit(RestBegan(who=character.id, rule="B8"))
        else:
            turn.remark("already resting", character.id)
    if command.minutes:
        _run(turn, turn.state.clock + command.minutes, watch=False)
        for character in sleepers:
            harm.rouse(turn, character.id)


def resume(turn: Turn, command: Act) -> None:
    for who in roster.expand(turn.state, command.people):
        if roster.alive(turn.state, who, "get up").resting_since is None:
            turn.remark("not resting", who)
        harm.rouse(turn, who)


def _run(turn: Turn, end: int, watch: bool) -> None:
    """Jump from one minute at which something falls due to the next."""
    state = turn.state
    while state.clock < end:
        due = min([end, *(minute for c in state.living.values() for minute in _falling_due(state, c))])
        party = [c for c in state.living.values() if c.in_party] if watch else []
        if dying := next((c for c in party if c.timer and c.timer.deadline == due), None):
            if due - 1 > state.clock:
                turn.emit(TimePassed(minutes=due - 1 - state.clock))
            turn.remark("about to die", dying.id, rule="B7")
            return
        turn.emit(TimePassed(minutes=due - state.clock))
        _strike_the_minute(turn)
        if opened := next((c for c in party if turn[c.id].timer and _bleeding(turn[c.id]) > _bleeding(c)), None):
            turn.remark("began to bleed", opened.id, rule="B7")
            return


def _bleeding(character: Character) -> int:
    return len(character.wounds_that_are("bleeding"))


def _falling_due(state: State, character: Character) -> list[int]:
    minutes = [wound.ends for wound in character.wounds if wound.ends]
    minutes += [injury.ends for injury in character.injuries if injury.ends]
    if character.timer:
        minutes.append(character.timer.deadline)
    if _checks_at_dawn(state, character) or _is_mending(character):
        minutes.append(next_dawn(state))
    return minutes


def _checks_at_dawn(state: State, character: Character) -> bool:
    return bool(character.wounds_that_are("bandaged")) and not bleeding.has_rested_for(character, next_dawn(state))


def _is_mending(character: Character) -> bool:
    if character.resting_since is None or character.infection is not None:
        return False
    return character.damage > 0 or any(wound.kind != "break" for wound in character.wounds)


def _strike_the_minute(turn: Turn) -> None:
    """Deaths, then expiries, then dawn checks, then natural healing, each in roster order."""
    state, now = turn.state, turn.state.clock
    for character in list(state.living.values()):
        if character.timer and character.timer.deadline == now:
            bleeding.bleed_to_death(turn, character)
    for character in list(state.living.values()):
        for injury in character.injuries:
            if injury.ends == now:
                turn.emit(InjuryEnded(who=character.id, name=injury.name, area=injury.area, rule="S11"))
        harm.close(turn, character.id, (wound for wound in character.wounds if wound.ends == now), "S12")
    if next_dawn(state, now - 1) != now:
        return
    for who in list(state.living):
        bleeding.check_bandages(turn, who)
    for character in list(state.living.values()):
        days = (now - (character.resting_since or now)) // DAY
        if days and days % turn.settings.rest_days_per_hp == 0 and _is_mending(character):
            harm.restore(turn, character.id, 1, natural=True)
