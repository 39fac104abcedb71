"""Old-school stat lines, as books and blogs print them."""

import re
import unicodedata

from woundbook.campaign.language.lines import numbered, tidy
from woundbook.campaign.language.values import whole_number
from woundbook.campaign.recording.faults import Faults
from woundbook.domain.dice import DASHES
from woundbook.domain.errors import Misread

_LABELS = {
    "ac": r"AC|Armou?r Class",
    "level": r"HD|Hit Dice|Level|Lvl",
    "hp": r"hp|Hit Points",
    "thac0": r"THAC[0O]",
    "move": r"MV|Move(?:ment)?",
    "save": r"SV|Saves?|Saving Throws?",
    "con": r"Con",
}
_END = r"(?:\.0+)?(?![\w/]|\.\d)"
_LABEL = {field: rf"(?<![^\W_])(?:{words})(?![^\W\d])[\s:=.*]*" for field, words in _LABELS.items()}
_OTHERS = r"Att|Atk|Attacks?|Dmg|Damage|ML|Morale|AL|Alignment|XP|NA|Number Appearing|TT|Treasure(?: Type)?"
_ANY_LABEL = "|".join([*_LABELS.values(), _OTHERS])
_ANOTHER_TOTAL = rf"(?:[,;]? and |[,;] ?| )\d+(?=\s*(?:[,;()]|\.(?!\d)|$)| \d| (?:and|each|{_ANY_LABEL})\b)"
_VALUES = {
    "ac": rf"(-?\d+){_END}",
    "level": r"(\d+/\d+|[½¼]|\d+(?:\.\d+)?(?:\**\s?[+-]\s?\d+(?! ?hp))?)(?![\w/])",
    "hp": rf"(\d+(?:/\d+)?(?:\.0+)?(?:{_ANOTHER_TOTAL})*)(?![\w/]|\.\d|-\d| ?[×x] ?\d)",
    "thac0": rf"(-?\d+){_END}",
    "move": r"(\d+(?:\.0+)? ?(?:''|['’′\"”″]|ft\b|feet\b)?)(?!\w|\.\d)",
    "save": rf"(?:D ?)?(\d+){_END}",
    "con": rf"(\d+){_END}",
}
_FIRST = re.compile("|".join(rf"{label}(?=[-\d½¼]|D ?\d)" for label in _LABEL.values()), re.I)
_UNUSED = re.compile(rf"\b({_OTHERS})\b", re.I)
_NO_NUMBER_NEXT = r"\b(?![\s:=]*[\d½¼])"
_LABEL_FIRST = (
    (rf"\bHD:? 1 ?hp{_NO_NUMBER_NEXT}", "HD 0, hp 1;"),
    (rf"\bHD:? 1[d-][2-6] ?hp{_NO_NUMBER_NEXT}", "HD 0;"),
    (rf"(?<![\w/+-])(?<!HD )(?<!AC )(\d+) ?(?:hp|hit points){_NO_NUMBER_NEXT}", r"hp \1;"),
    (rf"(?<![\w/+-])(?<!hp )(?<!AC )(\d+(?:[+-]\d+)?) ?(?:HD|hit dice){_NO_NUMBER_NEXT}", r"HD \1;"),
)
_ADVICE = (
    "A roster needs a header row with a Name column; a stat line needs a name and a statistic, "
    "as in: Goblin AC 6, HD 1, hp 4"
)
Record = tuple[int, dict[str, str]]


def read_move(text: str) -> int:
    """A move in feet a turn (60') is ten times one in Woundbook's units (6)."""
    found = re.fullmatch(r"(.*?) ?(?:(['’′]|ft\.?|feet)|''|[\"”″])?(?: ?\(.*\))?", text.casefold())
    assert found
    move = whole_number(found[1], 0, 10_000)
    if found[2] and move % 10:
        raise Misread(f"{text} is not a whole number of tens of feet. Give the move without a unit, as in 12.")
    return move // 10 if found[2] else move


def read(text: str, label: str) -> tuple[list[Record], list[str]]:
    """Each creature's fields, and remarks on what was not used."""
    faults, blocks, records, remarks = Faults(label), list[tuple[int, str]](), list[Record](), list[str]()
    for place, raw in numbered(text):
        try:
            line = unicodedata.normalize("NFC", tidy(raw)).translate(DASHES).replace("**", " ").strip()
        except Misread as fault:
            faults.add(place, "", fault)
            continue
        for pattern, label_first in _LABEL_FIRST:
            line = re.sub(pattern, label_first, line, flags=re.I)
        if blocks and _is_description(line):
            remarks.append(f"Line {place} was taken as a description: {line[:60]}")
        elif blocks and (_FIRST.match(line.lstrip("(")) or _UNUSED.match(line) or (line and blocks[-1][1][-1] in ",;")):
            blocks[-1] = blocks[-1][0], f"{blocks[-1][1]}; {line}"
        elif line:
            blocks.append((place, line))
    if not any(_FIRST.search(line) for _, line in blocks):
        faults.raise_any()
        raise Misread(f"{label}: No characters were found. {_ADVICE}")
    for place, line in blocks:
        try:
            if records or faults.found or _FIRST.search(line):
                fields, skipped = _creature(line)
                records.append((place, fields))
                remarks += [f"Line {place}: {words}" for words in skipped]
            else:
                remarks.append(f"Line {place} was taken as a title: {line[:60]}")
        except Misread as fault:
            faults.add(place, "", fault)
    faults.raise_any()
    unused = dict.fromkeys(word for _, line in blocks for word in _UNUSED.findall(line))
    return records, remarks + [f"Not used: {', '.join(unused)}."] * bool(unused)


def _is_description(line: str) -> bool:
    words = len(line.split())
    return not _FIRST.search(line) and not _UNUSED.match(line) and (words > 6 or (words > 1 and line.endswith(".")))


def _name_and_rest(line: str) -> tuple[str, str]:
    """The name ends at the first statistic, used or not, or at the bracket that the statistics are in."""
    end = first.start() if (first := _FIRST.search(line)) else 0
    if sooner := re.search(rf"\([^()]*$|\b(?:AL|ML|XP|NA|TT)\b|\b(?:{_OTHERS})[\s:=.]*\d|; ", line[:end]):
        end = sooner.start()
    if not (name := line[:end].rstrip(" ,;:.(-*").lstrip("*")):
        raise Misread(f"This is not a stat line. {_ADVICE}")
    return name, line[end:]


def _leftovers(rest: str) -> list[str]:
    """The phrases that hold no statistic that we know, so that they are not dropped in silence."""
    phrases = (phrase.strip(" .()*") for phrase in re.split(r"[,;](?![^(]*\)[,; ])", rest))
    return [p for p in phrases if re.search(r"[^\W\d]", p) and not re.search(rf"(?i)\b(?:{_ANY_LABEL}|and \d+$)", p)]


def _creature(line: str) -> tuple[dict[str, str], list[str]]:
    name, rest = _name_and_rest(line)
    fields, left = {"side": "foe"}, _leftovers(rest)
    skipped = [f"not used: {', '.join(left)}"] if left else []
    for field, value in _VALUES.items():
        labelled = list(re.finditer(_LABEL[field], rest, re.I))
        found = [match[1] for at in labelled if (match := re.compile(value, re.I).match(rest, at.end()))]
        if len(set(found)) > 1 and field != "level":
            raise Misread(
                f"{field} is given twice, as {found[0]} and {found[1]}. Give each creature a line of its own."
            )
        if found:
            fields[field] = ",".join(re.findall(r"[\d/.]+", found[0])) if field == "hp" else found[0].replace(" ", "")
        elif labelled:
            words = re.split(r"[,;)]", rest[labelled[0].start() :])[0].strip()
            if field != "save":
                raise Misread(f'"{words[:40]}" is not understood. Give {field} as one number.')
            skipped.append(f'"{words[:40]}" is not a number, so the Save vs. Death goes by level.')
    if re.match(r"(?i)\d*d\d+\b|\d+-\d+ |.*\((?:\d*d\d+|\d+-\d+)", name):
        raise Misread(f'"{name}" leaves the number of creatures to the dice. Roll it, and write that number.')
    if pack := re.fullmatch(r"(\d+) ?[x×]? (.+)", name):
        fields["count"], name = pack[1], pack[2]
    elif pack := re.fullmatch(r"(.+?) ?(?:\([x×]?(\d+)\)?|(?:×| x) ?(\d+))", name):
        name, fields["count"] = pack[1], pack[2] or pack[3]
    elif "," in fields.get("hp", ""):
        fields["count"] = str(fields["hp"].count(",") + 1)
    return fields | {"name": name}, skipped
