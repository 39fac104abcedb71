"""From a decided step back to a line of notes, with every roll typed."""

import json
from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from woundbook.campaign.language.lines import first_word, free_text, protected, quoted
from woundbook.campaign.language.reader import is_nearly_secret
from woundbook.campaign.language.verbs import VERBS, Flag, Slot
from woundbook.domain.commands import ChangeRules, Command, Heading, Note
from woundbook.domain.events import Rolled
from woundbook.domain.ruleset import Changes
from woundbook.domain.state import State
from woundbook.domain.steps import UNBOUND_ROLLS, Step


def rules_line(changes: Changes) -> str:
    return "rules " + json.dumps(changes, ensure_ascii=False)


def write(step: Step, state: State) -> str:
    """The line that does the same, given the state before the step."""
    rolls = defaultdict[str, list[str]](list)
    for roll in step.events:
        if isinstance(roll, Rolled):
            name = state[roll.who].name
            whose = "" if step.command.verb in UNBOUND_ROLLS else f"{name if name.isalnum() else quoted(name)}:"
            rolls[whose + roll.name].append(str(roll.outcome if roll.value is None else roll.value))
    return " ".join([*_words(step.command, state), *(f"{name}={','.join(shown)}" for name, shown in rolls.items())])


def _words(command: Command, state: State) -> Iterator[str]:
    match command:
        case ChangeRules(verb="rules"):
            yield rules_line(command.changes)
        case ChangeRules():
            yield from (f"rule {name} {value}" for name, value in command.changes["settings"].items())
        case Note():
            lead = command.text.casefold()
            looks_secret = not command.secret and ("secret" in lead[:10] or is_nearly_secret(first_word(lead)[0]))
            yield "note " + "secret " * command.secret + (quoted if looks_secret else free_text)(command.text)
        case Heading():
            yield f"{command.verb} {free_text(command.title or '')}".strip()
        case _:
            verb = VERBS[command.verb]
            quote = partial(protected, keywords=[*verb.by_word, *verb.rolls])
            yield verb.name
            for keyword in filter(None, (verb.subject, *verb.keywords)):
                value = getattr(command, keyword.field)
                if isinstance(keyword, Slot) and value not in (None, ()):
                    text = keyword.value.write(value, state, quote)
                    is_new_name = keyword.field == "name" and " " in text and not text.startswith('"')
                    yield f"{keyword.word} {quoted(text) if is_new_name else text}".strip()
                elif isinstance(keyword, Flag) and value == keyword.value:
                    yield keyword.word
                elif isinstance(keyword, Flag) and keyword.undone_by_not and value is False:
                    yield f"not {keyword.word}"
