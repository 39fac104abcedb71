"""A wound table from CSV or from a Foundry VTT RollTable export, turned into one entry."""

import html
import json
import re
from typing import Any, NamedTuple

from pydantic import JsonValue

from woundbook.campaign.importers import sheets
from woundbook.campaign.importers.house_rules import entry_for
from woundbook.campaign.recording.batches import Lines
from woundbook.domain import limits
from woundbook.domain.body import WOUND_KINDS
from woundbook.domain.dice import Dice, read_dice
from woundbook.domain.errors import Misread, unknown
from woundbook.domain.names import term
from woundbook.domain.ruleset import OPEN_END, check_cover, read_band, write_band
from woundbook.domain.state import State

TABLES = ("head", "torso", "arm", "leg")
KINDS = (*WOUND_KINDS, "fatal", "none")
_DICE = r"(?i)\b\d*d(?:\d+|%)(?:[+-]\d+)?"
_named = sheets.spellings({
    "roll": "roll rolls range dice die number band score min low from",
    "last roll": "max high to",
    "kind": "kind type woundtype",
    "text": "text description result effect wound injury outcome",
})  # fmt: skip


class _Result(NamedTuple):
    low: int
    high: int
    kind: str | None
    text: str


def table_lines(table: str, text: str, label: str, reverse: bool, state: State) -> tuple[Lines, list[str]]:
    if (table := term(table)) not in TABLES:
        raise unknown(table, "a wound table", TABLES)
    text = re.sub(r"(?m)^```.*", "", text)
    rows, formula, remarks = (_from_foundry if text.lstrip().startswith(("{", "[")) else _from_sheet)(text, label)
    if not 0 < len(rows) <= limits.TABLE_ROWS:
        raise Misread(f"{label} has {len(rows):,} rows. A table takes from 1 to the limit of {limits.TABLE_ROWS}.")
    try:
        dice = read_dice(formula or _dice_for(rows))
        check_cover((write_band(row.low, row.high) for row in rows), dice.low + dice.bonus, dice.high + dice.bonus)
    except (Misread, ValueError) as fault:
        raise Misread(f"{label}: {str(fault).rstrip('.')}. Nothing was recorded.") from None
    rows = sorted(_turned_over(rows, dice) if reverse else rows)
    remarks += [f'Rolled on {dice}. For other dice, head the roll column with them, as in "3d6".'] * (not formula)
    if plain := sum(row.kind is None for row in rows):
        remarks.append(
            f"{plain} of {len(rows)} rows have no kind, so they are descriptions with no effect. To give them one "
            f"({', '.join(KINDS[:-1])}), run `rules export`, edit each row's kind, and `rules load` the file."
        )
    stored: list[JsonValue] = [
        {"roll": write_band(r.low, r.high), "kind": r.kind or "none", "text": r.text} for r in rows
    ]
    lines, same = entry_for({"tables": {table: {"dice": str(dice), "rows": stored}}}, label, state)
    return lines, [*(f"{write_band(r.low, r.high)} {r.kind or 'no kind'}: {r.text}" for r in rows), *remarks, *same]


def _dice_for(rows: list[_Result]) -> str:
    """The dice of a table that does not name them, where its range leaves no doubt."""
    low, high = min(row.low for row in rows), max(row.low if row.high == OPEN_END else row.high for row in rows)
    if low <= 1 and any(row.high == OPEN_END for row in rows) and 12 < high <= 30:
        return "1d20"
    known = {(1, n): f"1d{n}" for n in (4, 6, 8, 10, 12, 20, 100)} | {(2, 12): "2d6", (3, 18): "3d6"}
    if (low, high) not in known:
        check_cover((write_band(row.low, row.high) for row in rows), low, high)
        raise Misread(
            f"The rows run from {low} to {high}, which fits no usual dice. Add the missing rows (a d20 needs "
            f'{1 if low > 1 else high + 1}), or head the roll column with the dice, as in "2d10"'
        )
    return known[low, high]


def _turned_over(rows: list[_Result], dice: Dice) -> list[_Result]:
    """The worst result becomes the highest, since Deep Wound moves up and a glance moves down."""
    least, most = dice.low + dice.bonus, dice.high + dice.bonus
    reached = [row._replace(high=most) if row.high == OPEN_END and row.low <= most else row for row in rows]
    if any(row.high > most + least for row in reached):
        raise Misread(f"A table with rows past {most} on {dice} cannot be reversed. Remove those rows.")
    return [row._replace(low=least + most - row.high, high=least + most - row.low) for row in reached]


def _field(heading: str) -> str | None:
    return "roll" if re.fullmatch(rf"(?i)(?:roll\W*)?{_DICE[4:]}(?:\W*(?:roll)?)", heading) else _named(heading)


def _from_sheet(text: str, label: str) -> tuple[list[_Result], str | None, list[str]]:
    sheet = sheets.find_sheet(text, label, _field, "roll")
    if sheet is None or not {"kind", "text"} & set(sheet.fields):
        raise Misread(f"{label} has no header row that Woundbook knows. Begin it with: roll,kind,text")
    rows, formula = [], re.search(_DICE, sheet.header.cells[sheet.fields.index("roll")])
    for line, cells in sheet.records():
        try:
            kind = term(cells["kind"]) if "kind" in cells else None
            if kind and kind not in KINDS:
                raise unknown(kind, "a kind of wound", KINDS)
            roll = "-".join(cells[end].removesuffix(".0") for end in ("roll", "last roll") if end in cells)
            if formula and (low := re.fullmatch(r"(?i)(\d{1,7}) or (?:less|lower)", roll)):
                dice = read_dice(formula[0])
                roll = f"{min(dice.low + dice.bonus, int(low[1]))}-{low[1]}"
            rows.append(_Result(*_band(roll), kind, cells.get("text", "")))
        except Misread as fault:
            raise Misread(f"{label}:{line}: {fault}") from None
    return rows, formula[0] if formula else None, sheet.remarks()


def _band(cell: str) -> tuple[int, int]:
    """On percentile dice, 00 is 100."""
    if re.search(r"(?i)jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|\d/\d", cell):
        raise Misread(f'"{cell}" looks like a range that a spreadsheet made into a date. Format the column as text.')
    plain = re.sub(r"(?i) or (?:more|higher)$", "+", cell).replace(" to ", "-")
    return read_band(re.sub(r"(?<![\d.])00$", "100", re.sub(r"^(\d+),00?$", r"\1", plain)))


def _from_foundry(text: str, label: str) -> tuple[list[_Result], str | None, list[str]]:
    advice = "Export the RollTable again, with Export Data."
    try:
        table = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Misread(f"{label}: This is not valid JSON: {error}. {advice}") from None
    if not isinstance(table, dict) or not isinstance(results := table.get("results"), list):
        raise Misread(f'{label} has no list of "results", so it is not a Foundry RollTable. {advice}')
    rows = []
    for number, result in enumerate(results, 1):
        match result:
            case {"range": [int() | float() | str() as low, int() | float() | str() as high]}:
                try:
                    band = read_band("-".join(str(end).removesuffix(".0") for end in (low, high)))
                except Misread as fault:
                    raise Misread(f"{label}: result {number}: {fault}") from None
                rows.append(_Result(*band, None, _words(result)))
            case _:
                raise Misread(f'{label}: result {number} has no "range" of two numbers. {advice}')
    formula = table.get("formula")
    return rows, str(formula) if formula else None, []


def _words(result: dict[str, Any]) -> str:
    """Up to Foundry 12 the words are in `text`; from 13, in `name` and `description`."""
    name, description, text = (_plain(str(result.get(key) or "")) for key in ("name", "description", "text"))
    return ": ".join(dict.fromkeys(filter(None, (name, description)))) or text


def _plain(markup: str) -> str:
    """The words without their tags. A break between two bare phrases becomes a full stop."""
    spaced = re.sub(r"(?i)<(?:br|/?p|/?div|/?li|/?h\d|/?t[dr])\b[^<>]*>", "\0", markup)
    links = re.sub(r"@\w+\[[^\[\]]*\]\{([^{}]*)\}", r"\1", spaced)
    text = html.unescape(re.sub(r"</?[A-Za-z][^<>]*>", "", links))
    return " ".join(re.sub(r"(?<=\w) ?\0[\0\s]*(?=\w)", ". ", text).replace("\0", " ").split())
