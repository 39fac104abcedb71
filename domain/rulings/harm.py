"""Damage, wounds and healing, whatever their source."""

from collections.abc import Iterable

from woundbook.domain.body import Care, Location, WoundKind
from woundbook.domain.clock import DAY
from woundbook.domain.events import (
    CareChanged,
    DamageTaken,
    Died,
    Healed,
    RestEnded,
    TimerStopped,
    Wounded,
    WoundsHealed,
)
from woundbook.domain.state import Character, Sheet, Wound
from woundbook.domain.turn import Turn


def causes(entries: Iterable[int]) -> tuple[int, ...] | None:
    return tuple(sorted(set(entries))) or None


def last_hit_point_change(character: Character) -> tuple[int, ...] | None:
    """The link that chains every loss and gain since the character was last whole."""
    return (character.hp_entry,) if character.damage else None


def damage(turn: Turn, who: str, amount: int, by: str | None, source: str | None = None, rule: str = "B3") -> None:
    because = last_hit_point_change(turn[who])
    turn.emit(DamageTaken(who=who, amount=amount, by=by, source=source, rule=rule, because=because))


def is_deadly(turn: Turn, sheet: Sheet, hp: int | None) -> bool:
    return hp is not None and hp <= (turn.settings.death_at_hp if sheet.side == "party" else 0)


def die_of_hits(turn: Turn, who: str, by: str | None = None, source: str | None = None) -> None:
    """B3: death at the threshold, for anyone not dead already."""
    character = turn[who]
    if not character.death and is_deadly(turn, character.sheet, character.hp):
        turn.emit(Died(who=who, cause="hits", by=by, source=source, rule="B3"))


def landing(turn: Turn, who: str, location: Location) -> Location:
    """B1: a wound that would land on a lost part goes to the torso."""
    if not turn[who].has_lost(location):
        return location
    turn.remark("moved to torso", who, location, "B1")
    return "torso"


def wound(
    turn: Turn,
    who: str,
    location: Location,
    kind: WoundKind,
    rule: str,
    *,
    by: str | None = None,
    care: Care = "open",
    text: str | None = None,
    lasts: int | None = None,
    because: tuple[int, ...] | None = None,
) -> None:
    bleeds = kind != "break" and turn.settings.edged and not turn[who].has("bloodless")
    lasts = (lasts or turn.settings.break_days * DAY) if kind == "break" else None
    turn.emit(
        Wounded(
            who=who, by=by, location=location, kind=kind, care=care if bleeds else None,
            lasts=lasts, text=text, rule=rule, because=because,
        )
    )  # fmt: skip


def tend(turn: Turn, who: str, was: tuple[Care, ...], now: Care | None, rule: str) -> None:
    """Move all wounds in some states of care to another."""
    if wounds := turn[who].wounds_that_are(*was):
        present = tuple(care for care in was if any(w.care == care for w in wounds))
        turn.emit(CareChanged(who=who, was=present, now=now, rule=rule, because=causes(w.tended for w in wounds)))
        _stop_idle_timer(turn, who)


def close(turn: Turn, who: str, wounds: Iterable[Wound], rule: str) -> None:
    if healed := tuple((w.entry, w.location, w.kind) for w in wounds):
        turn.emit(WoundsHealed(who=who, wounds=healed, rule=rule))
        _stop_idle_timer(turn, who)


def _stop_idle_timer(turn: Turn, who: str) -> None:
    """E6: the timer runs only while some wound is bleeding."""
    if turn[who].timer and not turn[who].wounds_that_are("bleeding"):
        turn.emit(TimerStopped(who=who))


def restore(turn: Turn, who: str, amount: int, by: str | None = None, *, natural: bool = False) -> None:
    """B8: points return up to the maximum, and with the last of them every cut, gash and stump is healed."""
    character = turn[who]
    gained, because = min(amount, character.damage), last_hit_point_change(character)
    if gained or not natural:
        turn.emit(Healed(who=who, amount=gained, by=by, natural=natural, rule="B8", because=because))
    if gained == character.damage:
        close(turn, who, (w for w in character.wounds if w.kind != "break"), "B8")


def rouse(turn: Turn, who: str) -> None:
    if turn[who].resting_since is not None:
        turn.emit(RestEnded(who=who, rule="B8"))
