"""B4: putting armour on, taking it off and mending it."""

from woundbook.domain import roster
from woundbook.domain.body import Area
from woundbook.domain.commands import Equip, Refit
from woundbook.domain.errors import Misread, Refusal, nearest
from woundbook.domain.events import PieceGashed, PieceRemoved, PieceRepaired, PieceWorn
from woundbook.domain.state import Character, Piece, State
from woundbook.domain.turn import Turn


def equip(turn: Turn, command: Equip) -> None:
    who = roster.get(turn.state, command.who).id
    if len(command.pieces) > 1 and (command.material or command.covers or command.gashed or command.ac is not None):
        raise Misread("material, covers, ac and gashed describe one piece. Equip each piece on a line of its own.")
    for name in command.pieces:
        put_on(turn, who, name, command)


def put_on(turn: Turn, who: str, name: str, details: Equip | None = None) -> None:
    details = details or Equip(who=who, pieces=(name,))
    character, preset = turn[who], turn.state.rules.preset(name)
    name = preset[0] if preset else name
    owned = next((piece for piece in character.pieces if piece.name == name), None)
    pattern = (preset[1] if preset else owned) if details.new or not owned else owned
    material = details.material or (pattern.material if pattern else None)
    if material is None or not (pattern or details.covers):
        known = [*turn.state.rules.armour, *(piece.name for piece in character.pieces)]
        raise Misread(
            f'"{name}" is not a known piece of armour. {nearest(name, known, "Known: " + ", ".join(known) + ".")} '
            "Describe any other as in: equip Ann with bracers material leather covers arms"
        )
    covers = details.covers or (pattern.covers if pattern else ())
    ac = details.ac if details.ac is not None else pattern.ac if pattern else None
    changes = details.new or details.gashed or details.material or details.covers or details.ac is not None
    if owned and owned.worn and not changes:
        raise Refusal(f"{character.name} already wears the {name}. Add `new` to replace it.", character.name)
    for area in covers or ("shield",):
        if other := next((p for p in character.pieces if p.guards(area) and p.name != name), None):
            raise Refusal(
                f"{character.name}'s {other.name} already covers the {area}, and an area takes one piece (B4). "
                f"`unequip` it, or narrow the {name} with `covers`.",
                character.name,
            )
    fresh = details.new or not owned
    turn.emit(PieceWorn(who=who, piece=name, material=material, covers=covers, ac=ac, fresh=fresh, rule="B4"))
    for area in details.gashed:
        _arrive_gashed(turn, who, _owned(turn.state, turn[who], name), area)


def _arrive_gashed(turn: Turn, who: str, piece: Piece, area: Area) -> None:
    if piece.material != "leather" or area not in piece.covers:
        raise Misread(f"The {piece.name} cannot be gashed at the {area}: only leather that covers an area can (E2).")
    if not piece.is_gashed(area):
        turn.emit(PieceGashed(who=who, piece=piece.name, area=area, rule="B4"))


def unequip(turn: Turn, command: Refit) -> None:
    for name in command.pieces:
        character = roster.get(turn.state, command.who)
        piece = _owned(turn.state, character, name)
        if not piece.worn:
            raise Refusal(f"{character.name} is not wearing the {piece.name}. `equip` puts it on.", character.name)
        turn.emit(PieceRemoved(who=character.id, piece=piece.name, rule="B4"))


def repair(turn: Turn, command: Refit) -> None:
    character = roster.get(turn.state, command.who)
    pieces = [_owned(turn.state, character, name) for name in command.pieces] or list(character.pieces)
    damaged = [piece for piece in pieces if piece.gashed or piece.open or piece.damage]
    for piece in damaged:
        turn.emit(PieceRepaired(who=character.id, piece=piece.name, rule="B4"))
    if not damaged:
        turn.remark("nothing to repair", character.id)


def _owned(state: State, character: Character, name: str) -> Piece:
    pieces = {piece.name: piece for piece in character.pieces}
    preset = state.rules.preset(name)
    if piece := pieces.get(name) or (preset and pieces.get(preset[0])):
        return piece
    advice = nearest(name, pieces, f"They have: {', '.join(pieces) or 'no armour'}.")
    raise Refusal(f'{character.name} has no "{name}". {advice}', character.name)
