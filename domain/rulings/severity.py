"""S2-S16: what Severity effects cost and require. `spend` and the menu of effects both ask here."""

from collections import Counter
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from woundbook.domain.body import Area, area_of
from woundbook.domain.clock import read_duration
from woundbook.domain.commands import Effect
from woundbook.domain.errors import Misread, Refusal, unknown
from woundbook.domain.events import Sum
from woundbook.domain.ruleset import InjuryPair, Rules
from woundbook.domain.state import Character, Points, State

MOST_EXTRA_DICE = 7
HARMS = ("minor", "major", "wound", "extra wound")
_COST = {"minor": 1, "major": 2, "wound": 2, "extra wound": 3}
_GRIEVOUS = {"minor": 1, "major": 2, "wound": 4, "extra wound": 4}
_BYPASS = {"shield bypass": 1, "armour bypass": 2}


class Order(NamedTuple):
    """A lawful spend: its bill, and what it adds up to."""

    bill: Sum
    dice: int
    damage: int
    item_penalty: int
    death_penalty: int

    @property
    def cost(self) -> int:
        return sum(cost for _, cost in self.bill)


def _refuse(message: str) -> Refusal:
    return Refusal(message, "points")


def price(state: State, points: Points, effects: Sequence[Effect]) -> Order:
    """Check every tier, requirement and cap, then the total."""
    order = quote(state, points, effects)
    if order.cost > points.points:
        parts = " + ".join(f"{name} {cost}" for name, cost in order.bill)
        total = f" = {order.cost}" if len(order.bill) > 1 else ""
        raise _refuse(f"Too few points (S2): {parts}{total}; you have {points.points}. `spend` alone shows prices.")
    return order


def quote(state: State, points: Points, effects: Sequence[Effect]) -> Order:
    """The order for some effects, whether or not the points stretch to it."""
    target, half = state[points.target], points.level // 2
    taken: Counter[str] = Counter()
    for effect in effects:
        taken[effect.name] += effect.times
    _check_requirements(points, target, taken)
    maximum = any("max" in effect.options for effect in effects)
    if maximum and points.short_of_maximum is None:
        raise _refuse("`max` raises the hit's damage dice (S4), and this hit was given as a number. Leave out `max`.")
    raised = (points.short_of_maximum or 0) if maximum else 0
    if taken["quick"]:
        extra = min((points.points - 1) // 2, MOST_EXTRA_DICE)
        left = points.points - 1 - 2 * extra
        return Order((("quick", points.points),), extra + (not maximum), raised + 2 * left, 0, 0)
    blows, cap = taken["damaging blow"], max(2, half)
    if 2 * (blows - 1) >= cap:
        raise _refuse(
            f"Damaging Blow adds at most {cap} for a level {points.level} attacker (S5), "
            f"so x{ceil(cap / 2)} is the most; you asked for x{blows}."
        )
    costs = {
        "critical damage": taken["critical damage"],
        "extra critical damage": 2 * taken["extra critical damage"],
        "damaging blow": blows,
        **{name: taken[name] + bool(taken[name]) for name in ("heavy sunder", "painful")},
    }
    bill = [(name + f" x{taken[name]}" * (taken[name] > 1), cost) for name, cost in costs.items() if cost]
    bill += _price_sunders(target, [effect for effect in effects if effect.name == "sunder"])
    for effect in effects:
        if effect.name in HARMS:
            bill += _price_harm(state.rules, points, target, effect)
    return Order(
        tuple(bill),
        taken["critical damage"] - maximum + taken["extra critical damage"],
        raised + min(2 * blows, cap),
        _penalty("Heavy Sunder", "S7", taken["heavy sunder"], points.level),
        _penalty("Painful Attack", "S14", taken["painful"], points.level),
    )


def _check_requirements(points: Points, target: Character, taken: Counter[str]) -> None:
    for name, rule in (("critical damage", "S4"), ("extra critical damage", "S4"), ("quick", "S16")):
        if taken[name] and points.tier == "called":
            raise _refuse(f"`{name}` needs a backstab or a critical hit ({rule}); this was only a called shot.")
    if taken["quick"] and taken.total() > 1:
        raise _refuse("`quick` is the whole spend (S16). Use it alone.")
    for name, rule, more in (("critical damage", "S4", "extra critical damage"), ("wound", "S12", "extra wound")):
        if taken[name] > 1:
            raise _refuse(f"`{name}` can be taken once ({rule}). For more, use `{more}`.")
        if taken[more] and not taken[name]:
            raise _refuse(f"`{more}` needs `{name}` in the same spend ({rule}). Add it.")
    if (extra := taken["extra critical damage"]) > MOST_EXTRA_DICE:
        raise _refuse(f"`extra critical damage` can be taken {MOST_EXTRA_DICE} times (S4); you asked for {extra}.")
    if taken["heavy sunder"] and not taken["sunder"]:
        raise _refuse("`heavy sunder` needs `sunder` in the same spend (S7). Add it.")
    harms = any(taken[name] for name in HARMS)
    if taken["painful"] and not harms:
        raise _refuse("`painful` needs an injury or a wound in the same spend (S14). Add one.")
    if harms and target.has("woundless"):
        raise _refuse(f"{target.name} is woundless: no injury or wound can be bought against it (B2). Buy damage.")


def _penalty(name: str, rule: str, times: int, level: int) -> int:
    """S7: -3, then -5, then one more each time, as far as -5 or half level, whichever is harsher."""
    penalty, cap = (0, 3)[times] if times < 2 else times + 3, max(5, level // 2)
    if penalty > cap:
        raise _refuse(
            f"{name} x{times} is -{penalty}, and a level {level} attacker stops at -{cap} ({rule}): x{cap - 3} at most."
        )
    return -penalty


def _price_sunders(target: Character, sunders: Sequence[Effect]) -> list[tuple[str, int]]:
    for area, times in Counter(effect.area for effect in sunders).items():
        if times > 1:
            raise _refuse(f"The {area} can be sundered once in a spend (S6). Choose another area.")
    for effect in sunders:
        piece = target.protection(effect.area or "")
        if piece is None:
            raise _refuse(f"Nothing sound that {target.name} wears is there to sunder at the {effect.area} (S6).")
        if "drop" in effect.options and not (piece.is_shield or target.is_helmet(piece)):
            raise _refuse(f"Only a helmet or a shield can be knocked off (S6), not the {piece.name}. Leave out `drop`.")
    return [(f"sunder {effect.area}", 1) for effect in sunders]


def _price_harm(rules: Rules, points: Points, target: Character, effect: Effect) -> list[tuple[str, int]]:
    if effect.injury:
        injury_area(rules, points, target, effect)
    bill = [(f"{effect.name} {effect.injury or ''}".strip(), _COST[effect.name])]
    if steps := abs(effect.deep or 0):
        bill.append((f"deep {steps}", steps + max(0, steps - 5)))
    if "grievous" in effect.options:
        bill.append(("grievous", _GRIEVOUS[effect.name] * max(1, ceil(target.sheet.level / 5))))
    return bill + [(name, cost) for name, cost in _BYPASS.items() if name in effect.options]


def injuries_of(rules: Rules, grade: str) -> dict[str, InjuryPair]:
    return rules.injuries if grade == "major" else {pair.minor: pair for pair in rules.injuries.values()}


def injury_area(rules: Rules, points: Points, target: Character, effect: Effect) -> Area:
    """S11."""
    name, choices = effect.injury or "", injuries_of(rules, effect.name)
    if name not in choices:
        if other := rules.injury_names().get(name):
            major = next(major for major, pair in rules.injuries.items() if pair is other)
            raise Misread(f"{name} is not a {effect.name} injury. Buy `minor {other.minor}` or `major {major}`.")
        raise unknown(name, f"a {effect.name} injury", choices)
    pair, struck = choices[name], area_of(points.location)
    if points.called and (effect.area or struck) != struck:
        raise _refuse(f"A called shot's injuries land where it hit, on the {struck} (S11). Leave out `at`.")
    wanted = struck if points.called else effect.area
    if wanted is None:
        return struck if struck in pair.areas and not target.has_lost(struck) else first_area(target, pair)
    area = next((area for area in pair.areas if area == wanted), None)
    if area is None:
        raise _refuse(f"`{name}` does not fit the {wanted} (S11). It needs one of: {', '.join(pair.areas)}.")
    if target.has_lost(area):
        raise _refuse(f"{target.name} has lost the {area}, so it cannot be injured (B1). Buy something else.")
    return area


def first_area(target: Character, pair: InjuryPair) -> Area:
    return next((area for area in pair.areas if not target.has_lost(area)), pair.areas[0])


def duration(rules: Rules, injury: str) -> int | None:
    """How many minutes an injury lasts. None is until the fight ends, as every minor form does."""
    pair = rules.injuries.get(injury)
    return read_duration(pair.lasts) if pair and pair.lasts != "fight" else None
