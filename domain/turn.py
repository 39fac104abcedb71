"""The working space in which one command is decided."""

from woundbook.domain import limits
from woundbook.domain.dice import Dice
from woundbook.domain.errors import Refusal
from woundbook.domain.events import Event, Remarked, Rolled
from woundbook.domain.evolve import evolve
from woundbook.domain.rolls import Given, Pool, Question
from woundbook.domain.ruleset import Settings
from woundbook.domain.state import Character, State


class Turn:
    """A private copy of the state that moves on as events are emitted, so that each rule sees the last one's work."""

    def __init__(self, state: State, entry: int, pool: Pool) -> None:
        self.state = state.copy()
        self.entry = entry
        self.pool = pool
        self.events: list[Event] = []

    def __getitem__(self, who: str) -> Character:
        return self.state[who]

    @property
    def settings(self) -> Settings:
        return self.state.rules.settings

    def emit(self, event: Event) -> None:
        if len(self.events) >= limits.EVENTS_PER_ENTRY:
            raise Refusal(f"Over {limits.EVENTS_PER_ENTRY:,} things would happen in this one entry. Split it up.")
        self.events.append(event)
        evolve(self.state, event, self.entry)

    def remark(
        self, code: str, who: str, detail: str | None = None, rule: str | None = None, by: str | None = None
    ) -> None:
        self.emit(Remarked(code=code, who=who, detail=detail, rule=rule, by=by))

    def roll(self, name: str, who: str, dice: Dice, rule: str) -> int:
        """Roll for an amount: the dice with their bonus."""
        return (self.ask(Question(name, self[who], dice), rule).value or 0) + dice.bonus

    def ask(self, question: Question, rule: str, against: str | None = None, statistic: str | None = None) -> Rolled:
        """Make and record a roll. `statistic` names the part of the sheet that its target rests on."""
        given = self.pool.offered(question) or self.pool.source.roll(question)
        return self._record(question, given, rule, against, statistic)

    def choose(self, question: Question, rule: str) -> Rolled | None:
        """Record a choice, if one was typed or asked for."""
        given = self.pool.offered(question) or self.pool.source.choose(question)
        return self._record(question, given, rule, None, None) if given else None

    def _record(
        self, question: Question, given: Given, rule: str, against: str | None, statistic: str | None
    ) -> Rolled:
        stated = question.who.stated_in(statistic) if statistic else None
        rolled = Rolled(
            who=question.who.id,
            name=question.name,
            roller=given.roller,
            dice=str(question.dice) if question.dice else None,
            value=given.value,
            modifiers=tuple(part for part in question.modifiers if part[1]) or None,
            target=question.target,
            under=question.under or None,
            success=question.success,
            against=against,
            assumed=(stated is None or None) if statistic else None,
            outcome=given.word if given.value is None else question.outcome(given.value),
            draw=given.draw,
            new=given.new,
            rule=rule,
            because=(stated or question.who.entry,) if statistic else None,
        )
        self.emit(rolled)
        return rolled
