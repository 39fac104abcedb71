"""The chances of living, bleeding, infection and maiming after some lines; and triage."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from math import sqrt

from woundbook.campaign.deciding.pending import NewLine, OldEntry
from woundbook.campaign.forecasting.forecast import Forecast, forecast
from woundbook.campaign.forecasting.scenario import Scenario, discreetly, keep_deadlines_secret, scenario_of
from woundbook.campaign.storage.history import History
from woundbook.domain.clock import DAY
from woundbook.domain.commands import Command, End, Rest, Treat, Wait
from woundbook.domain.errors import Refusal
from woundbook.domain.state import Character, State
from woundbook.domain.steps import Step
from woundbook.projections.players.audience import Audience
from woundbook.projections.wording import lines as prose

TRIAGE_DAYS = 3
_FATES: dict[str, Callable[[Character], object]] = {
    "alive": lambda c: not c.death,
    "bleeding": lambda c: c.timer,
    "infected": lambda c: c.infection is not None,
    "maimed": lambda c: c.lost,
}


@dataclass(frozen=True)
class Chances:
    name: str
    alive: float
    bleeding: float
    infected: float
    maimed: float


@dataclass(frozen=True)
class Odds:
    """When sampled, each chance is within `margin` of the truth 19 times in 20."""

    exact: bool
    characters: list[Chances]
    samples: int | None
    margin: float
    remarks: list[str]

    def lines(self) -> list[prose.Line]:
        rows = [(c.name, *map(percent, (c.alive, c.bleeding, c.infected, c.maimed))) for c in self.characters]
        table = prose.table([("", "Alive", "Bleeding", "Infected", "Maimed"), *rows]) if rows else []
        remarks = [_method(self.samples), *self.remarks] if rows else ["Nobody would be affected.", *self.remarks]
        return [*table, *(prose.Line(text, "aside") for text in remarks)]


def percent(chance: float) -> str:
    """Only a certainty reads as 0% or 100%."""
    return f"{chance:.0%}" if chance in (0, 1) else f"{min(max(chance, 0.001), 0.999):.1%}"


def _margin(samples: int | None) -> float:
    return round(0.98 / sqrt(samples), 4) if samples else 0.0


def _method(samples: int | None) -> str:
    if samples is None:
        return "Exact: every outcome of the untyped dice is counted, under this table's rules."
    return f"Too many outcomes to count, so {samples:,} were sampled. Margin: {_margin(samples):.1%}, 19 times in 20."


def _chance(found: Forecast, who: str, fate: str) -> float:
    holds = [(chance, bool((c := state.find(who)) and _FATES[fate](c))) for chance, state in found.of(who)]
    if len({held for _, held in holds}) == 1:
        return float(holds[0][1])
    return min(max(round(sum(chance for chance, held in holds if held), 4), 0.0001), 0.9999)


def odds(history: History, text: str, audience: Audience) -> Odds:
    with discreetly(text, audience):
        return weigh(scenario_of(history, text, audience), history.state, audience)[0]


def weigh(scenario: Scenario, actual: State, audience: Audience) -> tuple[Odds, Forecast, list[Character]]:
    """The odds, all that lies behind them, and whom they are for. A foe's odds would tell players its numbers."""
    found, remarks = forecast(*scenario, deadlines_unknown=audience.players), []
    for index, fault in sorted(found.refused.items()):
        item = scenario.pending[index]
        if index not in found.accepted and isinstance(item, NewLine):
            raise Refusal(f'"{item.text}" cannot be done: {fault}')
        what = f'"{item.text}"' if isinstance(item, NewLine) else f"Entry {item.entry}"
        how_often = "in some outcomes, and is skipped there" if index in found.accepted else "then, and is left out"
        remarks += [f"{what} could not happen {how_often}."] * (not audience.players)
    replayed = any(isinstance(item, OldEntry) for item in scenario.pending)
    for _, supposed in found.together if replayed else ():
        keep_deadlines_secret(actual, supposed, audience)
    people = [c for c in _affected(found, actual, replayed) if audience.counts(c)]
    chances = [Chances(c.name, *(_chance(found, c.id, fate) for fate in _FATES)) for c in people]
    if audience.players and any(c.timer for c in people):
        remarks.append("The hours left to anyone bleeding are treated as unknown.")
    return Odds(found.samples is None, chances, found.samples, _margin(found.samples), remarks[:12]), found, people


def _affected(found: Forecast, actual: State, replayed: bool) -> Iterable[Character]:
    people = []
    for who in found.touched | actual.living.keys():
        ends, now = [c for _, state in found.of(who) if (c := state.find(who))], actual.find(who)
        if ends and (any(end != now for end in ends) or (not replayed and (who in found.touched or ends[0].timer))):
            people.append(ends[0])
    return sorted(people, key=lambda character: character.order)


@dataclass(frozen=True)
class Patient:
    """The chance of living. `resting` is bed rest, after one try at a bandage if they are bleeding."""

    name: str
    alone: float
    bandaged: float
    resting: float
    stitched: float


@dataclass(frozen=True)
class Triage:
    exact: bool
    healer: str | None
    characters: list[Patient]
    samples: int | None

    def lines(self) -> list[prose.Line]:
        if not self.characters:
            return [prose.Line('Nobody in the party is bleeding or bandaged. Try lines: odds "end; wait 6h"')]
        rows = [(p.name, *map(percent, (p.alone, p.bandaged, p.resting, p.stitched))) for p in self.characters]
        healer = f"by {self.healer}, the best healer here" if self.healer else "by an amateur: no leech is here"
        return [
            prose.Line(f"Chance of living through the next {TRIAGE_DAYS} days", "heading"),
            *prose.table([("", "Left alone", "Bandaged", "Bandaged, resting", "Stitched"), *rows]),
            prose.Line(f"Treated now, {healer}. A bandage is one try; more tries cost nothing.", "aside"),
            prose.Line(_method(self.samples), "aside"),
        ]


def triage(state: State, audience: Audience) -> Triage:
    party = [c for c in state.living.values() if c.in_party and audience.counts(c)]
    leeches = [c for c in party if c.sheet.leech and not c.has("away")]
    healer = max(leeches, key=lambda c: c.sheet.leech or 0, default=None)
    leech, patients, samples = healer.sheet.leech if healer else None, [], []
    for c in (c for c in party if c.wounds_that_are("open", "bleeding", "bandaged")):
        bandage, stitch = Treat(verb="bandage", who=c.id, leech=leech), Treat(verb="stitch", who=c.id, leech=leech)
        cares: list[list[Command]] = [[], [bandage], [bandage, Rest(people=(c.id,))], [stitch]]
        alone, chances = replace(state, living={c.id: c}, dead={}, points=None), []
        for care in cares:
            commands = [*[End()] * bool(state.fight), *care, Wait(minutes=TRIAGE_DAYS * DAY)]
            pending = [OldEntry(0, (Step(text="", command=command, events=()),)) for command in commands]
            found = forecast(alone, pending, audience.players)
            chances.append(_chance(found, c.id, "alive"))
            samples += [found.samples] if found.samples else []
        patients.append(Patient(c.name, *chances))
    return Triage(not samples, healer.name if healer else None, patients, min(samples, default=None))
