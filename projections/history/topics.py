"""What `why` can be asked about a character: the present fact, and the entries that made it so."""

from typing import NamedTuple

from woundbook.domain.body import AREAS, LEGS, LOCATIONS, area_of
from woundbook.domain.errors import unknown
from woundbook.domain.names import term
from woundbook.domain.state import Character, Piece, State
from woundbook.projections.condition import armour, bleeding, wounds
from woundbook.projections.players.audience import Audience
from woundbook.projections.wording.lines import series

TOPICS = ("death", "hp", "move", "bleeding", "infection")
_ALSO = {
    "dead": "death",
    "died": "death",
    "hit points": "hp",
    "health": "hp",
    "movement": "move",
    "infected": "infection",
}


class Topic(NamedTuple):
    """The flags say which links matter: those of hit points, of a wound's care, and of Severity points."""

    name: str
    answer: str
    entries: list[int]
    by_hit_points: bool = False
    by_care: bool = False
    spent: bool = False


def topics_for(c: Character) -> list[str]:
    return [*TOPICS, *LOCATIONS, "eyes", *(p.name for p in c.pieces), *(injury.name for injury in c.injuries)]


def topic_of(c: Character, words: str | None, state: State, audience: Audience) -> Topic:
    name = _ALSO.get(term(words), term(words)) if words else _gravest(c)
    preset = state.rules.preset(name)
    if piece := next((p for p in c.pieces if p.name in (name, preset and preset[0])), None):
        return _piece(c, piece, audience)
    if name in LOCATIONS or name in AREAS:
        return _place(c, name, audience)
    if suffered := [injury.entry for injury in c.injuries if injury.name == name]:
        return Topic(audience.words(name), f"{c.name} suffers: {audience.words(name)}.", suffered, spent=True)
    if name not in TOPICS:
        raise unknown(name, f"something to explain about {c.name}", map(audience.words, topics_for(c)))
    if name == "death" and c.death:
        cause = c.death.cause
        answer = f"{c.name} {bleeding.obituary(c.death)}."
        return Topic(name, answer, [c.death.entry], cause == "hits", cause == "blood loss", cause == "wound")
    if name == "bleeding" and c.death and c.death.cause == "blood loss":
        return topic_of(c, "death", state, audience)
    if name == "bleeding" and c.timer:
        entries = [*c.timer.entries, *(wound.tended for wound in c.wounds_that_are("bleeding"))]
        return Topic(name, bleeding.warning(c, state.clock, state.rules, audience), entries, by_care=True)
    if name == "infection" and c.infection is not None:
        return Topic(name, f"{c.name} is infected.", [c.infection])
    if name == "hp":
        return Topic(name, f"{c.name} is at: {audience.health(c)}.", [c.hp_entry], by_hit_points=True)
    if name == "move":
        entries = [w.entry for w in c.wounds if w.kind in ("gash", "break")] + [
            m.entry for m in c.lost if m.name in LEGS
        ]
        penalties = series(wounds.penalties(c, audience))
        return Topic(name, f"{c.name}: {penalties} (E5)." if penalties else f"{c.name} has no penalty.", entries)
    negative = {"death": "is alive", "bleeding": "is not bleeding", "infection": "is not infected"}[name]
    return Topic(name, f"{c.name} {negative}. `--at` asks about an earlier point.", [])


def _gravest(c: Character) -> str:
    ranked = (
        ("death", c.death), ("bleeding", c.timer), *((mark.name, True) for mark in c.lost), ("infection", c.infection),
        ("move", c.crippled), *((wound.location, True) for wound in c.wounds), *((i.name, True) for i in c.injuries),
        ("hp", c.damage), *((piece.name, armour.is_damaged(piece)) for piece in c.pieces),
    )  # fmt: skip
    return next((name for name, holds in ranked if holds), "hp")


def _place(c: Character, name: str, audience: Audience) -> Topic:
    def here(location: str) -> bool:
        return name in (location, area_of(location))

    area = area_of(name)
    local = c._replace(
        wounds=tuple(w for w in c.wounds if here(w.location)),
        lost=tuple(mark for mark in c.lost if here(mark.name)),
        injuries=tuple(injury for injury in c.injuries if injury.area == area),
    )
    marks = [mark.entry for piece in c.pieces for mark in (*piece.gashed, *piece.open) if mark.name == area]
    entries = [n for w in local.wounds for n in (w.entry, w.tended)] + [x.entry for x in local.lost + local.injuries]
    facts = "; ".join([*wounds.by_location(local), *wounds.injuries(local, audience)])
    answer = f"{c.name}, {facts}." if facts else f"{c.name}'s {name} is unhurt{', under damaged armour' * bool(marks)}."
    return Topic(name, answer, entries + marks, spent=bool(local.injuries) or any(w.text for w in local.wounds))


def _piece(c: Character, piece: Piece, audience: Audience) -> Topic:
    name, flaws = audience.words(piece.name), armour.flaws(c._replace(pieces=(piece,)), audience)
    entries = [mark.entry for mark in (*piece.gashed, *piece.open)] + [piece.entry] * (not piece.worn)
    answer = f"{c.name}'s {flaws[0]}." if flaws else f"{c.name}'s {name} is sound."
    return Topic(name, answer, entries or [piece.entry], spent=bool(piece.open))
