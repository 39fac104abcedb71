"""A body as shapes and marks for the page to draw. The figure faces the reader, so its left is on the right."""

from collections import Counter
from typing import NamedTuple

from woundbook.domain.body import AREAS
from woundbook.domain.state import Character, Wound
from woundbook.projections.condition.wounds import public_care

_SPOTS = {
    "head": (60, 9), "brain": (60, 9), "eyes": (60, 21), "left eye": (66, 21), "right eye": (54, 21),
    "throat": (60, 43), "heart": (68, 64), "torso": (60, 92), "left arm": (96, 100), "right arm": (24, 100),
    "left leg": (71, 170), "right leg": (49, 170),
}  # fmt: skip
_ARMOUR_SPOTS = _SPOTS | {
    "head": (60, 30), "torso": (58, 68), "left arm": (89, 70), "right arm": (31, 70),
    "left leg": (71, 138), "right leg": (49, 138), "shield": (108, 140),
}  # fmt: skip
_BESIDE = ((0, 0), (0, 16), (0, -16), (13, 8), (-13, 8))
LEGEND = {
    "open": "Open wound", "bleeding": "Bleeding", "clotted": "Clotted", "bandaged": "Bandaged", "stitched": "Stitched",
    "dry": "Wound that cannot bleed", "break": "Broken bone", "injury": "Injury", "lost": "Lost part",
    "gashed": "Armour gashed", "opened": "Armour opened",
}  # fmt: skip


class Badge(NamedTuple):
    symbol: str
    x: int
    y: int


class Figure(NamedTuple):
    """`parts` gives each area's surface: bare, hide, leather, metal, wood or lost."""

    parts: dict[str, str]
    shield: str | None
    marks: list[Badge]


def figure_of(c: Character) -> Figure:
    parts: dict[str, str] = {area: _surface(c, area) for area in AREAS}
    marks = []
    for piece in (piece for piece in c.pieces if piece.worn):
        opened = (piece.covers or ("shield",)) if piece.ruined else [mark.name for mark in piece.open]
        damage = {mark.name: "gashed" for mark in piece.gashed} | dict.fromkeys(opened, "opened")
        marks += [Badge(symbol, *_ARMOUR_SPOTS[area]) for area, symbol in damage.items() if not c.has_lost(area)]
    found: list[tuple[str, str]] = [(mark.name, "lost") for mark in c.lost]
    found += [(wound.location, _symbol(wound)) for wound in c.wounds]
    found += [(injury.area, "injury") for injury in c.injuries if injury.area]
    crowd = Counter[tuple[int, int]]()
    for place, symbol in dict.fromkeys(found):
        (x, y), (dx, dy) = _SPOTS[place], _BESIDE[crowd[_SPOTS[place]] % len(_BESIDE)]
        dx, dy = (dy, dx) if y < 50 else (dx, dy)  # the head has room only to the sides
        crowd[x, y] += 1
        marks.append(Badge(symbol, x + dx, y + dy))
    return Figure(parts, next((piece.material for piece in c.pieces if piece.guards("shield")), None), marks)


def _surface(c: Character, area: str) -> str:
    piece = c.protection(area)
    return "lost" if c.has_lost(area) else piece.material if piece else "hide" if c.has("natural") else "bare"


def _symbol(wound: Wound) -> str:
    return "break" if wound.kind == "break" else public_care(wound.care) or "dry"
