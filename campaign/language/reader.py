"""From a tidy line to a command, with every name bound to a character."""

import json
import re
from collections.abc import Sequence
from difflib import get_close_matches
from typing import Any, NamedTuple, cast

from woundbook.campaign.language import values
from woundbook.campaign.language.lines import Token, first_word, tokens_of, unquoted
from woundbook.campaign.language.phrase import Part, TypedRoll, parts_of, stray, take_rolls
from woundbook.campaign.language.verbs import CORRECTIONS, VERBS, Flag, Slot, Verb
from woundbook.domain import limits, roster
from woundbook.domain.commands import PARTY, ChangeRules, Command
from woundbook.domain.dice import DASHES
from woundbook.domain.errors import Misread, Refusal, UnknownName, nearest, unknown
from woundbook.domain.names import term
from woundbook.domain.rolls import OUTCOMES, Given
from woundbook.domain.ruleset import Changes, Settings
from woundbook.domain.state import State
from woundbook.domain.steps import UNBOUND_ROLLS, subjects


class Reading(NamedTuple):
    """`dropped` holds the rolls typed as `none`, each as its name and whose it is."""

    command: Command
    rolls: tuple[Given, ...] = ()
    dropped: tuple[tuple[str, str | None], ...] = ()


def verb_of(text: str) -> Verb:
    word = first_word(text)[0]
    if word in CORRECTIONS:
        raise Misread(f"`{word}` is a correction, and cannot stand here. Give it a line of its own.")
    if word not in VERBS:
        advice = nearest(word, [*VERBS, *CORRECTIONS], "A line starts with a verb, as in `hit Ann with axe for 3`.")
        raise Misread(f'"{word[:60]}" is not a verb. {advice} Start a comment with #.')
    return VERBS[word]


def read(text: str, state: State, id_stem: str) -> Reading:
    """Read one line as of a state. Anyone that it adds gets an id that begins with `id_stem`."""
    word, rest = first_word(text)
    if word == "rules":
        return Reading(_whole_rules(rest))
    verb = verb_of(text)
    typed: list[TypedRoll] = []
    if verb.free_text:
        fields = _free_fields(verb, rest)
    else:
        tokens, typed = take_rolls(tokens_of(rest.removesuffix(".")))
        for roll in typed:
            _check_roll_name(verb, roll.name)
        fields = _fields(verb, parts_of(verb, tokens, state), state)
    for slot in (verb.subject, *verb.keywords):
        if isinstance(slot, Slot) and slot.required and not fields.get(slot.field):
            needs = f"{slot.word} {slot.value.label}".strip()
            raise Misread(f"`{verb.name}` needs `{needs}`, as in: {verb.example}")
    if verb.name == "add":
        fields["ids"] = tuple(f"{id_stem}.{n + 1}" for n in range(fields.get("count", 1)))
    elif verb.name == "spend":
        fields["hit"] = state.points.entry if state.points else None
    elif verb.name == "hit":
        fields |= {r.name: True for r in typed if r.name in ("critical", "called") and term(r.value) != "none"}
    command = cast(Command, verb.command.model_validate(fields | {"verb": verb.name}))
    return Reading(command, *_bind(typed, command, state)) if typed else Reading(command)


def _fields(verb: Verb, parts: Sequence[Part], state: State) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for keyword, words, negated in parts:
        if words and not isinstance(keyword, Slot):
            raise stray(verb, words)
        if keyword is None or (not words and keyword is verb.subject):
            continue
        if negated and not (isinstance(keyword, Flag) and keyword.undone_by_not):
            raise Misread(f"`not` cannot undo `{keyword.word}`. Leave both out.")
        if keyword.field in fields:
            raise Misread(f"`{keyword.word}` repeats or contradicts an earlier word. Give it once, or use quotes.")
        if isinstance(keyword, Flag):
            fields[keyword.field] = False if negated else keyword.value
        elif words:
            fields[keyword.field] = _value(verb, keyword, words, state)
        else:
            raise Misread(
                f"`{keyword.word}` needs {keyword.value.label} after it. If it is part of a name, put that in quotes."
            )
    return fields


def _value(verb: Verb, slot: Slot, words: Sequence[Token], state: State) -> Any:
    """A slot's value. One that makes no sense has often swallowed a misspelt keyword."""
    if slot.value is values.NAME:
        _check_for_swallowed_keyword(verb, words)
    elif len(words) > 1 and words[-2].word in verb.rolls and words[-1].word.isdecimal() and slot.value is values.WORDS:
        raise Misread(f"A roll takes an = sign: {words[-2].word}={words[-1].word}. If it is not one, use quotes.")
    try:
        return slot.value.read(words, state)
    except Refusal as fault:
        named = isinstance(fault, UnknownName) and (not words[0].word or words[0].word == PARTY)
        if named and len(words) > 1 and words[1].text.isalpha() and words[1].text.islower():
            lists = " Join names with commas." * (words[1].word == "and" and slot.field in ("people", "without"))
            fault.args = (f"{stray(verb, words[1:])}{lists} Example: {verb.example}",)
            raise
        later = [token.text for token in words[1:] if token.word]
        hints = (f' Or is "{w}" meant to be "{near[0]}"?' for w in later if (near := _near_keyword(verb, w)))
        label = f"{slot.word}: " if slot.word and isinstance(fault, Misread) else ""
        fault.args = (f"{label}{fault}{next(hints, '')}",)
        raise


def _near_keyword(verb: Verb, word: str) -> list[str]:
    return get_close_matches(word.casefold(), verb.by_word, n=1, cutoff=0.65)


def _check_for_swallowed_keyword(verb: Verb, words: Sequence[Token]) -> None:
    """`add Ann lvl 3` must not quietly add somebody called "Ann lvl 3"."""
    for token, following in zip(words[1:], [*words[2:], None], strict=False):
        before_number = following is not None and following.word[:1].isdigit()
        near = get_close_matches(token.word, verb.by_word, n=1, cutoff=0.6 if before_number else 0.8)
        glued = re.fullmatch(r"([a-z]+0?):?\d.*|([a-z]+0?):|\d+([a-z]+)", token.word)
        if glued and (keyword := next(filter(None, glued.groups()))) in verb.by_word:
            near = [keyword]
        elif not (token.text.islower() or token.text.isupper()):
            continue
        if near or (before_number and token.text.islower() and words[0].text[:1].isupper()):
            advice = f'Did you mean "{near[0]}"?' if near else "It is not one of the keywords."
            raise Misread(f'"{token.text}" would become part of the name. {advice} If it is, put the name in quotes.')


def _free_fields(verb: Verb, rest: str) -> dict[str, Any]:
    if verb.name == "note":
        secret = re.match(r"(?i)[(\[*_]{0,2}(?:--)?secret(?![^\W_]|[-'’])[:,.)\]*_]* ?", rest)
        if not secret and is_nearly_secret(word := first_word(rest)[0]):
            raise Misread(f'Did you mean "secret", for "{word}"? If players may read it, begin with another word.')
        return {"text": unquoted(rest[secret.end() if secret else 0 :]), "secret": bool(secret)}
    rest = unquoted(rest if rest.endswith("..") else rest.removesuffix("."))
    if verb.name == "rule":
        return {"changes": _one_setting(rest)} if rest else {}
    return {"title": rest or None}


def is_nearly_secret(word: str) -> bool:
    return not word.startswith("secret") and bool(get_close_matches(word, ["secret"], cutoff=0.82))


def _one_setting(text: str) -> Changes:
    words = text.replace("=", " ").split()
    for size in range(1, len(words) + 1):
        name = term(" ".join(words[:size])).replace(" ", "_")
        if name in Settings.model_fields:
            if value := unquoted(" ".join(words[size:])).casefold().translate(DASHES):
                return {"settings": {name: value}}
            raise Misread(f"Give {name} a value, as in: rule death_at_hp -10")
    raise unknown("".join(words[:1]), "a setting", Settings.model_fields)


def _whole_rules(text: str) -> ChangeRules:
    """`rules {...}`: the entry that `rules load` and `rules table` write, with its whole content as JSON."""
    try:
        return ChangeRules(verb="rules", changes=json.loads(text))
    except (ValueError, RecursionError):
        raise Misread("To change a setting, write `rule NAME VALUE`. Whole tables come in by `rules load`.") from None


def _check_roll_name(verb: Verb, name: str) -> None:
    if name in verb.rolls:
        return
    if name in verb.by_word:
        raise Misread(f"`{name}` is a keyword, not a roll. Write it without the = sign.")
    advice = nearest(name, verb.rolls, f"Its rolls are: {', '.join(verb.rolls)}." if verb.rolls else "It has none.")
    raise Misread(f'`{verb.name}` has no roll called "{name}". {advice}')


def _bind(
    typed: Sequence[TypedRoll], command: Command, state: State
) -> tuple[tuple[Given, ...], tuple[tuple[str, str | None], ...]]:
    rolls, dropped = list[Given](), list[tuple[str, str | None]]()
    for whose, name, text in sorted(typed, key=lambda roll: roll.who is None):
        who = roster.find(state, whose).id if whose else None
        if who and command.verb in UNBOUND_ROLLS and who in _involved(command, state):
            who = None
        word, words = term(text), OUTCOMES.get(name, ())
        if word == "none":
            dropped.append((name, who))
        elif word in words:
            rolls.append(Given(name=name, who=who, word=word, roller="referee"))
        elif name == "drop" or not re.search(r"\d", text):
            takes = " or ".join(["a number"] * (name != "drop") + list(words))
            raise Misread(f"{name}={text} makes no sense: {name} takes {takes}. {nearest(word, words)}".strip())
        else:
            value = values.whole_number(text, -limits.NUMBER, limits.NUMBER)
            rolls.append(Given(name=name, who=who, value=value, roller="referee" if name == "shift" else "table"))
    return tuple(rolls), tuple(dropped)


def _involved(command: Command, state: State) -> list[str | None]:
    """Those by whose name a roll of the deed itself may be typed."""
    if command.verb == "spend":
        return [state.points.target, state.points.attacker] if state.points else []
    people = roster.expand(state, command.people) if command.verb == "hurt" else subjects(command)
    return [*people, getattr(command, "by", None)]
