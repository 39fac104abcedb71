"""Entries waiting to be decided. Recording, corrections, what-ifs and odds all run these."""

from typing import NamedTuple

from woundbook.campaign.language.lines import first_word
from woundbook.campaign.language.reader import read
from woundbook.campaign.language.verbs import VERBS
from woundbook.domain.commands import Add
from woundbook.domain.events import CharacterAdded
from woundbook.domain.names import key_of, words_of
from woundbook.domain.rolls import Pool, Source
from woundbook.domain.rulings.characters import names_for
from woundbook.domain.state import State
from woundbook.domain.steps import Step, carried_over, retake, take_step


class NewLine(NamedTuple):
    """A newly typed line. In an amend, `old` is the step whose rolls it keeps, and `heirs` whom it may go on being."""

    entry: int
    text: str
    id_stem: str
    old: Step | None = None
    heirs: tuple[CharacterAdded, ...] = ()

    def run(self, state: State, source: Source) -> tuple[tuple[Step, ...], State]:
        command, typed, dropped = read(self.text, state, self.id_stem)
        if self.heirs and isinstance(command, Add):
            command = command.model_copy(update={"ids": self._inherited_ids(command, state)})
        names = VERBS[command.verb].rolls if self.old and command.verb in VERBS else ()
        kept = [
            given
            for given in (carried_over(self.old, command) if self.old else ())
            if given.name in names and not {(given.name, given.who), (given.name, None)} & set(dropped)
        ]
        step, after = take_step(state, self.text, command, Pool(source, typed, kept), self.entry)
        return (step,), after

    def _inherited_ids(self, command: Add, state: State) -> tuple[str, ...]:
        """Later entries stay bound to their people: those of the same name first, then the renamed, in order."""
        names = [key_of(name) for name in names_for(state, command)]
        free = {key_of(heir.name): heir.who for heir in self.heirs if not state.find(heir.who)}
        renamed = (who for name, who in free.items() if name not in names)
        return tuple(free.get(name) or next(renamed, fresh) for name, fresh in zip(names, command.ids, strict=True))


class OldEntry(NamedTuple):
    """A recorded entry, to be decided again with its own rolls."""

    entry: int
    steps: tuple[Step, ...]

    @property
    def text(self) -> str:
        return "; ".join(step.text for step in self.steps)

    def run(self, state: State, source: Source) -> tuple[tuple[Step, ...], State]:
        return retake(state, self.steps, source, self.entry)


Pending = NewLine | OldEntry


def lines_for(entry: int, record: int, texts: tuple[str, ...], old: tuple[Step, ...] = ()) -> list[NewLine]:
    """The lines of a correction, stored as `record`, each paired with the old step that it takes over from."""
    pairs = _pair(texts, old)
    added = [event for step in old for event in step.events if isinstance(event, CharacterAdded)]
    lines = []
    for n, text in enumerate(texts):
        others = [other for m, other in enumerate(texts) if m != n]
        heirs = tuple(a for a in added if _adds(text, a.name) or not any(_adds(other, a.name) for other in others))
        lines.append(NewLine(entry, text, f"{record}.{n + 1}" if n else str(record), pairs.get(n), heirs))
    return lines


def _adds(text: str, name: str) -> bool:
    verb, rest = first_word(text)
    pack = tuple(word for word in words_of(name) if not word.isdecimal())
    return verb == "add" and words_of(rest.strip('"“”').replace('"', " "))[: len(pack)] == pack


def _pair(texts: tuple[str, ...], old: tuple[Step, ...]) -> dict[int, Step]:
    """Match by the same wording, then by verb and subject, then by verb; one line alone takes over from one step."""
    if len(texts) == len(old) == 1:
        return {0: old[0]}
    pairs, left = dict[int, Step](), list(old)
    for depth in (None, 2, 1):
        for n, text in enumerate(texts):
            alike = (step for step in left if words_of(step.text)[:depth] == words_of(text)[:depth])
            if n not in pairs and (step := next(alike, None)):
                pairs[n] = step
                left.remove(step)
    return pairs
