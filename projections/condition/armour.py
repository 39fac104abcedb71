"""What each character wears, and the damage done to it."""

from dataclasses import dataclass

from woundbook.domain.rulings import edged
from woundbook.domain.state import Character, Piece
from woundbook.projections.players.audience import Audience
from woundbook.projections.wording.lines import counted, series


@dataclass(frozen=True)
class PieceStatus:
    name: str
    worn: bool
    gashed: list[str]
    open: list[str]
    damage: int
    ruined: bool


def armour_of(character: Character, audience: Audience) -> list[PieceStatus]:
    return [
        PieceStatus(
            audience.words(p.name), p.worn, [m.name for m in p.gashed], [m.name for m in p.open], p.damage, p.ruined
        )
        for p in character.pieces
    ]


def worn(character: Character, audience: Audience) -> str:
    names = [audience.words(piece.name) for piece in character.pieces if piece.worn]
    return ", ".join(names + ["natural armour"] * character.has("natural")) or "unarmoured"


def is_damaged(piece: Piece) -> bool:
    return bool(piece.gashed or piece.open or piece.damage)


def flaws(character: Character, audience: Audience) -> list[str]:
    """As in "leather: gashed at left arm (AC 5 to hit the gap)"."""
    found = []
    for piece in character.pieces:
        parts = ["not worn"] * (not piece.worn) + ["ruined"] * piece.ruined
        if piece.gashed:
            ac = edged.ac_needed(character, edged.Blow("edged", "torso", called=True, gap=True))
            needs = f" (AC {ac} to hit the gap)" if piece.worn and audience.counts(character) else ""
            parts.append(f"gashed at {series(mark.name for mark in piece.gashed)}{needs}")
        if piece.open and not piece.ruined:
            parts.append("split open" if piece.is_shield else f"open at {series(mark.name for mark in piece.open)}")
        if piece.damage and not piece.ruined:
            parts.append(counted(piece.damage, "damage level"))
        if parts:
            found.append(f"{audience.words(piece.name)}: {'; '.join(parts)}")
    return found
