"""The campaign at one moment. Its parts are plain tuples: cheap to fold, to copy and to compare.

Each `entry` field is the number of the entry that made the thing so. Later events cite it as their cause.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from woundbook.domain.body import IN_THE_HEAD, LEGS, Area, Care, Location, Material, Side, Tier, WoundKind
from woundbook.domain.clock import START
from woundbook.domain.model import Frozen
from woundbook.domain.ruleset import Rules

Cause = Literal["hits", "beheaded", "pierced", "blood loss", "wound", "referee"]
Trait = Literal["hidden", "away", "natural", "headless", "bloodless", "woundless"]
CRIPPLED_MOVE = 3
UNARMOURED_AC = 9


class Sheet(Frozen):
    side: Side
    con: int
    level: int
    move: int
    touch: int
    ac: int | None = None
    thac0: int | None = None
    save: int | None = None
    backstab: int | None = None
    leech: int | None = None
    traits: tuple[Trait, ...] = ()


class Mark(NamedTuple):
    """A name and the entry behind it: a lost part, a gashed or opened area, a statistic."""

    name: str
    entry: int


class Wound(NamedTuple):
    entry: int
    location: Location
    kind: WoundKind
    care: Care | None
    tended: int
    ends: int | None
    text: str | None


class Injury(NamedTuple):
    entry: int
    name: str
    area: Area | None
    ends: int | None  # None: with the fight


class Piece(NamedTuple):
    entry: int
    name: str
    material: Material
    covers: tuple[Area, ...]
    ac: int | None
    worn: bool = True
    gashed: tuple[Mark, ...] = ()
    open: tuple[Mark, ...] = ()
    damage: int = 0
    ruined: bool = False

    @property
    def is_shield(self) -> bool:
        return not self.covers

    @property
    def is_helmet(self) -> bool:
        return "head" in self.covers and set(self.covers) <= {"head", "eyes", "throat"}

    def is_gashed(self, area: str) -> bool:
        return any(mark.name == area for mark in self.gashed)

    def guards(self, area: str) -> bool:
        """Whether it is worn over an area, or carried as the area "shield", sound or not."""
        return self.worn and area in (self.covers or ("shield",))

    def protects(self, area: str) -> bool:
        return self.guards(area) and not self.ruined and all(mark.name != area for mark in self.open)


def ac_in(pieces: Sequence[Piece]) -> int:
    """B5: the best sound armour that is worn, and one better for a shield."""
    worn = [p.ac for p in pieces if p.worn and not p.ruined and p.ac is not None and not p.is_shield]
    return min([UNARMOURED_AC, *worn]) - any(piece.protects("shield") for piece in pieces)


class Timer(NamedTuple):
    since: int
    deadline: int
    entries: tuple[int, ...]  # the one that set the deadline, then each failed treatment


class Bandage(NamedTuple):
    at: int
    bonus: int


class Death(NamedTuple):
    entry: int
    cause: Cause
    at: int
    fight: int | None
    bleeding_since: int | None


class Character(NamedTuple):
    id: str
    name: str
    first_name: str
    order: int
    entry: int
    sheet: Sheet
    stated: tuple[Mark, ...]
    max_hp: int | None
    damage: int
    hp_entry: int
    wounds: tuple[Wound, ...] = ()
    lost: tuple[Mark, ...] = ()
    injuries: tuple[Injury, ...] = ()
    pieces: tuple[Piece, ...] = ()
    timer: Timer | None = None
    bandage: Bandage | None = None
    infection: int | None = None
    resting_since: int | None = None
    death: Death | None = None

    @property
    def in_party(self) -> bool:
        return self.sheet.side == "party"

    @property
    def hp(self) -> int | None:
        return None if self.max_hp is None else self.max_hp - self.damage

    @property
    def crippled(self) -> bool:
        return any(wound.kind in ("gash", "break") for wound in self.wounds)

    @property
    def move(self) -> int:
        """E5: nothing raises a move that is already lower."""
        slowed = self.crippled or any(mark.name in LEGS for mark in self.lost)
        return min(self.sheet.move, CRIPPLED_MOVE) if slowed else self.sheet.move

    @property
    def attack(self) -> int:
        return -1 if self.crippled else 0

    @property
    def ac(self) -> int:
        return ac_in(self.pieces) if self.sheet.ac is None else self.sheet.ac

    def has(self, trait: Trait) -> bool:
        return trait in self.sheet.traits

    def has_lost(self, part: str) -> bool:
        return any(mark.name == part or (mark.name == "head" and part in IN_THE_HEAD) for mark in self.lost)

    def wounds_that_are(self, *cares: Care) -> list[Wound]:
        return [wound for wound in self.wounds if wound.care in cares]

    def protection(self, area: str) -> Piece | None:
        """The piece that protects an area (B4), or the sound shield for the area "shield"."""
        return next((piece for piece in self.pieces if piece.protects(area)), None)

    def stated_in(self, statistic: str) -> int | None:
        """The entry that gave a statistic, or None while it is assumed."""
        return next((mark.entry for mark in self.stated if mark.name == statistic), None)


class Fight(NamedTuple):
    number: int
    title: str | None
    round: int = 0
    fighters: tuple[str, ...] = ()


class Points(NamedTuple):
    """Severity that the last hit earned, and what a spend needs to know of that hit."""

    entry: int
    target: str
    attacker: str | None
    level: int
    points: int
    tier: Tier
    location: Location
    called: bool
    gap: bool
    short_of_maximum: int | None


@dataclass(slots=True)
class State:
    """`dead` and `rule_entries` are replaced, never changed in place, so copies can share them."""

    rules: Rules
    rule_entries: dict[str, int] = field(default_factory=dict)
    clock: int = START
    living: dict[str, Character] = field(default_factory=dict)
    dead: dict[str, Character] = field(default_factory=dict)
    added: int = 0
    session: int = 0
    session_title: str | None = None
    fights: int = 0
    fight: Fight | None = None
    points: Points | None = None

    def copy(self) -> "State":
        return State(
            self.rules, self.rule_entries, self.clock, self.living.copy(), self.dead, self.added,
            self.session, self.session_title, self.fights, self.fight, self.points,
        )  # fmt: skip

    def find(self, who: str) -> Character | None:
        return self.living.get(who) or self.dead.get(who)

    def __getitem__(self, who: str) -> Character:
        return self.living.get(who) or self.dead[who]

    def roster(self) -> list[Character]:
        return sorted([*self.living.values(), *self.dead.values()], key=lambda character: character.order)

    def fell_in_this_fight(self, character: Character) -> bool:
        return bool(self.fight and character.death and character.death.fight == self.fight.number)
