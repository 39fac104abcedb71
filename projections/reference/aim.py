"""What a called shot needs at each spot, and what it would do, asked of the code that decides a hit."""

from dataclasses import dataclass

from woundbook.domain.body import LOCATIONS, Location, area_of
from woundbook.domain.errors import Refusal
from woundbook.domain.ruleset import Settings
from woundbook.domain.rulings import edged
from woundbook.domain.rulings.edged import Blow
from woundbook.domain.state import Character, State
from woundbook.projections.players.audience import Audience
from woundbook.projections.wording.lines import Line, table


@dataclass(frozen=True)
class Spot:
    """A result is None where that blow cannot be struck."""

    location: str
    gap: bool
    protection: str
    ac: int | None
    edged: str | None
    piercing: str | None
    slash: str | None


@dataclass(frozen=True)
class Aim:
    name: str
    ac: int | None
    uncalled: str | None
    spots: list[Spot]

    def lines(self) -> list[Line]:
        rows = [("Spot", "Protection", "AC", "Edged", "Piercing", "Slash")]
        for s in self.spots:
            ac = "?" if self.ac is None else "-" if s.ac is None else str(s.ac)
            rows.append(
                (s.location + " gap" * s.gap, s.protection, ac, s.edged or "-", s.piercing or "-", s.slash or "-")
            )
        needs = "" if self.ac is None else f"needs AC {self.ac}, and "
        return [
            Line(f"Called shots at {self.name}", "heading"),
            *table(rows),
            Line(
                f"An uncalled sharp hit {needs}on bare flesh gives: {self.uncalled}. Every hit costs hit points.",
                "aside",
            ),
        ]


def aim_at(target: Character, state: State, audience: Audience) -> Aim:
    if target.death:
        raise Refusal(f"{target.name} is dead, and cannot be hit. `--at` looks at an earlier point.")
    settings, spots = state.rules.settings, []
    for location in LOCATIONS:
        for gap in (False, True)[: 1 + edged.has_gap(target, location)]:
            blows = [Blow(kind, location, called=True, gap=gap) for kind in ("edged", "piercing", "edged")]
            results = [_result(target, blow._replace(slash=n == 2), settings) for n, blow in enumerate(blows)]
            ac = edged.ac_needed(target, blows[0]) if any(results) and audience.counts(target) else None
            spots.append(Spot(location, gap, "none" if gap else audience.words(_cover(target, location)), ac, *results))
    uncalled = _result(target._replace(pieces=()), Blow("edged", "torso"), settings)
    return Aim(target.name, target.ac if audience.counts(target) else None, uncalled, spots)


def _cover(target: Character, location: Location) -> str:
    if target.has_lost(location):
        return "(lost)"
    if piece := target.protection(area_of(location)):
        return piece.name
    return next(
        (f"none ({'ruined' if p.ruined else 'open'})" for p in target.pieces if p.guards(area_of(location))), "none"
    )


def _result(target: Character, blow: Blow, settings: Settings) -> str | None:
    try:
        edged.check(target, blow, settings)
    except Refusal:
        return None
    result = edged.result_of(target, blow, settings)
    if result.stopped_by:
        return "gashes it" if result.gashes else "stopped" if result.rule == "E2" else "turned"
    return "death" if result.death else result.wound or "no wound"
