"""What a report says, most urgent first. Secrets are gone before anything is put here."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from woundbook.domain.clock import stamp
from woundbook.domain.state import Character, State
from woundbook.projections.condition import bleeding
from woundbook.projections.condition.cards import card_of
from woundbook.projections.history.ledger import Selection, select
from woundbook.projections.history.timeline import Moment, Timeline
from woundbook.projections.players.audience import Audience
from woundbook.projections.report import advice
from woundbook.projections.report.chronicle import Chronicle, Fallen, Tallies
from woundbook.projections.report.film import Film
from woundbook.projections.wording import story
from woundbook.projections.wording.lines import Line

_MAYBE_LET_SLIP = ("note", "add", "set", "session", "fight")
"""Entries that are often taken back for having been public, so players are not told what they said."""


@dataclass(frozen=True)
class Person:
    """`before` is their health when the stretch began, or when they joined it."""

    name: str
    alive: bool
    before: str
    health: str
    flags: tuple[str, ...]
    wounds: tuple[str, ...]
    injuries: tuple[str, ...]
    wearing: str
    flaws: tuple[str, ...]
    advice: list[str]
    body: Character = field(repr=False)


@dataclass(frozen=True)
class FightLine:
    name: str
    summary: str
    entry: int


@dataclass(frozen=True)
class Report:
    campaign: str
    title: str
    date: str
    referee: bool
    dangers: list[str]
    party: list[Person]
    foes: list[Person]
    dead: list[Fallen]
    fights: list[FightLine]
    notes: list[str]
    corrections: list[str]
    tallies: Tallies | None
    seal: str
    film: Film = field(repr=False)

    def lines(self) -> list[Line]:
        from woundbook.projections.report.prose import as_lines

        return as_lines(self)

    def text(self) -> str:
        from woundbook.projections.report.prose import as_text

        return as_text(self)

    def markdown(self) -> str:
        from woundbook.projections.report.prose import as_markdown

        return as_markdown(self)

    def html(self) -> str:
        from woundbook.projections.report.page import as_html

        return as_html(self)


def report_of(
    timeline: Timeline, name: str, seal: str, audience: Audience, session: int | None, everything: bool
) -> Report:
    session = None if everything else timeline.state.session if session is None else session
    chronicle, film, arrivals = Chronicle(timeline, audience), Film(audience), dict[str, Character]()
    end, first, undone = timeline.state, None, dict[int, Moment]()
    for moment in select(timeline, Selection(session=session)):
        end, entry = moment.after, moment.entry
        if first is None:
            first, arrivals = int(entry.place.partition(".")[0]), dict(moment.before.living)
        arrivals |= {who: end.living[who] for who in end.living.keys() - arrivals.keys()}
        chronicle.add(moment)
        film.add(moment)
        if entry.kind in ("undo", "redo") and entry.target and not undone.pop(entry.target, None):
            undone |= {entry.target: moment} if entry.kind == "undo" else {}
    end = audience.roster(end)
    dying = bleeding.dying(end, audience)
    people = [*dying, *(c for c in end.living.values() if not c.timer)]
    people += [end.dead[who] for who in chronicle.dead if who in end.dead]
    title = f"Session {session}" + (f": {audience.words(end.session_title)}" if end.session_title else "")
    return Report(
        campaign=name,
        title=title if session else "The campaign so far",
        date=stamp(end.clock),
        referee=not audience.players,
        dangers=[text for c in people if c.in_party and (text := advice.danger(c, end, audience))],
        party=[_person(c, arrivals.get(c.id, c), end, audience) for c in people if c.in_party],
        foes=[_person(c, arrivals.get(c.id, c), end, audience) for c in people if not c.in_party and not c.death],
        dead=sorted(chronicle.dead.values(), key=lambda fallen: fallen.side != "party"),
        fights=[FightLine(battle.name, battle.summary, battle.entry) for battle in chronicle.battles.values()],
        notes=chronicle.notes,
        corrections=list(_corrections(timeline, first or 0, undone, audience)),
        tallies=chronicle.tallies() if everything else None,
        seal=seal,
        film=film,
    )


def _person(c: Character, was: Character, state: State, audience: Audience) -> Person:
    name, health, flags, wounds, injuries, wearing, flaws = card_of(c, audience)
    next_steps = advice.advice(c, state, audience) if c.in_party and audience.counts(c) else []
    return Person(
        name, not c.death, audience.health(was), health, flags, wounds, injuries, wearing, flaws, next_steps, c
    )


def _corrections(timeline: Timeline, since: int, undone: dict[int, Moment], audience: Audience) -> Iterator[str]:
    """Players hear nothing of a correction to something that they were never to see."""
    made = [(a.number, a.kind, a.entry, a.why) for a in timeline.amendments() if a.number >= since]
    made += [(undo.entry.number, "undo", target, undo.entry.why) for target, undo in undone.items()]
    for _, kind, entry, why in sorted(made):
        moment = timeline.moment(entry)
        if gone := moment and not moment.entry.steps:
            moment = timeline.as_first_written(entry)
        if moment and (wording := story.wording(moment, audience)):
            what = {"amend": "was amended to", "insert": "was inserted", "void": "was voided", "undo": "was taken back"}
            reason = f" Why: {reason}" if (reason := story.reason(why, moment, audience)) else ""
            if gone and audience.players and any(step.command.verb in _MAYBE_LET_SLIP for step in moment.entry.steps):
                yield f"Entry {entry} {what['undo' if kind == 'undo' else 'void']}.{reason}"
            else:
                yield f'Entry {entry} {what[kind]}: "{wording[:200].rstrip(".")}".{reason}'
