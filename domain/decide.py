"""The one way from a command to its events."""

from collections.abc import Callable
from typing import Any, NamedTuple

from woundbook.domain.commands import Command, Spend
from woundbook.domain.dice import D3, D4, D6, D8, D20, Dice, read_dice
from woundbook.domain.events import Event, PointsLapsed
from woundbook.domain.rolls import Given, Pool, impossible
from woundbook.domain.rulings import armour, blows, care, characters, fights, referee, spending, time
from woundbook.domain.state import State
from woundbook.domain.turn import Turn

RULINGS: dict[str, Callable[[Turn, Any], None]] = {
    "add": characters.add,
    "set": characters.change,
    "remove": characters.remove,
    "equip": armour.equip,
    "unequip": armour.unequip,
    "repair": armour.repair,
    "fight": fights.begin,
    "round": fights.next_round,
    "end": fights.end,
    "exert": fights.exert,
    "hit": blows.hit,
    "miss": blows.miss,
    "hurt": blows.hurt,
    "spend": spending.spend,
    "bandage": care.bandage,
    "stitch": care.stitch,
    "heal": care.heal,
    "rest": time.rest,
    "resume": time.resume,
    "wait": time.wait,
    "day": time.day,
    "session": referee.session,
    "note": referee.note,
    "inflict": referee.inflict,
    "cure": referee.cure,
    "kill": referee.kill,
    "revive": referee.revive,
    "rule": referee.change_rules,
    "rules": referee.change_rules,
}

_FIXED_DICE = {
    **dict.fromkeys(("attack", "sunder", "shield", "armour", "death"), D20),
    **dict.fromkeys(("tear", "bandage", "sterilise", "infection", "stitch"), D6),
    "critical": D4,
    "called": D3,
    "distance": D3,
    "direction": D8,
}


class Decision(NamedTuple):
    events: tuple[Event, ...]
    spare: tuple[Given, ...]
    state: State


def decide(state: State, command: Command, pool: Pool, entry: int) -> Decision:
    """What follows from a command, or a Refusal. The state passed in is left as it was."""
    turn = Turn(state, entry, pool)
    if state.points and command.verb not in ("spend", "note"):
        turn.emit(PointsLapsed(rule="S2"))
    RULINGS[command.verb](turn, command)
    for given in pool.typed:
        options = _dice_for(state, command, given.name)
        if options and given.value is not None and not any(dice.can_show(given.value) for dice in options):
            raise impossible(given.name, given.value, options[0])
    return Decision(tuple(turn.events), pool.spare(), turn.state)


def _dice_for(state: State, command: Command, name: str) -> list[Dice]:
    """The dice that a roll could have been made on, so that even an unneeded one is checked."""
    settings, tables = state.rules.settings, state.rules.tables
    if name in _FIXED_DICE:
        return [_FIXED_DICE[name]]
    if name == "extra" and isinstance(command, Spend):
        return [read_dice("1d6"), read_dice("2d6"), read_dice("8d6")]
    texts = {
        "adversity": [settings.adversity_dice],
        "dawn": [settings.adversity_dice if settings.daily_check == "adversity" else "1d6"],
        "hours": [settings.bleeding_hours],
        "location": [tables.location.dice],
        "wound": [table.dice for table in (tables.head, tables.torso, tables.arm, tables.leg)],
    }.get(name, [getattr(command, "amount", "0")])
    return [dice for dice in map(read_dice, texts) if dice.handfuls]
