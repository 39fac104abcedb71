"""What a referee asks for, with names already bound to characters. Stored, so that corrections can decide it again."""

from typing import Annotated, Literal

from pydantic import Field

from woundbook.domain.body import Area, Location, Material, Side
from woundbook.domain.model import Frozen
from woundbook.domain.ruleset import Changes

PARTY = "party"


class Span(Frozen):
    """Orc 2-5."""

    pack: str
    first: int
    last: int


People = tuple[str | Span, ...]
"""Characters' ids, ranges and PARTY. The last two are read afresh each time that the entry is decided."""


class HitPoints(Frozen):
    maximum: int
    current: int | None = None


class Statistics(Frozen):
    """The part of a sheet that was typed. None is not typed; "none" clears a number."""

    side: Side | None = None
    con: int | None = None
    level: int | None = None
    move: int | None = None
    touch: int | None = None
    ac: int | Literal["none"] | None = None
    thac0: int | Literal["none"] | None = None
    save: int | Literal["none"] | None = None
    backstab: int | None = None
    leech: int | None = None
    hidden: bool | None = None
    away: bool | None = None
    natural: bool | None = None
    headless: bool | None = None
    bloodless: bool | None = None
    woundless: bool | None = None
    hp: tuple[HitPoints, ...] = ()


class Add(Statistics):
    verb: Literal["add"] = "add"
    name: str
    ids: tuple[str, ...]
    count: int | None = None
    wearing: tuple[str, ...] = ()


class Set(Statistics):
    verb: Literal["set"] = "set"
    who: str
    name: str | None = None


class Equip(Frozen):
    verb: Literal["equip"] = "equip"
    who: str
    pieces: tuple[str, ...]
    material: Material | None = None
    covers: tuple[Area, ...] = ()
    ac: int | None = None
    gashed: tuple[Area, ...] = ()
    new: bool = False


class Refit(Frozen):
    verb: Literal["unequip", "repair"]
    who: str
    pieces: tuple[str, ...] = ()


class Heading(Frozen):
    verb: Literal["session", "fight"]
    title: str | None = None


class Round(Frozen):
    verb: Literal["round"] = "round"
    number: int | None = None


class Note(Frozen):
    verb: Literal["note"] = "note"
    text: str
    secret: bool = False


class Hit(Frozen):
    verb: Literal["hit"] = "hit"
    who: str
    by: str | None = None
    weapon: str
    location: Location | None = None
    amount: str
    bonus: int | None = None
    called: bool = False
    critical: bool = False
    backstab: bool = False
    sneak: bool = False
    slash: bool = False
    gap: bool = False


class Miss(Frozen):
    verb: Literal["miss"] = "miss"
    who: str
    by: str | None = None


class Hurt(Frozen):
    verb: Literal["hurt"] = "hurt"
    people: People
    amount: str
    source: str | None = None
    by: str | None = None


EffectName = Literal[
    "critical damage", "extra critical damage", "damaging blow", "sunder", "heavy sunder", "painful",
    "minor", "major", "wound", "extra wound", "quick",
]  # fmt: skip


class Effect(Frozen):
    """One purchase. `deep` is negative for `deep down`."""

    name: EffectName
    times: int = 1
    injury: str | None = None
    area: Area | Literal["shield"] | None = None
    deep: int | None = None
    options: tuple[Literal["max", "drop", "random", "grievous", "shield bypass", "armour bypass"], ...] = ()


class Spend(Frozen):
    """`hit` is the entry whose points these are."""

    verb: Literal["spend"] = "spend"
    effects: tuple[Effect, ...]
    hit: int | None = None


class End(Frozen):
    verb: Literal["end"] = "end"
    without: People = ()


class Treat(Frozen):
    verb: Literal["bandage", "stitch"]
    who: str
    by: str | None = None
    leech: int | None = None
    dirty: bool = False


class Act(Frozen):
    """The verbs that take a list of people and nothing more."""

    verb: Literal["exert", "resume", "revive", "remove"]
    people: People


class Rest(Frozen):
    verb: Literal["rest"] = "rest"
    people: People
    minutes: int | None = None


class Wait(Frozen):
    """For some minutes, or until a time of day."""

    verb: Literal["wait"] = "wait"
    minutes: int | None = None
    until: int | None = None
    watch: bool = False


class Day(Frozen):
    verb: Literal["day"] = "day"
    dawns: int = 1
    watch: bool = False


class Heal(Frozen):
    verb: Literal["heal"] = "heal"
    people: People
    amount: str
    by: str | None = None


class Inflict(Frozen):
    verb: Literal["inflict"] = "inflict"
    who: str
    what: str
    place: Location | Area | None = None
    care: Literal["clotted", "bandaged", "stitched"] | None = None
    minutes: int | None = None


class Cure(Frozen):
    verb: Literal["cure"] = "cure"
    who: str
    what: str


class Kill(Frozen):
    verb: Literal["kill"] = "kill"
    people: People
    by: str | None = None
    source: str | None = None


class ChangeRules(Frozen):
    verb: Literal["rule", "rules"]
    changes: Changes


Command = Annotated[
    Add | Set | Equip | Refit | Heading | Round | Note | Hit | Miss | Hurt | Spend | End | Treat
    | Act | Rest | Wait | Day | Heal | Inflict | Cure | Kill | ChangeRules,
    Field(discriminator="verb"),
]  # fmt: skip
