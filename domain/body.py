"""The parts of a body (B1), and the words for what happens to them."""

from typing import Literal, get_args

Area = Literal["head", "eyes", "throat", "torso", "left arm", "right arm", "left leg", "right leg"]
Location = Literal[
    "head", "left eye", "right eye", "brain", "throat", "torso", "heart",
    "left arm", "right arm", "left leg", "right leg",
]  # fmt: skip
Material = Literal["metal", "leather", "wood"]
WeaponKind = Literal["edged", "piercing", "blunt"]
WoundKind = Literal["cut", "gash", "break", "lost"]
Care = Literal["open", "bleeding", "clotted", "bandaged", "stitched", "leech-stitched"]
Tier = Literal["called", "backstab", "critical"]
Side = Literal["party", "foe"]

AREAS: tuple[Area, ...] = get_args(Area)
LOCATIONS: tuple[Location, ...] = get_args(Location)
WOUND_KINDS: tuple[WoundKind, ...] = get_args(WoundKind)
ARMS: tuple[Area, ...] = ("left arm", "right arm")
LEGS: tuple[Area, ...] = ("left leg", "right leg")
LIMBS = ARMS + LEGS
EYES = ("left eye", "right eye")
VITALS = ("throat", "heart", "brain")
IN_THE_HEAD = ("head", "eyes", "brain", *EYES)

_AREA_OF: dict[str, Area] = {area: area for area in AREAS}
_AREA_OF |= {"left eye": "eyes", "right eye": "eyes", "heart": "torso", "brain": "head"}


def area_of(location: str) -> Area:
    return _AREA_OF[location]


def table_of(location: Location) -> str:
    """Which of the four wound tables serves a location (S12)."""
    area = area_of(location)
    return "arm" if area in ARMS else "leg" if area in LEGS else "torso" if area == "torso" else "head"
