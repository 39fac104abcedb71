"""What is wrong with each body: wounds and their care, lost parts, injuries and penalties."""

from collections import Counter
from dataclasses import dataclass

from woundbook.domain.body import LOCATIONS, Care
from woundbook.domain.clock import stamp
from woundbook.domain.state import Character, Wound
from woundbook.projections.players.audience import Audience

CARE_WORDS: dict[Care, str] = {
    "open": "open",
    "bleeding": "bleeding",
    "clotted": "clotted",
    "bandaged": "bandaged",
    "stitched": "stitched by an amateur",
    "leech-stitched": "stitched by a leech",
}


@dataclass(frozen=True)
class WoundStatus:
    location: str
    kind: str
    care: str | None
    entry: int


@dataclass(frozen=True)
class InjuryStatus:
    name: str
    area: str | None


def public_care(care: Care | None) -> str | None:
    return care and care.removeprefix("leech-")


def wounds_of(character: Character) -> list[WoundStatus]:
    return [WoundStatus(w.location, w.kind, public_care(w.care), w.entry) for w in character.wounds]


def injuries_of(character: Character, audience: Audience) -> list[InjuryStatus]:
    return [InjuryStatus(audience.words(injury.name), injury.area) for injury in character.injuries]


def by_location(character: Character) -> list[str]:
    """Head to foot, as in "left arm: gash, bandaged; 2 cuts, clotted"."""
    found = []
    for location in LOCATIONS:
        here = [wound for wound in character.wounds if wound.location == location]
        parts = [words if n == 1 else f"{words} (x{n})" for words, n in Counter(map(_described, here)).items()]
        if any(mark.name == location for mark in character.lost) and all(w.kind != "lost" for w in here):
            parts.insert(0, "lost")
        if parts:
            found.append(f"{location}: {'; '.join(parts)}")
    return found


def _described(wound: Wound) -> str:
    care = f", {CARE_WORDS[wound.care]}" if wound.care else f", until {stamp(wound.ends)}" if wound.ends else ""
    return wound.kind + care + (f' - "{wound.text}"' if wound.text else "")


def injuries(character: Character, audience: Audience) -> list[str]:
    return [
        audience.words(injury.name)
        + (f" ({injury.area})" if injury.area else "")
        + f" until {stamp(injury.ends) if injury.ends else 'the fight ends'}"
        for injury in character.injuries
    ]


def penalties(character: Character, audience: Audience) -> list[str]:
    slowed = character.move < character.sheet.move
    if not audience.counts(character):
        return ["crippled"] if character.crippled or slowed else []
    return [f"Move {character.move}"] * slowed + [f"{character.attack} to attack"] * character.crippled
