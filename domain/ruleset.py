"""Everything that a table may change: settings, weapons, armour, injuries, saves and roll tables."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, JsonValue, ValidationError, model_validator

from woundbook.domain import limits
from woundbook.domain.body import Area, Location, Material, WeaponKind, WoundKind
from woundbook.domain.clock import read_duration, read_time, time_of
from woundbook.domain.dice import DASHES, read_dice
from woundbook.domain.errors import Misread, nearest
from woundbook.domain.model import Frozen

Changes = dict[str, dict[str, JsonValue]]
"""New values by section and name, in the shape of a house-rules file. False removes a weapon, piece or injury."""

LISTS = ("weapons", "armour", "injuries")
OPEN_END = 10**9


@lru_cache(maxsize=1024)
def read_band(text: str) -> tuple[int, int]:
    """The lowest and highest roll of "7", "7-13" or "20+"."""
    found = re.fullmatch(r"(\d{1,7})(?:\.0+)?(?:(\+)|-(\d{1,7}))?", "".join(text.translate(DASHES).split()))
    if not found or int(found[3] or found[1]) < int(found[1]):
        raise Misread(f'"{text}" is not a roll or a range. Write it like 7, 7-13 or 20+.')
    return int(found[1]), OPEN_END if found[2] else int(found[3] or found[1])


def write_band(low: int, high: int) -> str:
    return f"{low}+" if high == OPEN_END else str(low) if low == high else f"{low}-{high}"


def check_cover(bands: Iterable[str], low: int, high: int) -> None:
    """Each number from low to high, and on to the last row, belongs to exactly one band."""
    ordered = sorted(map(read_band, bands))
    expected = min(low, ordered[0][0]) if ordered else low
    for first, last in ordered:
        if first < expected:
            raise ValueError(f"two rows cover {first}. Give each number one row")
        if first > expected:
            break
        expected = last + 1
    else:
        if expected > high:
            return
    raise ValueError(f"no row covers {expected}. Add a row for it, or widen its neighbour")


def _read_with(reader: Callable[[str], str]) -> AfterValidator:
    def validate(text: str) -> str:
        try:
            return reader(text)
        except Misread as fault:
            raise ValueError(str(fault)) from None

    return AfterValidator(validate)


def _rollable(text: str) -> str:
    dice = read_dice(text)
    if not dice.handfuls or dice.low + dice.bonus < 1:
        raise Misread(f'"{text}" must be dice that come to at least 1, like 3d6.')
    return str(dice)


def _span(text: str) -> str:
    if text not in ("fight", "the fight"):
        read_duration(text)
    return text.removeprefix("the ")


def _printable(text: str) -> str:
    if re.search(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]", text):
        raise Misread("it holds a control character. Remove that.")
    return " ".join(text.split())


def _term(text: str) -> str:
    if not re.fullmatch(r"[^\W\d][^\x00-\x1f\x7f-\x9f\"“”„,;=#]{0,79}", text):
        raise Misread("a name starts with a letter, has at most 80, and holds no quote, comma, semicolon, = or #.")
    return text


def _not_a_switch(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("it should be a number, not true or false")
    return value


Whole = Annotated[int, BeforeValidator(_not_a_switch)]
Score = Annotated[Whole, Field(ge=0, le=1000)]
Target = Annotated[Whole, Field(ge=1, le=1000)]
DiceText = Annotated[str, _read_with(_rollable)]
Band = Annotated[str, Field(coerce_numbers_to_str=True), _read_with(lambda text: write_band(*read_band(text)))]
Term = Annotated[str, _read_with(_term)]


class Settings(Frozen):
    edged: bool
    severity: bool
    death_at_hp: Annotated[Whole, Field(ge=-1000, le=0)]
    dawn: Annotated[str, _read_with(lambda text: time_of(read_time(text)))]
    rest_days_per_hp: Target
    sever_needs: Literal["called", "called critical"]
    gash_needs: Literal["hit", "called"]
    adversity_dice: DiceText
    bleeding_hours: DiceText
    bandage_target: Target
    daily_check: Literal["bandage", "adversity"]
    infection_target: Target
    high_con: Score
    low_con: Score
    sterilise_target: Target
    amateur_stitch_target: Target
    tear_target: Target
    ruined_at: Target
    break_days: Target


class Defaults(Frozen):
    con: Score
    level: Score
    move: Score
    touch: Score


class Preset(Frozen):
    """A kind of armour. One that covers nothing is a shield."""

    material: Material
    covers: tuple[Area, ...]
    ac: Annotated[Whole, Field(ge=-100, le=100)] | None = None
    also: tuple[Term, ...] = ()


class InjuryPair(Frozen):
    """A major injury's minor form, how long the major one lasts, and where either may land (S11)."""

    minor: Term
    lasts: Annotated[str, _read_with(_span)]
    areas: Annotated[tuple[Area, ...], Field(min_length=1)]


def _covers_every_level(by_level: dict[str, int]) -> dict[str, int]:
    check_cover(by_level, 0, OPEN_END)
    return by_level


class Saves(Frozen):
    metal: Target
    wood: Target
    leather: Target
    death: Annotated[dict[Band, Target], AfterValidator(_covers_every_level)]

    def against_death(self, level: int) -> int:
        return next(save for band, save in self.death.items() if read_band(band)[0] <= level <= read_band(band)[1])


class TableRow(Frozen):
    roll: Band


class LocationRow(TableRow):
    location: Location


class WoundRow(TableRow):
    kind: WoundKind | Literal["fatal", "none"]
    text: Annotated[str, Field(max_length=600), _read_with(_printable)]


R = TypeVar("R", bound=TableRow)


def row_for(rows: Iterable[R], result: int) -> R:
    """The row for a result. One that modifiers push off either end takes the row at that end."""
    ordered = sorted(rows, key=lambda row: read_band(row.roll))
    return next((row for row in ordered if result <= read_band(row.roll)[1]), ordered[-1])


_ROWS = Field(min_length=1, max_length=limits.TABLE_ROWS)


class Table(Frozen):
    dice: DiceText
    rows: tuple[TableRow, ...]

    @model_validator(mode="after")
    def _has_no_gap_or_overlap(self) -> Self:
        dice = read_dice(self.dice)
        check_cover((row.roll for row in self.rows), dice.low + dice.bonus, dice.high + dice.bonus)
        return self


class LocationTable(Table):
    rows: Annotated[tuple[LocationRow, ...], _ROWS]


class WoundTable(Table):
    rows: Annotated[tuple[WoundRow, ...], _ROWS]


class Tables(Frozen):
    location: LocationTable
    head: WoundTable
    torso: WoundTable
    arm: WoundTable
    leg: WoundTable


class Rules(Frozen):
    settings: Settings
    defaults: Defaults
    weapons: dict[Term, WeaponKind]
    armour: dict[Term, Preset]
    injuries: dict[Term, InjuryPair]
    saves: Saves
    tables: Tables

    def as_data(self) -> dict[str, dict[str, Any]]:
        return self.model_dump(mode="json", exclude_none=True)

    def changed(self, changes: Mapping[str, Mapping[str, Any]]) -> "Rules":
        """These rules with the changes made, or a refusal that names each bad key and its cause."""
        data = self.as_data()
        for section, values in changes.items():
            merged = data.get(section, {}) | dict(values)
            data[section] = {k: v for k, v in merged.items() if v is not False or section not in LISTS}
        try:
            return Rules.model_validate(data)
        except ValidationError as faults:
            raise Misread("\n".join(_explain(faults))) from None

    def difference(self, other: "Rules") -> Changes:
        """The changes that turn these rules into the other."""
        ours, found = self.as_data(), Changes()
        for section, values in other.as_data().items():
            gone = dict.fromkeys(sorted(ours[section].keys() - values.keys()), False)
            if differing := {name: v for name, v in values.items() if ours[section].get(name) != v} | gone:
                found[section] = differing
        return found

    def preset(self, name: str) -> tuple[str, Preset] | None:
        """The armour preset that goes by this name, with its proper name."""
        if name in self.armour:
            return name, self.armour[name]
        return next(((proper, preset) for proper, preset in self.armour.items() if name in preset.also), None)

    def injury_names(self) -> dict[str, InjuryPair]:
        return {name: pair for major, pair in self.injuries.items() for name in (pair.minor, major)}


def _explain(faults: ValidationError) -> Iterable[str]:
    models = (Rules, Settings, Defaults, Preset, InjuryPair, Saves, Tables, Table, LocationRow, WoundRow)
    found = faults.errors()
    for fault in [f for f in found if f["type"] != "too_short" or len(found) == 1][:20]:
        key = ".".join(str(part + 1 if isinstance(part, int) else part) for part in fault["loc"] if part != "[key]")
        cause = fault["msg"].removeprefix("Value error, ").replace("Input should", "it should").rstrip(".") + "."
        if fault["type"] == "extra_forbidden":
            known = (name for model in models for name in model.model_fields if name != fault["loc"][-1])
            cause = "there is no such key. " + nearest(str(fault["loc"][-1]), known, "Remove it.")
        elif fault["type"] == "missing":
            cause = "it is missing. Add it."
        elif fault["type"] != "value_error" and isinstance(fault["input"], str | int | float):
            cause = f"{cause[:-1]}, not {fault['input']!r:.60}."
        yield f"{key}: {cause}"
