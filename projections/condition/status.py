"""Everyone's condition at one point, as data: the shape of `status --json`."""

from dataclasses import dataclass

from woundbook.domain.clock import day_of, time_of
from woundbook.domain.state import Character, State
from woundbook.projections.condition import armour, bleeding, wounds
from woundbook.projections.condition.armour import PieceStatus
from woundbook.projections.condition.wounds import InjuryStatus, WoundStatus
from woundbook.projections.players.audience import Audience


@dataclass(frozen=True)
class DeathStatus:
    cause: str
    day: int
    time: str


@dataclass(frozen=True)
class SeverityStatus:
    points: int
    tier: str


@dataclass(frozen=True)
class CharacterStatus:
    """For players, a foe's numbers and everyone's `dies_in_minutes` are None; `health` and `bleeding` remain."""

    name: str
    side: str
    alive: bool
    death: DeathStatus | None
    hp: int | None
    max_hp: int | None
    damage: int | None
    move: int | None
    attack: int | None
    dies_in_minutes: int | None
    infected: bool
    resting: bool
    lost: list[str]
    wounds: list[WoundStatus]
    injuries: list[InjuryStatus]
    armour: list[PieceStatus]
    health: str
    bleeding: bool
    ac: int | None
    con: int | None
    level: int | None
    traits: list[str]


@dataclass(frozen=True)
class Status:
    entry: int
    day: int
    time: str
    in_fight: bool
    severity: SeverityStatus | None
    characters: list[CharacterStatus]
    session: int


def status_of(state: State, entry: int, audience: Audience, only: Character | None = None) -> Status:
    state = audience.roster(state)
    severity = SeverityStatus(state.points.points, state.points.tier) if state.points else None
    characters = [character_status(c, state, audience) for c in ([only] if only else state.roster())]
    clock = state.clock
    return Status(entry, day_of(clock), time_of(clock), bool(state.fight), severity, characters, state.session)


def character_status(c: Character, state: State, audience: Audience) -> CharacterStatus:
    def number(value: int | None) -> int | None:
        return value if audience.counts(c) else None

    return CharacterStatus(
        name=c.name,
        side=c.sheet.side,
        alive=c.death is None,
        death=DeathStatus(c.death.cause, day_of(c.death.at), time_of(c.death.at)) if c.death else None,
        hp=number(c.hp),
        max_hp=number(c.max_hp),
        damage=number(c.damage),
        move=number(c.move),
        attack=number(c.attack),
        dies_in_minutes=bleeding.minutes_left(c, state, audience),
        infected=c.infection is not None,
        resting=c.resting_since is not None,
        lost=[mark.name for mark in c.lost],
        wounds=wounds.wounds_of(c),
        injuries=wounds.injuries_of(c, audience),
        armour=armour.armour_of(c, audience),
        health=audience.health(c),
        bleeding=c.timer is not None,
        ac=number(c.ac),
        con=number(c.sheet.con),
        level=number(c.sheet.level),
        traits=list(c.sheet.traits) if audience.counts(c) else [],
    )
