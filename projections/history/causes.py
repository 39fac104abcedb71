"""Why a character is as they are: the chain of entries behind it, followed along the links that the events hold."""

from collections.abc import Iterator
from dataclasses import dataclass
from shlex import quote

from woundbook.domain import events as e
from woundbook.domain.clock import day_of, stamp, time_of
from woundbook.domain.state import Character
from woundbook.projections.history.beats import Beat, beats
from woundbook.projections.history.timeline import Amendment, Moment, Timeline, ties_in
from woundbook.projections.history.topics import Topic, topic_of
from woundbook.projections.players.audience import Audience
from woundbook.projections.reference.rulebook import citation
from woundbook.projections.wording import story
from woundbook.projections.wording.lines import Line, indented

MOST_STEPS = 8
_OF_HIT_POINTS = (e.DamageTaken, e.Healed, e.HitPointsSet, e.Revived)
_IN_EVERY_CHAIN = (e.Struck, e.DamageTaken, e.Died, e.PointsEarned, e.PointsSpent, e.CharacterAdded, e.SheetChanged)
_HIT_POINT_ROLLS = ("attack", "damage", "healing", "extra", "critical", "called")
_NEVER = (e.RestBegan, e.RestEnded, e.TimerStopped, e.InjuryEnded, e.CharacterLeft)


@dataclass(frozen=True)
class Link:
    """One entry of the chain. `text` is the words as typed, which players are not shown."""

    entry: int
    day: int
    time: str
    text: str | None
    health: str
    story: list[Line]
    rules: list[str]
    corrections: list[str]
    notes: list[str]


@dataclass(frozen=True)
class Why:
    """`more` says that the chain goes further back than these steps."""

    name: str
    topic: str
    answer: str
    steps: list[Link]
    more: bool
    last_chance: str | None

    def lines(self) -> list[Line]:
        lines = [Line(self.answer, "heading")]
        lines += [Line("The chain goes further back: --full shows all of it.", "aside")] * self.more
        for link in self.steps:
            heading = f"Day {link.day} {link.time} [{link.health}] {link.text or ''}"
            lines.append(Line(heading, "heading", f"{link.entry:<3} "))
            told = [Line(" ".join(line.text for line in link.story))] * bool(link.story)
            rules = [Line(" ".join(link.rules), "aside")] * bool(link.rules)
            remarks = [Line(text, "bad") for text in link.corrections] + [Line(text, "roll") for text in link.notes]
            lines += indented([*told, *rules, *remarks], 4)
        window, _, command = (self.last_chance or "").partition(" Try: ")
        return lines + [Line(window, "heading"), Line("", label=f"Try: {command}")] * bool(window)


def why(timeline: Timeline, who: Character, words: str | None, audience: Audience, full: bool = False) -> Why:
    topic = topic_of(who, words, timeline.state, audience)
    chain, wanted, sheets = dict[int, tuple[Moment, list[Beat]]](), set(topic.entries), set[int]()
    while wanted and (full or len(chain) < MOST_STEPS):
        wanted.remove(number := max(wanted))
        if moment := timeline.moment(number):
            chain[number] = moment, list(_bearing(moment, who, topic, audience))
            for event in (event for event in moment.entry.events if _leads_back(event, who, topic)):
                (sheets if isinstance(event, e.Rolled) else wanted).update(event.because or ())
        wanted -= {number, *chain}
    amendments = timeline.amendments()
    for number in (sheets - chain.keys()) & {amendment.entry for amendment in amendments}:
        if moment := timeline.moment(number):
            chain[number] = moment, []
    notes, cited = timeline.notes_on(set(chain)), set[str]()
    ordered = sorted(chain.values(), key=lambda link: link[0].entry.place)
    steps = [_link(moment, told, who, amendments, notes, cited, audience) for moment, told in ordered]
    chance = _last_chance(timeline, who) if topic.name == "death" else None
    return Why(who.name, topic.name, topic.answer, steps, bool(wanted), chance)


def _bears_on(event: e.Event, topic: Topic) -> bool:
    if isinstance(event, _IN_EVERY_CHAIN):
        return not isinstance(event, e.PointsEarned) or topic.spent
    if isinstance(event, e.Rolled) and event.name in ("critical", "called"):
        return topic.spent
    of_hit_points = isinstance(event, _OF_HIT_POINTS) or getattr(event, "name", None) in _HIT_POINT_ROLLS
    if topic.by_hit_points:
        return of_hit_points
    if isinstance(event, e.Infected) or getattr(event, "name", None) in ("infection", "sterilise"):
        return topic.name == "infection"
    return not isinstance(event, _NEVER + _OF_HIT_POINTS)


def _leads_back(event: e.Event, who: Character, topic: Topic) -> bool:
    if getattr(event, "who", None) != who.id or not _bears_on(event, topic):
        return False
    if isinstance(event, e.CareChanged):
        return topic.by_care
    return topic.by_hit_points or not isinstance(event, _OF_HIT_POINTS)


def _bearing(moment: Moment, who: Character, topic: Topic, audience: Audience) -> Iterator[Beat]:
    """The character's own part in an entry. In a long wait, the checks that changed nothing are left out."""
    own = [b for b in beats(moment, audience) if b.who and b.who.id == who.id and _bears_on(b.event, topic)]
    eventful = {beat.clock for beat in own if not isinstance(beat.event, e.Rolled)}
    return (beat for beat in own if beat.clock in eventful)


def _link(
    moment: Moment,
    told: list[Beat],
    who: Character,
    amendments: list[Amendment],
    notes: list[Moment],
    cited: set[str],
    audience: Audience,
) -> Link:
    entry, clock = moment.entry, moment.before.clock
    rules = []
    for beat in told:
        rule = beat.event.rule
        if rule and rule not in (*cited, "S2") and (rule[0] != "B" or isinstance(beat.event, e.Died | e.Healed)):
            cited.add(rule)
            rules.append(citation(rule, moment.before))
    corrections = []
    for a in (amendment for amendment in amendments if amendment.entry == entry.number):
        was = f', from "{entry.text}"' if a.kind == "amend" and not audience.players else ""
        reason = f": {why}" if (why := story.reason(a.why, moment, audience)) else "."
        corrections.append(f"{'Amended' if a.kind == 'amend' else 'Inserted'} by entry {a.number}{was}{reason}")
    tied = [
        f"Note {note.entry.number}: {beat.event.text}"
        for note in notes
        for beat in beats(note, audience)
        if isinstance(beat.event, e.Noted) and entry.number in ties_in(beat.event.text)
    ]
    health = audience.health(moment.after.find(who.id) or moment.before.find(who.id) or who)
    text = None if audience.players else entry.wording
    lines = list(story.narrate([beat for beat in told if not _goes_without_saying(beat, text)], clock, audience))
    return Link(entry.number, day_of(clock), time_of(clock), text, health, lines, rules, corrections, tied)


def _goes_without_saying(beat: Beat, typed: str | None) -> bool:
    """What the words as typed, the running hit points or the roll just before have told already."""
    match event := beat.event:
        case e.Struck() | e.DamageTaken() | e.Treated() | e.PointsSpent():
            return typed is not None
        case e.CareChanged():
            return event.now == "bleeding"
    return False


def _last_chance(timeline: Timeline, who: Character) -> str | None:
    death = who.death
    if not death or death.cause != "blood loss" or not (moment := timeline.moment(death.entry)):
        return None
    since, target = death.bleeding_since or death.at, moment.before.rules.settings.bandage_target
    name = f'"{who.name}"' if set(who.name) & set(",;=") else who.name
    line = f"insert {timeline.preceding(moment.entry)} stitch {name}"
    return (
        f"Last chance: from {stamp(since)} until just before {stamp(death.at)}, a bandage ({target}+ on 1d6) "
        f"or stitches would have saved {who.name}. Try: whatif {quote(line)}"
    )
