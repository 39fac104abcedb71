"""A character as a card or a stage draws them."""

from typing import NamedTuple

from woundbook.projections.players.model import SeenCharacter
from woundbook.projections.report.look.figures import Figure, figure_of
from woundbook.projections.wording import characters, dangers


class ArmourRow(NamedTuple):
    name: str
    material: str
    state: str


class Portrait(NamedTuple):
    """`share` is the percentage of hit points left, where the reader knows it. `mood` is a CSS class."""

    name: str
    side: str
    health: str
    share: int | None
    flags: tuple[str, ...]
    mood: str
    description: str
    figure: Figure


def portrait_of(character: SeenCharacter) -> Portrait:
    numbers, share = character.numbers, None
    if numbers and numbers.max_hp and numbers.hp is not None:
        share = max(0, round(100 * numbers.hp / numbers.max_hp))
    if character.death:
        mood, flags = "dead", [] if character.health == "dead" else ["dead"]
    else:
        mood = "endangered" if dangers.is_in_danger(character) else "alive"
        flags = characters.flags_of_the_living(character)
    facts = [characters.worn(character), *characters.wounds_of(character), *characters.flaws(character)]
    description = f"{character.name}: {'; '.join(facts)}"
    return Portrait(
        character.name, character.side, character.health, share, tuple(flags), mood, description, figure_of(character)
    )


def armour_rows(character: SeenCharacter) -> list[ArmourRow]:
    return [
        ArmourRow(characters.piece_name(piece), piece.material, "; ".join(characters.flaws_of(piece, character)))
        for piece in character.pieces
    ]
