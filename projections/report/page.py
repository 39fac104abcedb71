"""A report as one self-contained page. Every state is drawn here; the page's script only swaps drawings in."""

from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from woundbook.domain.state import Character
from woundbook.projections.condition.cards import card_of, dateline
from woundbook.projections.history.timeline import Moment
from woundbook.projections.report import prose
from woundbook.projections.report.chart import chart_of, position
from woundbook.projections.report.content import Report
from woundbook.projections.report.figure import LEGEND, Figure, figure_of
from woundbook.projections.report.film import Film
from woundbook.projections.wording import story
from woundbook.projections.wording.lines import Line

MOST_BYTES = 480_000
MOST_ON_STAGE = 16
MOST_LINES = 40
_HERE = Path(__file__).parent


class Actor(NamedTuple):
    """One character as the replay shows them at some entry."""

    name: str
    health: str
    share: int | None
    flags: tuple[str, ...]
    condition: str
    description: str
    figure: Figure


class Frame(NamedTuple):
    """`cast` and `involved` index the page's actors."""

    entry: int
    position: float
    when: str
    typed: str | None
    story: list[Line]
    cast: list[int]
    involved: list[int]


@cache
def _environment() -> Environment:
    loader = FileSystemLoader(_HERE)
    return Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)


def as_html(report: Report) -> str:
    """A long session replays as many of its last entries as fit the page's size."""
    moments = list(report.film.frames)
    while len((page := _render(report, moments)).encode()) > MOST_BYTES and moments:
        moments = moments[len(moments) // 3 + 1 :]
    return page


def _render(report: Report, moments: Sequence[Moment]) -> str:
    film, stage = report.film, _Stage(report.film)
    frames = [stage.frame(moment, at) for at, moment in enumerate(moments, film.length - len(moments))]
    script = (_HERE / "replay.js").read_text(encoding="utf-8")
    template = _environment().get_template("page.html")
    return template.render(
        report=report,
        actor_for=stage.actor,
        sections=prose.events(report),
        most_foes=MOST_ON_STAGE,
        legend=LEGEND,
        chart=chart_of(film),
        frames=frames,
        skipped=film.length - len(frames),
        actors=stage.actors,
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


class _Stage:
    """Draws each state of each character once, however many entries it lasts."""

    def __init__(self, film: Film) -> None:
        self.film, self.audience = film, film.audience
        self.actors: list[Actor] = []
        self._known: dict[Character, int] = {}
        self._drawn: dict[str, int] = {}

    def actor(self, c: Character) -> Actor:
        card, hp = card_of(c, self.audience), c.hp
        share = max(0, round(100 * hp / c.max_hp)) if hp is not None and c.max_hp and self.audience.counts(c) else None
        condition = "dead" if c.death else "bleeding" if c.timer else "alive"
        description = "; ".join([card.wearing, *card.wounds, *card.injuries, *card.flaws])
        flags = ("dead",) * (card.health != "dead") if c.death else card.flags
        return Actor(c.name, card.health, share, flags, f"{condition} {c.sheet.side}", description, figure_of(c))

    def _index(self, c: Character) -> int:
        if c not in self._known:
            actor = self.actor(c)
            self._known[c] = self._drawn.setdefault(repr(actor), len(self.actors))
            self.actors += [actor] * (self._known[c] == len(self.actors))
        return self._known[c]

    def frame(self, moment: Moment, at: int) -> Frame:
        entry, state = moment.entry, self.audience.roster(moment.after)
        named = {getattr(event, role, None) for event in entry.events for role in ("who", "by")}
        shown = [
            c
            for c in state.roster()
            if not c.death or c.id in named or c.id in self.film.people or moment.after.fell_in_this_fight(c)
        ]
        kept = {c.id for c in sorted(shown, key=lambda c: (c.id not in named, not c.in_party))[:MOST_ON_STAGE]}
        cast = sorted((c for c in shown if c.id in kept), key=lambda c: not c.in_party)
        told = story.tell(moment, self.audience)
        told[MOST_LINES:] = [Line("There is more: `woundbook replay` tells it all.", "aside")] * (
            len(told) > MOST_LINES
        )
        changed = [c for c in cast if c.id in named]
        return Frame(
            entry.number, position(at + 0.5, self.film), dateline(state, self.audience, session=False),
            None if self.audience.players else entry.wording[:300], told,
            list(map(self._index, cast)), list(map(self._index, changed)),
        )  # fmt: skip
