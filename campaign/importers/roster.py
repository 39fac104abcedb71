"""A roster, turned into `add` lines."""

import re
from collections import Counter
from collections.abc import Iterator

from woundbook.campaign.importers import sheets, stat_lines
from woundbook.campaign.language import statistics, values
from woundbook.campaign.language.lines import quoted
from woundbook.campaign.recording.batches import Lines
from woundbook.campaign.recording.faults import Faults
from woundbook.domain import limits, roster
from woundbook.domain.errors import Misread, Refusal, unknown
from woundbook.domain.names import check_name, key_of, number_in, term
from woundbook.domain.sheet import TRAITS
from woundbook.domain.state import Norms, Piece, State, ac_in
from woundbook.projections.wording.lines import series

_HEADINGS = {
    "name": "name names character characters charactername char charname pc pcname hero monster creature npc",
    "con": "con constitution conscore",
    "hp": "hp hitpoints hits health",
    "current hp": "currenthp hpcurrent curhp currhp hpnow hpleft currenthitpoints current",
    "max hp": "maxhp hpmax maximumhp maxhitpoints maximumhitpoints totalhp hptotal max",
    "level": "level lvl lv lev hd hitdice levelhd",
    "ac": "ac armourclass",
    "thac0": "thac0 thaco",
    "move": "move mv movement",
    "save": "save sv deathsave savevsdeath",
    "touch": "touch touchrange",
    "backstab": "backstab backstablevel",
    "leech": "leech leechlevel",
    "armour": "armour armours wearing worn armourworn",
    "shield": "shield",
    "helmet": "helmet helm",
    "side": "side",
    "count": "count qty quantity",
    **{flag: flag for flag in ("foe", *TRAITS)},
}
_field_of = sheets.spellings(_HEADINGS)
_NUMBERS = ("count", "con", "level", "ac", "thac0", "move", "save", "touch", "backstab", "leech")
_EMPTY = ("", "none", "n/a", "na", "nil")
_YES, _NO = ("yes", "y", "true", "x", "1", "1.0", "✓", "✔"), ("no", "n", "false", "0", "0.0", *_EMPTY)
_SIDES = dict.fromkeys(("party", "pc", "player", "ally"), "party") | dict.fromkeys(("foe", "enemy", "monster"), "foe")
_BARE = (*_NO, "unarmoured", "unarmored", "no armour", "robe", "robes", "clothes")


def roster_lines(text: str, label: str, state: State) -> tuple[Lines, list[str]]:
    if sheet := sheets.find_sheet(text, label, _field_of, "name"):
        records, remarks = sheet.records(), sheet.remarks()
        bare = [fields["name"] for _, fields in records if fields.keys() == {"name"}]
        if 0 < len(bare) < len(records):
            remarks.append(f"Check: only a name is given for {series(bare)}. If that is a heading, `remove` it.")
    else:
        records, remarks = stat_lines.read(text, label)
    if not 0 < len(records) <= limits.LIVING:
        raise Misread(f"{label} holds {len(records):,} characters. Import from 1 to the limit of {limits.LIVING:,}.")
    faults, lines, present, names = Faults(label), [], [], Counter[str]()
    for place, fields in records:
        try:
            line, name = _add_line(fields, state), fields["name"]
            names[key_of(name)] += 1
            if names[key_of(name)] > 1:
                raise Misread(f"{name} is in this file twice. Rename one, or give a pack a count.")
        except Refusal as fault:
            faults.add(place, "", fault)
            continue
        if _is_present(name, bool(re.search(r'" count \d', line)), state):
            present.append(name)
        else:
            lines.append((place, line))
    faults.raise_any()
    return lines, remarks + [f"On the roster already, and left as they are: {series(present)}."] * bool(present)


def _is_present(name: str, pack: bool, state: State) -> bool:
    if pack:
        return any(number_in(character.name, name) is not None for character in state.living.values())
    renamed = (character for character in state.roster() if key_of(character.first_name) == key_of(name))
    holder = roster.bearer(state, name) or next(renamed, None)
    return holder is not None and (holder.in_party or not holder.death)


def _add_line(fields: dict[str, str], state: State) -> str:
    if "name" not in fields:
        raise Misread("This row has no name. Give it one, or delete the row.")
    if term(fields["name"]) in ("total", "totals", "sum", "average"):
        raise Misread(f'"{fields["name"]}" looks like a row of sums, not a character. Delete the row.')
    if len(fields) == 1 and _field_of(fields["name"]) in ("hp", "con", "level", "ac", "armour"):
        raise Misread(
            f'"{fields["name"]}" looks like a heading. Give each character a row, and each statistic a column.'
        )
    words = ["add", quoted(check_name(fields["name"]))]
    given = {field: cell for field, cell in fields.items() if term(cell) not in _EMPTY}
    for field in _NUMBERS:
        if field in given and (phrase := f"{field} {_number(field, given[field])}") != "count 1":
            words.append(phrase)
    words += _hit_points(given)
    if "side" in given:
        if term(given["side"]) not in _SIDES:
            raise unknown(given["side"], "a side", _SIDES)
        words.append(_SIDES[term(given["side"])])
    words += [flag for flag in ("foe", *TRAITS) if _ticked(flag, given)]
    pieces = [
        *_pieces(given.get("armour", ""), state),
        *(piece for piece in ("helmet", "shield") if _ticked(piece, given)),
    ]
    if "natural" in pieces and "natural" not in words:
        words.append("natural")
    worn = list(dict.fromkeys(piece for piece in pieces if piece != "natural"))
    if worn and (own := f"ac {ac_in(_as_new(worn, state), Norms.of(state.rules))}") in words:
        words.remove(own)  # an AC of their own would stay when the armour was ruined or changed
    return " ".join(words + [f"wearing {', '.join(worn)}"] * bool(worn))


def _as_new(names: list[str], state: State) -> list[Piece]:
    presets = filter(None, map(state.rules.preset, names))
    return [Piece(0, name, preset.material, preset.covers, preset.ac) for name, preset in presets]


def _number(field: str, cell: str) -> int:
    """An AC or THAC0 may have its ascending twin in brackets, and a Con its bonus."""
    text = re.sub(r"\s*(?:\[[+−–-]?\d+\]|\([+−–-]?\d+\))$", "", _undecimal(cell))
    try:
        if field == "con" and text.startswith("+"):
            raise Misread(f"{text} looks like a bonus. Give the score, as in 13.")
        if field == "save" and (death := re.match(r"(?i)D ?(\d+)\b", text)):
            text = death[1]
        if field == "level":
            return statistics.read_level(text)
        return stat_lines.read_move(text) if field == "move" else values.whole_number(text, -1000, 1000)
    except Misread as fault:
        raise Misread(f"{field}: {fault}") from None


def _undecimal(cell: str) -> str:
    return re.sub(r"^(-?\d+),00?$", r"\1", cell)


def _hit_points(given: dict[str, str]) -> list[str]:
    plain, current, most = (_undecimal(given.get(field, "")) for field in ("hp", "current hp", "max hp"))
    if plain and current and most:
        raise Misread("There are three columns of hit points. Keep the current and the maximum.")
    parts = [part for part in (current, plain, most) if part]
    if current and len(parts) == 1 and "/" not in current:
        raise Misread("There are current hit points but no maximum. Fill that in, or call the column HP.")
    if len(parts) == 2 and "/" in "".join(parts):
        raise Misread(f'The hit points "{parts[0]}" and "{parts[1]}" overlap. Give one number in each, or one column.')
    try:
        totals = [
            statistics.read_hit_points(total) for total in re.sub(r" of ", "/", "/".join(parts)).split(",") if parts
        ]
    except Misread as fault:
        raise Misread(f"hp: {fault} Write hit points as 14 or 9/14, in a column formatted as text.") from None
    return [f"hp {statistics.write_hit_points(totals)}"] * bool(totals)


def _ticked(field: str, given: dict[str, str]) -> bool:
    word = term(given.get(field, ""))
    if word not in (*_YES, *_NO, field):
        raise Misread(f'{field}: "{given[field]}" is not yes or no. Write one of those, or leave it empty.')
    return word not in _NO


def _pieces(cell: str, state: State) -> Iterator[str]:
    if re.search(r"\+ ?\d", cell):
        raise Misread(f'armour: "{cell}" has a bonus, which a piece cannot hold. Leave it out, and give an AC column.')
    for part in re.split(r"(?i)[,;+&/]| and | with ", cell):
        if (name := term(part.strip(" .")).removeprefix("a ")) in ("natural", "natural armour"):
            yield "natural"
        elif name not in _BARE:
            preset = state.rules.preset(name) or state.rules.preset(name.removesuffix(" armour"))
            if preset is None:
                raise unknown(name, "a known piece of armour (`rules load` adds others)", state.rules.armour)
            yield preset[0]
