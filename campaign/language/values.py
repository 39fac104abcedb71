"""The kinds of value that follow a keyword: how each is read, written back and completed."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from woundbook.campaign.language.lines import Token, joined, split_list
from woundbook.domain import limits, roster
from woundbook.domain.body import AREAS, ARMS, LEGS, LOCATIONS, WOUND_KINDS
from woundbook.domain.clock import read_duration, read_time, spell, time_of
from woundbook.domain.commands import PARTY, HitPoints, People, Span
from woundbook.domain.dice import DASHES, read_dice
from woundbook.domain.errors import Misread, unknown
from woundbook.domain.names import check_name, term
from woundbook.domain.rulings.referee import CURES
from woundbook.domain.state import State

Words = Sequence[Token]
Quote = Callable[[str], str]


class Value(NamedTuple):
    label: str
    read: Callable[[Words, State], Any]
    write: Callable[[Any, State, Quote], str] = lambda value, state, quote: quote(str(value))
    offer: Callable[[State], Iterable[str]] = lambda state: ()
    names: bool = False  # names on the roster are read whole here, keywords and all


def _plain(value: Any, state: State, quote: Quote) -> str:
    return str(value)


def _listed(values: Iterable[str], state: State, quote: Quote) -> str:
    return ", ".join(map(quote, values))


def whole_number(text: str, low: int, high: int) -> int:
    found = re.fullmatch(r"([+-]?) ?(\d{1,30})(?:\.0+)?", text.translate(DASHES).strip())
    if not found:
        raise Misread(f'"{text}" is not a whole number.')
    if not low <= (value := int(found[1] + found[2])) <= high:
        raise Misread(f"{value} is outside the limit: give a number from {low:,} to {high:,}.")
    return value


def _absolute(text: str) -> str:
    if text.lstrip().startswith("+"):
        raise Misread(f'"{text}" looks like an increase or a bonus. Give the new number itself, with no +.')
    return text


def number(low: int = 0, high: int = 1000, *, clearable: bool = False, bonus: bool = False) -> Value:
    def read(words: Words, state: State) -> int | str:
        text = joined(words) if bonus else _absolute(joined(words))
        return "none" if clearable and text.casefold() == "none" else whole_number(text, low, high)

    return Value("N", read, _plain)


def read_level(text: str) -> int:
    """A level, or hit dice as books print them: 1+1, 1-1 and 2* keep their dice, and 1/2 is 0."""
    plain = _absolute(text).translate(DASHES).replace(" ", "").rstrip("*")
    if plain in ("½", "¼") or re.fullmatch(r"1/[2-8]|0?\.5", plain):
        return 0
    return whole_number(re.sub(r"(?<=\d)\**[+-]\d{1,3}$", "", plain), 0, 1000)


def read_hit_points(text: str) -> HitPoints:
    current, slash, maximum = _absolute(text).rpartition("/")
    most = whole_number(maximum, 1, limits.NUMBER)
    now = whole_number(current, -limits.NUMBER, limits.NUMBER) if slash else None
    if now is not None and now > most:
        raise Misread(f"{now}/{most} is more than the maximum. Write what is left first, as in {most}/{now}.")
    return HitPoints(maximum=most, current=now)


def write_hit_points(totals: Iterable[HitPoints]) -> str:
    return ",".join(f"{hp.maximum}" if hp.current is None else f"{hp.current}/{hp.maximum}" for hp in totals)


def term_of(words: Words) -> str:
    """A word of the game, without the article that speech puts before it."""
    text = re.sub(r"^(?:an?|the|his|her|their|its) ", "", term(joined(words)))
    if not text or len(text) > limits.NAME_LENGTH:
        raise Misread(f"This needs a word of 1 to {limits.NAME_LENGTH} letters.")
    return text


def choice(label: str, what: str, options: Sequence[str]) -> Value:
    def read(words: Words, state: State) -> str:
        text = term_of(words)
        if text in options:
            return text
        if f"left {text.removesuffix('s')}" in options:
            raise Misread(f"Say which: left {text.removesuffix('s')} or right {text.removesuffix('s')}.")
        raise unknown(text, what, options)

    return Value(label, read, _plain, lambda state: options)


def _term(label: str, offer: Callable[[State], Iterable[str]]) -> Value:
    return Value(label, lambda words, state: term_of(words), offer=offer)


def _amount(words: Words, state: State) -> str:
    dice = read_dice(text := re.sub(r"(?i) (?:damage|hp|points?)$", "", joined(words)))
    if not dice.handfuls and dice.bonus < 0 and text[0].isdigit():
        raise Misread(f'"{text}" looks like a range. Write the number rolled, or the dice: 2-8 is 2d4.')
    if not dice.handfuls and dice.bonus < 0:
        raise Misread(f"{dice} is below 0. Use `heal` to give hit points back, and `hurt` to take them.")
    return str(dice)


def _areas(words: Words, state: State) -> tuple[str, ...]:
    pairs = {"arms": ARMS, "legs": LEGS}
    areas = [area for item in split_list(words) for area in pairs.get(term_of(item)) or [AREA.read(item, state)]]
    return tuple(dict.fromkeys(areas))


def _new_name(words: Words, state: State) -> str:
    if any(token.word == "," for token in words):
        raise Misread(
            f'"{joined(words)}" could be one name or several. Put one name in quotes; give each its own line.'
        )
    return check_name(" ".join(joined(words).split()))


def _person(reach: roster.Reach) -> Value:
    def read(words: Words, state: State) -> str:
        name = joined(words)
        if not roster.bearer(state, name) and (len(split_list(words)) > 1 or term(name) == PARTY or _span(name)):
            raise Misread(f'"{name}" is more than one character, and this takes one. Give each a line.')
        return roster.find(state, name, reach).id

    return Value("WHO", read, lambda who, state, quote: quote(state[who].name), _names(reach), names=True)


def _span(name: str) -> Span | None:
    found = re.fullmatch(r"(.+?)[ #-]*(?<!\d)(\d{1,30}) ?- ?#?(\d{1,30})", name.translate(DASHES))
    if not found:
        return None
    first, last = int(found[2]), int(found[3])
    if not 0 <= last - first < limits.RANGE:
        raise Misread(f'"{name}" must run upwards, within the limit of {limits.RANGE:,} to a range, as in Orc 2-5.')
    return Span(pack=found[1], first=first, last=last)


def _people(reach: roster.Reach) -> Value:
    def one(name: str, state: State) -> str | Span:
        if exact := roster.bearer(state, name):
            return exact.id
        return PARTY if term(name) in (PARTY, "the party") else _span(name) or roster.find(state, name, reach).id

    def write(people: People, state: State, quote: Quote) -> str:
        return ", ".join(
            quote(f"{p.pack} {p.first}-{p.last}") if isinstance(p, Span) else p if p == PARTY else quote(state[p].name)
            for p in people
        )

    return Value(
        "WHO, ...",
        lambda words, state: tuple(one(joined(item), state) for item in split_list(words)),
        write,
        lambda state: [*_names(reach)(state), *[PARTY] * (reach == "living")],
        names=True,
    )


def _names(reach: roster.Reach) -> Callable[[State], list[str]]:
    return lambda state: [character.name for character in roster.within(state, reach)]


def _piece_names(state: State) -> Iterable[str]:
    return dict.fromkeys([*state.rules.armour, *(piece.name for c in state.living.values() for piece in c.pieces)])


def _cures(state: State) -> Iterable[str]:
    return dict.fromkeys([*CURES, *(injury.name for c in state.living.values() for injury in c.injuries), *LOCATIONS])


PERSON = _person("living")
PEOPLE, THE_DEAD, ANYONE = _people("living"), _people("dead"), _people("all")
NAME = Value("NAME", _new_name)
WORDS = Value("WORDS", lambda words, state: joined(words))
AMOUNT = Value("DICE", _amount, _plain)
LEVEL = Value("N", lambda words, state: read_level(joined(words)), _plain)
HIT_POINTS = Value(
    "HP",
    lambda words, state: tuple(read_hit_points(joined(item)) for item in split_list(words)),
    lambda totals, state, quote: write_hit_points(totals),
)
DURATION = Value(
    "DURATION",
    lambda words, state: read_duration(re.sub(r"(?i)^for ", "", joined(words))),
    lambda minutes, state, quote: spell(minutes),
)
TIME = Value(
    "HH:MM",
    lambda words, state: read_time(state.rules.settings.dawn if term_of(words) == "dawn" else joined(words)),
    lambda minute, state, quote: time_of(minute),
)
LOCATION = choice("PLACE", "a place on the body", LOCATIONS)
PLACE = choice("PLACE", "a place on the body", (*LOCATIONS, "eyes"))
AREA = choice("AREA", "an area that armour covers", AREAS)
AREA_LIST = Value("AREA, ...", _areas, _listed, lambda state: (*AREAS, "arms", "legs"))
PIECES = Value("PIECE, ...", lambda words, state: tuple(map(term_of, split_list(words))), _listed, _piece_names)
WEAPON = _term("WEAPON", lambda state: [*state.rules.weapons, "edged", "piercing", "blunt"])
AFFLICTION = _term("WHAT", lambda state: [*WOUND_KINDS, "infection", *state.rules.injury_names()])
CURE = _term("WHAT", _cures)
