"""B2: joining, changing and leaving the roster."""

import re
from typing import Any, get_args

from woundbook.domain import limits, roster
from woundbook.domain.commands import Act, Add, Set, Statistics
from woundbook.domain.errors import Misread, Refusal
from woundbook.domain.events import CharacterAdded, CharacterLeft, HitPointsSet, Renamed, SheetChanged
from woundbook.domain.names import number_in
from woundbook.domain.rulings import armour, harm
from woundbook.domain.state import Sheet, State, Trait
from woundbook.domain.turn import Turn

TRAITS: tuple[Trait, ...] = get_args(Trait)
_NUMBERS = tuple(
    name for name in Sheet.model_fields if name not in ("traits", "body", "skin", "regenerates", "wielding")
)
UNARMOURED_AC = 9


def names_for(state: State, command: Add) -> list[str]:
    """A pack numbers on from its highest member who lives, or who died in the open fight."""
    if command.count is None:
        return [command.name]
    holders = [*state.living.values(), *(c for c in state.dead.values() if c.in_party or state.fell_in_this_fight(c))]
    highest = max((number_in(c.name, command.name) or 0 for c in holders), default=0)
    return [f"{command.name} {highest + n}" for n in range(1, command.count + 1)]


def add(turn: Turn, command: Add) -> None:
    names = names_for(turn.state, command)
    if len(command.hp) not in (0, 1, len(names)):
        given = len(command.hp)
        raise Misread(f"There are {given} hit point totals for {len(names)} added. Give one, or use count {given}.")
    if len(turn.state.living) + len(names) > limits.LIVING:
        raise Refusal(f"That is over the limit of {limits.LIVING:,} living characters. `remove` those who have gone.")
    sheet, stated = _filled(dict(turn.state.rules.defaults) | {"side": "party", "traits": ()}, command)
    for index, (who, name) in enumerate(zip(command.ids, names, strict=True)):
        hp = command.hp[index % len(command.hp)] if command.hp else None
        if hp and harm.is_deadly(turn, sheet, hp.current):
            raise Refusal(f"{name} would be dead already at {hp.current} hp. Give more, or `add` and then `kill`.")
        damage = hp.maximum - hp.current if hp and hp.current is not None else 0
        _claim(turn, name)
        maximum = hp.maximum if hp else None
        turn.emit(CharacterAdded(who=who, name=name, sheet=sheet, stated=stated, max_hp=maximum, damage=damage))
        for piece in command.wearing:
            armour.put_on(turn, who, piece)
    _warn_of_slips(turn, command.ids[0], command)


def change(turn: Turn, command: Set) -> None:
    character = roster.get(turn.state, command.who)
    who = character.id
    sheet, stated = _filled(dict(character.sheet), command)
    if not (stated or command.name or command.hp):
        raise Misread(f"Say what to set, as in: set {character.name} hp 20")
    if len(command.hp) > 1:
        raise Misread("Give one hit point total, as in hp 14 or hp 9/14.")
    if command.name:
        _claim(turn, command.name, who)
        turn.emit(Renamed(who=who, name=command.name))
    if stated:
        turn.emit(SheetChanged(who=who, sheet=sheet, stated=stated))
    for hp in command.hp:
        damage = None if hp.current is None else hp.maximum - hp.current
        because = harm.last_hit_point_change(character)
        turn.emit(HitPointsSet(who=who, max_hp=hp.maximum, damage=damage, rule="B2", because=because))
    if command.bloodless and not character.death:
        harm.tend(turn, who, ("open", "bleeding", "clotted", "bandaged", "stitched", "leech-stitched"), None, "B2")
    if command.hp or command.side:
        harm.die_of_hits(turn, who)
    _warn_of_slips(turn, who, command)


def remove(turn: Turn, command: Act) -> None:
    for who in roster.expand(turn.state, command.people, "all"):
        turn.emit(CharacterLeft(who=who))


def _filled(sheet: dict[str, Any], typed: Statistics) -> tuple[Sheet, tuple[str, ...]]:
    """The sheet with the typed statistics written in, and their names."""
    stated = {name: value for name in (*_NUMBERS, *TRAITS) if (value := getattr(typed, name)) is not None}
    numbers = {name: None if value == "none" else value for name, value in stated.items() if name in _NUMBERS}
    traits = tuple(trait for trait in TRAITS if stated.get(trait, trait in sheet["traits"]))
    return Sheet.model_validate(sheet | numbers | {"traits": traits}), tuple(stated)


def _claim(turn: Turn, name: str, claimant: str | None = None) -> None:
    """A name is free unless someone living, or a dead party member, bears it."""
    holder = roster.bearer(turn.state, name)
    if holder is None or holder.id == claimant:
        return
    if holder.in_party or not holder.death:
        raise Refusal(
            f"{holder.name} is already on the roster (entry {holder.entry}). "
            "Use `set` to change them, `remove` to free the name, or another name.",
            holder.name,
        )
    turn.emit(CharacterLeft(who=holder.id, replaced=True))


def _warn_of_slips(turn: Turn, who: str, typed: Add | Set) -> None:
    character, ac = turn[who], typed.ac if isinstance(typed.ac, int) else UNARMOURED_AC
    bare = not character.has("natural") and not any(piece.worn for piece in character.pieces)
    name = (typed.name or "").casefold()
    for code, detail, is_likely in (
        ("bare ac", ac, ac < UNARMOURED_AC and bare),
        ("ascending ac", ac, ac > UNARMOURED_AC + 1),
        ("odd con", typed.con, typed.con is not None and not 3 <= typed.con <= 25),
        ("odd move", typed.move, (typed.move or 0) >= 50),
        ("count in name", None, re.search(r"^\d+ ?[x×]? | [x×] ?\d+$| \([x×]?\d+\)$", name)),
        ("side in name", None, character.in_party and re.search(r" \(?(?:enemy|monster|hostile|npc)\)?$", name)),
    ):
        if is_likely:
            turn.remark(code, who, None if detail is None else str(detail))
