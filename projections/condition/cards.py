"""Everyone's condition at one point, in words: for `status` and the reports."""

from typing import NamedTuple

from woundbook.domain.clock import stamp
from woundbook.domain.state import Character, State
from woundbook.projections.condition import armour, bleeding, wounds
from woundbook.projections.players.audience import Audience
from woundbook.projections.wording.lines import Line, Tone, counted, indented, series

FOLDED = 6


class Card(NamedTuple):
    name: str
    health: str
    flags: tuple[str, ...]
    wounds: tuple[str, ...]
    injuries: tuple[str, ...]
    wearing: str
    flaws: tuple[str, ...]


def card_of(c: Character, audience: Audience) -> Card:
    if c.death:
        flags = [bleeding.obituary(c.death)]
    else:
        flags = ["bleeding"] * bool(c.timer) + wounds.penalties(c, audience) + ["infected"] * (c.infection is not None)
        flags += ["resting"] * (c.resting_since is not None) + ["away"] * c.has("away")
    return Card(
        c.name,
        audience.health(c),
        (*flags, *["hidden"] * (c.has("hidden") and not audience.players)),
        tuple(wounds.by_location(c)),
        () if c.death else tuple(wounds.injuries(c, audience)),
        armour.worn(c, audience),
        tuple(armour.flaws(c, audience)),
    )


def sheet_words(c: Character, *, armours_ac: bool = True) -> list[str]:
    sheet, ac = c.sheet, c.ac if armours_ac else c.sheet.ac
    numbers = {
        "Con": sheet.con, "level": sheet.level, "AC": ac, "move": sheet.move, "THAC0": sheet.thac0,
        "save": sheet.save, "backstab": sheet.backstab, "leech": sheet.leech,
        "touch": sheet.touch if c.stated_in("touch") else None,
    }  # fmt: skip
    return [f"{sheet.side} side", *(f"{name} {n}" for name, n in numbers.items() if n is not None), *sheet.traits]


def dateline(state: State, audience: Audience, *, session: bool = True) -> str:
    parts = [stamp(state.clock)]
    if state.session and session:
        parts.append(f"session {state.session}{titled(state.session_title, audience)}")
    if fight := state.fight:
        parts.append(f"in a fight{titled(fight.title, audience)}" + f", round {fight.round}" * bool(fight.round))
    return ", ".join(parts)


def titled(title: str | None, audience: Audience) -> str:
    return f" ({audience.words(title)})" if title else ""


def overview(state: State, entry: int, audience: Audience, only: Character | None = None) -> list[Line]:
    """The dying first, then the party, then living foes. Dead foes are folded away."""
    state = audience.roster(state)
    lines = [Line(f"{dateline(state, audience)}. Entry {entry}.", "heading")]
    dying = [c for c in bleeding.dying(state, audience) if only is None or c.id == only.id]
    lines += [Line(bleeding.warning(c, state.clock, state.rules, audience), "grave", "! ") for c in dying]
    if points := state.points:
        against = f"against {state[points.target].name} ({points.tier} tier)"
        lines.append(Line(f"{counted(points.points, 'Severity point')} to spend {against}. `spend` shows prices."))
    if only:
        sheet = [Line(", ".join(sheet_words(only)), "aside", "  ")] * audience.counts(only)
        gone = [Line("No longer on the roster.", "aside", "  ")] * (state.find(only.id) is None)
        return [*lines, Line(""), *_card_lines(only, audience), *sheet, *gone]
    roster = [*dying, *(c for c in state.living.values() if not c.timer), *(c for c in state.roster() if c.death)]
    width = min(max((len(c.name) for c in roster if c.in_party or not c.death), default=0), 24)
    for heading, party in (("Party", True), ("Foes", False)):
        if group := [c for c in roster if c.in_party == party and (party or not c.death)]:
            lines += [Line(""), Line(heading, "heading")]
            lines += indented((line for c in group for line in _card_lines(c, audience, width)), 2)
    if fallen := [c.name for c in roster if c.death and not c.in_party]:
        earlier = [f"{len(fallen) - FOLDED:,} more"] * (len(fallen) > FOLDED)
        lines += [Line(""), Line(f"Dead foes: {series(fallen[-FOLDED:] + earlier)}.", "aside")]
    if not roster:
        lines.append(Line("Nobody is here yet. Try: woundbook add Ann --hp 12 --wearing leather"))
    return lines


def _card_lines(c: Character, audience: Audience, width: int = 0) -> list[Line]:
    """With a `width` the card is one of a list, where the dead take one line."""
    card = card_of(c, audience)
    tone: Tone = "grave" if c.timer else "aside" if c.death else "plain"
    ac = f" (AC {c.ac})" if audience.counts(c) else ""
    facts = [card.health] * (card.health != "dead") + list(card.flags)
    lines = [Line(", ".join(facts) + ("" if c.death else f"; {card.wearing}{ac}"), tone, f"{c.name:<{width}}  ")]
    if not (c.death and width):
        lines += [Line(text, "aside" if c.death else "bad", "  - ") for text in (*card.wounds, *card.injuries)]
        lines += [Line(text, "aside" if c.death else "plain", "  - ") for text in card.flaws]
    return lines
