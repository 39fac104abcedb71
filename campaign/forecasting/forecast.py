"""Every way that some lines could turn out, from the real `decide` run over each outcome of the untyped dice.

Outcomes that end in the same state are merged. If there are still too many, each character is followed apart, with
only those on whom their fate depends. If that is too much too, outcomes are sampled.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count, product
from math import prod

from woundbook.campaign.deciding.pending import NewLine, Pending
from woundbook.campaign.language.reader import read
from woundbook.domain import dice, roster
from woundbook.domain.clock import HOUR
from woundbook.domain.commands import Command
from woundbook.domain.errors import Misread, Refusal, UnknownName
from woundbook.domain.rolls import Given, Question, Source
from woundbook.domain.state import Character, State
from woundbook.domain.steps import subjects

TOGETHER, APART, SAMPLING = 1_500, 15_000, 30_000
"""The most decisions that each method may make. A decision counts once more for every ten events in it."""

MOST_SAMPLES, FEWEST_SAMPLES = 2_500, 100
MOST_EFFORT = 200_000
Outcomes = list[tuple[float, State]]


@dataclass
class Forecast:
    """`of(who)` is right for that character alone. `samples` is None when exact."""

    together: Outcomes = field(default_factory=list)
    apart: dict[str, Outcomes] = field(default_factory=dict)
    samples: int | None = None
    touched: set[str] = field(default_factory=set)
    refused: dict[int, Refusal] = field(default_factory=dict)
    accepted: set[int] = field(default_factory=set)

    def of(self, who: str) -> Outcomes:
        return self.apart.get(who, self.together)


class _TooMany(Exception):
    """This method will not do."""


def forecast(start: State, pending: Sequence[Pending], deadlines_unknown: bool = False) -> Forecast:
    """A line that is refused in some outcome is skipped there, and listed in `refused` by its index."""
    for method, budget in ((_Search.together, TOGETHER), (_Search.apart, APART), (_Search.sample, SAMPLING)):
        with suppress(_TooMany):
            method(search := _Search(start, pending, deadlines_unknown, budget + len(pending)))
            return search.found
    raise Refusal("Too much could happen to work out the odds. Type some of the rolls, or ask about less.")


class _Script:
    """Dice that take a given branch at each roll, and the first after that. Those outside `focus` do not branch."""

    def __init__(self, path: list[int], focus: set[str] | None) -> None:
        self.path, self.focus = path, focus
        self.widths: list[int] = []
        self.chance = 1.0

    def roll(self, question: Question) -> Given:
        assert question.dice
        if self.focus is not None and question.who.id not in self.focus:
            return Given(name=question.name, value=question.dice.low, roller="program")
        branches, depth = _branches(question), len(self.widths)
        value, chance = branches[self.path[depth] if depth < len(self.path) else 0]
        self.widths.append(len(branches))
        self.chance *= chance
        return Given(name=question.name, value=value, roller="program")

    def choose(self, question: Question) -> Given | None:
        return None

    def next_path(self) -> list[int] | None:
        path = self.path + [0] * (len(self.widths) - len(self.path))
        while path and path[-1] + 1 == self.widths[len(path) - 1]:
            path.pop()
        return [*path[:-1], path[-1] + 1] if path else None


def _branches(question: Question) -> list[tuple[int, float]]:
    """A value for each different result of a roll, and its chance. Of a check, only the outcome matters."""
    assert question.dice
    if dice.effort(question.dice) > MOST_EFFORT:
        raise _TooMany
    ways, values, totals = dice.ways(question.dice), dict[Hashable, int](), Counter[Hashable]()
    for value, n in ways.items():
        result = question.outcome(value) or value
        values[result] = value
        totals[result] += n
    return [(value, totals[result] / totals.total()) for result, value in values.items()]


class _Throws:
    """Dice for sampling, which give the same answer each time that a question is asked."""

    def __init__(self) -> None:
        self.numbers = count()

    def roll(self, question: Question) -> Given:
        assert question.dice
        return Given(name=question.name, value=question.dice.throw(f"odds|{next(self.numbers)}"), roller="program")

    def choose(self, question: Question) -> Given | None:
        return None


class _Search:
    def __init__(self, start: State, pending: Sequence[Pending], deadlines_unknown: bool, budget: int) -> None:
        self.start, self.pending, self.budget, self.found = start, pending, budget, Forecast()
        bleeding = [c for c in start.living.values() if c.timer and deadlines_unknown]
        self.guesses = {c.id: _as_players_know(c, start) for c in bleeding}

    def together(self) -> None:
        self.found.together = self._explore(None)[0]

    def apart(self) -> None:
        needs, everyone = self._dependencies()
        self.found.together, shared = self._explore(set())
        for who in everyone:
            focus = {who}
            while more := {other for one in focus for other in needs.get(one, ())} - focus:
                focus |= more
            self.found.apart[who], seen = self._explore(focus)
            if seen != shared:
                raise _TooMany  # this character's dice move the clock or open a fight for everyone

    def sample(self) -> None:
        throws, ends = _Throws(), list[State]()
        with suppress(_TooMany):
            while len(ends) < MOST_SAMPLES:
                state = self.start.copy()
                for who, guesses in self.guesses.items():
                    state.living[who] = _pick(guesses, f"{who}|{len(ends)}")
                for index in range(len(self.pending)):
                    state = self._run(index, state, throws)
                ends.append(state)
        if len(ends) < FEWEST_SAMPLES:
            raise _TooMany
        self.found.together, self.found.samples = [(1 / len(ends), state) for state in ends], len(ends)

    def _run(self, index: int, state: State, source: Source) -> State:
        item = self.pending[index]
        self._spend(1)
        try:
            steps, state = item.run(state, source)
        except Refusal as fault:
            if isinstance(item, NewLine) and isinstance(fault, Misread | UnknownName):
                raise
            self.found.refused.setdefault(index, fault)
            return state
        self.found.accepted.add(index)
        for step in steps:
            self._spend(len(step.events) // 10)
            self.found.touched.update(who for event in step.events if (who := getattr(event, "who", None)))
        return state

    def _spend(self, decisions: int) -> None:
        self.budget -= decisions
        if self.budget < 0:
            raise _TooMany

    def _explore(self, focus: set[str] | None) -> tuple[Outcomes, set[Hashable]]:
        """The merged outcomes, and each clock and fight that was seen after each line."""
        outcomes, seen = list(self._beginnings(focus)), set[Hashable]()
        for index in range(len(self.pending)):
            merged: dict[Hashable, tuple[float, State]] = {}
            for chance, before in outcomes:
                path: list[int] | None = []
                while path is not None:
                    after = self._run(index, before, script := _Script(path, focus))
                    key = self._key(after)
                    merged[key] = chance * script.chance + merged.get(key, (0,))[0], after
                    seen.add((index, after.clock, after.fights, after.fight is None))
                    path = script.next_path()
            outcomes = list(merged.values())
        return outcomes, seen

    def _key(self, state: State) -> Hashable:
        fallen = () if state.dead is self.start.dead else state.dead.values()
        return state.clock, state.fight, state.points, tuple(state.living.values()), frozenset(fallen)

    def _beginnings(self, focus: set[str] | None) -> Iterator[tuple[float, State]]:
        options = [g if focus is None or who in focus else [(1.0, g[-1][1])] for who, g in self.guesses.items()]
        for chosen in product(*options):
            self._spend(1)
            state = self.start.copy()
            state.living.update((character.id, character) for _, character in chosen)
            yield prod(chance for chance, _ in chosen), state

    def _dependencies(self) -> tuple[dict[str, set[str]], list[str]]:
        """Whose dice can matter to whom, and everyone who appears."""
        needs: dict[str, set[str]] = {}
        state, everyone = self.start, dict.fromkeys(self.start.living)
        for index, item in enumerate(self.pending):
            try:
                commands = [read(item.text, state, item.id_stem).command] if isinstance(item, NewLine) else [
                    step.command for step in item.steps
                ]  # fmt: skip
                for command in commands:
                    _note_dependencies(command, state, needs)
            except Refusal:
                raise _TooMany from None
            state = self._run(index, state, _Script([], set()))
            everyone |= dict.fromkeys(state.living)
        return needs, list(everyone)


def _note_dependencies(command: Command, state: State, needs: dict[str, set[str]]) -> None:
    """A line stands or falls for all whom it names. A blow binds the attacker too, and one `hurt` roll serves all."""
    if getattr(command, "watch", False):
        raise _TooMany
    by = [who] if (who := getattr(command, "by", None)) else []
    named = subjects(command) + by
    reached = roster.expand(state, command.people, "all", may_be_empty=True) if hasattr(command, "people") else []
    for one in subjects(command) + reached + by * (command.verb in ("hit", "miss")):
        needs.setdefault(one, set()).update(named + reached * (command.verb == "hurt"))


def _as_players_know(character: Character, state: State) -> list[tuple[float, Character]]:
    """Players know when the bleeding began, and that it has not killed yet, but not what the hours die showed."""
    assert character.timer
    hours, timer = dice.read_dice(state.rules.settings.bleeding_hours), character.timer
    ways = dice.ways(hours) if dice.effort(hours) <= MOST_EFFORT else {(hours.low + hours.high) // 2: 1}
    ends = {timer.since + (value + hours.bonus) * HOUR: n for value, n in sorted(ways.items())}
    ahead = {end: n for end, n in ends.items() if end > state.clock} or {state.clock + HOUR: 1}
    return [
        (n / sum(ahead.values()), character._replace(timer=timer._replace(deadline=end))) for end, n in ahead.items()
    ]


def _pick(guesses: list[tuple[float, Character]], source: str) -> Character:
    left = (dice.read_dice("d1000").throw(source) - 0.5) / 1000
    return next((character for chance, character in guesses if (left := left - chance) < 0), guesses[-1][1])
