"""Hits, misses and other damage (B3, B5), and the Severity that a hit earns (S1)."""

from typing import get_args

from woundbook.domain import roster
from woundbook.domain.body import Tier, WeaponKind, area_of
from woundbook.domain.commands import Hit, Hurt, Miss
from woundbook.domain.dice import D3, D4, D20, Dice, read_dice
from woundbook.domain.errors import Misread, Refusal, nearest
from woundbook.domain.events import Died, FightBegan, Missed, PieceGashed, PointsEarned, Struck
from woundbook.domain.rolls import Question
from woundbook.domain.ruleset import Rules
from woundbook.domain.rulings import edged, harm
from woundbook.domain.state import Character
from woundbook.domain.turn import Turn

MANNERS = ("called", "critical", "backstab", "sneak", "slash", "gap")
_KINDS: dict[str, WeaponKind] = {kind: kind for kind in get_args(WeaponKind)}


def weapon_kind(rules: Rules, weapon: str) -> WeaponKind:
    plain = weapon.replace(" ", "")
    spelt = (kind for name, kind in rules.weapons.items() if name.replace(" ", "") in (plain, plain.removesuffix("s")))
    if kind := rules.weapons.get(weapon) or _KINDS.get(weapon) or next(spelt, None):
        return kind
    advice = nearest(weapon, [*rules.weapons, *_KINDS], "`rules` lists the weapons.")
    raise Misread(f'"{weapon}" is not a known weapon. {advice} Any weapon can be given as edged, piercing or blunt.')


def hit(turn: Turn, command: Hit) -> None:
    called = command.called or command.gap
    kind = weapon_kind(turn.state.rules, command.weapon)
    blow = edged.Blow(kind, command.location or "torso", called, command.critical, command.slash, command.gap)
    target = roster.alive(turn.state, command.who, "be hit")
    edged.check(target, blow, turn.settings)
    attacker = _engage(turn, target, command.by)
    if turn.settings.severity and (command.backstab or command.sneak) and not (attacker and attacker.sheet.backstab):
        name = attacker.name if attacker else None
        advice = f"{name} has none. Give one with: set {name} backstab 2" if name else "Name one with `by`."
        raise Refusal(f"A backstab needs an attacker with a backstab level (S1). {advice}", name)
    if turn.pool.holds("attack") and not _attack_lands(turn, target, attacker, blow, command.bonus or 0):
        turn.emit(Missed(who=target.id, by=command.by, rule="B5"))
        return
    manner = tuple([name for name in MANNERS if getattr(command, name)])
    turn.emit(
        Struck(who=target.id, by=command.by, weapon=command.weapon, kind=kind, location=blow.location, manner=manner)
    )
    if command.location is None:
        turn.remark("torso assumed", target.id, rule="B1")
    dice = read_dice(command.amount)
    amount = amount_of(turn, "damage", target.id, dice, "B3")
    harm.damage(turn, target.id, amount, command.by)
    if amount:
        _land(turn, target, blow, command.by)
        harm.die_of_hits(turn, target.id, command.by)
    if turn.settings.severity and not turn[target.id].death:
        short = max(1, dice.high + dice.bonus) - amount if dice.handfuls else None
        _earn_points(turn, command, blow, target, attacker, short)


def miss(turn: Turn, command: Miss) -> None:
    _engage(turn, roster.alive(turn.state, command.who, "be attacked"), command.by)
    turn.emit(Missed(who=command.who, by=command.by))


def hurt(turn: Turn, command: Hurt) -> None:
    victims = [roster.alive(turn.state, who, "be hurt").id for who in roster.expand(turn.state, command.people)]
    striker(turn, command.by, victims[0])
    amount = amount_of(turn, "damage", victims[0], read_dice(command.amount), "B3")
    for who in victims:
        harm.damage(turn, who, amount, command.by, command.source)
        if amount:
            harm.die_of_hits(turn, who, command.by, command.source)


def amount_of(turn: Turn, name: str, who: str, dice: Dice, rule: str) -> int:
    """A number as typed, or dice, which come to at least 1."""
    return max(1, turn.roll(name, who, dice, rule)) if dice.handfuls else dice.bonus


def striker(turn: Turn, by: str | None, victim: str) -> Character | None:
    """B3: the dead may still strike in the fight that killed them."""
    if by is None:
        return None
    character = roster.get(turn.state, by)
    if turn.state.fell_in_this_fight(character):
        turn.remark("dying blow", victim, rule="B3", by=by)
        return character
    return roster.alive(turn.state, by, "strike")


def _engage(turn: Turn, target: Character, by: str | None) -> Character | None:
    if not turn.state.fight:
        turn.emit(FightBegan(rule="B6"))
    attacker = striker(turn, by, target.id)
    if by == target.id:
        turn.remark("own target", target.id)
    for character in filter(None, (target, attacker)):
        harm.rouse(turn, character.id)
        if character.has("away"):
            turn.remark("away", character.id)
    return attacker


def _attack_lands(turn: Turn, target: Character, attacker: Character | None, blow: edged.Blow, bonus: int) -> bool:
    if attacker is None or attacker.sheet.thac0 is None:
        name = attacker.name if attacker else None
        advice = f"Give one with `set {name} thac0 19`" if name else "Name the attacker with `by`"
        raise Refusal(
            f"An attack roll is checked against the attacker's THAC0 (B5). {advice}, "
            "or leave the roll out (attack=none, in a correction).",
            name,
        )
    ac, thac0 = edged.ac_needed(target, blow), attacker.sheet.thac0
    question = Question("attack", target, D20, thac0 - ac, modifiers=(("bonus", bonus), ("crippled", attacker.attack)))
    return turn.ask(question, "B5", f"THAC0 {thac0}, AC {ac}").outcome == "hit"


def _land(turn: Turn, target: Character, blow: edged.Blow, by: str | None) -> None:
    result = edged.result_of(target, blow, turn.settings)
    if piece := result.stopped_by:
        if result.gashes:
            turn.emit(PieceGashed(who=target.id, piece=piece.name, area=area_of(blow.location), rule=result.rule))
        else:
            turn.remark("gap not found" if result.rule == "E2" else "turned", target.id, piece.name, result.rule)
    if result.wound:
        because = harm.causes(edged.way_in(target, blow.location))
        harm.wound(turn, target.id, blow.location, result.wound, result.rule, by=by, because=because)
    if result.death:
        turn.emit(Died(who=target.id, cause=result.death, by=by, rule=result.rule))


def _earn_points(
    turn: Turn, command: Hit, blow: edged.Blow, target: Character, attacker: Character | None, short: int | None
) -> None:
    stab = command.backstab or command.sneak
    if not (blow.critical or stab or blow.called):
        return
    parts: list[tuple[str, int]] = []
    if blow.critical:
        parts.append(("critical", turn.roll("critical", target.id, D4, "S1")))
    if stab and attacker:
        level = attacker.sheet.backstab or 0
        parts.append(("sneak attack", level) if command.sneak else ("backstab", level - 1))
    if blow.called:
        parts.append(("called", turn.roll("called", target.id, D3, "S1")))
    if not any(piece.worn and not piece.ruined and not piece.is_shield for piece in target.pieces):
        parts.append(("only natural armour", 1) if target.has("natural") else ("no armour", 2))
    if not any(points for _, points in parts):
        turn.remark("no points", target.id, rule="S1", by=command.by)
        return
    tier: Tier = "critical" if blow.critical else "backstab" if stab else "called"
    turn.emit(
        PointsEarned(
            who=target.id, by=command.by, parts=tuple(parts), tier=tier, level=attacker.sheet.level if attacker else 1,
            location=blow.location, called=blow.called, gap=blow.gap, short_of_maximum=short, rule="S1",
        )
    )  # fmt: skip
