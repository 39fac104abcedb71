"""What happens to rolls that were not typed: the program rolls them, or the referee is asked."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from woundbook.campaign.language.values import whole_number
from woundbook.campaign.storage.book import Book
from woundbook.domain import limits
from woundbook.domain.errors import Misread
from woundbook.domain.events import Draw
from woundbook.domain.names import key_of
from woundbook.domain.rolls import OUTCOMES, Given, Question, Source, program_roll

DiceMode = Literal["auto", "typed", "ask"]


class ProgramDice:
    """The k-th roll of one name for one character depends on the seed alone, so undoing and retyping never rerolls."""

    def __init__(self, book: Book) -> None:
        self.book = book
        self.seed: int | None = None
        self.used: dict[tuple[str, str], int] = {}

    def roll(self, question: Question) -> Given:
        assert question.dice is not None
        key, name = key_of(question.who.first_name), question.name
        if self.seed is None:
            self.seed = self.book.log.opening().seed
        k = self.used[key, name] = 1 + (
            self.used.get((key, name)) or self.book.index.last_draw(key, name, self.book.head)
        )
        draw = Draw(key=key, k=k, dice=str(question.dice))
        return Given(name=name, value=program_roll(self.seed, name, draw, question.dice), roller="program", draw=draw)

    def choose(self, question: Question) -> Given | None:
        return None


class MarkedNew(NamedTuple):
    """Marks the rolls that only a correction called for."""

    source: Source

    def roll(self, question: Question) -> Given:
        return self.source.roll(question).model_copy(update={"new": True})

    def choose(self, question: Question) -> Given | None:
        return self.source.choose(question)


Ask = Callable[[str], str]
"""Shows a question and returns what the referee types."""


class Interview:
    """Answers gathered between attempts, so that the file is never locked while somebody looks for their dice.

    An attempt runs to its end on the program's dice and notes the first roll without an answer. It is then thrown
    away, that roll is asked for, and the next attempt gets one roll further.
    """

    def __init__(self, ask: Ask) -> None:
        self.ask = ask
        self.answers: dict[tuple[int, str], Given | None] = {}
        self.unanswered: tuple[int, Question] | None = None

    def begin(self, program: ProgramDice) -> Source:
        self.program, self.count, self.unanswered = program, 0, None
        return self

    def roll(self, question: Question) -> Given:
        return self.choose(question) or self.program.roll(question)

    def choose(self, question: Question) -> Given | None:
        self.count += 1
        key = (self.count, wording(question))
        if key not in self.answers and self.unanswered is None:
            self.unanswered = (self.count, question)
        return self.answers.get(key)

    def ask_next(self) -> None:
        assert self.unanswered
        count, question = self.unanswered
        prompt = wording(question)
        while (count, wording(question)) not in self.answers:
            try:
                self.answers[count, wording(question)] = _answer(question, self.ask(prompt).strip().casefold())
            except Misread as fault:
                prompt = f"{fault}\n{wording(question)}"


def wording(question: Question) -> str:
    """As in "Brannoc, adversity, 3d6, 9 or less:". Modifiers are folded into the number that the dice must show."""
    parts = [question.who.name, question.name]
    if question.dice is None:
        reach = question.reach
        return ", ".join([*parts, question.hint, f"-{reach} to {reach}" if reach else "yes or no"]) + ":"
    parts.append(str(question.dice._replace(bonus=0)))
    if question.target is not None:
        added = question.dice.bonus + sum(amount for _, amount in question.modifiers)
        needs, passes = question.target - added, (question.success or question.target) - added
        if passes > needs:
            parts.append(f"{needs} to glance, {passes} or more to save")
        else:
            means = {"tear": " tears", "infection": " infects"}.get(question.name, "")
            parts.append(f"{needs} or {'less' if question.under else 'more'}{means}")
    return ", ".join(parts) + ":"


def _answer(question: Question, text: str) -> Given | None:
    words = OUTCOMES.get(question.name, ())
    if not text:
        return None
    if word := next((word for word in words if word.startswith(text)), None):
        return Given(name=question.name, word=word, roller="referee")
    if question.name == "drop" or not any(letter.isdigit() for letter in text):
        raise Misread(f"Type {' or '.join(['a number'] * (question.name != 'drop') + list(words))}, or press Enter.")
    value = whole_number(text, -limits.NUMBER, limits.NUMBER)
    question.check(value)
    return Given(name=question.name, value=value, roller="table" if question.dice else "referee")
