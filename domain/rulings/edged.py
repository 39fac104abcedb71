"""B5 and E1-E4: what a blow needs, and what it does where it lands. `hit` and `aim` both ask here."""

from typing import NamedTuple

from woundbook.domain.body import EYES, LIMBS, VITALS, Location, WeaponKind, WoundKind, area_of
from woundbook.domain.errors import Misread, Refusal
from woundbook.domain.ruleset import Settings
from woundbook.domain.state import Cause, Character, Piece

GAP_AC = 5
VITAL_AC = 3


class Blow(NamedTuple):
    kind: WeaponKind
    location: Location
    called: bool = False
    critical: bool = False
    slash: bool = False
    gap: bool = False


class Result(NamedTuple):
    rule: str
    stopped_by: Piece | None = None
    gashes: bool = False
    wound: WoundKind | None = None
    death: Cause | None = None


def check(target: Character, blow: Blow, settings: Settings) -> None:
    """Refuse a blow that cannot be struck."""
    if target.has_lost(blow.location):
        raise Refusal(f"{target.name} has already lost the {blow.location} (B1). Hit somewhere else.", target.name)
    if settings.edged and blow.slash and blow.kind == "blunt":
        raise Misread("A blunt weapon cannot slash (E4). Leave out `slash`, or name another weapon.")
    if settings.edged and blow.location in ("heart", "brain") and not (blow.called and blow.kind == "piercing"):
        raise Misread(
            f"Only a called shot with a piercing weapon reaches the {blow.location} (E4). "
            f"Make it one, or hit the {area_of(blow.location)}."
        )
    if blow.gap and not has_gap(target, blow.location):
        gaps = ", ".join(mark.name for piece in target.pieces if piece.worn for mark in piece.gashed)
        advice = f"The gaps are at: {gaps}." if gaps else "Leave out `gap`."
        area = area_of(blow.location)
        raise Refusal(f"{target.name} has no gashed armour at the {area} to strike through (E3). {advice}", target.name)


def has_gap(target: Character, location: Location) -> bool:
    return any(piece.worn and piece.is_gashed(area_of(location)) for piece in target.pieces)


def ac_needed(target: Character, blow: Blow) -> int:
    needed = min(target.ac, GAP_AC) if blow.gap else target.ac
    return min(needed, VITAL_AC) if blow.called and blow.location in (*VITALS, *EYES) else needed


def result_of(target: Character, blow: Blow, settings: Settings) -> Result:
    if not settings.edged or blow.kind == "blunt" or target.has("woundless"):
        return Result("B3")
    area = area_of(blow.location)
    if not blow.gap and (piece := target.protection(area)):
        if piece.material == "leather":
            return Result("E2", piece, gashes=not piece.is_gashed(area))
        return Result("E1", piece)
    wound, death = _on_bare_flesh(target, blow, settings)
    return Result("E4", wound=wound, death=death)


def _on_bare_flesh(target: Character, blow: Blow, settings: Settings) -> tuple[WoundKind, Cause | None]:
    """E4's table. The first row that fits decides."""
    if blow.slash:
        return "cut", None
    if blow.called and (blow.critical or settings.sever_needs == "called"):
        if blow.kind == "edged" and blow.location in LIMBS:
            return "lost", None
        if blow.kind == "edged" and blow.location == "head":
            return "lost", None if target.has("headless") else "beheaded"
        if blow.kind == "piercing" and blow.location in VITALS:
            spared = target.has("headless" if blow.location == "brain" else "bloodless")
            return "gash", None if spared else "pierced"
        if blow.kind == "piercing" and blow.location in EYES:
            return "lost", None
    return "gash" if blow.called or settings.gash_needs == "hit" else "cut", None


def way_in(target: Character, location: Location) -> list[int]:
    """The entries that gashed, opened, ruined or removed the armour over a location."""
    area, entries = area_of(location), list[int]()
    for piece in target.pieces:
        if area in piece.covers:
            entries += [m.entry for m in (*piece.gashed, *piece.open) if m.name == area]
            entries += [m.entry for m in piece.open if piece.ruined] + [piece.entry] * (not piece.worn)
    return entries
