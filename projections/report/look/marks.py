"""What a figure must show at each place on a body: its surface, and a symbol for each kind of harm."""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from woundbook.projections.players.model import SeenCharacter, SeenPiece, SeenWound

SHIELD = "shield"
SURFACES = {"leather": "Leather", "metal": "Metal", "wood": "Wood", "hide": "Natural armour"}
SYMBOLS = {
    "open": "Open wound",
    "bleeding": "Bleeding",
    "clotted": "Clotted",
    "bandaged": "Bandaged",
    "stitched": "Stitched",
    "dry": "Wound that cannot bleed",
    "break": "Broken bone",
    "injury": "Injury",
    "lost": "Lost part",
    "gashed": "Armour gashed",
    "opened": "Armour opened",
}


def surface_at(c: SeenCharacter, area: str) -> str:
    """One of SURFACES, or "bare" or "lost"."""
    if area in c.lost:
        return "lost"
    has_tough_skin = False
    for piece in c.pieces:
        if piece.natural:
            has_tough_skin = has_tough_skin or area in piece.covers
        elif piece.worn and area in piece.covers and area not in _opened_areas(piece):
            return piece.material
    if c.natural or has_tough_skin:
        return "hide"
    return "bare"


def carried_shield(c: SeenCharacter) -> SeenPiece | None:
    for piece in c.pieces:
        if piece.worn and piece.is_shield:
            return piece
    return None


def symbols_by_place(c: SeenCharacter) -> dict[str, list[str]]:
    """Each symbol stands once at a place, however many wounds there call for it."""
    found: dict[str, dict[str, None]] = defaultdict(dict)
    for piece in c.pieces:
        if piece.worn:
            for area, symbol in _damage_to(piece).items():
                if area not in c.lost:
                    found[area][symbol] = None
    for wound in c.wounds:
        if wound.kind != "lost" or wound.care:
            found[wound.location][_symbol_of(wound)] = None
    for condition in c.conditions:
        if condition.area:
            found[condition.area]["injury"] = None
    for part in c.lost:
        found[part]["lost"] = None
    return {place: list(symbols) for place, symbols in found.items()}


def _opened_areas(piece: SeenPiece) -> tuple[str, ...]:
    if piece.ruined:
        return piece.covers or (SHIELD,)
    return piece.open


def _damage_to(piece: SeenPiece) -> dict[str, str]:
    return dict.fromkeys(piece.gashed, "gashed") | dict.fromkeys(_opened_areas(piece), "opened")


def _symbol_of(wound: SeenWound) -> str:
    if wound.kind == "break":
        return "break"
    if wound.care is None:
        return "dry"
    return wound.care.removeprefix("leech-")
